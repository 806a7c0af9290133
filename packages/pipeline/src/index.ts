export { isSparquetError, SparquetError } from "@sparquet/engine";
export type { Parameters, ParameterValue } from "./document/parameters.ts";
export type * from "./extensions/types.ts";
export type { OutputMetrics, PipelineResult, ValidationResult } from "./result.ts";
export { type Plugin, type RunOptions, Sparquet, type SparquetOptions } from "./sparquet.ts";
