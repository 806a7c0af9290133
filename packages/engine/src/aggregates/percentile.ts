// Exact percentiles.
import { coerce } from "../coercion/cast.ts";
import { fail } from "../errors/sparquet-error.ts";
import type { Expr } from "../expressions/expr.ts";
import {
  type Accumulator,
  type AggregateCall,
  type AggregateFunction,
  type AggregateSignature,
  type CallSite,
  defineAggregate,
} from "../functions/definition.ts";
import { numericArgument, wrongType } from "../functions/signatures.ts";
import { DAY_TIME_INTERVAL, DOUBLE, isIntegral, YEAR_MONTH_INTERVAL } from "../types/data-type.ts";
import { compareDoubles } from "../types/value.ts";
import {
  atFractions,
  type Fractions,
  fractionsArgument,
  fromDouble,
  overDoubles,
  typeForFractions,
} from "./doubles.ts";
import { displayDirection, onlyKey } from "./within-group.ts";

interface Options {
  readonly fractions: Fractions;
  readonly descending?: boolean;
  /** Gives one of the values, where the default interpolates between two. */
  readonly discrete?: boolean;
}

interface Ranked {
  readonly count: number;
  /** Ranks start at 0, and ascend. */
  at(rank: number): number;
}

function signature(site: CallSite, values: Expr, options: Options, frequencies?: Expr): AggregateSignature {
  const interval = [YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL].find(({ kind }) => kind === values.type.kind);
  if (!interval) numericArgument({ ...site, args: [values] }, 0);
  const inputs = [interval ? values : coerce(values, DOUBLE, site), ...(frequencies ? [frequencies] : [])];
  return { args: [], returns: typeForFractions(options.fractions, interval ?? DOUBLE), options, inputs: () => inputs };
}

function accumulator(call: AggregateCall): Accumulator {
  const options = call.options as Options;
  const type = call.type.kind === "array" ? call.type.element : call.type;
  return overDoubles(call, ([values, frequencies], from, to) => {
    const ranked = frequencies ? rankedByWeight(values, frequencies, from, to) : rankedInPlace(values, from, to);
    if (ranked.count === 0) return null;
    return atFractions(options.fractions, (fraction) => fromDouble(percentileOf(ranked, fraction, options), type));
  });
}

function percentileOf({ count, at }: Ranked, fraction: number, { descending, discrete }: Options): number {
  const valueAt = (rank: number): number => at(descending ? count - 1 - rank : rank);
  if (discrete) return valueAt(Math.max(0, Math.ceil(count * fraction) - 1));
  const position = (count - 1) * fraction;
  const [lower, higher] = [Math.floor(position), Math.ceil(position)];
  const low = valueAt(lower);
  const high = lower === higher ? low : valueAt(higher);
  return low === high ? low : (higher - position) * low + (position - lower) * high;
}

function rankedInPlace(values: Float64Array, from: number, to: number): Ranked {
  let end = to;
  for (let at = to - 1; at >= from; at--) if (Number.isNaN(values[at])) values[at] = values[--end];
  return {
    count: to - from,
    at: (rank) => (from + rank < end ? select(values, from, end - 1, from + rank) : Number.NaN),
  };
}

/** Quickselect between two inclusive positions. It sorts what is left once its pivots have proved poor. */
function select(values: Float64Array, first: number, last: number, wanted: number): number {
  let low = first;
  let high = last;
  for (let rounds = 0; low < high; rounds++) {
    if (rounds === 64) return values.subarray(low, high + 1).sort()[wanted - low];
    const pivot = values[wanted];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const held = values[left];
      values[left++] = values[right];
      values[right--] = held;
    }
    if (right < wanted) low = left;
    if (wanted < left) high = right;
  }
  return values[wanted];
}

function rankedByWeight(values: Float64Array, frequencies: Float64Array, from: number, to: number): Ranked {
  const rows = Array.from({ length: to - from }, (_, at) => from + at);
  rows.sort((a, b) => compareDoubles(values[a], values[b]));
  let count = 0;
  const reached = rows.map((row) => {
    if (frequencies[row] < 0) fail("NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION", `A frequency is ${frequencies[row]}.`);
    count += frequencies[row];
    return count;
  });
  return { count, at: (rank) => values[rows[reached.findIndex((total) => total > rank)]] };
}

function overOrderedKey(name: string, discrete: boolean): AggregateFunction {
  return defineAggregate({
    name,
    arity: 1,
    displayOrder: displayDirection,
    needsWholePartition: () => true,
    resolve(_, site) {
      const { expr, descending } = onlyKey(site);
      return signature(site, expr, { fractions: fractionsArgument(site, 0), descending, discrete });
    },
    accumulator,
  });
}

export const PERCENTILES: readonly AggregateFunction[] = [
  defineAggregate({
    name: "median",
    arity: 1,
    needsWholePartition: () => true,
    resolve: (_, site) => signature(site, site.args[0], { fractions: 0.5 }),
    accumulator,
  }),
  defineAggregate({
    name: "percentile",
    arity: [2, 3],
    display: ([values, fractions, frequencies = "1"]) => `percentile(${values}, ${fractions}, ${frequencies})`,
    resolve(types, site) {
      if (types.length > 2 && !isIntegral(types[2]) && types[2].kind !== "null") wrongType(site, 2, "an integer");
      return signature(site, site.args[0], { fractions: fractionsArgument(site, 1) }, site.args[2]);
    },
    accumulator,
  }),
  overOrderedKey("percentile_cont", false),
  overOrderedKey("percentile_disc", true),
];
