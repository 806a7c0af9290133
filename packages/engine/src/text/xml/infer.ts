import type { Element } from "@xmldom/xmldom";
import {
  arrayType,
  BOOLEAN,
  DATE,
  type DataType,
  DOUBLE,
  field,
  LONG,
  NULL,
  STRING,
  structType,
  TIMESTAMP,
} from "../../types/data-type.ts";
import { isDatetime } from "../../types/families.ts";
import type { Settings } from "../../types/settings.ts";
import { compareStrings } from "../../types/value.ts";
import { parserOf } from "../parse-value.ts";
import { membersOf, type XmlOptions } from "./document.ts";

export function inferXmlSchema(root: Element, options: XmlOptions, settings: Settings): DataType {
  const { valueTag = "_VALUE" } = options;

  const textType = (text: string): DataType => {
    if (text === "" || text === options.nullValue) return NULL;
    if (/^(true|false)$/i.test(text)) return BOOLEAN;
    const candidates = /\d[dDfF]$/.test(text)
      ? []
      : [LONG, DOUBLE, ...(/^\d+-\d\d-\d\d$/.test(text) ? [DATE] : []), TIMESTAMP];
    return candidates.find((type) => parserOf(type, settings)(text) !== undefined) ?? STRING;
  };
  const structOf = (
    members: readonly (readonly [string, DataType])[],
    combine: (a: DataType, b: DataType) => DataType,
  ): DataType => {
    const types = new Map<string, DataType>();
    for (const [name, type] of members)
      types.set(name, types.has(name) ? combine(types.get(name) as DataType, type) : type);
    return structType([...types].sort(([a], [b]) => compareStrings(a, b)).map(([name, type]) => field(name, type)));
  };
  const itemOf = (type: DataType): DataType => (type.kind === "array" ? type.element : type);
  const fieldsOf = (type: DataType): (readonly [string, DataType])[] =>
    type.kind === "struct" ? type.fields.map((child) => [child.name, child.type]) : [[valueTag, type]];
  const repeated = (a: DataType, b: DataType): DataType => arrayType(merged(itemOf(a), itemOf(b)));
  const merged = (a: DataType, b: DataType): DataType => {
    if (a.kind === "null" || b.kind === "null") return a.kind === "null" ? b : a;
    if (a.kind === "array" || b.kind === "array") return repeated(a, b);
    if (a.kind === "struct" || b.kind === "struct") return structOf([...fieldsOf(a), ...fieldsOf(b)], merged);
    if (a.kind === b.kind) return a;
    if ([a, b].every(isDatetime)) return TIMESTAMP;
    return [a, b].every(({ kind }) => kind === "long" || kind === "double") ? DOUBLE : STRING;
  };
  const typeOf = (content: string | Element): DataType => {
    if (typeof content === "string") return textType(content.trim());
    const members = membersOf(content, options).map(([name, member]) => [name, typeOf(member)] as const);
    const isPlain = content !== root && members.every(([name]) => name === valueTag);
    return isPlain ? (members[0]?.[1] ?? NULL) : structOf(members, repeated);
  };
  return withoutNullTypes(typeOf(root));
}

function withoutNullTypes(type: DataType): DataType {
  if (type.kind === "array") return arrayType(withoutNullTypes(type.element));
  if (type.kind === "struct")
    return structType(type.fields.map((child) => field(child.name, withoutNullTypes(child.type))));
  return type.kind === "null" ? STRING : type;
}
