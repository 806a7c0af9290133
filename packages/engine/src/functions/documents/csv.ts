// Structs to and from one line of CSV.

import { coerce } from "../../coercion/cast.ts";
import { type BytesColumn, type StructColumn, structColumn } from "../../columns/column.ts";
import { decodeText, encodeText } from "../../columns/slice.ts";
import { maskColumn } from "../../columns/take.ts";
import { columnOf, columnValues } from "../../columns/values.ts";
import { fail, notSupported } from "../../errors/sparquet-error.ts";
import { literal } from "../../expressions/expr.ts";
import { textColumns } from "../../text/cells.ts";
import { fieldConverterOf } from "../../text/csv/convert.ts";
import { type CsvDialect, NO_CHARACTER } from "../../text/csv/dialect.ts";
import { evidenceGatherer, inferredType, noEvidence } from "../../text/csv/infer.ts";
import { csvRowWriter } from "../../text/csv/write.ts";
import { typeSql } from "../../text/format-value.ts";
import { childTypes, containsType, field, isNested, STRING, structType } from "../../types/data-type.ts";
import { isAtomic } from "../../types/families.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, wrongType } from "../signatures.ts";
import {
  corruptFieldOf,
  failsFast,
  malformedRecord,
  optionsArgument,
  type RecordOptions,
  sampleArgument,
  schemaArgument,
  schemaText,
} from "./arguments.ts";

type Options = CsvDialect & RecordOptions;
type GivenOptions = Omit<Options, "quote" | "escape"> & Partial<Record<"quote" | "escape" | "delimiter", string>>;

const FLAGS = [
  "preferDate",
  "ignoreLeadingWhiteSpace",
  "ignoreTrailingWhiteSpace",
  "quoteAll",
  "escapeQuotes",
  "header",
  "inferSchema",
];
const TEXTS = [
  "sep",
  "delimiter",
  "quote",
  "escape",
  "nullValue",
  "emptyValue",
  "nanValue",
  "positiveInf",
  "negativeInf",
];

function csvOptions(site: CallSite, position: number): Options {
  const {
    delimiter = ",",
    sep = delimiter,
    quote = '"',
    escape: escapeText = "\\",
    ...rest
  } = optionsArgument<GivenOptions>(site, position, FLAGS, TEXTS);
  if (sep === "" || [quote, escapeText].some((text) => encodeText(text).length > 1))
    fail(
      "INVALID_OPTIONS",
      "The separator cannot be empty, and the quote and the escape are one ASCII character each.",
    );
  return {
    ...rest,
    sep: sep.replaceAll("\\t", "\t"),
    quote: quote.charCodeAt(0) || NO_CHARACTER,
    escape: escapeText.charCodeAt(0) || NO_CHARACTER,
  };
}

/** A field that has text after its closing quote is kept as it was written. */
function fieldSplitter(options: Options): (line: string) => (string | null)[] {
  const { sep = ",", nullValue = "", emptyValue = "" } = options;
  const [quote, escapeText] = [options.quote, options.escape].map((code) =>
    code === NO_CHARACTER ? "[]" : `\\x${code?.toString(16).padStart(2, "0")}`,
  );
  const separator = sep.replace(/[^\w\s]/g, "\\$&");
  const blanks = `(?:(?!${separator})[\\0- ])*`;
  const escaped = new RegExp(`${escapeText}(${quote}|${escapeText})`, "g");
  const quoted = `${quote}((?:${escapeText}(?:${quote}|${escapeText})|(?!${quote}|${escapeText}(?:${quote}|${escapeText}))[^])*)`;
  const pattern = new RegExp(
    `${options.ignoreLeadingWhiteSpace ? blanks : ""}(?:${quoted}(?:${quote}${blanks}|$)|([^]*?))${options.ignoreTrailingWhiteSpace ? blanks : ""}(?:(${separator})|[\\r\\n]|$)`,
    "gy",
  );
  return (line) => {
    const fields: (string | null)[] = [];
    for (const [, inQuotes, bare, continues] of line.matchAll(pattern)) {
      const text = inQuotes === undefined ? bare || nullValue : inQuotes.replace(escaped, "$1") || emptyValue;
      fields.push(text === nullValue ? null : text);
      if (!continues) break;
    }
    return fields;
  };
}

