// Structs to and from XML.
import { coerce } from "../../coercion/cast.ts";
import { decodeText } from "../../columns/slice.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { literal } from "../../expressions/expr.ts";
import { type XmlOptions, xmlParser } from "../../text/xml/document.ts";
import { inferXmlSchema } from "../../text/xml/infer.ts";
import { xmlReaderOf } from "../../text/xml/read.ts";
import { xmlWriterOf } from "../../text/xml/write.ts";
import { childTypes, STRING } from "../../types/data-type.ts";
import type { Value } from "../../types/value.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";
import {
  corruptFieldOf,
  failsFast,
  malformedRecord,
  optionsArgument,
  type RecordOptions,
  sampleArgument,
  schemaArgument,
  schemaText,
} from "../documents/arguments.ts";
import { callOf, wrongType } from "../signatures.ts";

type Options = XmlOptions & RecordOptions;

function xmlOptions(site: CallSite, position: number): Options {
  const texts = ["attributePrefix", "valueTag", "nullValue", "rowTag"];
  return optionsArgument(site, position, ["excludeAttribute", "ignoreSurroundingSpaces"], texts);
}

const showingFirst: ScalarFunction["display"] = ([first], { name }) => `${name}(${first})`;

const fromXml = defineFunction({
  name: "from_xml",
  arity: [2, 3],
  display: showingFirst,
  resolve(_, site) {
    const type = schemaArgument(site, 1);
    if (type.kind !== "struct") fail("INVALID_SCHEMA.NON_STRUCT_TYPE", "The schema of `from_xml` must be a struct.");
    return callOf("from_xml", type, [coerce(site.args[0], STRING, site)], xmlOptions(site, 2), true);
  },
  compile({ type, options: given }, { settings }) {
    const options = given as Options;
    const [parse, raises, corruptField] = [xmlParser(), failsFast(options, "from_xml"), corruptFieldOf(type, options)];
    const reading = { options, settings, hasMismatch: false };
    const read = xmlReaderOf(type, reading);
    return {
      values(text: string) {
        reading.hasMismatch = false;
        const root = parse(text)?.documentElement;
        const row = root ? (read(root) as Value[]) : childTypes(type).map(() => null);
        if (root && !reading.hasMismatch) return row;
        return raises
          ? malformedRecord(text)
          : row.map((value, position) => (position === corruptField ? text : value));
      },
    };
  },
});

const toXml = defineFunction({
  name: "to_xml",
  arity: [1, 2],
  display: showingFirst,
  resolve: ([type], site) =>
    type.kind === "struct"
      ? callOf("to_xml", STRING, [site.args[0]], xmlOptions(site, 1), true)
      : wrongType(site, 0, "a struct"),
  compile: ({ args, options }, { settings }) => ({ values: xmlWriterOf(args[0].type, options as Options, settings) }),
});

const schemaOfXml = defineFunction({
  name: "schema_of_xml",
  arity: [1, 2],
  display: showingFirst,
  resolve(_, site) {
    const sample = decodeText(sampleArgument(site));
    const root = xmlParser()(sample)?.documentElement ?? malformedRecord(sample);
    return literal(schemaText(inferXmlSchema(root, xmlOptions(site, 1), site.settings)), STRING);
  },
});

export const XML_RECORDS: readonly ScalarFunction[] = [fromXml, toXml, schemaOfXml];
