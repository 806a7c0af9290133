import type { AggregateFunction } from "../functions/definition.ts";
import { COLLECTING } from "./collect.ts";
import { COUNTING } from "./count.ts";
import { PICKING } from "./pick.ts";
import { SUMMING } from "./sum.ts";

export const AGGREGATES: readonly AggregateFunction[] = [...COUNTING, ...SUMMING, ...PICKING, ...COLLECTING];