const fromCsv = defineFunction({
  name: "from_csv",
  arity: [2, 3],
  display: ([text]) => `from_csv(${text})`,
  resolve([input], site) {
    const type = schemaArgument(site, 1);
    if (input.kind !== "string" && input.kind !== "null") wrongType(site, 0, "STRING");
    if (type.kind !== "struct") return fail("INVALID_SCHEMA.NON_STRUCT_TYPE", "`from_csv` gives a struct.");
    const unreadable = childTypes(type).find((child) => !isAtomic(child) || child.kind === "variant");
    if (unreadable) fail("UNSUPPORTED_DATATYPE", `CSV cannot hold ${typeSql(unreadable)}.`);
    return callOf("from_csv", type, [coerce(site.args[0], STRING, site)], csvOptions(site, 2));
  },
  compile(call, { settings }) {
    const options = call.options as Options;
    const raises = failsFast(options, "from_csv");
    const corruptAt = corruptFieldOf(call.type, options);
    const split = fieldSplitter(options);
    const converters = childTypes(call.type)
      .filter((_, at) => at !== corruptAt)
      .map((type) => fieldConverterOf(type, options, settings));
    return {
      columns([column], length) {
        const lines = columnValues(STRING, column) as (string | null)[];
        const records = lines.map((line) => (line === null ? [] : split(line)));
        const misfits = lines.map((line, row) => (records[row].length === converters.length ? null : line));
        const fields = converters.map((convert, at) =>
          convert(
            columnOf(
              STRING,
              records.map((record) => record[at] ?? null),
            ) as BytesColumn,
            (row) => {
              misfits[row] = lines[row];
            },
          ),
        );
        if (raises) for (const line of misfits) if (line !== null) malformedRecord(line);
        if (corruptAt >= 0) fields.splice(corruptAt, 0, columnOf(STRING, misfits));
        return structColumn(length, fields, column.validity);
      },
    };
  },
});

const toCsv = defineFunction({
  name: "to_csv",
  arity: [1, 2],
  display: ([value]) => `to_csv(${value})`,
  resolve([type], site) {
    if (type.kind !== "struct" || containsType(type, ({ kind }) => kind === "variant"))
      wrongType(site, 0, "a struct without variants");
    if (childTypes(type).some((child) => isNested(child) || child.kind === "binary"))
      notSupported("`to_csv` of binary or nested fields");
    return callOf("to_csv", STRING, [site.args[0]], csvOptions(site, 1), true);
  },
  compile({ args, options }, { settings }) {
    const writerOf = csvRowWriter(childTypes(args[0].type), { ...(options as Options), lineSep: "" }, settings);
    const texts = textColumns((column) => writerOf((column as StructColumn).fields));
    return {
      columns([column]) {
        const { fields } = column as StructColumn;
        // An empty line is null.
        return texts([
          fields.length === 1 && !(options as Options).nullValue ? maskColumn(column, fields[0].validity) : column,
        ]);
      },
    };
  },
});

const schemaOfCsv = defineFunction({
  name: "schema_of_csv",
  arity: [1, 2],
  display: ([text]) => `schema_of_csv(${text})`,
  resolve(_, site) {
    const options = csvOptions(site, 1);
    const gather = evidenceGatherer(options, site.settings);
    const fields = fieldSplitter(options)(decodeText(sampleArgument(site))).map((text, at) => {
      const evidence = noEvidence();
      gather(columnOf(STRING, [text]) as BytesColumn, evidence);
      return field(`_c${at}`, inferredType(evidence, options));
    });
    return literal(schemaText(structType(fields)), STRING);
  },
});

export const CSV_FUNCTIONS: readonly ScalarFunction[] = [fromCsv, toCsv, schemaOfCsv];
