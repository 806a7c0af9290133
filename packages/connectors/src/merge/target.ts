// What a table format offers so that some of its rows can be changed by rewriting only the files that hold them.
import {
  type Attribute,
  columnValues,
  type Execution,
  field,
  INT,
  type Plan,
  passThrough,
  scanOf,
  type Table,
} from "@sparquet/engine";

export const FILE_COLUMN = field("_file", INT, false);

/** The rows of some files, or of all. After the table's columns comes `FILE_COLUMN`, which numbers the file. */
export type TargetFiles = (files?: readonly number[]) => Promise<Table>;

export interface Rewrite {
  readonly removedFiles: readonly number[];
  /** Each has the table's columns. */
  readonly addedRows: readonly Plan[];
}

/** A scan whose columns are the given attributes, so that expressions bound earlier apply to it. */
export function scanAs(table: Table, output: readonly Attribute[]): Plan {
  return { ...scanOf(table), output };
}

export function distinct(input: Plan, columns: readonly Attribute[]): Plan {
  return { kind: "aggregate", input, keys: columns.map(passThrough), measures: [] };
}

export async function filesOf(rows: Plan, file: Attribute, execution: Execution): Promise<number[]> {
  const batches = await execution.collect(distinct(rows, [file]));
  return batches.flatMap((batch) => columnValues(INT, batch.columns[0]) as number[]);
}
