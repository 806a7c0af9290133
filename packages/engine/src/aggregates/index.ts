import type { AggregateFunction } from "../functions/definition.ts";
import { approxPercentile } from "./approx-percentile.ts";
import { BITWISE } from "./bitwise.ts";
import { COLLECTING } from "./collect.ts";
import { COUNTING } from "./count.ts";
import { histogramNumeric } from "./histogram.ts";
import { approxCountDistinct } from "./hyperloglog.ts";
import { listagg } from "./listagg.ts";
import { mode } from "./mode.ts";
import { MOMENTS } from "./moments.ts";
import { PERCENTILES } from "./percentile.ts";
import { PICKING } from "./pick.ts";
import { SUMMING } from "./sum.ts";

export const AGGREGATES: readonly AggregateFunction[] = [
  ...COUNTING,
  ...SUMMING,
  ...PICKING,
  ...COLLECTING,
  ...MOMENTS,
  ...PERCENTILES,
  ...BITWISE,
  approxPercentile,
  approxCountDistinct,
  histogramNumeric,
  listagg,
  mode,
];
