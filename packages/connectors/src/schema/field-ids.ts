import type { DataType, Field } from "@sparquet/engine";

/** A field, at any depth, that a Parquet file knows by number. It is read by that number, and written with it. */
export interface NumberedField extends Field {
  readonly fieldId?: number;
  /** The names that it may have in a file without numbers. Unless they are given, such a file is refused. */
  readonly mappedNames?: readonly string[];
}

export type NumberedType = DataType & {
  /** The numbers of a list's element, or of a map's key and value. */
  readonly childIds?: readonly number[];
  /** Text that files hold as 16 bytes. */
  readonly isUuid?: boolean;
};

export function uuidText(bytes: Uint8Array): string {
  return Buffer.from(bytes)
    .toString("hex")
    .replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
