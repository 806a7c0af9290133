// A variant is a tree of typed values. Its bytes never leave the process, so they are V8's own serialization.
import { ByteBuffer, decodeText, sliceText } from "../columns/slice.ts";
import { secondsOf } from "../datetime/micros.ts";
import type { TimeZone } from "../datetime/time-zone.ts";
import {
  BOOLEAN,
  type DataType,
  DOUBLE,
  decimalType,
  isIntegral,
  isNumeric,
  LONG,
  MAX_DECIMAL_PRECISION,
  NULL,
  STRING,
} from "../types/data-type.ts";
import type { Exact } from "../types/exact.ts";
import { fitsBits, quotientExact, remainderExact } from "../types/numeric.ts";
import type { Value } from "../types/value.ts";
import { type JsonCursor, type JsonToken, MALFORMED_JSON } from "./json-cursor.ts";
import { writeDecimal } from "./numbers/format-number.ts";
import { parseDecimalDigits } from "./numbers/parse-number.ts";
import { writeOffset } from "./times/format-datetime.ts";

export type Variant =
  | { readonly kind: "scalar"; readonly type: DataType; readonly value: Value }
  | { readonly kind: "array"; readonly items: readonly Variant[] }
  /** In order of key. */
  | { readonly kind: "object"; readonly members: readonly Member[] };
type Member = readonly [key: string, value: Variant];

export const VARIANT_NULL: Variant = { kind: "scalar", type: NULL, value: null };

export function encodeVariant(variant: Variant): Uint8Array {
  return process.getBuiltinModule("node:v8").serialize(variant);
}

export function decodeVariant(bytes: Uint8Array): Variant {
  return process.getBuiltinModule("node:v8").deserialize(bytes);
}

/** Integers all become bigints, and decimals lose their trailing zeros. */
export function scalarVariant(type: DataType, value: Value): Variant {
  if (type.kind !== "decimal") return { kind: "scalar", type: isIntegral(type) ? LONG : type, value };
  let [unscaled, scale] = [value as Exact, type.scale];
  for (; scale > 0 && remainderExact(unscaled, 10) === 0; scale--) unscaled = quotientExact(unscaled, 10);
  const digits = String(unscaled).replace("-", "").length;
  return { kind: "scalar", type: decimalType(Math.max(digits, scale), scale), value: unscaled };
}

export function objectVariant(members: Member[]): Variant {
  return { kind: "object", members: members.sort(([a], [b]) => (a < b ? -1 : Number(a > b))) };
}

/** Reads the rest of the value that the token began. */
export function readVariant(cursor: JsonCursor, token: JsonToken): Variant {
  switch (token) {
    case "null":
      return VARIANT_NULL;
    case "true":
    case "false":
      return scalarVariant(BOOLEAN, token === "true");
    case "string":
      return scalarVariant(STRING, sliceText(cursor.text));
    case "array": {
      const items: Variant[] = [];
      while (cursor.hasItem(items.length === 0)) items.push(readVariant(cursor, cursor.next()));
      return { kind: "array", items };
    }
    case "object": {
      const members: Member[] = [];
      while (cursor.hasKey(members.length === 0))
        members.push([sliceText(cursor.text), readVariant(cursor, cursor.next())]);
      if (new Map(members).size < members.length) throw MALFORMED_JSON;
      return objectVariant(members);
    }
    default:
      return numberVariant(decodeText(cursor.bytes, cursor.tokenStart, cursor.at), token === "integer");
  }
}

function numberVariant(text: string, isInteger: boolean): Variant {
  const digits = /^[-\d.]+$/.test(text) ? parseDecimalDigits(text) : undefined;
  if (!digits || Math.max(digits.precision, digits.scale) > MAX_DECIMAL_PRECISION)
    return scalarVariant(DOUBLE, Number(text.replace("INF", "Infinity")));
  return scalarVariant(
    isInteger && fitsBits(digits.unscaled, 64) ? LONG : decimalType(MAX_DECIMAL_PRECISION, digits.scale),
    digits.unscaled,
  );
}

/** `textOf` spells a scalar as the cast to string does. */
export function variantJson(
  variant: Variant,
  textOf: (type: DataType, value: Value) => string,
  zone: TimeZone,
): string {
  const json = (part: Variant): string => variantJson(part, textOf, zone);
  if (variant.kind === "array") return `[${variant.items.map(json)}]`;
  if (variant.kind === "object")
    return `{${variant.members.map(([key, value]) => `${json(scalarVariant(STRING, key))}:${json(value)}`)}}`;
  const { type, value } = variant;
  if (value === null) return "null";
  if (type.kind === "binary") return `"${Buffer.from(value as Uint8Array).toString("base64")}"`;
  const out = new ByteBuffer();
  if (type.kind === "decimal") writeDecimal(out, value as Exact, type.scale);
  else out.appendText(textOf(type, value));
  if (type.kind === "timestamp") writeOffset(out, zone.offsetAt(secondsOf(value as Exact)), true);
  if (type.kind === "boolean" || (isNumeric(type) && Number.isFinite(Number(value)))) return sliceText(out);
  return JSON.stringify(sliceText(out));
}
