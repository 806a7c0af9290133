// A stable sort that never compares rows: it radix-sorts by one 32-bit word of the keys, then each run of ties by the next.
import { type BytesColumn, type Column, type IntegerColumn, integerColumn } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { flatten, rowRange, takeInt32 } from "../columns/take.ts";
import type { DataType } from "../types/data-type.ts";
import { presentComparator, type SortOrder } from "./compare-rows.ts";
import { normalizedFloatWords } from "./hash.ts";
import { PairSorter } from "./pair-sorter.ts";

const SIGN = 1 << 31;
const NULL_LEVEL = -1;

/** The numbers of the rows, in sorted order. */
export function sortRows(columns: readonly Column[], orders: readonly SortOrder[], length: number): Int32Array {
  const rows = rowRange(0, length);
  const words = scratch.int32(length);
  const sorter = new PairSorter(words, rows);
  const keys = columns.map((column, index) => sortableOf(orders[index].type, column));
  // Runs still to sort, four numbers each: from, to, key, and level within the key.
  const pending = length > 1 && keys.length > 0 ? [0, length, 0, NULL_LEVEL] : [];
  while (pending.length > 0) {
    let level = pending.pop() as number;
    const key = pending.pop() as number;
    const to = pending.pop() as number;
    const from = pending.pop() as number;
    const column = keys[key];
    const { validity } = column;
    let isLastLevel = false;
    if (level === NULL_LEVEL && validity !== null) {
      const flip = orders[key].nullsFirst ? 0 : 1;
      for (let i = from; i < to; i++) words[i] = validity[rows[i]] ^ flip;
    } else {
      level = Math.max(level, 0);
      const flip = orders[key].descending ? -1 : 0;
      isLastLevel =
        column.kind === "bytes"
          ? loadText(column, level, flip, rows, words, from, to)
          : loadInteger(column, level, flip, rows, words, from, to);
    }
    sorter.sort(from, to);
    if (isLastLevel && key + 1 === keys.length) continue;
    for (let start = from, end = from + 1; start < to; start = end++) {
      while (end < to && words[end] === words[start]) end++;
      if (end - start === 1) continue;
      const endsKey = isLastLevel || (validity !== null && validity[rows[start]] === 0);
      if (!endsKey) pending.push(start, end, key, level + 1);
      else if (key + 1 < keys.length) pending.push(start, end, key + 1, NULL_LEVEL);
    }
  }
  return rows;
}

/** Each loader gives words whose signed order is the keys' order, and says whether they were the key's last. */
function loadInteger(
  column: IntegerColumn,
  level: number,
  flip: number,
  rows: Int32Array,
  words: Int32Array,
  from: number,
  to: number,
): boolean {
  const { width, words: source } = column;
  const word = width - 1 - level;
  const mask = level === 0 ? flip : flip ^ SIGN;
  const isLast = word === 0;
  for (let i = from; i < to; i++) words[i] = source[rows[i] * width + word] ^ mask;
  return isLast;
}

function loadText(
  column: BytesColumn,
  level: number,
  flip: number,
  rows: Int32Array,
  words: Int32Array,
  from: number,
  to: number,
): boolean {
  const { bytes, starts, ends } = column;
  let exhausted = true;
  for (let i = from; i < to; i++) {
    const at = starts[rows[i]] + level * 4;
    const left = ends[rows[i]] - at;
    let word = 0;
    if (left >= 4) word = (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
    else for (let byte = 0; byte < left; byte++) word |= bytes[at + byte] << (24 - 8 * byte);
    if (left > 0) exhausted = false;
    words[i] = word ^ flip ^ SIGN;
  }
  // What is left of a tie differs only in trailing zero bytes, which padding hid.
  if (exhausted) for (let i = from; i < to; i++) words[i] = (ends[rows[i]] - starts[rows[i]]) ^ flip;
  return exhausted;
}

function sortableOf(type: DataType, column: Column): IntegerColumn | BytesColumn {
  if (column.kind === "dictionary" && column.entries.length < column.length) {
    const sortedEntries = sortRows(
      [column.entries],
      [{ type, descending: false, nullsFirst: true }],
      column.entries.length,
    );
    return integerColumn(1, takeInt32(ranksOf(type, column.entries, sortedEntries), column.codes), column.validity);
  }
  const flat = flatten(column);
  if (flat.kind === "integer" || flat.kind === "bytes") return flat;
  if (flat.kind !== "float") {
    const sorted = rowRange(0, flat.length).sort(presentComparator(type, flat, flat));
    return integerColumn(1, ranksOf(type, flat, sorted), flat.validity);
  }
  // Flipping all but the sign of a negative double makes the bits order as a signed integer does.
  const words = normalizedFloatWords(flat);
  for (let at = 0; at < words.length; at += 2) {
    const negative = words[at + 1] >> 31;
    words[at] ^= negative;
    words[at + 1] ^= negative >>> 1;
  }
  return integerColumn(2, words, flat.validity);
}

function ranksOf(type: DataType, column: Column, sorted: Int32Array): Int32Array {
  const compare = presentComparator(type, column, column);
  const ranks = scratch.int32(sorted.length);
  for (let i = 0, rank = 0; i < sorted.length; i++) {
    if (i > 0 && compare(sorted[i - 1], sorted[i]) !== 0) rank++;
    ranks[sorted[i]] = rank;
  }
  return ranks;
}
