// Values to and from JSON text.

import { coerce } from "../../coercion/cast.ts";
import {
  type BytesBuilder,
  builderOf,
  type ColumnBuilder,
  type ListBuilder,
  type StructBuilder,
} from "../../columns/builder.ts";
import type { BytesColumn } from "../../columns/column.ts";
import { ByteBuffer, decodeText, sliceText } from "../../columns/slice.ts";
import { flatten } from "../../columns/take.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { literal } from "../../expressions/expr.ts";
import { type CellWriter, textColumns } from "../../text/cells.ts";
import { JsonExtractor } from "../../text/json/extract.ts";
import { emptyShape, type JsonInferenceOptions, observerOf, typeOfShape } from "../../text/json/infer.ts";
import { type JsonReadOptions, jsonReaderOf } from "../../text/json/read.ts";
import { type JsonWriteOptions, jsonWriterOf } from "../../text/json/write.ts";
import { JsonCursor, type JsonDialect, MALFORMED_JSON, unlessMalformed } from "../../text/json-cursor.ts";
import { arrayType, containsType, type DataType, isNested, STRING, structType } from "../../types/data-type.ts";
import type { Settings } from "../../types/settings.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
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

type ReadOptions = RecordOptions & JsonDialect & JsonInferenceOptions;

const FLAGS = [
  "allowComments",
  "allowUnquotedFieldNames",
  "allowSingleQuotes",
  "allowNumericLeadingZeros",
  "allowNonNumericNumbers",
  "allowBackslashEscapingAnyCharacter",
  "allowUnquotedControlChars",
  "primitivesAsString",
  "prefersDecimal",
  "inferTimestamp",
  "dropFieldIfAllNull",
  "multiLine",
  "ignoreNullFields",
  "pretty",
];

const toJson = defineFunction({
  name: "to_json",
  arity: [1, 2],
  display: ([value]) => `to_json(${value})`,
  resolve([type], site) {
    if (!isNested(type) && type.kind !== "variant")
      fail("DATATYPE_MISMATCH.INVALID_JSON_SCHEMA", "`to_json` takes a struct, an array or a map.");
    return callOf("to_json", STRING, [site.args[0]], optionsArgument(site, 1, FLAGS), true);
  },
  compile(call, { settings }) {
    const options = call.options as JsonWriteOptions & { pretty?: boolean };
    const writerOf = jsonWriterOf(call.args[0].type, options, settings);
    return { columns: textColumns(options.pretty ? (column) => indented(writerOf(column)) : writerOf) };
  },
});

/** Jackson's layout: a line for each field, and an array's items side by side. */
function indented(write: CellWriter): CellWriter {
  const compact = new ByteBuffer();
  return (out, row) => {
    write(compact.clear(), row);
    const open: string[] = [];
    const gap = (): string => (open.at(-1) === "[" ? " " : lineBreak());
    const lineBreak = (): string => `\n${"  ".repeat(open.filter((bracket) => bracket === "{").length)}`;
    const spaced = (token: string): string => {
      if (token[0] === '"') return token;
      if (token.length === 2) return `${token[0]} ${token[1]}`;
      if (token === ":") return " : ";
      if (token === "]" || token === "}") return (open.pop() === "[" ? " " : lineBreak()) + token;
      if (token !== ",") open.push(token);
      return token + gap();
    };
    out.appendText(sliceText(compact).replace(/"(?:[^"\\]|\\.)*"|\[\]|\{\}|[[\]{},:]/g, spaced));
  };
}

const fromJson = defineFunction({
  name: "from_json",
  arity: [2, 3],
  display: ([text]) => `from_json(${text})`,
  resolve([input], site) {
    const type = schemaArgument(site, 1);
    const options = optionsArgument<ReadOptions>(site, 2, FLAGS);
    if (input.kind !== "string" && input.kind !== "null") wrongType(site, 0, "STRING");
    if (!isNested(type) && type.kind !== "variant")
      fail("DATATYPE_MISMATCH.INVALID_JSON_SCHEMA", "`from_json` gives a struct, an array or a map.");
    if (containsType(type, (part) => part.kind === "map" && part.key.kind !== "string"))
      fail("DATATYPE_MISMATCH.INVALID_JSON_MAP_KEY_TYPE", "A map that is read from JSON has strings as keys.");
    return callOf("from_json", type, [coerce(site.args[0], STRING, site)], options, true);
  },
  compile(call, { settings }) {
    const options = call.options as ReadOptions;
    const raises = failsFast(options, "from_json");
    const corruptAt = corruptFieldOf(call.type, options);
    const results = builderOf(call.type);
    const cursor = new JsonCursor(options);
    const readRecord = recordReader(call.type, results, { ...options, rewriter: new JsonExtractor(cursor) }, settings);
    return {
      columns([column], length) {
        const { bytes, starts, ends, validity } = flatten(column) as BytesColumn;
        results.clear();
        for (let row = 0; row < length; row++) {
          cursor.point(bytes, starts[row], ends[row]);
          if (validity?.[row] === 0 || cursor.peek() < 0) {
            results.appendNull();
          } else if (!readRecord(cursor)) {
            if (raises) malformedRecord(decodeText(bytes, starts[row], ends[row]));
            if (corruptAt < 0) continue;
            const corrupt = (results as StructBuilder).fields[corruptAt] as BytesBuilder;
            corrupt.truncate(row);
            corrupt.append(bytes, starts[row], ends[row]);
          }
        }
        return results.build();
      },
    };
  },
});

/** Appends one row, whatever the text is, and tells whether all of it fitted. */
function recordReader(
  type: DataType,
  results: ColumnBuilder,
  options: JsonReadOptions,
  settings: Settings,
): (cursor: JsonCursor) => boolean {
  const read = jsonReaderOf(type, results, options, settings);
  const list = results as ListBuilder;
  const readSoleItem =
    type.kind === "array" &&
    type.element.kind === "struct" &&
    jsonReaderOf(type.element, list.elements, options, settings);
  const malformed = type.kind === "struct" ? type.fields.map(() => null) : null;
  return (cursor) => {
    const row = results.length;
    try {
      const token = cursor.next();
      if (token === "object" && readSoleItem) {
        const fits = readSoleItem(cursor, token);
        list.endRow();
        return fits;
      }
      if (type.kind === "variant" || token === (type.kind === "array" ? "array" : "object")) return read(cursor, token);
    } catch (error) {
      if (error !== MALFORMED_JSON) throw error;
    }
    results.truncate(row);
    results.appendValue(malformed);
    return false;
  };
}

const schemaOfJson = defineFunction({
  name: "schema_of_json",
  arity: [1, 2],
  display: ([text]) => `schema_of_json(${text})`,
  resolve(_, site) {
    const sample = sampleArgument(site);
    const options = optionsArgument<ReadOptions>(site, 1, FLAGS);
    const [cursor, shape] = [new JsonCursor(options), emptyShape()];
    cursor.point(sample, 0, sample.length);
    if (cursor.peek() < 0) return literal("STRING", STRING);
    const token =
      unlessMalformed(() => {
        const first = cursor.next();
        observerOf(shape, cursor, options, site.settings)(first);
        return first;
      }) ?? malformedRecord(decodeText(sample));
    const withoutFields = token === "object" ? structType([]) : token === "array" ? arrayType(structType([])) : STRING;
    return literal(schemaText(typeOfShape(shape, options) ?? withoutFields), STRING);
  },
});

export const JSON_FUNCTIONS: readonly ScalarFunction[] = [toJson, fromJson, schemaOfJson];
