import { integerWidthOf } from "../columns/column.ts";
import { fail } from "../errors/sparquet-error.ts";
import {
  type Accumulator,
  type AggregateCall,
  type AggregateFunction,
  defineAggregate,
} from "../functions/definition.ts";
import {
  DAY_TIME_INTERVAL,
  type DataType,
  DOUBLE,
  decimalType,
  isIntegral,
  LONG,
  MAX_DECIMAL_PRECISION,
  YEAR_MONTH_INTERVAL,
} from "../types/data-type.ts";
import {
  divideHalfUp,
  type Exact,
  MAX_LONG,
  MAX_SAFE,
  MIN_LONG,
  multiplyExact,
  powerOfTen,
  toExact,
} from "../types/exact.ts";
import { typeText } from "../types/type-text.ts";
import type { Value } from "../types/value.ts";
import { resultColumn } from "./results.ts";
import { ExactTotals, FloatTotals } from "./totals.ts";

type Overflow = "fail" | "null" | "legacy";

function isInterval({ kind }: DataType): boolean {
  return kind === "year_month_interval" || kind === "day_time_interval";
}

function widened(type: DataType, digits: number, decimals: number): DataType {
  if (type.kind !== "decimal") return isInterval(type) ? type : DOUBLE;
  const bounded = (value: number): number => Math.min(value, MAX_DECIMAL_PRECISION);
  return decimalType(bounded(type.precision + digits), bounded(type.scale + decimals));
}

function fits(value: Exact, type: DataType): boolean {
  if (type.kind === "decimal") return (value < 0 ? -value : value) < powerOfTen(type.precision);
  if (type.kind === "year_month_interval") return value >= -(2 ** 31) && value < 2 ** 31;
  return typeof value === "number" || (value >= MIN_LONG && value <= MAX_LONG);
}

function overflowed(value: Exact, type: DataType, overflow: Overflow): Value {
  if (overflow === "null" || (overflow === "legacy" && type.kind === "decimal")) return null;
  if (overflow === "legacy" && type.kind === "long") return toExact(BigInt.asIntN(64, BigInt(value)));
  const errorClass = isInterval(type) ? "INTERVAL_ARITHMETIC_OVERFLOW" : "ARITHMETIC_OVERFLOW";
  return fail(errorClass, `The sum does not fit in ${typeText(type)}.`, "Use try_sum or try_avg to get NULL instead.");
}

function accumulatorOver(
  totals: FloatTotals | ExactTotals,
  type: DataType,
  resultOf: (group: number) => Value,
): Accumulator {
  return {
    add: (groups, groupCount, args) => totals.add(groups, groupCount, args),
    state: (groupCount) => totals.state(groupCount),
    merge: (groups, groupCount, state) => totals.merge(groups, groupCount, state),
    reserve: (groupCount) => totals.reserve(groupCount),
    accumulate: (continues) => totals.accumulate(continues),
    result(groupCount) {
      totals.reserve(groupCount);
      return resultColumn(type, groupCount, (group) => (totals.count(group) === 0 ? null : resultOf(group)));
    },
  };
}

function summer({ args: [{ type: input }], type }: AggregateCall, averages: boolean, overflow: Overflow): Accumulator {
  if (type.kind === "double") {
    const totals = new FloatTotals();
    return accumulatorOver(totals, type, (group) => totals.sum(group) / (averages ? totals.count(group) : 1));
  }
  const totals = new ExactTotals(integerWidthOf(input));
  const sumType = averages ? widened(input, 10, 0) : type;
  const rescale = type.kind === "decimal" && input.kind === "decimal" ? powerOfTen(type.scale - input.scale) : 1;
  const general = accumulatorOver(totals, type, (group) => {
    const sum = totals.sum(group);
    if (!fits(sum, sumType)) return overflowed(sum, sumType, overflow);
    if (!averages) return sum;
    const average = divideHalfUp(multiplyExact(sum, rescale), totals.count(group));
    if (fits(average, type)) return average;
    return overflow === "fail"
      ? fail("NUMERIC_VALUE_OUT_OF_RANGE", `The average does not fit in ${typeText(type)}.`)
      : null;
  });
  if (averages || !fits(MAX_SAFE, type)) return general;
  return {
    ...general,
    result: (groupCount) => totals.safeSums(groupCount, integerWidthOf(type) as 2 | 4) ?? general.result(groupCount),
  };
}

function sum(name: string, tries: boolean): AggregateFunction {
  return defineAggregate({
    name,
    arity: 1,
    resolve([input]) {
      const returns = isIntegral(input) ? LONG : widened(input, 10, 0);
      return { args: [returns.kind === "double" ? DOUBLE : input], returns, nullable: true };
    },
    accumulator: (call, { ansi }) => summer(call, false, tries ? "null" : ansi ? "fail" : "legacy"),
  });
}

function average(name: string, aliases: readonly string[], tries: boolean): AggregateFunction {
  return defineAggregate({
    name,
    aliases,
    arity: 1,
    resolve([input]) {
      const returns =
        input.kind === "year_month_interval"
          ? YEAR_MONTH_INTERVAL
          : input.kind === "day_time_interval"
            ? DAY_TIME_INTERVAL
            : widened(input, 4, 4);
      return { args: [returns.kind === "double" ? DOUBLE : input], returns, nullable: true };
    },
    accumulator: (call, { ansi }) => summer(call, true, tries ? "null" : ansi ? "fail" : "legacy"),
  });
}

export const avg = average("avg", ["mean"], false);

export const SUMMING: readonly AggregateFunction[] = [
  sum("sum", false),
  sum("try_sum", true),
  avg,
  average("try_avg", [], true),
];
