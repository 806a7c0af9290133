// Finds the build rows that may match a probe row. It is plain data, so one thread can build it for all.
import type { Allocator } from "../../columns/allocator.ts";
import { type Batch, type Column, type IntegerColumn, integerColumn, type Validity } from "../../columns/column.ts";
import { totalLength } from "../../columns/copy.ts";
import { withScratch } from "../../columns/scratch.ts";
import { bothValid, flatten, sliceBatch } from "../../columns/take.ts";
import { hashRows } from "../../keys/hash.ts";
import { integerBounds, offsetsFrom } from "../../keys/integer-range.ts";
import { touchSlots } from "../../keys/slots.ts";
import { bandsOf } from "./bands.ts";

export const NO_ROW = -1;
const ROWS_AT_ONCE = 1 << 12;
// Direct addressing may leave this many places for each row.
const MAX_SPARSITY = 8;

export interface JoinIndex {
  /** With `min`, one place for each integer from it on; otherwise pairs of a row and its hash. A row is stored plus one. */
  readonly heads: Int32Array;
  readonly min?: number;
  /** The next row, plus one, with the same key or hash. Chains run in input order. */
  readonly next: Int32Array;
  /** A bit for each row that has a next: unlike `next`, it fits the cache. */
  readonly hasNext: Uint8Array;
  /** No row has a next. */
  readonly isUnique: boolean;
  /** A candidate is sure to have the same key. */
  readonly exact: boolean;
  /** With them, the key is the band that the probe's value is in. */
  readonly cuts?: Float64Array;
}

/** `nullSafe` marks the keys on which null matches null. */
export function buildIndex(keys: Batch, nullSafe: readonly boolean[], memory: Allocator): JoinIndex {
  const next = memory.int32(keys.length);
  const first = keys.columns.length === 1 && !nullSafe[0] ? flatten(keys.columns[0]) : undefined;
  const isOneInteger = first?.kind === "integer" && first.width <= 2;
  const range = isOneInteger ? denseRange([first]) : undefined;
  const heads = memory.int32(range ? range.size : 2 << (33 - Math.clz32(keys.length)));
  // From the last row back, so that each row goes to the front of its chain.
  for (let to = keys.length; to > 0; to -= ROWS_AT_ONCE) {
    withScratch(() => {
      const from = Math.max(0, to - ROWS_AT_ONCE);
      const { columns, length } = sliceBatch(keys, from, to);
      const valid = matchableRows(columns, nullSafe);
      if (range)
        insertDirect(
          heads,
          next,
          offsetsFrom(range.min, range.size, flatten(columns[0]) as IntegerColumn),
          valid,
          from,
        );
      else insertHashed(heads, next, hashRows(columns, length), valid, from);
    });
  }
  const exact = !!range || keys.columns.length === 0 || (isOneInteger && first.width === 1);
  const hasNext = flagsOf(next, memory);
  return { heads, min: range?.min, next, hasNext, isUnique: !hasNext.some(Boolean), exact };
}

/** Each probe row's first candidate, or `NO_ROW`. */
export function firstCandidates(
  { heads, min, cuts }: JoinIndex,
  values: readonly Column[],
  length: number,
  nullSafe: readonly boolean[],
): Int32Array {
  const keys = cuts ? [integerColumn(1, bandsOf(cuts, values[0]), values[0].validity)] : values;
  const found =
    min === undefined
      ? findHashed(heads, hashRows(keys, length))
      : findDirect(heads, offsetsFrom(min, heads.length, flatten(keys[0]) as IntegerColumn));
  const valid = matchableRows(keys, nullSafe);
  return valid ? dropInvalid(found, valid) : found;
}

function findHashed(heads: Int32Array, found: Int32Array): Int32Array {
  const shift = shiftOf(heads);
  touchSlots(heads, shift, found);
  for (let i = 0; i < found.length; i++) found[i] = heads[slotOf(heads, shift, found[i])] - 1;
  return found;
}

function findDirect(heads: Int32Array, found: Int32Array): Int32Array {
  // The offset -1 reads the first place, and then masks it.
  for (let i = 0; i < found.length; i++) found[i] = (heads[found[i] & ~(found[i] >> 31)] - 1) | (found[i] >> 31);
  return found;
}

function dropInvalid(found: Int32Array, valid: Uint8Array): Int32Array {
  for (let i = 0; i < found.length; i++) found[i] |= valid[i] - 1;
  return found;
}

function matchableRows(keys: readonly Column[], nullSafe: readonly boolean[]): Validity {
  return keys.reduce<Validity>((valid, key, index) => (nullSafe[index] ? valid : bothValid(valid, key.validity)), null);
}

function flagsOf(next: Int32Array, memory: Allocator): Uint8Array {
  const flags = memory.bytes((next.length >> 3) + 1);
  for (let row = 0; row < next.length; row++) if (next[row] !== 0) flags[row >> 3] |= 1 << (row & 7);
  return flags;
}

function shiftOf(heads: Int32Array): number {
  return Math.clz32(heads.length) + 2;
}

function slotOf(heads: Int32Array, shift: number, hash: number): number {
  let slot = (hash >>> shift) << 1;
  while (heads[slot] !== 0 && heads[slot + 1] !== hash) slot = (slot + 2) & (heads.length - 1);
  return slot;
}

function insertHashed(heads: Int32Array, next: Int32Array, hashes: Int32Array, valid: Validity, first: number): void {
  const shift = shiftOf(heads);
  touchSlots(heads, shift, hashes);
  for (let i = hashes.length - 1; i >= 0; i--) {
    if (valid !== null && valid[i] === 0) continue;
    const slot = slotOf(heads, shift, hashes[i]);
    next[first + i] = heads[slot];
    heads[slot] = first + i + 1;
    heads[slot + 1] = hashes[i];
  }
}

function insertDirect(heads: Int32Array, next: Int32Array, offsets: Int32Array, valid: Validity, first: number): void {
  for (let i = offsets.length - 1; i >= 0; i--) {
    if (valid !== null && valid[i] === 0) continue;
    next[first + i] = heads[offsets[i]];
    heads[offsets[i]] = first + i + 1;
  }
}

/** Whether direct addressing suits a key whose values lie in these columns. */
export function denseRange(columns: readonly IntegerColumn[]): { min: number; size: number } | undefined {
  const bounds = columns.map((column) => integerBounds(column) ?? { min: 0, max: Infinity });
  const min = bounds.reduce((least, each) => Math.min(least, each.min), Infinity);
  const max = bounds.reduce((most, each) => Math.max(most, each.max), -Infinity);
  return max - min < totalLength(columns) * MAX_SPARSITY + 1024 ? { min, size: max - min + 1 } : undefined;
}
