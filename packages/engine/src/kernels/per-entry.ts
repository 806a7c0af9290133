import {
  type Column,
  type DictionaryColumn,
  dictionaryColumn,
  isScalarColumn,
  type ScalarColumn,
} from "../columns/column.ts";
import { concatFlat } from "../columns/copy.ts";
import { scratch } from "../columns/scratch.ts";
import { rowsWhere, take, takeBytes } from "../columns/take.ts";
import { columnOf } from "../columns/values.ts";
import type { DataType } from "../types/data-type.ts";

// A dictionary is worth evaluating once this share of its size has passed by as rows.
const ENTRIES_FOR_EACH_ROW = 8;
// Work on a number seldom costs more than looking its result up in a large table.
const MAX_NUMERIC_ENTRIES = 4096;

/** Tells when a column's dictionary is small enough, beside the rows that use it, to be evaluated whole. */
export function dictionaryWatcher(): (column: Column) => boolean {
  let entries: ScalarColumn | undefined;
  let rowsSeen = 0;
  return (column) => {
    if (column.kind !== "dictionary") return false;
    if (column.entries.kind !== "bytes" && column.entries.length > MAX_NUMERIC_ENTRIES) return false;
    rowsSeen = (column.entries === entries ? rowsSeen : 0) + column.length;
    entries = column.entries;
    return entries.length <= rowsSeen * ENTRIES_FOR_EACH_ROW;
  };
}

/** Runs a function of one column once for each entry of a dictionary, and once for null. */
export function perEntry(type: DataType, evaluate: (input: Column) => Column): (column: DictionaryColumn) => Column {
  let evaluated: ScalarColumn | undefined;
  let failure: unknown;
  let results: Column;
  let resultEntries: ScalarColumn | undefined;
  return ({ entries, codes, validity }) => {
    if (entries !== evaluated) {
      evaluated = entries;
      failure = undefined;
      try {
        results = concatFlat([evaluate(concatFlat([entries, columnOf(type, [null])], scratch))]);
        resultEntries = isScalarColumn(results) ? withZerosForNulls(results) : undefined;
      } catch (error) {
        failure = error;
      }
    }
    if (failure) throw failure;
    const rows = validity ? sendNullsTo(entries.length, codes, validity) : codes;
    if (!resultEntries) return take(results, rows);
    const onlyNullGivesNull = results.validity?.indexOf(0) === entries.length;
    return dictionaryColumn(
      resultEntries,
      rows,
      onlyNullGivesNull ? validity : results.validity && takeBytes(results.validity, rows),
    );
  };
}

/** Others work on every entry, so none may be the stale memory that lies under a null. */
function withZerosForNulls(column: ScalarColumn): ScalarColumn {
  for (const row of column.validity ? rowsWhere(column.validity, 0) : []) {
    if (column.kind === "integer") column.words.fill(0, row * column.width, (row + 1) * column.width);
    else if (column.kind === "float") column.values[row] = 0;
  }
  return { ...column, validity: null };
}

function sendNullsTo(nullCode: number, codes: Int32Array, validity: Uint8Array): Int32Array {
  const rows = scratch.int32(codes.length);
  for (let i = 0; i < rows.length; i++) rows[i] = validity[i] === 1 ? codes[i] : nullCode;
  return rows;
}
