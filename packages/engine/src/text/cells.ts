// The text of a column's rows, straight from its arrays.
import { BytesBuilder } from "../columns/builder.ts";
import type { BytesColumn, Column, FlatColumn, ScalarColumn } from "../columns/column.ts";
import type { ByteBuffer } from "../columns/slice.ts";
import { valueReader } from "../columns/values.ts";
import { readInt64 } from "../columns/words.ts";
import type { DataType } from "../types/data-type.ts";
import { isDatetime } from "../types/families.ts";
import type { Settings } from "../types/settings.ts";
import { type DatetimeFormats, datetimeWriterOf } from "./datetime-formats.ts";
import { textWriterOf } from "./format-value.ts";
import { writeDecimal, writeDouble, writeInteger } from "./numbers/format-number.ts";

/** Appends a row that is not null. */
export type CellWriter = (out: ByteBuffer, row: number) => void;
export type ColumnWriter<C extends Column = Column> = (column: C) => CellWriter;

/** A dictionary's entries are written once and then copied, unless they far outnumber the rows. */
export function overDictionaries(writerOf: ColumnWriter<FlatColumn>): ColumnWriter {
  let known: { entries: ScalarColumn; texts: BytesColumn } | undefined;
  return (column) => {
    if (column.kind !== "dictionary") return writerOf(column);
    const { entries, codes } = column;
    if (known?.entries !== entries) {
      const write = writerOf(entries);
      if (entries.length > codes.length) return (out, row) => write(out, codes[row]);
      const builder = new BytesBuilder();
      for (let entry = 0; entry < entries.length; entry++) {
        write(builder.content, entry);
        builder.endRow();
      }
      known = { entries, texts: builder.build() };
    }
    const { bytes, starts, ends } = known.texts;
    return (out, row) => out.append(bytes, starts[codes[row]], ends[codes[row]]);
  };
}

/** Values as CSV and JSON spell them, before any quoting. */
export function plainWriterOf(type: DataType, formats: DatetimeFormats, settings: Settings): ColumnWriter<FlatColumn> {
  const write = isDatetime(type)
    ? datetimeWriterOf(type, formats, settings)
    : textWriterOf(type, { ...settings, ansi: false });
  return (column) => {
    if (column.kind === "bytes") return (out, row) => out.append(column.bytes, column.starts[row], column.ends[row]);
    if (column.kind === "float" && type.kind === "double") return (out, row) => writeDouble(out, column.values[row]);
    if (column.kind === "integer") {
      const { words, width } = column;
      if (type.kind === "int") return (out, row) => writeInteger(out, words[row]);
      if (type.kind === "long") return (out, row) => writeInteger(out, readInt64(words, row));
      if (type.kind === "decimal" && width === 2 && type.scale <= 6)
        return (out, row) => writeDecimal(out, readInt64(words, row), type.scale);
    }
    const read = valueReader(type, column);
    return (out, row) => write(out, read(row));
  };
}

/** Gives a function from a column to its texts, which last until the next call. */
export function textColumns(writerOf: ColumnWriter): (columns: readonly Column[]) => Column {
  const texts = new BytesBuilder();
  return ([column]) => {
    const write = writerOf(column);
    texts.clear();
    for (let row = 0; row < column.length; row++) {
      if (column.validity?.[row] === 0) {
        texts.appendNull();
      } else {
        write(texts.content, row);
        texts.endRow();
      }
    }
    return texts.build();
  };
}
