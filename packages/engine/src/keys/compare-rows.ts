import type { BytesColumn, Column, FloatColumn, IntegerColumn } from "../columns/column.ts";
import { compareBytes, dataViewOf } from "../columns/slice.ts";
import { flatten } from "../columns/take.ts";
import { valueReader } from "../columns/values.ts";
import type { DataType } from "../types/data-type.ts";
import { comparatorOf, compareDoubles } from "../types/value.ts";
import { sameBytes } from "./text-table.ts";

/** Orders row `i` of one column against row `j` of another. */
export type RowComparator = (i: number, j: number) => number;

/** Spark's ascending order, for rows that are not null. */
export function presentComparator(type: DataType, left: Column, right: Column): RowComparator {
  const [a, b] = [flatten(left), flatten(right)];
  switch (a.kind) {
    case "integer": {
      const { words, width } = b as IntegerColumn;
      if (width !== a.width) return valueComparator(type, a, b);
      return (i, j) => compareWords(a.words, i * width, words, j * width, width);
    }
    case "float": {
      const { values } = b as FloatColumn;
      return (i, j) => compareDoubles(a.values[i], values[j]);
    }
    case "bytes": {
      const { bytes, starts, ends } = b as BytesColumn;
      return (i, j) => compareBytes(a.bytes, a.starts[i], a.ends[i], bytes, starts[j], ends[j]);
    }
    default:
      return valueComparator(type, a, b);
  }
}

function valueComparator(type: DataType, a: Column, b: Column): RowComparator {
  const [compare, readA, readB] = [comparatorOf(type), valueReader(type, a), valueReader(type, b)];
  return (i, j) => compare(readA(i), readB(j));
}

export interface SortOrder {
  readonly type: DataType;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** Orders rows by several keys, nulls too. */
export function orderComparator(
  left: readonly Column[],
  right: readonly Column[],
  orders: readonly SortOrder[],
): RowComparator {
  const comparators = orders.map(({ type, descending, nullsFirst }, key): RowComparator => {
    const compare = presentComparator(type, left[key], right[key]);
    const [leftValid, rightValid] = [left[key].validity, right[key].validity];
    return (i, j) => {
      const leftPresent = leftValid === null ? 1 : leftValid[i];
      const rightPresent = rightValid === null ? 1 : rightValid[j];
      if ((leftPresent & rightPresent) === 0)
        return nullsFirst ? leftPresent - rightPresent : rightPresent - leftPresent;
      return descending ? -compare(i, j) : compare(i, j);
    };
  });
  return (i, j) => {
    let order = 0;
    for (let key = 0; order === 0 && key < comparators.length; key++) order = comparators[key](i, j);
    return order;
  };
}

export function compareWords(a: Int32Array, aAt: number, b: Int32Array, bAt: number, width: number): number {
  const top = width - 1;
  if (a[aAt + top] !== b[bAt + top]) return a[aAt + top] < b[bAt + top] ? -1 : 1;
  for (let word = top - 1; word >= 0; word--) {
    if (a[aAt + word] !== b[bAt + word]) return a[aAt + word] >>> 0 < b[bAt + word] >>> 0 ? -1 : 1;
  }
  return 0;
}

/** Clears `equal[i]` where row `i` of the two columns differs. Null equals null. */
export function clearUnequal(type: DataType, left: Column, right: Column, equal: Uint8Array): void {
  const [a, b] = [flatten(left), flatten(right)];
  const before = a.validity || b.validity ? equal.slice() : undefined;
  if (a.kind === "integer") clearUnequalWords(a, b as IntegerColumn, equal);
  else if (a.kind === "bytes") clearUnequalBytes(a, b as BytesColumn, equal);
  else {
    const compare = presentComparator(type, a, b);
    for (let i = 0; i < equal.length; i++) if (compare(i, i) !== 0) equal[i] = 0;
  }
  if (!before) return;
  for (let i = 0; i < equal.length; i++) {
    const present = (a.validity === null ? 1 : a.validity[i]) + (b.validity === null ? 1 : b.validity[i]);
    if (present < 2) equal[i] = present === 0 ? before[i] : 0;
  }
}

function clearUnequalWords({ words, width }: IntegerColumn, { words: others }: IntegerColumn, equal: Uint8Array): void {
  const shift = width >> 1;
  for (let at = 0; at < words.length; at++) if (words[at] !== others[at]) equal[at >> shift] = 0;
}

function clearUnequalBytes(a: BytesColumn, b: BytesColumn, equal: Uint8Array): void {
  const [aView, bView] = [dataViewOf(a.bytes), dataViewOf(b.bytes)];
  const [aStarts, aEnds, bStarts, bEnds] = [a.starts, a.ends, b.starts, b.ends];
  touchBytes(b.bytes, bStarts);
  for (let i = 0; i < equal.length; i++) {
    const length = aEnds[i] - aStarts[i];
    if (length !== bEnds[i] - bStarts[i] || !sameBytes(aView, aStarts[i], bView, bStarts[i], length)) equal[i] = 0;
  }
}

/** As `touchSlots` does, for text that lies far apart. */
function touchBytes(bytes: Uint8Array, starts: Int32Array): number {
  let seen = 0;
  for (let i = 0; i < starts.length; i++) if (starts[i] < bytes.length) seen |= bytes[starts[i]];
  return seen;
}
