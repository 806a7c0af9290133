// Each thread aggregates what it reads, and deals its groups out by hash; then each partition is merged by itself.
// A group is filed under the piece where its thread first met it, and partitions are merged in piece order. So
// groups come out in order of first appearance within a partition, however the pieces were shared among threads.
import { withScratch } from "../../columns/scratch.ts";
import { inBatches, sliceBatch } from "../../columns/take.ts";
import { aggregateOf } from "../../kernels/analysis.ts";
import { type Chunk, readChunk } from "../../memory/chunks.ts";
import type { ScannerKind, SinkKind } from "../parts.ts";
import { hashPartitioning, writePartitioned } from "../store/sinks.ts";
import { type GroupingSpec, GroupTable } from "./group-table.ts";

// Past this, a thread's table no longer fits its cache.
const MOST_GROUPS = 1 << 18;
// A table that barely reduces its rows is only overhead, and the smaller it is the less it costs.
const MOST_GROUPS_WHEN_FUTILE = 1 << 16;
const FUTILE_SHARE = 0.9;

export const partialAggregateSink: SinkKind<GroupingSpec & { readonly partitions: number }> = {
  name: "partial_aggregate",
  open(spec, { store }, { settings, position }) {
    const partitioning = hashPartitioning(
      spec.keys.map((_, index) => index),
      spec.partitions,
    );
    const isOrdered = spec.measures.some(({ call }) => aggregateOf(call).ordered);
    let table = new GroupTable(spec, settings);
    let spans: { piece: number; firstGroup: number }[] = [];
    let rows = 0;
    let mostGroups = MOST_GROUPS;

    const flush = (): void => {
      if (table.size === 0) return;
      withScratch(() => {
        const states = table.states();
        for (const [index, { piece, firstGroup }] of spans.entries()) {
          const own = sliceBatch(states, firstGroup, spans[index + 1]?.firstGroup ?? states.length);
          if (own.length > 0) writePartitioned(store, own, piece, partitioning);
        }
      });
      mostGroups = table.size > rows * FUTILE_SHARE ? MOST_GROUPS_WHEN_FUTILE : MOST_GROUPS;
      table = new GroupTable(spec, settings);
      spans = [];
      rows = 0;
    };

    return {
      push(batch) {
        if (spans.at(-1)?.piece !== position.piece) spans.push({ piece: position.piece, firstGroup: table.size });
        table.add(batch);
        rows += batch.length;
        if (table.size >= mostGroups) flush();
      },
      // An ordered state must not mix pieces, since another thread has the pieces between them.
      endPiece: isOrdered ? flush : undefined,
      finish: flush,
    };
  },
};

export const finalAggregateScanner: ScannerKind<GroupingSpec & { readonly partitions: readonly (readonly Chunk[])[] }> =
  {
    name: "final_aggregate",
    open: (spec, { settings, checkCancelled }) => ({
      *read(piece) {
        const table = new GroupTable(spec, settings);
        for (const chunk of spec.partitions[piece]) {
          checkCancelled();
          withScratch(() => table.merge(readChunk(chunk)));
        }
        yield inBatches(table.results());
      },
    }),
  };
