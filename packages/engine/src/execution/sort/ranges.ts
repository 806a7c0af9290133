// Cuts rows into ranges of the sort order, so that each range can be sorted by itself.
import type { Batch, Column } from "../../columns/column.ts";
import { concatBatches, retainBatch } from "../../columns/copy.ts";
import { scratch, withScratch } from "../../columns/scratch.ts";
import { flatten, takeBatch, takeInt32 } from "../../columns/take.ts";
import { readInt64, readInt128 } from "../../columns/words.ts";
import { orderComparator, type RowComparator, type SortOrder } from "../../keys/compare-rows.ts";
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
    const bounds = boundaries.columns.map((column, key) => ({
      column,
      prefixes: prefixesOf(column, orders[key]).slice(),
    }));
    const narrowBy = (column: Column, key: number, lows: Int32Array, highs: Int32Array): number => {
      const compare = orderComparator([column], [bounds[key].column], [orders[key]]);
      return narrow(prefixesOf(column, orders[key]), bounds[key].prefixes, compare, lows, highs);
    };
    const everything = (length: number): Int32Array[] => [
      scratch.int32(length).fill(0),
      scratch.int32(length).fill(boundaries.length),
    ];
    const partitionsOf = (batch: Batch): Int32Array => {
      const { columns, length } = pick(batch, keys);
      const [first] = columns;
      const byEntry = first.kind === "dictionary" && !first.validity && first.entries.length < length;
      // For each row, the boundaries that it ties with on the keys so far.
      let [lows, highs] = everything(byEntry ? first.entries.length : length);
      let ties = narrowBy(byEntry ? first.entries : first, 0, lows, highs);
      if (byEntry) [lows, highs] = [takeInt32(lows, first.codes), takeInt32(highs, first.codes)];
      for (let key = 1; key < columns.length && ties > 0; key++) ties = narrowBy(columns[key], key, lows, highs);
      return highs;
    };
    return partitioningSink(store, position, { count: boundaries.length + 1, partitionsOf });
  },
};

/** Shrinks each row's range of boundaries to those that tie with it on one more key, and counts the rows that still tie. */
function narrow(
  prefixes: Float64Array,
  bounds: Float64Array,
  compare: RowComparator,
  lows: Int32Array,
  highs: Int32Array,
): number {
  let ties = 0;
  for (let row = 0; row < lows.length; row++) {
    const prefix = prefixes[row];
    const end = highs[row];
    let low = lows[row];
    for (let high = end; low < high; ) {
      const middle = (low + high) >> 1;
      if (prefix === bounds[middle] ? compare(row, middle) > 0 : prefix > bounds[middle]) low = middle + 1;
      else high = middle;
    }
    let after = low;
    for (let high = low < end && prefix === bounds[low] ? end : low; after < high; ) {
      const middle = (after + high) >> 1;
      if (prefix === bounds[middle] && compare(row, middle) === 0) after = middle + 1;
      else high = middle;
    }
    lows[row] = low;
    highs[row] = after;
    ties += Math.min(1, after - low);
  }
  return ties;
}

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
