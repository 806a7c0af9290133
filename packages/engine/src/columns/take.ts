// Picking rows of a column. Results share what they can with the input; new arrays come from scratch memory.
import {
  BATCH_ROWS,
  type Batch,
  bytesColumn,
  type Column,
  dictionaryColumn,
  type FlatColumn,
  floatColumn,
  type IntegerWidth,
  integerColumn,
  listColumn,
  structColumn,
  type Validity,
} from "./column.ts";
import { scratch } from "./scratch.ts";

export function take(column: Column, rows: Int32Array): Column {
  const validity = column.validity && takeBytes(column.validity, rows);
  if (column.kind !== "dictionary") return takeFlat(column, rows, validity);
  const isConstant = column.entries.length === 1 && rows.length <= column.length;
  const codes = isConstant ? column.codes.subarray(0, rows.length) : takeInt32(column.codes, rows);
  return dictionaryColumn(column.entries, codes, validity);
}

export function takeBatch(batch: Batch, rows: Int32Array): Batch {
  return { length: rows.length, columns: batch.columns.map((column) => take(column, rows)) };
}

export function flatten(column: Column): FlatColumn {
  return column.kind === "dictionary" ? takeFlat(column.entries, column.codes, column.validity) : column;
}

/** Rows `from..to`, without copying. */
export function sliceColumn(column: Column, from: number, to: number): Column {
  if (from === 0 && to === column.length) return column;
  const validity = column.validity?.subarray(from, to) ?? null;
  switch (column.kind) {
    case "integer":
      return integerColumn(column.width, column.words.subarray(from * column.width, to * column.width), validity);
    case "float":
      return floatColumn(column.values.subarray(from, to), validity);
    case "bytes":
      return bytesColumn(column.bytes, column.starts.subarray(from, to), column.ends.subarray(from, to), validity);
    case "list":
      return listColumn(column.elements, column.starts.subarray(from, to), column.ends.subarray(from, to), validity);
    case "struct":
      return structColumn(
        to - from,
        column.fields.map((field) => sliceColumn(field, from, to)),
        validity,
      );
    case "dictionary":
      return dictionaryColumn(column.entries, column.codes.subarray(from, to), validity);
  }
}

export function sliceBatch(batch: Batch, from: number, to: number): Batch {
  return { length: to - from, columns: batch.columns.map((column) => sliceColumn(column, from, to)) };
}

/** The batch in slices that fit the cache. */
export function* inBatches(batch: Batch, rows = BATCH_ROWS): Iterable<Batch> {
  for (let from = 0; from < batch.length; from += rows)
    yield sliceBatch(batch, from, Math.min(batch.length, from + rows));
}

/** The column with more rows made null: those where `mask` is 0. */
export function maskColumn<T extends Column>(column: T, mask: Validity): T {
  return mask ? { ...column, validity: bothValid(column.validity, mask) } : column;
}

/** Turns each -1 among the rows into row 0, and gives the mask that makes those null again once they are taken. */
export function replaceMissingRows(rows: Int32Array): Validity {
  if (!rows.includes(-1)) return null;
  const found = scratch.bytes(rows.length);
  for (let i = 0; i < rows.length; i++) {
    found[i] = (rows[i] >>> 31) ^ 1;
    rows[i] &= ~(rows[i] >> 31);
  }
  return found;
}

export function bothValid(a: Validity, b: Validity): Validity {
  if (!a || !b) return a ?? b;
  const both = scratch.bytes(a.length);
  for (let i = 0; i < both.length; i++) both[i] = a[i] & b[i];
  return both;
}

/** The numbers of the rows where `flags` is `wanted`. */
export function rowsWhere(flags: Uint8Array, wanted: 0 | 1): Int32Array {
  const rows = scratch.int32(flags.length);
  let count = 0;
  for (let i = 0; i < flags.length; i++) {
    rows[count] = i;
    count += flags[i] ^ wanted ^ 1;
  }
  return rows.subarray(0, count);
}

/** `from`, `from + 1`, and so on. */
export function rowRange(from: number, to: number): Int32Array {
  const rows = scratch.int32(to - from);
  for (let i = 0; i < rows.length; i++) rows[i] = from + i;
  return rows;
}

export function takeInt32(values: Int32Array, rows: Int32Array): Int32Array {
  const taken = scratch.int32(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
  return taken;
}

export function takeBytes(values: Uint8Array, rows: Int32Array): Uint8Array {
  const taken = scratch.bytes(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
  return taken;
}

function takeFlat(column: FlatColumn, rows: Int32Array, validity: Validity): FlatColumn {
  switch (column.kind) {
    case "integer":
      return integerColumn(column.width, takeWords(column.words, column.width, rows), validity);
    case "float":
      return floatColumn(takeFloat64(column.values, rows), validity);
    case "bytes":
      return bytesColumn(column.bytes, takeInt32(column.starts, rows), takeInt32(column.ends, rows), validity);
    case "list":
      return listColumn(column.elements, takeInt32(column.starts, rows), takeInt32(column.ends, rows), validity);
    case "struct":
      return structColumn(
        rows.length,
        column.fields.map((field) => take(field, rows)),
        validity,
      );
  }
}

function takeFloat64(values: Float64Array, rows: Int32Array): Float64Array {
  const taken = scratch.float64(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
  return taken;
}

function takeWords(words: Int32Array, width: IntegerWidth, rows: Int32Array): Int32Array {
  if (width === 1) return takeInt32(words, rows);
  return width === 2 ? takeInt64(words, rows) : takeInt128(words, rows);
}

function takeInt64(words: Int32Array, rows: Int32Array): Int32Array {
  const taken = scratch.int32(rows.length * 2);
  for (let i = 0; i < rows.length; i++) {
    const from = rows[i] << 1;
    taken[i << 1] = words[from];
    taken[(i << 1) | 1] = words[from | 1];
  }
  return taken;
}

function takeInt128(words: Int32Array, rows: Int32Array): Int32Array {
  const taken = scratch.int32(rows.length * 4);
  for (let i = 0; i < rows.length; i++) {
    const from = rows[i] << 2;
    const to = i << 2;
    taken[to] = words[from];
    taken[to | 1] = words[from | 1];
    taken[to | 2] = words[from | 2];
    taken[to | 3] = words[from | 3];
  }
  return taken;
}
