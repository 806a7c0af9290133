// Spread, shape, correlation and linear regression.
import { fail } from "../errors/sparquet-error.ts";
import { type Expr, literal } from "../expressions/expr.ts";
import { type AggregateFunction, type CallSite, defineAggregate } from "../functions/definition.ts";
import { numericArgument } from "../functions/signatures.ts";
import { DOUBLE } from "../types/data-type.ts";
import { count } from "./count.ts";
import {
  CentralMoments,
  Comoments,
  M2,
  M3,
  M4,
  MEAN_X,
  MEAN_Y,
  type Statistic,
  XX,
  XY,
  YY,
} from "./running-moments.ts";
import { avg } from "./sum.ts";

function ofOne([name, ...aliases]: readonly string[], order: 2 | 4, statistic: Statistic): AggregateFunction {
  return defineAggregate({
    name,
    aliases,
    arity: 1,
    resolve: () => ({ args: [DOUBLE], returns: DOUBLE }),
    accumulator: () => new CentralMoments(order, statistic),
  });
}

function ofTwo(name: string, statistic: Statistic): AggregateFunction {
  return defineAggregate({
    name,
    arity: 2,
    resolve: () => ({ args: [DOUBLE, DOUBLE], returns: DOUBLE }),
    accumulator: () => new Comoments(statistic),
  });
}

/** These are written with `y` first. */
function regression(name: string, statistic: Statistic): AggregateFunction {
  return {
    ...ofTwo(name, statistic),
    resolve: () => ({ args: [DOUBLE, DOUBLE], returns: DOUBLE, inputs: (args) => args.toReversed() }),
  };
}

/** The average of one argument, over the rows that have both. */
function regressionAverage(name: string, position: 0 | 1): AggregateFunction {
  const paired = (value: Expr, other: Expr, site: CallSite): Expr =>
    site.call("if", site.call("isnull", other), literal(null, value.type), value);
  return {
    ...avg,
    name,
    aliases: [],
    arity: 2,
    resolve(_, site) {
      const types = [numericArgument(site, 0), numericArgument(site, 1)];
      const { args, returns } = avg.resolve([types[position]], site);
      return {
        args: types.with(position, args[0]),
        returns,
        inputs: (cast) => [paired(cast[position], cast[1 - position], site), cast[1 - position]],
      };
    },
  };
}

const perRow =
  (cell: number): Statistic =>
  (cells, at) =>
    cells[at + cell] / cells[at];
const perDegreeOfFreedom =
  (cell: number): Statistic =>
  (cells, at) =>
    cells[at] === 1 ? null : cells[at + cell] / (cells[at] - 1);
const rootOf =
  (variance: Statistic): Statistic =>
  (cells, at) => {
    const value = variance(cells, at);
    return value === null ? null : Math.sqrt(value);
  };

function skewness(cells: Float64Array, at: number): number | null {
  const m2 = cells[at + M2];
  return m2 === 0 ? null : (Math.sqrt(cells[at]) * cells[at + M3]) / Math.sqrt(m2 * m2 * m2);
}

function kurtosis(cells: Float64Array, at: number): number | null {
  const m2 = cells[at + M2];
  return m2 === 0 ? null : (cells[at] * cells[at + M4]) / (m2 * m2) - 3;
}

function correlation(ansi: boolean): Statistic {
  return (cells, at) => {
    if (cells[at] === 1) return null;
    const spread = Math.sqrt(cells[at + XX] * cells[at + YY]);
    if (spread !== 0) return cells[at + XY] / spread;
    return ansi ? fail("DIVIDE_BY_ZERO", "corr divides by zero, since one of its arguments never varies.") : null;
  };
}

function slope(cells: Float64Array, at: number): number | null {
  return cells[at + XX] === 0 ? null : cells[at + XY] / cells[at + XX];
}

function intercept(cells: Float64Array, at: number): number | null {
  const gradient = slope(cells, at);
  return gradient === null ? null : cells[at + MEAN_Y] - gradient * cells[at + MEAN_X];
}

function determination(cells: Float64Array, at: number): number | null {
  if (cells[at + XX] === 0) return null;
  return cells[at + YY] === 0 ? 1 : (cells[at + XY] / Math.sqrt(cells[at + XX] * cells[at + YY])) ** 2;
}

export const MOMENTS: readonly AggregateFunction[] = [
  ofOne(["stddev_samp", "stddev", "std"], 2, rootOf(perDegreeOfFreedom(M2))),
  ofOne(["stddev_pop"], 2, rootOf(perRow(M2))),
  ofOne(["var_samp", "variance"], 2, perDegreeOfFreedom(M2)),
  ofOne(["var_pop"], 2, perRow(M2)),
  ofOne(["skewness"], 4, skewness),
  ofOne(["kurtosis"], 4, kurtosis),
  ofTwo("covar_pop", perRow(XY)),
  ofTwo("covar_samp", perDegreeOfFreedom(XY)),
  { ...ofTwo("corr", correlation(true)), accumulator: (_, { ansi }) => new Comoments(correlation(ansi)) },
  regression("regr_r2", determination),
  ofTwo("regr_sxy", (cells, at) => cells[at + XY]),
  regression("regr_sxx", (cells, at) => cells[at + XX]),
  regression("regr_syy", (cells, at) => cells[at + YY]),
  regression("regr_slope", slope),
  regression("regr_intercept", intercept),
  regressionAverage("regr_avgy", 0),
  regressionAverage("regr_avgx", 1),
  defineAggregate({
    name: "regr_count",
    arity: 2,
    resolve: (_, site) => count.resolve([numericArgument(site, 0), numericArgument(site, 1)], site),
    accumulator: count.accumulator,
  }),
];
