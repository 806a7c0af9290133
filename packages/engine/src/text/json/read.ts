// JSON values into columns.
import type {
  BytesBuilder,
  ColumnBuilder,
  FloatBuilder,
  IntegerBuilder,
  ListBuilder,
  StructBuilder,
} from "../../columns/builder.ts";
import { decodeText, encodeText, sliceText } from "../../columns/slice.ts";
import { toMicros } from "../../datetime/micros.ts";
import { notSupported } from "../../errors/sparquet-error.ts";
import { type DataType, isIntegral, type MapType, type Schema } from "../../types/data-type.ts";
import { isDatetime } from "../../types/families.ts";
import { bitsOf, fitsBits } from "../../types/numeric.ts";
import type { Settings } from "../../types/settings.ts";
import { typeText } from "../../types/type-text.ts";
import type { Value } from "../../types/value.ts";
import { type DatetimeFormats, datetimeParserOf } from "../datetime-formats.ts";
import type { JsonCursor, JsonToken } from "../json-cursor.ts";
import { parseDouble, parseInteger } from "../numbers/parse-number.ts";
import { byteParserOf } from "../parse-value.ts";
import { encodeVariant, readVariant } from "../variant.ts";
import type { JsonExtractor } from "./extract.ts";
import { KeyIndex } from "./keys.ts";

/** Reads the rest of the value that the token began, and appends one row. False when any part did not fit, and is null. */
type JsonReader = (cursor: JsonCursor, token: JsonToken) => boolean;

export interface JsonReadOptions extends DatetimeFormats {
  /** Gives the text of a value that is read as a string and is none. By default it is kept as it was written. */
  readonly rewriter?: JsonExtractor;
}

const NONFINITE = new Map([
  ["NaN", Number.NaN],
  ...["Infinity", "+Infinity", "+INF"].map((word) => [word, Infinity] as const),
  ...["-Infinity", "-INF"].map((word) => [word, -Infinity] as const),
]);

export function jsonReaderOf(
  type: DataType,
  builder: ColumnBuilder,
  formats: JsonReadOptions,
  settings: Settings,
): JsonReader {
  const skip: JsonReader = (cursor, token) => {
    cursor.finish(token);
    builder.appendNull();
    return token === "null";
  };
  if (isIntegral(type)) return integerReader(builder as IntegerBuilder, bitsOf(type), skip);
  switch (type.kind) {
    case "string":
      return stringReader(builder as BytesBuilder, formats, skip);
    case "float":
    case "double":
      return floatingReader(builder as FloatBuilder, type.kind === "float", skip);
    case "array":
      return arrayReader(
        builder as ListBuilder,
        jsonReaderOf(type.element, (builder as ListBuilder).elements, formats, settings),
        skip,
      );
    case "map":
      return mapReader(type, builder as ListBuilder, formats, settings, skip);
    case "struct":
      return structReader(type.fields, builder as StructBuilder, formats, settings, skip);
    default: {
      const convert = scalarConverter(type, formats, settings);
      return (cursor, token) => {
        const value = convert(cursor, token);
        if (value === undefined) return skip(cursor, token);
        builder.appendValue(value);
        return true;
      };
    }
  }
}

function integerReader(builder: IntegerBuilder, bits: number, skip: JsonReader): JsonReader {
  return (cursor, token) => {
    const value = token === "integer" ? parseInteger(cursor.bytes, cursor.tokenStart, cursor.at) : undefined;
    // Jackson takes an unsigned byte too.
    const number = bits === 8 && typeof value === "number" && value > 127 && value < 256 ? value - 256 : value;
    if (number === undefined || !fitsBits(number, bits)) return skip(cursor, token);
    builder.append(number);
    return true;
  };
}

function floatingReader(builder: FloatBuilder, isSingle: boolean, skip: JsonReader): JsonReader {
  return (cursor, token) => {
    const { bytes, tokenStart, at } = cursor;
    let value: number | undefined;
    if (token === "fraction" || token === "integer") value = parseDouble(bytes, tokenStart, at);
    else if (token === "nonfinite") value = NONFINITE.get(decodeText(bytes, tokenStart, at));
    else if (token === "string") value = NONFINITE.get(sliceText(cursor.text));
    if (value === undefined) return skip(cursor, token);
    builder.append(isSingle ? Math.fround(value) : value);
    return true;
  };
}

