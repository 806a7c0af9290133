import { ByteBuffer, sliceText } from "../../columns/slice.ts";
import { notSupported } from "../../errors/sparquet-error.ts";
import { type DataType, field, isNumeric, structType } from "../../types/data-type.ts";
import { isDatetime } from "../../types/families.ts";
import type { Settings } from "../../types/settings.ts";
import type { Value } from "../../types/value.ts";
import { type DatetimeFormats, datetimeWriterOf } from "../datetime-formats.ts";
import { textWriterOf, typeSql } from "../format-value.ts";
import type { XmlOptions } from "./document.ts";

type Entry = readonly [name: string, type: DataType, value: Value];

const INDENT = "    ";
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function entriesOf(type: DataType, value: Value): Entry[] | undefined {
  if (type.kind === "struct") return type.fields.map((child, at) => [child.name, child.type, (value as Value[])[at]]);
  return type.kind === "map" ? (value as Value[][]).map(([key, item]) => [String(key), type.value, item]) : undefined;
}

export function xmlWriterOf(
  rowType: DataType,
  options: XmlOptions & DatetimeFormats,
  settings: Settings,
): (row: Value) => string {
  const { attributePrefix = "_", valueTag = "_VALUE", rowTag = "ROW", nullValue } = options;
  const out = new ByteBuffer();
  const textOf = (type: DataType, value: Value, special: RegExp): string => {
    if (value === null) return nullValue ?? "";
    if (isDatetime(type)) datetimeWriterOf(type, options, settings)(out.clear(), value);
    else if (isNumeric(type) || type.kind === "string" || type.kind === "boolean")
      textWriterOf(type, settings)(out.clear(), value);
    else notSupported(`Writing ${typeSql(type)} as XML text`);
    return sliceText(out).replace(special, (character) => ENTITIES[character]);
  };
  const isWritten = ([, , value]: Entry): boolean => value !== null || nullValue !== undefined;
  const isAttribute = ([name]: Entry): boolean => name !== valueTag && name.startsWith(attributePrefix);

  const element = (entry: Entry, indent: string): string => {
    const [name, type, value] = entry;
    if (!isWritten(entry)) return "";
    if (name === valueTag) return textOf(type, value, /[&<]|(?<=\]\])>/g);
    if (type.kind === "array" && value !== null) {
      const itemType = type.element;
      const entryOf = (item: Value): Entry =>
        itemType.kind === "array"
          ? [name, structType([field("item", itemType)]), item && [item]]
          : [name, itemType, item];
      return (value as Value[]).map((item) => element(entryOf(item), indent)).join("");
    }
    const entries = (value !== null && entriesOf(type, value)) || [[valueTag, type, value] as Entry];
    const attributes = entries
      .filter((child) => isAttribute(child) && isWritten(child))
      .map(([key, keyType, item]) => ` ${key.slice(attributePrefix.length)}="${textOf(keyType, item, /[&<"]/g)}"`);
    const children = entries.filter((child) => !isAttribute(child) && isWritten(child));
    const body = children.map((child) => element(child, indent + INDENT)).join("");
    const opening = `${indent}<${name}${attributes.join("")}`;
    if (children.length === 0 || (body === "" && type.kind !== "string")) return `${opening}/>`;
    return `${opening}>${body}${children.some(([child]) => child !== valueTag) ? indent : ""}</${name}>`;
  };
  return (row) => element([rowTag, rowType, row], "\n").slice(1);
}
