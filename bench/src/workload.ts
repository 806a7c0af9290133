import type Polars from "nodejs-polars";
import type { LazyDataFrame } from "nodejs-polars";
import type { DataName } from "./data.ts";

export type PolarsModule = typeof Polars;

/** One job, in each engine's natural form. Every path is relative to the data folder, and outputs go under `out/`. */
export interface Workload {
  readonly name: string;
  /** `pipelines` when absent. */
  readonly suite?: "functions" | "formats" | "tables";
  readonly data: readonly DataName[];
  /** The paths that are compared, as DuckDB reads them. The default is Parquet in `out/result`. */
  readonly outputs?: readonly string[];
  /** The columns whose order is compared too. */
  readonly orderedBy?: string;
  /** Inputs that we write, each once: by path, the pipeline that makes it. */
  readonly made?: Readonly<Record<string, (rows: number) => object>>;
  /** A table that each run finds anew at `out/table`. Only the files that the run adds are compared. */
  readonly freshTable?: string;
  /** An earlier workload whose time this one's is also given over. */
  readonly baseline?: string;
  readonly pipeline: object;
  /** Statements, run in order. */
  readonly duckdb: readonly string[];
  /** Spark SQL, where the first DuckDB statement is not also that. */
  readonly spark?: string;
  polars?(pl: PolarsModule): Promise<unknown>;
}

export const RESULT = { format: "parquet", path: "out/result" };

export function parquet(name: DataName): object {
  return { format: "parquet", path: name };
}

/** Steps on a Parquet input, written as Parquet. */
export function pipelineOf(input: DataName, ...transformations: object[]): object {
  return { input: parquet(input), transformations, output: RESULT };
}

export function select(...columns: string[]): object {
  return { type: "select", columns };
}

export const WITHOUT_TIMESTAMP = { type: "drop", columns: ["ingestion_ts"] };

export function copyTo(query: string, folder = "out/result"): string {
  return `COPY (${query}) TO '${folder}/part.parquet' (FORMAT parquet, COMPRESSION snappy)`;
}

export function sinkTo(frame: LazyDataFrame, folder = "out/result"): Promise<unknown> {
  return frame.sinkParquet(`${folder}/part.parquet`, { compression: "snappy" }).collect();
}
