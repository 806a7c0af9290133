export { isSparquetError, SparquetError } from "@sparquet/engine";
export type { Parameters, ParameterValue } from "./document/parameters.ts";
export type * from "./extensions/types.ts";
export type { OutputMetrics, PipelineResult, StepMetrics, ValidationResult } from "./result.ts";
export type { RunOptions, SparquetOptions } from "./session/options.ts";
export { type Plugin, Sparquet } from "./session/sparquet.ts";
export type { DeltaTable } from "./session/tables.ts";
