import { coerce, failureModeOf } from "../coercion/cast.ts";
import { asDecimal, wholeDigits } from "../coercion/decimals.ts";
import { fail } from "../errors/sparquet-error.ts";
import { js } from "../expressions/code.ts";
import { type Call, type Expr, literal } from "../expressions/expr.ts";
import type { Implementation } from "../expressions/implementation.ts";
import {
  type DataType,
  type DecimalType,
  DOUBLE,
  decimalType,
  INT,
  isFloating,
  isIntegral,
  LONG,
  MAX_DECIMAL_PRECISION,
} from "../types/data-type.ts";
import type { Exact } from "../types/exact.ts";
import {
  decimalToDouble,
  doubleToDecimal,
  doubleToLong,
  dropDigits,
  type Rounding,
  shiftDigits,
  shortestDecimal,
} from "../types/numeric.ts";
import type { Settings } from "../types/settings.ts";
import { rangeCheck } from "./arithmetic/failures.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "./definition.ts";
import { showingDefaults } from "./fixed.ts";
import { callOf, constantArgument, decimalArgument, numericArgument } from "./signatures.ts";

// Beyond this many places either way, rounding a double changes nothing more.
const MAX_PLACES = 400;

function roundedType(type: DecimalType, places: number): DecimalType {
  // Rounding can carry into one more whole digit.
  const whole = wholeDigits(type) + 1;
  const scale = Math.max(0, Math.min(type.scale, places));
  return decimalType(Math.min(places < 0 ? Math.max(whole, 1 - places) : whole + scale, MAX_DECIMAL_PRECISION), scale);
}

function roundingCall(name: string, type: DataType, places: number | null, site: CallSite): Expr {
  const returns = type.kind === "decimal" ? roundedType(type, places ?? 0) : type;
  if (places === null) return literal(null, returns);
  const bounded = Math.max(-MAX_PLACES, Math.min(places, MAX_PLACES));
  return callOf(name, returns, [coerce(site.args[0], type, site)], bounded, true);
}

function roundDouble(value: number, places: number, rounding: Rounding): number {
  if (!Number.isFinite(value)) return value;
  if (rounding === "half_up") return decimalToDouble(doubleToDecimal(value, places), places);
  const { unscaled, scale } = shortestDecimal(value);
  return decimalToDouble(dropDigits(unscaled, scale - places, rounding), places);
}

function roundingKernel({ type, args, options }: Call, rounding: Rounding, settings: Settings): Implementation {
  const places = options as number;
  if (type.kind === "float") return { slices: (value: number) => Math.fround(roundDouble(value, places, rounding)) };
  if (type.kind === "double") return { slices: (value: number) => roundDouble(value, places, rounding) };
  const dropped = Math.max(0, (asDecimal(args[0].type)?.scale ?? 0) - places);
  const check = rangeCheck(type, type.kind === "decimal" ? "ansi" : failureModeOf(settings));
  return { slices: (value: Exact) => check(shiftDigits(dropDigits(value, dropped, rounding), Math.max(0, -places))) };
}

function defineNearest(name: string, rounding: Rounding): ScalarFunction {
  return defineFunction({
    name,
    arity: [1, 2],
    display: showingDefaults(1, [0]),
    resolve(types, site) {
      const type = numericArgument(site, 0);
      return roundingCall(name, type, types.length === 2 ? (constantArgument(site, 1, INT) as number | null) : 0, site);
    },
    compile: (call, { settings }) => roundingKernel(call, rounding, settings),
  });
}

function placesArgument(site: CallSite): number {
  const places = site.constant(site.args[1]);
  if (site.args[1].type.kind === "int" && typeof places === "number") return places;
  return fail("NON_FOLDABLE_ARGUMENT", `The scale of \`${site.name}\` must be a constant INT.`);
}

function defineDirected(name: "floor" | "ceil", rounding: Rounding, ...aliases: string[]): ScalarFunction {
  return defineFunction({
    name,
    aliases,
    arity: [1, 2],
    display: (args, site) =>
      `${args.length === 1 && site.name === name ? name.toUpperCase() : site.name}(${args.join(", ")})`,
    resolve(types, site) {
      if (types.length === 2) return roundingCall(name, decimalArgument(site, 0), placesArgument(site), site);
      const type = numericArgument(site, 0);
      if (isIntegral(type)) return coerce(site.args[0], LONG, site);
      if (type.kind !== "decimal") return { args: [DOUBLE], returns: LONG, nullable: true };
      return type.scale === 0 ? site.args[0] : roundingCall(name, type, 0, site);
    },
    compile: (call, { settings }) =>
      isFloating(call.args[0].type)
        ? { emit: ([x]) => js`${doubleToLong}(${Math[name]}(${x}))` }
        : roundingKernel(call, rounding, settings),
  });
}

export const ROUNDING: readonly ScalarFunction[] = [
  defineNearest("round", "half_up"),
  defineNearest("bround", "half_even"),
  defineDirected("floor", "floor"),
  defineDirected("ceil", "ceiling", "ceiling"),
];
