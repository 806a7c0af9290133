import type { Element } from "@xmldom/xmldom";
import { encodeText } from "../../columns/slice.ts";
import { notSupported } from "../../errors/sparquet-error.ts";
import { type DataType, isNumeric, type StructType } from "../../types/data-type.ts";
import { isDatetime } from "../../types/families.ts";
import type { Settings } from "../../types/settings.ts";
import type { Value } from "../../types/value.ts";
import { type DatetimeFormats, datetimeParserOf } from "../datetime-formats.ts";
import { typeSql } from "../format-value.ts";
import { parserOf } from "../parse-value.ts";
import { hasChildElements, membersOf, type XmlOptions } from "./document.ts";

type Reader = (content: string | Element) => Value;

interface XmlReading {
  readonly options: XmlOptions & DatetimeFormats;
  readonly settings: Settings;
  /** Set by a value that does not fit its type. As in Spark, that field and those after it stay null. */
  hasMismatch: boolean;
}

export function xmlReaderOf(type: DataType, reading: XmlReading): Reader {
  if (type.kind === "struct") return structReader(type, reading);
  if (type.kind === "map" && type.key.kind === "string") {
    const read = xmlReaderOf(type.value, reading);
    return (content) => {
      const members = typeof content === "string" ? [] : membersOf(content, reading.options);
      return members.length === 0 ? null : [...new Map(members.map(([name, member]) => [name, read(member)]))];
    };
  }
  const parse = textParserOf(type, reading);
  const { ignoreSurroundingSpaces = true, nullValue } = reading.options;
  return (content) => {
    const isNested = typeof content !== "string" && hasChildElements(content);
    const raw =
      typeof content === "string" ? content : isNested ? [...content.childNodes].join("") : (content.textContent ?? "");
    const text = ignoreSurroundingSpaces ? raw.trim() : raw;
    if (text === nullValue || (text === "" && type.kind !== "string")) return null;
    const value = parse(text);
    if (value === undefined) reading.hasMismatch = true;
    return value ?? null;
  };
}

function textParserOf(type: DataType, { options, settings }: XmlReading): (text: string) => Value | undefined {
  if (type.kind === "string") return (text) => text;
  if (type.kind === "boolean")
    return (text) => (/^(true|1)$/i.test(text) ? true : /^(false|0)$/i.test(text) ? false : undefined);
  if (isNumeric(type)) {
    const parse = parserOf(type, settings);
    return (text) => parse(text.replaceAll(",", ""));
  }
  if (!isDatetime(type)) notSupported(`Reading ${typeSql(type)} from XML`);
  const parse = datetimeParserOf(type, options, settings);
  return (text) => {
    const bytes = encodeText(text);
    return parse(bytes, 0, bytes.length);
  };
}

function structReader({ fields }: StructType, reading: XmlReading): Reader {
  const positions = new Map(fields.map(({ name }, position) => [name, position]));
  const readers = fields.map(({ type }) => xmlReaderOf(type.kind === "array" ? type.element : type, reading));
  return (content) => {
    if (typeof content === "string") return null;
    const row: Value[] = fields.map(() => null);
    for (const [name, member] of membersOf(content, reading.options)) {
      const position = positions.get(name);
      if (position === undefined) continue;
      const value = readers[position](member);
      if (reading.hasMismatch) break;
      if (fields[position].type.kind !== "array") row[position] = value;
      else if (row[position] === null) row[position] = [value];
      else (row[position] as Value[]).push(value);
    }
    return row;
  };
}