function stringReader(builder: BytesBuilder, { rewriter }: JsonReadOptions, skip: JsonReader): JsonReader {
  return (cursor, token) => {
    if (token === "null") return skip(cursor, token);
    if (token === "string") {
      builder.append(cursor.text.bytes, cursor.text.start, cursor.text.end);
    } else if (rewriter) {
      const { bytes, start, end } = rewriter.rewrite(token);
      builder.append(bytes, start, end);
    } else {
      const start = cursor.tokenStart;
      cursor.finish(token);
      builder.append(cursor.bytes, start, cursor.at);
    }
    return true;
  };
}

/** Spark keeps a collection whose items fit in part, but not one with an item of another type altogether. */
function endCollection(builder: ListBuilder, isLost: boolean): boolean {
  if (isLost) {
    builder.truncate(builder.length);
    builder.appendNull();
  } else {
    builder.endRow();
  }
  return !isLost;
}

function arrayReader(builder: ListBuilder, readItem: JsonReader, skip: JsonReader): JsonReader {
  return (cursor, token) => {
    if (token !== "array") return skip(cursor, token);
    let fits = true;
    let isLost = false;
    for (let first = true; cursor.hasItem(first); first = false) {
      if (readItem(cursor, cursor.next())) continue;
      fits = false;
      isLost ||= builder.elements.endsWithNull();
    }
    return endCollection(builder, isLost) && fits;
  };
}

function mapReader(
  type: MapType,
  builder: ListBuilder,
  formats: JsonReadOptions,
  settings: Settings,
  skip: JsonReader,
): JsonReader {
  if (type.key.kind !== "string") notSupported(`Reading ${typeText(type)} from JSON`, "Make its keys strings.");
  const entries = builder.elements as StructBuilder;
  const keys = entries.fields[0] as BytesBuilder;
  const readValue = jsonReaderOf(type.value, entries.fields[1], formats, settings);
  return (cursor, token) => {
    if (token !== "object") return skip(cursor, token);
    let fits = true;
    let isLost = false;
    for (let first = true; cursor.hasKey(first); first = false) {
      keys.append(cursor.text.bytes, cursor.text.start, cursor.text.end);
      if (!readValue(cursor, cursor.next())) {
        fits = false;
        isLost ||= entries.fields[1].endsWithNull();
      }
      entries.endRow();
    }
    return endCollection(builder, isLost) && fits;
  };
}

function structReader(
  schema: Schema,
  builder: StructBuilder,
  formats: JsonReadOptions,
  settings: Settings,
  skip: JsonReader,
): JsonReader {
  const { fields } = builder;
  const readers = schema.map(({ type }, index) => jsonReaderOf(type, fields[index], formats, settings));
  const positions = new Map(schema.map(({ name }, index) => [name, index]));
  const keys = new KeyIndex((name) => positions.get(name) ?? -1);
  return (cursor, token) => {
    if (token !== "object") return skip(cursor, token);
    const row = builder.length;
    let fits = true;
    for (let index = keys.read(cursor, true); index !== undefined; index = keys.read(cursor, false)) {
      if (index < 0) {
        cursor.finish(cursor.next());
      } else {
        // Of a repeated key, the last value counts.
        if (fields[index].length > row) fields[index].truncate(row);
        fits = readers[index](cursor, cursor.next()) && fits;
      }
    }
    for (let i = 0; i < fields.length; i++) if (fields[i].length === row) fields[i].appendNull();
    builder.endRow();
    return fits;
  };
}

function scalarConverter(
  type: DataType,
  formats: JsonReadOptions,
  settings: Settings,
): (cursor: JsonCursor, token: JsonToken) => Value | undefined {
  if (type.kind === "variant") return (cursor, token) => encodeVariant(readVariant(cursor, token));
  if (type.kind === "boolean") return (_, token) => (token === "true" ? true : token === "false" ? false : undefined);
  if (type.kind === "binary")
    return ({ text }, token) => (token === "string" ? Buffer.from(sliceText(text), "base64") : undefined);
  const parse = isDatetime(type) ? datetimeParserOf(type, formats, settings) : byteParserOf(type, settings);
  return ({ bytes, tokenStart, at, text }, token) => {
    if (token === "string" && type.kind === "decimal") {
      const digits = encodeText(sliceText(text).replaceAll(",", ""));
      return parse(digits, 0, digits.length);
    }
    if (token === "string") return parse(text.bytes, text.start, text.end);
    if (type.kind === "decimal" && (token === "integer" || token === "fraction")) return parse(bytes, tokenStart, at);
    const seconds = type.kind === "timestamp" && token === "integer" ? parseInteger(bytes, tokenStart, at) : undefined;
    return typeof seconds === "number" && fitsBits(toMicros(seconds), 64) ? toMicros(seconds) : undefined;
  };
}
