import { fail } from "../../errors/sparquet-error.ts";
import { DATE, INT, isFloating, isIntegral, isNumeric, LONG, TIMESTAMP } from "../../types/data-type.ts";
import { type Exact, multiplyExact, powerOfTen, subtractExact } from "../../types/exact.ts";
import { doubleToLong, quotientExact, remainderExact } from "../../types/numeric.ts";
import { rangeCheck } from "../arithmetic/failures.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, wrongType } from "../signatures.ts";

const MICROS_IN = { seconds: 1_000_000, millis: 1000, micros: 1 };

function defineFromCount(unit: string, size: number): ScalarFunction {
  const name = `timestamp_${unit}`;
  return defineFunction({
    name,
    arity: 1,
    resolve([type], site) {
      if (isIntegral(type) || type.kind === "null") return { args: [LONG], returns: TIMESTAMP };
      if (unit !== "seconds") return wrongType(site, 0, "an integer");
      return isNumeric(type) ? callOf(name, TIMESTAMP, site.args, undefined, true) : wrongType(site, 0, "a number");
    },
    compile({ args: [{ type }] }) {
      if (isFloating(type))
        return { slices: (count: number) => (Number.isFinite(count) ? doubleToLong(count * size) : null) };
      const one = powerOfTen(type.kind === "decimal" ? type.scale : 0);
      const check = rangeCheck(TIMESTAMP, "ansi");
      return {
        slices(count: Exact) {
          const scaled = multiplyExact(count, size);
          if (one === 1) return check(scaled);
          if (remainderExact(scaled, one) !== 0) fail("ARITHMETIC_OVERFLOW", "A timestamp has at most six decimals.");
          return check(quotientExact(scaled, one));
        },
      };
    },
  });
}

function defineToCount(unit: string, size: number): ScalarFunction {
  return defineFunction({
    name: `unix_${unit}`,
    arity: 1,
    resolve: ([{ kind }], site) =>
      kind === "timestamp" || kind === "null" ? { args: [TIMESTAMP], returns: LONG } : wrongType(site, 0, "TIMESTAMP"),
    compile: () => ({
      slices: (micros: Exact) => quotientExact(micros < 0 ? subtractExact(micros, size - 1) : micros, size),
    }),
  });
}

const unixDate = defineFunction({
  name: "unix_date",
  arity: 1,
  resolve: ([{ kind }], site) =>
    kind === "date" || kind === "null" ? { args: [DATE], returns: INT } : wrongType(site, 0, "DATE"),
  compile: () => ({ emit: ([days]) => days }),
});

const dateFromUnixDate = defineFunction({
  name: "date_from_unix_date",
  arity: 1,
  resolve: () => ({ args: [INT], returns: DATE }),
  compile: () => ({ emit: ([days]) => days }),
});

export const EPOCH: readonly ScalarFunction[] = [
  ...Object.entries(MICROS_IN).flatMap(([unit, size]) => [defineFromCount(unit, size), defineToCount(unit, size)]),
  unixDate,
  dateFromUnixDate,
];
