// Which casts exist.
import {
  childTypes,
  containsType,
  type DataType,
  isFloating,
  isIntegral,
  isNested,
  isNumeric,
} from "../types/data-type.ts";
import { isAtomic, isDatetime, isInterval, isUnitInterval } from "../types/families.ts";
import { bitsOf } from "../types/numeric.ts";
import { sameType } from "../types/type-text.ts";
import { asDecimal, wholeDigits } from "./decimals.ts";

type CastRule = (from: DataType, to: DataType) => boolean;

/** Applies a rule for plain types to the matching parts of nested ones. */
function throughNesting(rule: CastRule): CastRule {
  const deep: CastRule = (from, to) => {
    if (from.kind === "null") return true;
    if (!isNested(from) || from.kind !== to.kind) return rule(from, to);
    const [sources, targets] = [childTypes(from), childTypes(to)];
    return sources.length === targets.length && sources.every((source, index) => deep(source, targets[index]));
  };
  return deep;
}

function isSameFamily(from: DataType, to: DataType): boolean {
  return from.kind === to.kind || (isNumeric(from) && isNumeric(to)) || (isDatetime(from) && isDatetime(to));
}

/** Whether a variant can hold values of the type. */
export function fitsVariant(type: DataType): boolean {
  return !containsType(type, (part) => isInterval(part) || (part.kind === "map" && part.key.kind !== "string"));
}

function castsInAnsi(from: DataType, to: DataType): boolean {
  if (from.kind === "variant") return fitsVariant(to);
  if (to.kind === "variant")
    return fitsVariant(from) && !containsType(from, ({ kind }) => kind === "map" || kind === "struct");
  if (isSameFamily(from, to) || to.kind === "string") return true;
  if (from.kind === "string") return !isNested(to) && to.kind !== "null";
  const [number, other] = isNumeric(from) ? [from, to] : [to, from];
  if (!isNumeric(number)) return false;
  return other.kind === "boolean" || other.kind === "timestamp" || (isUnitInterval(other) && !isFloating(number));
}

export const canCastInAnsi: CastRule = throughNesting(castsInAnsi);

export const canCastInLegacy: CastRule = throughNesting(
  (from, to) =>
    castsInAnsi(from, to) ||
    (from.kind === "boolean" && to.kind === "timestamp") ||
    ((from.kind === "timestamp" || from.kind === "date") && (to.kind === "boolean" || isNumeric(to))) ||
    (isIntegral(from) && to.kind === "binary"),
);

function assigns(from: DataType, to: DataType): boolean {
  return isSameFamily(from, to) || (to.kind === "string" && (isAtomic(from) || from.kind === "calendar_interval"));
}

/** Writing to a table's column. */
export const canAssign: CastRule = throughNesting(assigns);

/** Passing an argument to a function. */
export const canCastImplicitly: CastRule = throughNesting(
  (from, to) => assigns(from, to) || (from.kind === "string" && isAtomic(to)),
);

/** The cast gives a value for every value. */
export const alwaysCasts: CastRule = throughNesting((from, to) => {
  if (sameType(from, to) || (to.kind === "string" && from.kind !== "variant")) return true;
  if (from.kind === "string") return to.kind === "binary";
  if (isNumeric(from) && (isFloating(to) || to.kind === "boolean")) return true;
  if (from.kind === "boolean") return isIntegral(to) || isFloating(to);
  if (isIntegral(from) && isIntegral(to)) return bitsOf(from) <= bitsOf(to);
  if (to.kind !== "decimal") return isDatetime(from) && isDatetime(to);
  const source = asDecimal(from);
  // Rounding a fraction away can carry into one more whole digit.
  return source !== undefined && wholeDigits(source) + (source.scale > to.scale ? 1 : 0) <= wholeDigits(to);
});
