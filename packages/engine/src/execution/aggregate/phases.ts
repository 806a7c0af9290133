// Each thread aggregates what it reads, and deals its groups out by hash; then each partition is merged by itself.
// A group is filed under the piece where its thread first met it, and partitions are merged in piece order. So
// groups come out in order of first appearance within a partition, however the pieces were shared among threads.
import { withScratch } from "../../columns/scratch.ts";
import { inBatches, sliceBatch } from "../../columns/take.ts";
import { aggregateOf } from "../../kernels/analysis.ts";
import { type Chunk, countRows, readChunk } from "../../memory/chunks.ts";
import type { ScannerKind, SinkKind } from "../parts.ts";
import { hashPartitioning, partitioningSink, writePartitioned } from "../store/sinks.ts";
import { type GroupingSpec, GroupTable } from "./group-table.ts";

// Past these, a thread's table no longer fits its cache.
const MOST_GROUPS = 1 << 18;
const MOST_KEY_BYTES = 16 << 20;
// A table that barely reduces its first rows is only overhead, so for a while rows are dealt out as they are.
const TRIAL_ROWS = 1 << 16;
const FUTILE_SHARE = 0.75;
const ROWS_BETWEEN_TRIALS = 1 << 22;
export const HOLDS_STATES = 1;

export const partialAggregateSink: SinkKind<GroupingSpec & { readonly partitions: number }> = {
  name: "partial_aggregate",
  open(spec, { store }, { settings, position }) {
    const ofStates = hashPartitioning(
      spec.keys.map((_, index) => index),
      spec.partitions,
    );
    const bypass = partitioningSink(store, position, hashPartitioning(spec.keys, spec.partitions));
    const isOrdered = spec.measures.some(({ call }) => aggregateOf(call).ordered);
    let table = new GroupTable(spec, settings);
    let spans: { piece: number; firstGroup: number }[] = [];
    let rows = 0;
    let rowsToBypass = 0;

    const flush = (): void => {
      if (table.size === 0) return;
      withScratch(() => {
        const states = table.states();
        for (const [index, { piece, firstGroup }] of spans.entries()) {
          const own = sliceBatch(states, firstGroup, spans[index + 1]?.firstGroup ?? states.length);
          if (own.length > 0) writePartitioned(store, own, piece, ofStates, HOLDS_STATES);
        }
      });
      table = new GroupTable(spec, settings);
      spans = [];
      rows = 0;
    };

    return {
      push(batch) {
        if (rowsToBypass > 0) {
          bypass.push(batch);
          rowsToBypass -= batch.length;
          if (rowsToBypass <= 0) bypass.endPiece?.();
          return;
        }
        if (spans.at(-1)?.piece !== position.piece) spans.push({ piece: position.piece, firstGroup: table.size });
        table.add(batch);
        rows += batch.length;
        const isFull = table.size >= MOST_GROUPS || table.keyBytes >= MOST_KEY_BYTES;
        const isFutile = isFull ? table.size > rows / 3 : rows >= TRIAL_ROWS && table.size > rows * FUTILE_SHARE;
        if (isFutile) rowsToBypass = ROWS_BETWEEN_TRIALS;
        if (isFull || isFutile) flush();
      },
      endPiece() {
        bypass.endPiece?.();
        // An ordered state must not mix pieces, since another thread has the pieces between them.
        if (isOrdered) flush();
      },
      finish: flush,
    };
  },
};

export const finalAggregateScanner: ScannerKind<GroupingSpec & { readonly partitions: readonly (readonly Chunk[])[] }> =
  {
    name: "final_aggregate",
    open(spec, { settings, checkCancelled }) {
      // Partitions are alike, so each is sized by the one before.
      let groupsForEachRow = 0;
      return {
        *read(piece) {
          const chunks = spec.partitions[piece];
          const table = new GroupTable(spec, settings);
          table.reserve(Math.ceil(countRows(chunks) * groupsForEachRow * 1.05));
          for (const chunk of chunks) {
            checkCancelled();
            withScratch(() =>
              chunk.tag === HOLDS_STATES ? table.merge(readChunk(chunk)) : table.add(readChunk(chunk)),
            );
          }
          groupsForEachRow = table.size / Math.max(1, countRows(chunks));
          yield inBatches(table.results());
        },
      };
    },
  };
