// HyperLogLog++ over Spark's hash, so that the estimate is Spark's own. The bias tables are those that Heule,
// Nunkesser and Hall published with "HyperLogLog in Practice" (2013), as Apache Spark holds them.
import { type Column, type IntegerColumn, integerColumn, type StructColumn } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { flatten } from "../columns/take.ts";
import { fail, notSupported } from "../errors/sparquet-error.ts";
import { type Expr, literal } from "../expressions/expr.ts";
import { type Accumulator, type CallSite, defineAggregate } from "../functions/definition.ts";
import { constantArgument } from "../functions/signatures.ts";
import { containsType, DOUBLE, INT, LONG } from "../types/data-type.ts";
import { rowsWithoutNulls } from "./count.ts";
import BIAS_TABLES from "./hyperloglog-bias.json" with { type: "json" };
import { resultColumn } from "./results.ts";
import { RowCollector } from "./row-collector.ts";

const DEFAULT_DEVIATION = 0.05;
const [LEAST_PRECISION, MOST_PRECISION] = [4, 26];
const RANK_BITS = 6;
const NEIGHBOURS = 6;
const SMALL_ALPHAS: Readonly<Record<number, number>> = { 4: 0.673, 5: 0.697, 6: 0.709 };

type BiasTable = (typeof BIAS_TABLES)[number];

/** Each hash's register and rank in one word. A group keeps its distinct ones, so a small group stays small. */
function observations(hashes: Column, precision: number): Column {
  const { words, length, validity } = flatten(hashes) as IntegerColumn;
  const observed = scratch.int32(length);
  for (let row = 0; row < length; row++) {
    const high = words[2 * row + 1];
    const zeros = high << precision ? Math.clz32(high << precision) : 32 - precision + Math.clz32(words[2 * row]);
    observed[row] = ((high >>> (32 - precision)) << RANK_BITS) | (zeros + 1);
  }
  return integerColumn(1, observed, validity);
}

function estimate(observed: Int32Array, precision: number): number {
  const registers = 2 ** precision;
  let [empty, inverseSum] = [registers, 0];
  observed.sort();
  for (const [at, word] of observed.entries()) {
    if (at + 1 < observed.length && observed[at + 1] >> RANK_BITS === word >> RANK_BITS) continue;
    empty--;
    inverseSum += 2 ** -(word & (2 ** RANK_BITS - 1));
  }
  const alpha = SMALL_ALPHAS[precision] ?? 0.7213 / (1 + 1.079 / registers);
  const raw = (alpha * registers * registers) / (inverseSum + empty);
  const table = BIAS_TABLES.at(precision - LEAST_PRECISION);
  const linear = registers * Math.log(registers / empty);
  if (empty > 0 && ((table && linear <= table.threshold) || raw <= 2.5 * registers)) return linear;
  return table && raw < 5 * registers ? raw - biasAt(raw, table) : raw;
}

function biasAt(raw: number, { estimates, biases }: BiasTable): number {
  const nearest = estimates.filter((other) => other < raw).length;
  let from = Math.max(nearest - NEIGHBOURS + 1, 0);
  let to = Math.min(from + NEIGHBOURS, estimates.length);
  for (; to < estimates.length && Math.abs(raw - estimates[to]) < Math.abs(raw - estimates[from]); to++) from++;
  return biases.slice(from, to).reduce((sum, bias) => sum + bias) / (to - from);
}

function sketch(precision: number): Accumulator {
  const collector = new RowCollector({
    types: [INT],
    distinct: true,
    keeps: rowsWithoutNulls,
    finish({ elements, starts, ends, length }) {
      const { words } = flatten((elements as StructColumn).fields[0]) as IntegerColumn;
      return resultColumn(LONG, length, (group) =>
        Math.round(estimate(words.slice(starts[group], ends[group]), precision)),
      );
    },
  });
  return {
    add: (groups, groupCount, [hashes]) => collector.add(groups, groupCount, [observations(hashes, precision)]),
    state: (groupCount) => collector.state(groupCount),
    merge: (groups, groupCount, state) => collector.merge(groups, groupCount, state),
    result: (groupCount) => collector.result(groupCount),
  };
}

function hashed(value: Expr, site: CallSite): Expr {
  if (containsType(value.type, ({ kind }) => kind === "map" || kind === "variant")) {
    notSupported("approx_count_distinct of a map or a variant");
  }
  return site.call("if", site.call("isnull", value), literal(null, LONG), site.call("xxhash64", value));
}

export const approxCountDistinct = defineAggregate({
  name: "approx_count_distinct",
  arity: [1, 2],
  display: ([values]) => `approx_count_distinct(${values})`,
  resolve(types, site) {
    const deviation = types.length > 1 ? (constantArgument(site, 1, DOUBLE) as number) : DEFAULT_DEVIATION;
    const precision = Math.ceil((2 * Math.log(1.106 / deviation)) / Math.LN2);
    if (!(precision >= LEAST_PRECISION && precision <= MOST_PRECISION)) {
      fail("FAILED_FUNCTION_CALL", "The relative deviation of approx_count_distinct must be from 0.00014 to 0.39.");
    }
    return { args: [], returns: LONG, nullable: false, options: precision, inputs: ([value]) => [hashed(value, site)] };
  },
  accumulator: ({ options }) => sketch(options as number),
});
