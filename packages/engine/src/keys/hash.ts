// The engine's own hash of keys. Equal keys hash alike in every thread, whatever their columns' encodings.
import type { BytesColumn, Column, FloatColumn, IntegerColumn, ListColumn, ScalarColumn } from "../columns/column.ts";
import { elementRows } from "../columns/copy.ts";
import { scratch } from "../columns/scratch.ts";
import { dataViewOf } from "../columns/slice.ts";
import { flatten, take, takeInt32 } from "../columns/take.ts";

const NULL_HASH = 0x6c8e9cf5;
const MAX_HASHED_ENTRIES = 1 << 16;
const entryHashes = new WeakMap<ScalarColumn, Int32Array>();

/** For a given `hash`, no two words give the same result. */
export function mixWord(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b) ^ (hash >>> 7);
}

export function hashBytes(view: DataView, start: number, end: number): number {
  let hash = end - start;
  if (hash < 4) {
    for (let at = start; at < end; at++) hash = (hash << 8) | view.getUint8(at);
    return mixWord(0, hash);
  }
  for (let at = start; at + 4 < end; at += 4) {
    hash = Math.imul(hash ^ view.getInt32(at, true), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  // The last word overlaps the one before, which saves a loop over the odd bytes.
  return mixWord(hash, view.getInt32(end - 4, true));
}

export function hashRows(columns: readonly Column[], length: number): Int32Array {
  if (columns.length === 0) return scratch.int32(length).fill(0);
  const hashes = hashColumn(columns[0]);
  for (const column of columns.slice(1)) {
    const more = hashColumn(column);
    for (let i = 0; i < length; i++) hashes[i] = mixWord(Math.imul(hashes[i], 31), more[i]);
  }
  return hashes;
}

/** Two words a row, with one bit pattern for both zeros and one for every NaN, as Spark groups and joins them. */
export function normalizedFloatWords({ values, length }: FloatColumn): Int32Array {
  const normalized = scratch.float64(length);
  const words = new Int32Array(normalized.buffer, normalized.byteOffset, length * 2);
  for (let i = 0; i < length; i++) {
    normalized[i] = values[i] + 0;
    if (Number.isNaN(values[i])) {
      words[2 * i] = 0;
      words[2 * i + 1] = 0x7ff80000;
    }
  }
  return words;
}

function hashColumn(column: Column): Int32Array {
  const hashes = hashPresent(column);
  const { validity } = column;
  if (validity) for (let i = 0; i < hashes.length; i++) if (validity[i] === 0) hashes[i] = NULL_HASH;
  return hashes;
}

function hashPresent(column: Column): Int32Array {
  switch (column.kind) {
    case "integer":
      return hashWords(column);
    case "float":
      return hashWords({ words: normalizedFloatWords(column), width: 2, length: column.length });
    case "bytes":
      return hashSpans(column);
    case "list":
      return hashLists(column);
    case "struct":
      return hashRows(column.fields, column.length);
    case "dictionary": {
      if (column.entries.length > MAX_HASHED_ENTRIES) return hashPresent(flatten(column));
      const hashes = entryHashes.get(column.entries) ?? hashPresent(column.entries).slice();
      entryHashes.set(column.entries, hashes);
      return takeInt32(hashes, column.codes);
    }
  }
}

function hashWords({ words, width, length }: Pick<IntegerColumn, "words" | "width" | "length">): Int32Array {
  const hashes = scratch.int32(length);
  if (width === 1) {
    for (let i = 0; i < length; i++) hashes[i] = mixWord(0, words[i]);
  } else {
    for (let i = 0, at = 0; i < length; i++, at += width) {
      let hash = mixWord(Math.imul(words[at + 1], 0x2c1b3c6d), words[at]);
      if (width === 4) hash = mixWord(mixWord(hash, words[at + 2]), words[at + 3]);
      hashes[i] = hash;
    }
  }
  return hashes;
}

export function hashSpans({ bytes, starts, ends, length }: BytesColumn): Int32Array {
  const hashes = scratch.int32(length);
  const view = dataViewOf(bytes);
  for (let i = 0; i < length; i++) hashes[i] = hashBytes(view, starts[i], ends[i]);
  return hashes;
}

function hashLists(list: ListColumn): Int32Array {
  const { starts, ends, validity, length } = list;
  const elementHashes = hashColumn(take(list.elements, elementRows(list)));
  const hashes = scratch.int32(length);
  for (let i = 0, at = 0; i < length; i++) {
    const size = validity?.[i] === 0 ? 0 : ends[i] - starts[i];
    let hash = size;
    for (const end = at + size; at < end; at++) hash = mixWord(hash, elementHashes[at]);
    hashes[i] = hash;
  }
  return hashes;
}
