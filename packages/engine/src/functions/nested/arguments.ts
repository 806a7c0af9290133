// The type rules that the functions of arrays and maps share.

import { operandsType } from "../../coercion/widen.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { typeSql } from "../../text/format-value.ts";
import {
  type ArrayType,
  arrayType,
  containsType,
  type DataType,
  type MapType,
  mapType,
  NULL,
} from "../../types/data-type.ts";
import { sameType } from "../../types/type-text.ts";
import type { CallSite } from "../definition.ts";
import { wrongType } from "../signatures.ts";

const MAX_ELEMENTS = 100_000_000;

export function arrayArgument(site: CallSite, position = 0): ArrayType {
  const { type } = site.args[position];
  if (type.kind === "null") return arrayType(NULL);
  return type.kind === "array" ? type : wrongType(site, position, "an array");
}

export function mapArgument(site: CallSite, position = 0): MapType {
  const { type } = site.args[position];
  if (type.kind === "null") return mapType(NULL, NULL);
  return type.kind === "map" ? type : wrongType(site, position, "a map");
}

export function orderable<T extends DataType>(type: T, { name }: CallSite): T {
  if (containsType(type, ({ kind }) => kind === "map" || kind === "variant" || kind === "calendar_interval"))
    fail("DATATYPE_MISMATCH.INVALID_ORDERING_TYPE", `\`${name}\` cannot compare values of ${typeSql(type)}.`);
  return type;
}

export function checkedKeyType(type: DataType): DataType {
  if (containsType(type, ({ kind }) => kind === "map" || kind === "variant"))
    fail("DATATYPE_MISMATCH.INVALID_MAP_KEY_TYPE", "A map's key cannot hold a map or a variant.");
  return type;
}

export function checkLength(length: number): void {
  if (length > MAX_ELEMENTS)
    fail("COLLECTION_SIZE_LIMIT_EXCEEDED", `An array may have at most ${MAX_ELEMENTS} elements.`);
}

function differentElements(a: DataType, b: DataType, { name }: CallSite): never {
  return fail(
    "DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES",
    `\`${name}\` cannot match ${typeSql(a)} with ${typeSql(b)}.`,
    "Cast one side.",
  );
}

/** These functions never read a string as something else, and widen as without ANSI mode whatever the mode. */
export function widerElement(a: DataType, b: DataType, site: CallSite): DataType {
  if (a.kind === "null" || b.kind === "null") return a.kind === "null" ? b : a;
  const mixesText = (a.kind === "string") !== (b.kind === "string");
  return (!mixesText && operandsType(a, b, { ...site.settings, ansi: false })) || differentElements(a, b, site);
}

/** As `widerElement`, but a decimal takes in only the integers that it holds. */
export function tightestElement(a: DataType, b: DataType, site: CallSite): DataType {
  const type = widerElement(a, b, site);
  const [decimal, other] = a.kind === "decimal" ? [a, b] : [b, a];
  const fits = sameType(type, decimal) && (other.kind !== "decimal" || sameType(type, other));
  return decimal.kind !== "decimal" || fits ? type : differentElements(a, b, site);
}

export function rejectUntypedNull(site: CallSite): void {
  if (site.args.some(({ type }) => type.kind === "null"))
    fail("DATATYPE_MISMATCH.NULL_TYPE", `\`${site.name}\` takes no untyped NULL.`, "Cast it.");
}
