export { CheckFormats, type CheckResult, checkPipeline, watchParameters } from "./check.ts";
export { explain } from "./explain.ts";
export { printQuery, type QueryOutput } from "./query.ts";
export { Rehearsal } from "./rehearsal.ts";
export { until } from "./until.ts";
