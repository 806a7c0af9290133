import { coerce, failureModeOf } from "../coercion/cast.ts";
import { wholeDigits } from "../coercion/decimals.ts";
import { literal } from "../expressions/expr.ts";
import { type DecimalType, decimalType, INT, isFloating, MAX_DECIMAL_PRECISION } from "../types/data-type.ts";
import type { Exact } from "../types/exact.ts";
import { decimalToDouble, doubleToDecimal, shiftDigits } from "../types/numeric.ts";
import { rangeCheck } from "./arithmetic/failures.ts";
import { defineFunction, type ScalarFunction } from "./definition.ts";
import { callOf, constantArgument, numericArgument } from "./signatures.ts";

// Beyond this many places either way, rounding a double changes nothing more.
const MAX_PLACES = 400;

function roundedType(type: DecimalType, places: number): DecimalType {
  // Rounding can carry into one more whole digit.
  const whole = wholeDigits(type) + 1;
  const scale = Math.max(0, Math.min(type.scale, places));
  return decimalType(Math.min(places < 0 ? Math.max(whole, 1 - places) : whole + scale, MAX_DECIMAL_PRECISION), scale);
}

const round = defineFunction({
  name: "round",
  arity: [1, 2],
  display: ([value, places = 0]) => `round(${value}, ${places})`,
  resolve(types, site) {
    const type = numericArgument(site, 0);
    const places = types.length === 2 ? (constantArgument(site, 1, INT) as number | null) : 0;
    const returns = type.kind === "decimal" ? roundedType(type, places ?? 0) : type;
    if (places === null) return literal(null, returns);
    return callOf(
      "round",
      returns,
      [coerce(site.args[0], type, site)],
      Math.max(-MAX_PLACES, Math.min(places, MAX_PLACES)),
      true,
    );
  },
  compile({ type, args, options }, { settings }) {
    const places = options as number;
    if (isFloating(type)) {
      const roundDouble = (value: number): number =>
        Number.isFinite(value) ? decimalToDouble(doubleToDecimal(value, places), places) : value;
      return { slices: type.kind === "float" ? (value: number) => Math.fround(roundDouble(value)) : roundDouble };
    }
    const input = args[0].type;
    const dropped = Math.max(0, (input.kind === "decimal" ? input.scale : 0) - places);
    const check = rangeCheck(type, type.kind === "decimal" ? "ansi" : failureModeOf(settings));
    return { slices: (value: Exact) => check(shiftDigits(shiftDigits(value, -dropped), Math.max(0, -places))) };
  },
});

export const ROUNDING: readonly ScalarFunction[] = [round];
