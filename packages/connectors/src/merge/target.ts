// What a table format offers so that some of its rows can be changed by rewriting only the files that hold them.
import {
  type Attribute,
  columnValues,
  type Execution,
  type Expr,
  field,
  INT,
  named,
  type Plan,
  passThrough,
  project,
  STRING,
  scanOf,
  type Table,
} from "@sparquet/engine";
import type { RowPositions } from "../files/row-positions.ts";

/** Where a row is: its file's number, and its position in that file. */
export const ADDRESS_COLUMNS = [field("_file", INT, false), field("_position", INT, false)];
export const CHANGE_TYPE_COLUMN = field("_change_type", STRING);

/** By file number. */
export type DeletedRows = ReadonlyMap<number, RowPositions>;

/** The rows of some files, or of all, less the `deleted` ones. After the table's columns come `ADDRESS_COLUMNS`. */
export type TargetFiles = (files?: readonly number[], deleted?: DeletedRows) => Promise<Table>;

/** Each plan has the table's columns. */
export interface Rewrite {
  readonly removedFiles: readonly number[];
  /** What stays of those files. */
  readonly keptRows: Plan;
  readonly newRows?: Plan;
  /** The rows before and after, with `CHANGE_TYPE_COLUMN` last. */
  readonly changeFeed: readonly Plan[];
}

/** A scan whose columns are the given attributes, so that expressions bound earlier apply to it. */
export function scanAs(table: Table, output: readonly Attribute[]): Plan {
  return { ...scanOf(table), output };
}

export function distinct(input: Plan, columns: readonly Attribute[]): Plan {
  return { kind: "aggregate", input, keys: columns.map(passThrough), measures: [] };
}

export function asChanges(rows: Plan, columns: readonly Attribute[], changeType: Expr): Plan {
  return project(rows, [...columns.map(passThrough), named(CHANGE_TYPE_COLUMN.name, changeType)]);
}

export async function filesOf(rows: Plan, file: Attribute, execution: Execution): Promise<number[]> {
  const batches = await execution.collect(distinct(rows, [file]));
  return batches.flatMap((batch) => columnValues(INT, batch.columns[0]) as number[]).sort((a, b) => a - b);
}
