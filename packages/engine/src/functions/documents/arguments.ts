// The schema and the options that the functions of JSON and CSV take.

import { encodeText } from "../../columns/slice.ts";
import { typeFromJson } from "../../ddl/json-schema.ts";
import { parseTypeOrSchema } from "../../ddl/parse-type.ts";
import { fail, isSparquetError, notSupported, SparquetError } from "../../errors/sparquet-error.ts";
import { quoteName } from "../../errors/suggest.ts";
import type { DatetimeFormats } from "../../text/datetime-formats.ts";
import { arrayType, childTypes, type DataType, field, mapType, STRING, structType } from "../../types/data-type.ts";
import { typeText } from "../../types/type-text.ts";
import type { CallSite } from "../definition.ts";
import { constantArgument, wrongType } from "../signatures.ts";

export interface RecordOptions extends DatetimeFormats {
  readonly mode?: string;
  readonly columnNameOfCorruptRecord?: string;
}

const SHARED_TEXTS = [
  "dateFormat",
  "timestampFormat",
  "timestampNTZFormat",
  "timeZone",
  "mode",
  "columnNameOfCorruptRecord",
];

/** Names are matched in any letter case. One that is not listed is refused, since Spark might heed it. */
export function optionsArgument<Options>(
  site: CallSite,
  position: number,
  flags: readonly string[],
  texts: readonly string[] = [],
): Options {
  const arg = site.args[position];
  if (!arg) return {} as Options;
  const isMapOfText =
    arg.type.kind === "map" && childTypes(arg.type).every(({ kind }) => kind === "string" || kind === "null");
  const entries =
    (isMapOfText && (site.constant(arg) as string[][])) ||
    fail("INVALID_OPTIONS", "The options must be a constant map of strings.");
  const options = entries.map(([key, value]) => {
    const name =
      [...flags, ...texts, ...SHARED_TEXTS].find((known) => known.toLowerCase() === key.toLowerCase()) ??
      notSupported(`The option ${key} of \`${site.name}\``);
    if (!flags.includes(name)) return [name, value];
    if (!/^(true|false)$/i.test(value)) fail("INVALID_OPTIONS", `The option ${key} must be true or false.`);
    return [name, value.toLowerCase() === "true"];
  });
  return Object.fromEntries(options);
}

export function schemaArgument(site: CallSite, position: number): DataType {
  const arg = site.args[position];
  const text = arg.type.kind === "string" ? site.constant(arg) : undefined;
  if (typeof text !== "string")
    return fail("INVALID_SCHEMA.NON_STRING_LITERAL", "The schema must be a constant string.");
  try {
    return withNulls(text.trimStart().startsWith("{") ? typeFromJson(JSON.parse(text)) : parseTypeOrSchema(text));
  } catch (error) {
    if (!isSparquetError(error)) return fail("PARSE_SYNTAX_ERROR", "The schema is neither DDL nor Spark's JSON form.");
    // Spark reports why the text is no single type, which for a list of fields is its syntax.
    const isFieldList = error.errorClass === "UNSUPPORTED_DATATYPE" && /^\s*(\w+|`.*`)[\s:]+\w/.test(text);
    throw isFieldList ? new SparquetError({ ...error.details, errorClass: "PARSE_SYNTAX_ERROR" }) : error;
  }
}

function withNulls(type: DataType): DataType {
  if (type.kind === "array") return arrayType(withNulls(type.element));
  if (type.kind === "map") return mapType(type.key, withNulls(type.value));
  return type.kind === "struct"
    ? structType(type.fields.map((child) => field(child.name, withNulls(child.type))))
    : type;
}

/** The text from which a schema is inferred. */
export function sampleArgument(site: CallSite): Uint8Array {
  if (site.args[0].type.kind !== "string") wrongType(site, 0, "STRING");
  const sample =
    constantArgument(site, 0, STRING) ?? fail("DATATYPE_MISMATCH.UNEXPECTED_NULL", `\`${site.name}\` takes no null.`);
  return encodeText(sample as string);
}

export function failsFast({ mode = "" }: RecordOptions, name: string): boolean {
  if (mode.toUpperCase() === "DROPMALFORMED")
    fail("PARSE_MODE_UNSUPPORTED", `\`${name}\` cannot drop rows.`, "Use PERMISSIVE or FAILFAST.");
  return mode.toUpperCase() === "FAILFAST";
}

/** The position of the field that takes a malformed record's text, or -1. */
export function corruptFieldOf(
  type: DataType,
  { columnNameOfCorruptRecord = "_corrupt_record" }: RecordOptions,
): number {
  if (type.kind !== "struct") return -1;
  const position = type.fields.findIndex(({ name }) => name === columnNameOfCorruptRecord);
  if (position >= 0 && type.fields[position].type.kind !== "string")
    fail("INVALID_CORRUPT_RECORD_TYPE", `The field ${quoteName(columnNameOfCorruptRecord)} must be a string.`);
  return position;
}

export function malformedRecord(text: string): never {
  return fail("MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION", `This record is malformed: ${text.slice(0, 200)}`);
}

/** A type as the schema_of functions spell it. */
export function schemaText(type: DataType, structWord = "STRUCT"): string {
  if (type.kind === "array") return `ARRAY<${schemaText(type.element, structWord)}>`;
  if (type.kind !== "struct") return typeText(type).toUpperCase();
  const quoted = (name: string): string => (/^[a-z_]\w*$/i.test(name) ? name : quoteName(name));
  return `${structWord}<${type.fields.map((child) => `${quoted(child.name)}: ${schemaText(child.type, structWord)}`).join(", ")}>`;
}
