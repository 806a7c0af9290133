// Casts to and from variant.

import { canCastInAnsi } from "../../coercion/castable.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { typeSql, variantFormatter } from "../../text/format-value.ts";
import {
  decodeVariant,
  encodeVariant,
  objectVariant,
  scalarVariant,
  VARIANT_NULL,
  type Variant,
} from "../../text/variant.ts";
import type { DataType } from "../../types/data-type.ts";
import { typeText } from "../../types/type-text.ts";
import type { Value } from "../../types/value.ts";
import type { Cast } from "./failures.ts";

type ConverterOf = (cast: Cast) => (value: Value) => Value;

export function toVariant(type: DataType, value: Value): Variant {
  if (value === null) return VARIANT_NULL;
  switch (type.kind) {
    case "variant":
      return decodeVariant(value as Uint8Array);
    case "array":
      return { kind: "array", items: (value as Value[]).map((item) => toVariant(type.element, item)) };
    case "map":
      return objectVariant((value as Value[][]).map(([key, item]) => [key as string, toVariant(type.value, item)]));
    case "struct":
      return objectVariant(type.fields.map((child, at) => [child.name, toVariant(child.type, (value as Value[])[at])]));
    default:
      return scalarVariant(type, value);
  }
}

/** Whatever the ANSI mode, a part that does not fit is an error, or null when the cast only tries. */
export function fromVariant(cast: Cast, converterOf: ConverterOf): (variant: Variant) => Value {
  const { settings } = cast;
  const jsonOf = variantFormatter(settings);
  const converters = new Map<string, (value: Value) => Value>();
  const convertScalar = (from: DataType, value: Value, to: DataType): Value => {
    const key = `${typeText(from)} ${typeText(to)}`;
    const convert =
      converters.get(key) ?? (canCastInAnsi(from, to) ? converterOf({ from, to, mode: "try", settings }) : () => null);
    converters.set(key, convert);
    return convert(value);
  };
  const convertPresent = (variant: Variant, to: DataType): Value => {
    if (variant.kind === "scalar") return convertScalar(variant.type, variant.value, to);
    if (to.kind === "string") return jsonOf(variant);
    if (variant.kind === "array")
      return to.kind === "array" ? variant.items.map((item) => convert(item, to.element)) : null;
    if (to.kind === "map") return variant.members.map(([key, item]) => [key, convert(item, to.value)]);
    const members = new Map(variant.members);
    return to.kind === "struct"
      ? to.fields.map(({ name, type }) => (members.has(name) ? convert(members.get(name) as Variant, type) : null))
      : null;
  };
  const convert = (variant: Variant, to: DataType): Value => {
    if (to.kind === "variant") return encodeVariant(variant);
    if (variant.kind === "scalar" && variant.value === null) return null;
    const value = convertPresent(variant, to);
    if (value !== null || cast.mode === "try") return value;
    return fail(
      "INVALID_VARIANT_CAST",
      `The variant ${jsonOf(variant).slice(0, 200)} cannot be cast to ${typeSql(to)}.`,
      "Use try_variant_get to get null.",
    );
  };
  return (variant) => convert(variant, cast.to);
}
