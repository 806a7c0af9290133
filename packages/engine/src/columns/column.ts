import { childTypes, type DataType, INT, LONG } from "../types/data-type.ts";

/** One byte a row, 1 for a value and 0 for null; `null` when every row has a value. */
export type Validity = Uint8Array | null;

interface ColumnBase {
  readonly length: number;
  /** A null row may hold any number, but its spans and codes are in range. */
  readonly validity: Validity;
}

/** Little-endian two's complement, in `width` 32-bit words a row. A boolean is 0 or 1. */
export interface IntegerColumn extends ColumnBase {
  readonly kind: "integer";
  readonly width: IntegerWidth;
  readonly words: Int32Array;
}

export interface FloatColumn extends ColumnBase {
  readonly kind: "float";
  readonly values: Float64Array;
}

/**
 * Row `i` is `bytes[starts[i]..ends[i]]`; text is UTF-8. Spans may overlap or leave gaps, so a scan points into
 * its page and a filter moves no bytes.
 */
export interface BytesColumn extends ColumnBase {
  readonly kind: "bytes";
  readonly bytes: Uint8Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** An array, or a map as a list of `struct<key, value>`. Spans of `elements` are as free as those of bytes. */
export interface ListColumn extends ColumnBase {
  readonly kind: "list";
  readonly elements: Column;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** Under a null row, the fields need not be null. */
export interface StructColumn extends ColumnBase {
  readonly kind: "struct";
  readonly fields: readonly Column[];
}

/**
 * Row `i` is `entries[codes[i]]`; a constant is a dictionary of one. The entries are never null, may repeat, and
 * outlive the batch unchanged, so work done on them is cached by the identity of `entries`.
 */
export interface DictionaryColumn extends ColumnBase {
  readonly kind: "dictionary";
  readonly codes: Int32Array;
  readonly entries: ScalarColumn;
}

export type IntegerWidth = 1 | 2 | 4;
export type ScalarColumn = IntegerColumn | FloatColumn | BytesColumn;
export type FlatColumn = ScalarColumn | ListColumn | StructColumn;
export type Column = FlatColumn | DictionaryColumn;

/** Valid only during the call that receives it: whoever keeps it uses `retainBatch`. Never written to. */
export interface Batch {
  readonly length: number;
  readonly columns: readonly Column[];
}

/** The rows that producers aim for, so that a batch stays in cache. Consumers accept any length. */
export const BATCH_ROWS = 16_384;

export function layoutOf(type: DataType): FlatColumn["kind"] {
  switch (type.kind) {
    case "float":
    case "double":
      return "float";
    case "string":
    case "binary":
    case "variant":
      return "bytes";
    case "array":
    case "map":
      return "list";
    case "struct":
    case "calendar_interval":
      return "struct";
    default:
      return "integer";
  }
}

export function integerWidthOf(type: DataType): IntegerWidth {
  if (type.kind === "decimal") return type.precision <= 18 ? 2 : 4;
  return ["long", "timestamp", "timestamp_ntz", "day_time_interval"].includes(type.kind) ? 2 : 1;
}

/** The types of the fields of a column in the struct layout. */
export function structFieldTypes(type: DataType): readonly DataType[] {
  return type.kind === "calendar_interval" ? [INT, INT, LONG] : childTypes(type);
}

// Columns are made only here, so that each kind has one hidden class. Arrays hold exactly the column's rows.

export function integerColumn(width: IntegerWidth, words: Int32Array, validity: Validity = null): IntegerColumn {
  return { kind: "integer", length: (words.length / width) | 0, validity, width, words };
}

export function floatColumn(values: Float64Array, validity: Validity = null): FloatColumn {
  return { kind: "float", length: values.length, validity, values };
}

export function bytesColumn(
  bytes: Uint8Array,
  starts: Int32Array,
  ends: Int32Array,
  validity: Validity = null,
): BytesColumn {
  return { kind: "bytes", length: starts.length, validity, bytes, starts, ends };
}

export function listColumn(
  elements: Column,
  starts: Int32Array,
  ends: Int32Array,
  validity: Validity = null,
): ListColumn {
  return { kind: "list", length: starts.length, validity, elements, starts, ends };
}

export function structColumn(length: number, fields: readonly Column[], validity: Validity = null): StructColumn {
  return { kind: "struct", length, validity, fields };
}

export function dictionaryColumn(
  entries: ScalarColumn,
  codes: Int32Array,
  validity: Validity = null,
): DictionaryColumn {
  return { kind: "dictionary", length: codes.length, validity, codes, entries };
}

export function isScalarColumn(column: Column): column is ScalarColumn {
  return column.kind === "integer" || column.kind === "float" || column.kind === "bytes";
}
