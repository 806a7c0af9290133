// What a program may add to a session. Its code runs on the main thread.
import type { Table as ArrowTable } from "apache-arrow";
import type { Json } from "../document/place.ts";

type Awaitable<T> = T | Promise<T>;

/** An Arrow table, or objects whose types are inferred. */
export type TableData = ArrowTable | readonly Readonly<Record<string, unknown>>[];

/** A step or a rule as the document has it, with its parameters filled in. */
export type Definition = Readonly<Record<string, Json>>;

export interface ReadRequest {
  readonly path: string;
  /** By lower-case name. Numbers and booleans arrive as text. */
  readonly options: Readonly<Record<string, string | readonly string[]>>;
}

export interface WriteRequest extends ReadRequest {
  readonly mode: "overwrite" | "append" | "merge" | "error" | "ignore";
  readonly partitionBy: readonly string[];
}

export type Reader = (request: ReadRequest) => Awaitable<TableData>;

/** Called in the destination's turn, once the validations have passed. */
export type Writer = (table: ArrowTable, request: WriteRequest) => Awaitable<void>;

interface Keyed {
  /** The keys that it takes besides the common ones. Any other is an error. */
  readonly keys?: readonly string[];
}

export interface ColumnInfo {
  readonly name: string;
  /** As `typeof` prints it. */
  readonly type: string;
}

export type Transformation = Keyed &
  (
    | {
        /** Gives other steps to run in its place, on all threads. */
        expand(step: Definition, columns: readonly ColumnInfo[]): Awaitable<readonly object[]>;
      }
    | {
        /** Gets each batch in order, or one empty batch when there are no rows. Nothing is pushed down past it. */
        map(batch: ArrowTable, step: Definition): Awaitable<TableData>;
      }
  );

export interface ValidatorVerdict {
  readonly passed: boolean;
  readonly failedCount?: number;
  readonly metricValue?: number;
  readonly message?: string;
}

export type Validator = Keyed &
  (
    | {
        /** Gives a SQL condition that is true of each bad row. The rule shares the one pass, and marks rows for the quarantine. */
        failsWhere(rule: Definition): string;
      }
    | {
        /** Gets all the rows at once. */
        check(table: ArrowTable, rule: Definition): Awaitable<ValidatorVerdict>;
      }
  );
