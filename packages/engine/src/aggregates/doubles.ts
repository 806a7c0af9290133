// What the aggregates share that keep every value of a group and work on them as doubles.
import type { Column, FloatColumn, StructColumn } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { flatten } from "../columns/take.ts";
import { valueReader } from "../columns/values.ts";
import { fail } from "../errors/sparquet-error.ts";
import type { Accumulator, AggregateCall, CallSite } from "../functions/definition.ts";
import { constantArgument, wrongType } from "../functions/signatures.ts";
import { arrayType, type DataType, DOUBLE, isFloating, isIntegral, isNumeric, LONG } from "../types/data-type.ts";
import type { Exact } from "../types/exact.ts";
import { bitsOf, decimalToDouble, doubleToDecimal, doubleToLong, wrapToBits } from "../types/numeric.ts";
import type { Value } from "../types/value.ts";
import { rowsWithoutNulls } from "./count.ts";
import { resultColumn } from "./results.ts";
import { RowCollector } from "./row-collector.ts";

const TIME_KINDS = ["date", "timestamp", "timestamp_ntz", "year_month_interval", "day_time_interval"];

/**
 * `summarize` gets the rows `from` to `to` of each argument, in input order, and may reorder them. Rows with a null
 * are left out, and a group without rows gives null.
 */
export function overDoubles(
  { args, type }: AggregateCall,
  summarize: (args: readonly Float64Array[], from: number, to: number) => Value,
): Accumulator {
  return new RowCollector({
    types: args.map((arg) => arg.type),
    keeps: rowsWithoutNulls,
    finish({ elements, starts, ends, length }) {
      const doubles = (elements as StructColumn).fields.map((column, at) => doublesOf(args[at].type, column));
      return resultColumn(type, length, (group) =>
        starts[group] === ends[group] ? null : summarize(doubles, starts[group], ends[group]),
      );
    },
  });
}

function doublesOf(type: DataType, column: Column): Float64Array {
  const doubles = scratch.float64(column.length);
  if (isFloating(type)) doubles.set((flatten(column) as FloatColumn).values);
  else {
    const read = valueReader(type, column);
    const scale = type.kind === "decimal" ? type.scale : 0;
    for (let row = 0; row < doubles.length; row++) doubles[row] = decimalToDouble(read(row) as Exact, scale);
  }
  return doubles;
}

/** Converts as Java does. */
export function fromDouble(value: number, type: DataType): Value {
  if (isFloating(type)) return type.kind === "float" ? Math.fround(value) : value;
  if (type.kind === "decimal") return doubleToDecimal(value, type.scale);
  const bits = bitsOf(type);
  if (bits === 64) return doubleToLong(value);
  return wrapToBits(doubleToLong(Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, value))), bits);
}

/** The type of a first argument that may be a number, a point in time or an interval. */
export function measurableArgument(site: CallSite): DataType {
  const { type } = site.args[0];
  if (type.kind === "string" || type.kind === "null") return DOUBLE;
  return isNumeric(type) || TIME_KINDS.includes(type.kind)
    ? type
    : wrongType(site, 0, "a number, a time or an interval");
}

export function constantInRange(site: CallSite, position: number, least: number): number {
  if (!isIntegral(site.args[position].type)) wrongType(site, position, "an integer");
  const value = Number(constantArgument(site, position, LONG));
  if (value >= least && value < 2 ** 31) return value;
  const message = `Argument ${position + 1} of \`${site.name}\` must be from ${least} to 2147483647.`;
  return fail("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", message);
}

/** One fraction, or an array of them that gives an array of results. */
export type Fractions = number | readonly number[];

export function fractionsArgument(site: CallSite, position: number): Fractions {
  const { type } = site.args[position];
  const element = type.kind === "array" ? type.element : type;
  if (!isNumeric(element) && element.kind !== "string" && element.kind !== "null")
    wrongType(site, position, "a fraction");
  const fractions = constantArgument(site, position, type.kind === "array" ? arrayType(DOUBLE) : DOUBLE);
  if ([fractions].flat().some((fraction) => !(typeof fraction === "number" && fraction >= 0 && fraction <= 1))) {
    fail("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", `The fractions of \`${site.name}\` must be from 0 to 1.`);
  }
  return fractions as Fractions;
}

export function typeForFractions(fractions: Fractions, type: DataType): DataType {
  return typeof fractions === "number" ? type : arrayType(type, false);
}

export function atFractions(fractions: Fractions, resultAt: (fraction: number) => Value): Value {
  if (typeof fractions === "number") return resultAt(fractions);
  return fractions.length === 0 ? null : fractions.map(resultAt);
}
