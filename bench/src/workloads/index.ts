import type { Workload } from "../workload.ts";
import { DB_BENCHMARK } from "./db-benchmark.ts";
import { FORMATS } from "./formats.ts";
import { FUNCTIONS } from "./functions.ts";
import { ORDERED } from "./ordered.ts";
import { RELATIONAL } from "./relational.ts";
import { SHAPES } from "./shapes.ts";
import { TABLES } from "./tables.ts";

export const WORKLOADS: readonly Workload[] = [
  ...RELATIONAL,
  ...ORDERED,
  ...SHAPES,
  ...FORMATS,
  ...DB_BENCHMARK,
  ...FUNCTIONS,
  ...TABLES,
];
