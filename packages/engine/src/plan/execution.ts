import type { Batch } from "../columns/column.ts";
import type { SinkPlan, Written } from "../io/sink.ts";
import type { Table } from "../io/source.ts";
import type { Settings } from "../types/settings.ts";
import type { Plan } from "./plan.ts";

/** Rows held by the engine, against its memory budget, that can be scanned any number of times. */
export interface StoredTable extends Table {
  readonly rowCount: number;
  /** The rows in order, valid until `release`. */
  batches(): Iterable<Batch>;
  release(): void;
}

/** The ways to run a plan. Each optimizes it first. */
export interface PlanRunner {
  /** The rows in order, in memory that the caller owns. */
  collect(plan: Plan): Promise<Batch[]>;
  /** The table lasts until it is released or the engine stops. */
  store(plan: Plan): Promise<StoredTable>;
  write<Result>(plan: Plan, sink: SinkPlan): Promise<Written<Result>>;
}

/** One reader of a shared pass: its plan has `shared` leaves, and `run` hands that plan to the runner exactly once. */
export interface Consumer<Result> {
  /** For `explainShared`. */
  readonly label?: string;
  readonly plan: Plan;
  run(runner: PlanRunner, plan: Plan): Promise<Result>;
}

/** One run's use of the engine: its settings and its cancellation. */
export interface Execution extends PlanRunner {
  readonly settings: Settings;
  /** For waits outside the engine. */
  readonly signal?: AbortSignal;
  /** Computes `shared` once and feeds all the consumers from it. One that fails does not stop the others. */
  runShared<Result>(shared: Plan, consumers: readonly Consumer<Result>[]): Promise<PromiseSettledResult<Result>[]>;
  /** From metadata or from an earlier complete scan of this run where it can; otherwise by scanning. */
  countRows(table: Table): Promise<number>;
  /** Runs a task of `ThreadCode.tasks` on each piece, on all threads when there are several pieces. */
  runTasks<Result>(task: string, payload: unknown, pieces: number): Promise<Result[]>;
  /** Says that large work is coming, so that workers start while the main thread is still planning. */
  warmUp(): void;
}

/** A phase of a run, while it is at work. */
export interface Phase {
  /** Of the table that it scans, if it scans one. */
  readonly estimatedRows?: number;
  readonly pieces: number;
  /** Of the files that it reads. */
  readonly bytes?: number;
  done(): { readonly rows: number; readonly pieces: number };
}
