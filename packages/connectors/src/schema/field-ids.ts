import type { DataType, Field } from "@sparquet/engine";

/** A field, at any depth, that a Parquet file knows by number. It is read by that number, and written with it. */
export interface NumberedField extends Field {
  readonly fieldId?: number;
  /** The names that it may have in a file without numbers. Unless they are given, such a file is refused. */
  readonly mappedNames?: readonly string[];
}

/** With the numbers of a list's element, or of a map's key and value. */
export type NumberedType = DataType & { readonly childIds?: readonly number[] };
