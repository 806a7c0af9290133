import { asDecimal } from "../../coercion/decimals.ts";
import { fail } from "../../errors/sparquet-error.ts";
import type { Call } from "../../expressions/expr.ts";
import {
  DAY_TIME_INTERVAL,
  DOUBLE,
  INT,
  isFloating,
  LONG,
  STRING,
  YEAR_MONTH_INTERVAL,
} from "../../types/data-type.ts";
import { addExact, type Exact, MAX_LONG, multiplyExact } from "../../types/exact.ts";
import { isUnitInterval } from "../../types/families.ts";
import { bitsOf, doubleToLong, remainderExact, shiftDigits, wrapToBits } from "../../types/numeric.ts";
import { modeOf, rangeCheck, zeroDivisor } from "../arithmetic/failures.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";

const MAX_UNSIGNED = 2n ** 64n - 1n;
const MAX_FACTORIAL = 20;

const pmod = defineFunction({
  name: "pmod",
  arity: 2,
  resolve: (_, site) => ({ ...(site.call("%", ...site.args) as Call), name: "pmod" }),
  evaluatesBackwards: () => true,
  compile(call) {
    const { type, args } = call;
    const byZero = zeroDivisor(modeOf(call), "REMAINDER_BY_ZERO");
    if (isFloating(type)) {
      const narrow = type.kind === "float" ? Math.fround : Number;
      return { slices: (a: number, b: number) => (b === 0 ? byZero() : a % b < 0 ? narrow((a % b) + b) % b : a % b) };
    }
    const [leftScale, rightScale] = args.map((arg) => asDecimal(arg.type)?.scale ?? 0);
    const scale = Math.max(leftScale, rightScale);
    const check = rangeCheck(type, modeOf(call));
    const bits = Math.max(bitsOf(type), 32);
    return {
      slices(a: Exact, b: Exact) {
        if (b === 0) return byZero();
        const divisor = shiftDigits(b, scale - rightScale);
        const rest = remainderExact(shiftDigits(a, scale - leftScale), divisor);
        if (rest >= 0) return rest;
        const sum = addExact(rest, divisor);
        return check(remainderExact(type.kind === "decimal" ? sum : wrapToBits(sum, bits), divisor));
      },
    };
  },
});

function factorial(n: number): Exact {
  return n === 0 ? 1 : multiplyExact(n, factorial(n - 1));
}

/** Reads digits up to the first that is none, as an unsigned 64-bit number. A negative target base means signed. */
function convertBase(input: string, from: number, to: number, ansi: boolean): string | null {
  const text = input.replace(/^ +| +$/g, "");
  if (text === "" || [from, Math.abs(to)].some((base) => base < 2 || base > 36)) return null;
  const isNegative = text[0] === "-";
  let value = 0n;
  for (const character of text.slice(Number(isNegative))) {
    const digit = Number.parseInt(character, from);
    if (Number.isNaN(digit)) break;
    value = value * BigInt(from) + BigInt(digit);
    if (value <= MAX_UNSIGNED) continue;
    if (ansi) fail("ARITHMETIC_OVERFLOW", `'${input}' does not fit in 64 bits.`);
    value = MAX_UNSIGNED;
  }
  const hasTopBit = value > MAX_LONG;
  if (to > 0 && isNegative) value = hasTopBit ? MAX_UNSIGNED : -value;
  if (to < 0 && hasTopBit) value = -value;
  const sign = to < 0 && (isNegative || hasTopBit) ? "-" : "";
  return sign + BigInt.asUintN(64, value).toString(Math.abs(to)).toUpperCase();
}

function bucketOf(value: number, from: number, to: number, count: Exact): Exact | null {
  if (count <= 0 || count === MAX_LONG || Number.isNaN(value) || from === to) return null;
  if (!Number.isFinite(from) || !Number.isFinite(to)) return null;
  if (from < to ? value < from : value > from) return 0;
  if (from < to ? value >= to : value <= to) return addExact(count, 1);
  return addExact(doubleToLong((Number(count) * (value - from)) / (to - from)), 1);
}

const widthBucket = defineFunction({
  name: "width_bucket",
  arity: 4,
  resolve([value]) {
    const type = !isUnitInterval(value)
      ? DOUBLE
      : value.kind === "day_time_interval"
        ? DAY_TIME_INTERVAL
        : YEAR_MONTH_INTERVAL;
    return { args: [type, type, type, LONG], returns: LONG, nullable: true };
  },
  compile: () => ({
    slices: (value: Exact, from: Exact, to: Exact, count: Exact) =>
      bucketOf(Number(value), Number(from), Number(to), count),
  }),
});

export const INTEGER_FUNCTIONS: readonly ScalarFunction[] = [
  pmod,
  widthBucket,
  defineFixed({
    name: "factorial",
    args: [INT],
    returns: LONG,
    nullable: true,
    compile: () => ({ slices: (n: number) => (n < 0 || n > MAX_FACTORIAL ? null : factorial(n)) }),
  }),
  defineFixed({
    name: "bin",
    args: [LONG],
    returns: STRING,
    compile: () => ({ values: (value: Exact) => BigInt.asUintN(64, BigInt(value)).toString(2) }),
  }),
  defineFixed({
    name: "conv",
    args: [STRING, INT, INT],
    returns: STRING,
    nullable: true,
    compile: (_, { settings }) => ({
      values: (text: string, from: number, to: number) => convertBase(text, from, to, settings.ansi),
    }),
  }),
];
