import { didYouMean } from "../errors/suggest.ts";
import { Cursor } from "../tokens/cursor.ts";
import {
  arrayType,
  DAY_TIME_UNITS,
  type DataType,
  decimalType,
  type Field,
  field,
  MAX_DECIMAL_PRECISION,
  mapType,
  type Schema,
  type SimpleType,
  STRING,
  structType,
  YEAR_MONTH_UNITS,
} from "../types/data-type.ts";

const SIMPLE_TYPES: Record<string, SimpleType["kind"]> = {
  BOOLEAN: "boolean",
  TINYINT: "byte",
  BYTE: "byte",
  SMALLINT: "short",
  SHORT: "short",
  INT: "int",
  INTEGER: "int",
  BIGINT: "long",
  LONG: "long",
  FLOAT: "float",
  REAL: "float",
  DOUBLE: "double",
  DATE: "date",
  TIMESTAMP: "timestamp",
  TIMESTAMP_LTZ: "timestamp",
  TIMESTAMP_NTZ: "timestamp_ntz",
  BINARY: "binary",
  VOID: "null",
  VARIANT: "variant",
};

export function parseDataType(text: string, origin?: string): DataType {
  return new Cursor(text, origin).whole(dataType);
}

/** `a INT, b STRING`, or the same as a `STRUCT<...>`. */
export function parseSchema(ddl: string): Schema {
  return new Cursor(ddl).whole((cursor) =>
    cursor.at("STRUCT", "<") ? structFields(cursor) : cursor.list(() => structField(cursor)),
  );
}

/** What `from_json` takes: a type, or the fields of a struct. */
export function parseTypeOrSchema(text: string): DataType {
  const cursor = new Cursor(text);
  const namesField = cursor.atName(1)
    ? !cursor.at("INTERVAL") && cursor.peek(1).key !== "COLLATE"
    : cursor.peek(1).key === ":";
  return namesField ? structType(parseSchema(text)) : cursor.whole(dataType);
}

export function dataType(cursor: Cursor): DataType {
  if (cursor.at("STRUCT", "<") || cursor.at("STRUCT", "<>")) return structType(structFields(cursor));
  if (!cursor.atName()) cursor.unexpected("a type");
  const token = cursor.next();
  switch (token.key) {
    case "ARRAY":
    case "MAP":
    case "STRUCT": {
      if (!cursor.accept("<")) {
        cursor.reject(`INCOMPLETE_TYPE_DEFINITION.${token.key}`, `${token.key} needs its inner types in <>.`);
      }
      const first = cursor.nested(() => dataType(cursor));
      if (token.key === "MAP") cursor.expect(",");
      const type =
        token.key === "MAP"
          ? mapType(
              first,
              cursor.nested(() => dataType(cursor)),
            )
          : arrayType(first);
      cursor.expectClosingAngle();
      return type;
    }
    case "CHAR":
    case "CHARACTER":
    case "VARCHAR":
      if (!cursor.at("(")) cursor.reject("DATATYPE_MISSING_SIZE", `${token.key} needs a length.`, undefined, token);
      cursor.parenthesized(() => cursor.integer());
      return stringType(cursor);
    case "STRING":
      return stringType(cursor);
    case "DECIMAL":
    case "DEC":
    case "NUMERIC":
      return decimal(cursor);
    case "INTERVAL":
      return intervalType(cursor);
    case "TIME":
      return cursor.reject("UNSUPPORTED_TIME_TYPE", "The data type TIME is not supported.", undefined, token);
  }
  if (token.key === "TIMESTAMP" && cursor.accept("WITHOUT", "TIME", "ZONE")) return { kind: "timestamp_ntz" };
  if (token.key in SIMPLE_TYPES && !cursor.at("(")) return { kind: SIMPLE_TYPES[token.key] };
  const hint = didYouMean(token.value, [...Object.keys(SIMPLE_TYPES), "STRING", "DECIMAL"]);
  return cursor.reject("UNSUPPORTED_DATATYPE", `There is no data type "${token.value.toUpperCase()}".`, hint, token);
}

function stringType(cursor: Cursor): DataType {
  const collation = cursor.accept("COLLATE") ? cursor.name().toUpperCase() : "UTF8_BINARY";
  return collation === "UTF8_BINARY" ? STRING : { kind: "string", collation };
}

function decimal(cursor: Cursor): DataType {
  const token = cursor.peek();
  const [precision, scale = 0, extra] = cursor.at("(")
    ? cursor.parenthesized(() => cursor.list(() => cursor.integer()))
    : [10];
  if (precision > MAX_DECIMAL_PRECISION) {
    const message = `Decimal precision ${precision} exceeds the maximum of ${MAX_DECIMAL_PRECISION}.`;
    cursor.reject("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION", message, undefined, token);
  }
  if (scale > precision || extra !== undefined) {
    cursor.reject("UNSUPPORTED_DATATYPE", "DECIMAL takes a precision, and a scale no greater.", undefined, token);
  }
  return decimalType(precision, scale);
}

function intervalType(cursor: Cursor): DataType {
  const range = <Unit extends string>(units: readonly Unit[]): { start: Unit; end: Unit } | undefined => {
    const unitOf = (choices: readonly Unit[]): Unit | undefined =>
      choices.find((unit) => cursor.accept(unit.toUpperCase()));
    const start = unitOf(units);
    if (!start) return undefined;
    const end = cursor.accept("TO") ? unitOf(units.slice(units.indexOf(start) + 1)) : start;
    return { start, end: end ?? cursor.unexpected("a smaller unit") };
  };
  const months = range(YEAR_MONTH_UNITS);
  if (months) return { kind: "year_month_interval", ...months };
  const days = range(DAY_TIME_UNITS);
  return days ? { kind: "day_time_interval", ...days } : { kind: "calendar_interval" };
}

function structFields(cursor: Cursor): Schema {
  cursor.expect("STRUCT");
  if (cursor.accept("<>")) return [];
  cursor.expect("<");
  const fields = cursor.atName() ? cursor.nested(() => cursor.list(() => structField(cursor))) : [];
  cursor.expectClosingAngle();
  return fields;
}

function structField(cursor: Cursor): Field {
  const name = cursor.declaredName();
  cursor.accept(":");
  const type = dataType(cursor);
  const nullable = !cursor.accept("NOT", "NULL");
  if (cursor.accept("COMMENT")) cursor.string();
  return field(name, type, nullable);
}
