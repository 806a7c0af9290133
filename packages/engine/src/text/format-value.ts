// The cast to string, and values as SQL.
import { ByteBuffer, sliceText } from "../columns/slice.ts";
import { clockOf, timeZoneOf } from "../datetime/time-zone.ts";
import { quoteName } from "../errors/suggest.ts";
import { type Literal, literal } from "../expressions/expr.ts";
import { type DataType, STRING } from "../types/data-type.ts";
import type { Exact } from "../types/exact.ts";
import type { Settings } from "../types/settings.ts";
import { typeText } from "../types/type-text.ts";
import type { Value } from "../types/value.ts";
import {
  writeDecimal,
  writeDouble,
  writeFloat,
  writeInteger,
  writeScientificDecimal,
} from "./numbers/format-number.ts";
import { parserOf } from "./parse-value.ts";
import { writeDate, writeTimestamp } from "./times/format-datetime.ts";
import { type CalendarInterval, formatCalendarInterval, formatInterval } from "./times/intervals.ts";
import { decodeVariant, type Variant, variantJson } from "./variant.ts";

/** Appends the text of a value that is not null. */
export type TextWriter = (out: ByteBuffer, value: Value) => void;

export function formatterOf(type: DataType, settings: Settings): (value: Value) => string {
  const write = orNull(textWriterOf(type, settings));
  const out = new ByteBuffer();
  return (value) => {
    write(out.clear(), value);
    return sliceText(out);
  };
}

export function textWriterOf(type: DataType, settings: Settings): TextWriter {
  return typedWriterOf(type, settings) as TextWriter;
}

function typedWriterOf(type: DataType, settings: Settings): (out: ByteBuffer, value: never) => void {
  switch (type.kind) {
    case "null":
    case "boolean":
    case "string":
      return (out, value: Value) => out.appendText(String(value));
    case "binary":
      return (out, value: Uint8Array) => out.append(value);
    case "byte":
    case "short":
    case "int":
    case "long":
      return writeInteger;
    case "float":
      return writeFloat;
    case "double":
      return writeDouble;
    case "decimal": {
      const write = settings.ansi ? writeDecimal : writeScientificDecimal;
      return (out, value: Exact) => write(out, value, type.scale);
    }
    case "date":
      return writeDate;
    case "timestamp":
    case "timestamp_ntz": {
      const zone = clockOf(type, settings);
      return (out, value: Exact) => writeTimestamp(out, value, zone);
    }
    case "year_month_interval":
    case "day_time_interval":
      return (out, value: Exact) => out.appendText(formatInterval(value, type));
    case "calendar_interval":
      return (out, value: CalendarInterval) => out.appendText(formatCalendarInterval(value));
    case "array":
      return listWriter("[", [textWriterOf(type.element, settings)], ", ", "]");
    case "map": {
      const sides = [type.key, type.value].map((side) => textWriterOf(side, settings));
      return listWriter("{", [listWriter("", sides, " -> ", "")], ", ", "}");
    }
    case "struct":
      return listWriter(
        "{",
        type.fields.map((field) => textWriterOf(field.type, settings)),
        ", ",
        "}",
      );
    case "variant": {
      const jsonOf = variantFormatter(settings);
      return (out, bytes) => out.appendText(jsonOf(decodeVariant(bytes as Uint8Array)));
    }
  }
}

export function variantFormatter(settings: Settings): (variant: Variant) => string {
  const textOf = (type: DataType, value: Value): string => formatterOf(type, settings)(value);
  return (variant) => variantJson(variant, textOf, timeZoneOf(settings.timeZone));
}

function orNull(write: TextWriter): TextWriter {
  return (out, value) => (value === null ? out.appendText("null") : write(out, value));
}

/** The writers are used in turn, so that one serves a whole array. */
function listWriter(open: string, itemWriters: readonly TextWriter[], separator: string, close: string): TextWriter {
  const writers = itemWriters.map(orNull);
  return (out, items) => {
    out.appendText(open);
    (items as Value[]).forEach((item, index) => {
      if (index > 0) out.appendText(separator);
      writers[index % writers.length](out, item);
    });
    out.appendText(close);
  };
}

const SUFFIXES: Partial<Record<DataType["kind"], string>> = {
  byte: "Y",
  short: "S",
  long: "L",
  float: "F",
  double: "D",
};

/** SQL that gives the same value and type again. */
export function literalSql({ type, value }: Literal, settings: Settings): string {
  const sqlOf = (item: Value, itemType: DataType): string => literalSql(literal(item, itemType), settings);
  const cast = (sql: string): string => `CAST(${sql} AS ${typeSql(type)})`;
  const text = (): string => formatterOf(type, { ...settings, ansi: true })(value);
  if (value === null) return type.kind === "null" ? "NULL" : cast("NULL");
  const items = value as Value[];
  switch (type.kind) {
    case "string":
      return `'${(value as string).replace(/['\\]/g, "\\$&")}'`;
    case "binary":
      return `X'${Buffer.from(value as Uint8Array)
        .toString("hex")
        .toUpperCase()}'`;
    case "decimal":
      return cast(`${text()}BD`);
    case "calendar_interval":
      return cast(`'${text()}'`);
    case "date":
    case "timestamp_ntz":
      return `${type.kind.toUpperCase()} '${text()}'`;
    case "timestamp": {
      // A local time names two instants when the clocks go back.
      const isExact = parserOf(type, settings)(text()) === value;
      return `TIMESTAMP '${isExact ? text() : `${formatterOf(type, { ...settings, timeZone: "UTC" })(value)}Z`}'`;
    }
    case "array":
      return cast(`array(${items.map((item) => sqlOf(item, type.element)).join(", ")})`);
    case "map": {
      const pairs = (items as Value[][]).map(([key, item]) => `${sqlOf(key, type.key)}, ${sqlOf(item, type.value)}`);
      return cast(`map(${pairs.join(", ")})`);
    }
    case "struct": {
      const fields = type.fields.map((field, i) => `${sqlOf(field.name, STRING)}, ${sqlOf(items[i], field.type)}`);
      return `named_struct(${fields.join(", ")})`;
    }
    default:
      if (typeof value === "number" && !Number.isFinite(value)) return cast(`'${value}'`);
      return text() + (SUFFIXES[type.kind] ?? "");
  }
}

/** The type as SQL spells it, with field names quoted where they need it. */
export function typeSql(type: DataType): string {
  if (type.kind === "array") return `ARRAY<${typeSql(type.element)}>`;
  if (type.kind === "map") return `MAP<${typeSql(type.key)}, ${typeSql(type.value)}>`;
  if (type.kind !== "struct") return typeText(type).toUpperCase();
  const fields = type.fields.map(
    ({ name, type }) => `${/^[a-z_]\w*$/i.test(name) ? name : quoteName(name)}: ${typeSql(type)}`,
  );
  return `STRUCT<${fields.join(", ")}>`;
}
