import type { Execution, Plan, PlanRunner, Table } from "@sparquet/engine";

/** By lower-case name. JSON booleans and numbers arrive as their text; only lists stay lists. */
export type Options = ReadonlyMap<string, string | readonly string[]>;

export type WriteMode = "overwrite" | "append" | "merge" | "error" | "ignore";

export interface Source {
  /** As the user wrote it: a path, a glob, a table name or a view name. */
  readonly path: string;
  readonly options: Options;
}

export interface Destination extends Source {
  readonly mode: WriteMode;
  readonly partitionBy: readonly string[];
}

/** What a connector may use of the run that calls it. */
export interface ConnectorContext {
  readonly execution: Execution;
  /** Relative paths resolve against it. */
  readonly workingDirectory: string;
  readonly warehouse: string;
  /** The Spark configs in force, by exact name. */
  readonly configs: ReadonlyMap<string, string>;
  readonly views: Views;
  warn(message: string): void;
  /** Reports that this run's outcome differs, or may, from a cluster's. Throws under `--strict`. */
  differs(difference: string, detail: string): void;
}

/** The session's views, by name in any letter case. */
export interface Views {
  get(name: string): Table | undefined;
  /** Takes over the table, and releases the one that it replaces once the run is over. */
  set(name: string, table: Table & { release(): void }): void;
  names(): string[];
}

/** A write in three steps, so that nothing changes until every check has passed. */
export interface PreparedWrite {
  /** The rows to stage: the incoming plan, with whatever casts and checks the destination needs. */
  readonly plan: Plan;
  /** Hands `plan` to the runner exactly once, puts its rows where no reader sees them, and gives their number. */
  stage(runner: PlanRunner, plan: Plan): Promise<number>;
  /** Makes the staged rows visible, all at once. */
  publish(): Promise<void>;
  /** Removes whatever was staged and not published. Always called last, whatever happened. */
  dispose(): Promise<void>;
}

export interface Connector {
  /** Checks the options, and reads enough to know the schema. */
  open(source: Source, context: ConnectorContext): Promise<Table>;
  /** Checks the options, the mode and the schema against what is there now. Changes nothing. */
  prepare(destination: Destination, rows: Plan, context: ConnectorContext): Promise<PreparedWrite>;
}
