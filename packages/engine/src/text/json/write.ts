// Columns as JSON, spelt as Spark spells it.
import type { BytesColumn, FlatColumn, FloatColumn, ListColumn, StructColumn } from "../../columns/column.ts";
import { ByteBuffer, encodeText } from "../../columns/slice.ts";
import { flatten } from "../../columns/take.ts";
import { notSupported } from "../../errors/sparquet-error.ts";
import {
  type DataType,
  INT,
  isFloating,
  isNested,
  isNumeric,
  LONG,
  type MapType,
  type StructType,
} from "../../types/data-type.ts";
import { isDatetime, isUnitInterval } from "../../types/families.ts";
import { bitsOf } from "../../types/numeric.ts";
import type { Settings } from "../../types/settings.ts";
import { typeText } from "../../types/type-text.ts";
import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DOUBLE_QUOTE,
  OPEN_BRACE,
  OPEN_BRACKET,
  SPACE,
} from "../ascii.ts";
import { type CellWriter, type ColumnWriter, overDictionaries, plainWriterOf } from "../cells.ts";
import type { DatetimeFormats } from "../datetime-formats.ts";
import { textWriterOf } from "../format-value.ts";

export interface JsonWriteOptions extends DatetimeFormats {
  readonly ignoreNullFields?: boolean;
}

const ESCAPES: string[] = [];

function escapeOf(byte: number): string {
  const escaped = JSON.stringify(String.fromCharCode(byte)).slice(1, -1);
  return escaped.replace(/(?<=u00.)[a-f]/, (digit) => digit.toUpperCase());
}

export function writeJsonString(out: ByteBuffer, bytes: Uint8Array, start: number, end: number): void {
  let target = out.reserve(end - start + 2);
  let to = out.end;
  target[to++] = DOUBLE_QUOTE;
  for (let at = start; at < end; at++) {
    for (; at < end; at++) {
      const byte = bytes[at];
      if (byte < SPACE || byte === DOUBLE_QUOTE || byte === BACKSLASH) break;
      target[to++] = byte;
    }
    if (at === end) break;
    out.end = to;
    ESCAPES[bytes[at]] ??= escapeOf(bytes[at]);
    out.appendText(ESCAPES[bytes[at]]);
    target = out.reserve(end - at);
    to = out.end;
  }
  target[to++] = DOUBLE_QUOTE;
  out.end = to;
}

export function jsonWriterOf(type: DataType, options: JsonWriteOptions, settings: Settings): ColumnWriter {
  return overDictionaries(flatWriterOf(type, options, settings) as ColumnWriter<FlatColumn>);
}

function flatWriterOf(type: DataType, options: JsonWriteOptions, settings: Settings): ColumnWriter<never> {
  switch (type.kind) {
    case "string":
      return ({ bytes, starts, ends }: BytesColumn) =>
        (out, row) =>
          writeJsonString(out, bytes, starts[row], ends[row]);
    case "binary":
      return ({ bytes, starts, ends }: BytesColumn) =>
        (out, row) =>
          out.appendText(`"${Buffer.from(bytes.subarray(starts[row], ends[row])).toString("base64")}"`);
    case "array": {
      const elementWriter = orNull(jsonWriterOf(type.element, options, settings));
      return (column: ListColumn) => listWriter(column, OPEN_BRACKET, elementWriter(column.elements), CLOSE_BRACKET);
    }
    case "map":
      return mapWriterOf(type, options, settings);
    case "struct":
      return structWriterOf(type, options, settings);
    case "variant": {
      const write = textWriterOf(type, settings);
      return ({ bytes, starts, ends }: BytesColumn) =>
        (out, row) =>
          write(out, bytes.subarray(starts[row], ends[row]));
    }
  }
  const plainWriter = plainWriterOf(type, options, settings);
  if (isFloating(type)) {
    return (column: FloatColumn) => {
      const write = plainWriter(column);
      const writeQuoted = quoted(write);
      return (out, row) => (Number.isFinite(column.values[row]) ? write(out, row) : writeQuoted(out, row));
    };
  }
  return isNumeric(type) || type.kind === "boolean" ? plainWriter : (column: FlatColumn) => quoted(plainWriter(column));
}

function quoted(write: CellWriter): CellWriter {
  const text = new ByteBuffer();
  return (out, row) => {
    write(text.clear(), row);
    writeJsonString(out, text.bytes, 0, text.end);
  };
}

function orNull(writerOf: ColumnWriter): ColumnWriter {
  return (column) => {
    const write = writerOf(column);
    const { validity } = column;
    return validity ? (out, row) => (validity[row] === 1 ? write(out, row) : out.appendText("null")) : write;
  };
}

function listWriter({ starts, ends }: ListColumn, open: number, writeItem: CellWriter, close: number): CellWriter {
  return (out, row) => {
    out.appendByte(open);
    for (let item = starts[row]; item < ends[row]; item++) {
      if (item > starts[row]) out.appendByte(COMMA);
      writeItem(out, item);
    }
    out.appendByte(close);
  };
}

function mapWriterOf(type: MapType, options: JsonWriteOptions, settings: Settings): ColumnWriter<ListColumn> {
  if (isNested(type.key) || type.key.kind === "binary")
    notSupported(`A map with keys of ${typeText(type.key)} as JSON`);
  // Spark writes a key's stored form, which for a date or a timestamp is a number.
  const isStoredAsNumber = isDatetime(type.key) || isUnitInterval(type.key);
  const keyWriter = plainWriterOf(
    isStoredAsNumber ? (bitsOf(type.key) === 32 ? INT : LONG) : type.key,
    options,
    settings,
  );
  const valueWriter = orNull(jsonWriterOf(type.value, options, settings));
  return (column) => {
    const [keys, values] = (column.elements as StructColumn).fields;
    const [writeKey, writeValue] = [quoted(keyWriter(flatten(keys))), valueWriter(values)];
    const writeEntry: CellWriter = (out, entry) => {
      writeKey(out, entry);
      out.appendByte(COLON);
      writeValue(out, entry);
    };
    return listWriter(column, OPEN_BRACE, writeEntry, CLOSE_BRACE);
  };
}

function structWriterOf(type: StructType, options: JsonWriteOptions, settings: Settings): ColumnWriter<StructColumn> {
  const { ignoreNullFields = true } = options;
  const fieldWriters = type.fields.map((field) => jsonWriterOf(field.type, options, settings));
  const labels = type.fields.map(({ name }) => {
    const [label, bytes] = [new ByteBuffer(), encodeText(name)];
    label.appendByte(COMMA);
    writeJsonString(label, bytes, 0, bytes.length);
    label.appendByte(COLON);
    return label.view();
  });
  return ({ fields }) => {
    const writers = fields.map((field, index) => fieldWriters[index](field));
    const validities = fields.map((field) => field.validity);
    return (out, row) => {
      const start = out.end;
      for (let i = 0; i < writers.length; i++) {
        const isNull = validities[i]?.[row] === 0;
        if (isNull && ignoreNullFields) continue;
        out.append(labels[i]);
        if (isNull) out.appendText("null");
        else writers[i](out, row);
      }
      // The opening brace takes the place of the first label's comma.
      if (out.end === start) out.appendByte(OPEN_BRACE);
      else out.bytes[start] = OPEN_BRACE;
      out.appendByte(CLOSE_BRACE);
    };
  };
}
