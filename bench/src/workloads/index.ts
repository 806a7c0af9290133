import type { Workload } from "../workload.ts";
import { RELATIONAL } from "./relational.ts";

export const WORKLOADS: readonly Workload[] = [...RELATIONAL];
