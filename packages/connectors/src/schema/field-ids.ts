import type { Field } from "@sparquet/engine";

/** A field, at any depth, that a Parquet file knows by number. It is read by that number, and written with it. */
export interface NumberedField extends Field {
  readonly fieldId?: number;
}
