// Cuts rows into ranges of the sort order, so that each range can be sorted by itself.
import type { Batch, Column } from "../../columns/column.ts";
import { concatBatches, retainBatch } from "../../columns/copy.ts";
import { scratch, withScratch } from "../../columns/scratch.ts";
import { flatten, takeBatch } from "../../columns/take.ts";
import { readInt64, readInt128 } from "../../columns/words.ts";
import { orderComparator, type SortOrder } from "../../keys/compare-rows.ts";
import { mixWord } from "../../keys/hash.ts";
import { sortRows } from "../../keys/sort-rows.ts";
import { type Chunk, countRows, readChunk } from "../../memory/chunks.ts";
import { pick } from "../operators.ts";
import type { SinkKind } from "../parts.ts";
import { partitioningSink } from "../store/sinks.ts";

const SAMPLES_FOR_EACH_RANGE = 48;
const PREFIX_BYTES = 6;

export interface Ordering {
  /** Positions in the input. */
  readonly keys: readonly number[];
  readonly orders: readonly SortOrder[];
}

/** The keys at which one range ends and the next begins, from an even sample. */
export function chooseBoundaries(chunks: readonly Chunk[], { keys, orders }: Ordering, ranges: number): Batch {
  const step = Math.max(1, Math.floor(countRows(chunks) / (ranges * SAMPLES_FOR_EACH_RANGE)));
  const samples: Batch[] = [];
  let next = 0;
  for (const chunk of chunks) {
    const rows: number[] = [];
    // The gaps vary, lest they keep time with a cycle in the data.
    for (; next < chunk.rows; next += 1 + ((mixWord(samples.length, next) >>> 8) % (2 * step))) rows.push(next);
    next -= chunk.rows;
    if (rows.length > 0)
      samples.push(withScratch(() => retainBatch(takeBatch(pick(readChunk(chunk), keys), Int32Array.from(rows)))));
  }
  const sample = concatBatches(samples);
  const sorted = sortRows(sample.columns, orders, sample.length);
  const boundaries = Int32Array.from(
    { length: ranges - 1 },
    (_, i) => sorted[Math.floor(((i + 1) * sample.length) / ranges)],
  );
  return retainBatch(takeBatch(sample, boundaries));
}

export const rangeSink: SinkKind<Ordering & { readonly boundaries: Batch }> = {
  name: "ranges",
  open({ keys, orders, boundaries }, { store }, { position }) {
    const boundaryPrefixes = prefixesOf(boundaries.columns[0], orders[0]).slice();
    const partitionsOf = (batch: Batch): Int32Array => {
      const { columns, length } = pick(batch, keys);
      const prefixes = prefixesOf(columns[0], orders[0]);
      const compare = orderComparator(columns, boundaries.columns, orders);
      const partitions = scratch.int32(length);
      for (let row = 0; row < length; row++) {
        const prefix = prefixes[row];
        let low = 0;
        let high = boundaryPrefixes.length;
        while (low < high) {
          const middle = (low + high) >> 1;
          const bound = boundaryPrefixes[middle];
          if (prefix === bound ? compare(row, middle) >= 0 : prefix > bound) low = middle + 1;
          else high = middle;
        }
        partitions[row] = low;
      }
      return partitions;
    };
    return partitioningSink(store, position, { count: boundaries.length + 1, partitionsOf });
  },
};

/** A number for each row that never contradicts the order, though it may tie where the keys do not. */
export function prefixesOf(column: Column, { descending, nullsFirst }: SortOrder): Float64Array {
  const flat = flatten(column);
  const { length, validity } = flat;
  const prefixes = scratch.float64(length).fill(0);
  if (flat.kind === "float") {
    for (let i = 0; i < length; i++) prefixes[i] = Number.isNaN(flat.values[i]) ? Infinity : flat.values[i];
  } else if (flat.kind === "integer") {
    const { words, width } = flat;
    for (let i = 0; i < length; i++) {
      prefixes[i] = width === 1 ? words[i] : Number(width === 2 ? readInt64(words, i) : readInt128(words, i));
    }
  } else if (flat.kind === "bytes") {
    const { bytes, starts, ends } = flat;
    for (let i = 0; i < length; i++) {
      let prefix = 0;
      for (let at = starts[i]; at < starts[i] + PREFIX_BYTES; at++)
        prefix = prefix * 256 + (at < ends[i] ? bytes[at] : 0);
      prefixes[i] = prefix;
    }
  }
  if (descending) for (let i = 0; i < length; i++) prefixes[i] = -prefixes[i];
  if (validity) for (let i = 0; i < length; i++) if (validity[i] === 0) prefixes[i] = nullsFirst ? -Infinity : Infinity;
  return prefixes;
}
