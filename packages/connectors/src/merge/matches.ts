// The first pass of a merge, which reads only the columns that the match condition compares.
import {
  type Attribute,
  batchRows,
  columnIdsOf,
  columnRef,
  type Execution,
  fail,
  formatterOf,
  type JoinType,
  LONG,
  literal,
  newAttribute,
  type Plan,
  passThrough,
  project,
  resolveAggregate,
  resolveCall,
  resolveContextOf,
} from "@sparquet/engine";
import type { Merge } from "./clauses.ts";
import { distinct, scanAs } from "./target.ts";

const SHOWN_KEYS = 5;

export interface Matches {
  /** The file and the compared columns of the target rows that have a match. */
  readonly rows: Plan;
  /** Fails if a target row has several. */
  rejectRepeats(): Promise<void>;
  release(): void;
}

export function joinOn({ on }: Merge, type: JoinType, left: Plan, right: Plan): Plan {
  return { kind: "join", type, left, right, condition: on };
}

export async function findMatches(
  merge: Merge,
  targetRows: Plan,
  sourceRows: Plan,
  file: Attribute,
  execution: Execution,
): Promise<Matches> {
  const context = resolveContextOf(execution.settings);
  const compared = columnIdsOf([merge.on]);
  const keys = merge.target.filter(({ id }) => compared.has(id));
  // Target rows that agree on the compared columns match the same source rows, so one can stand for them all.
  const matched = distinct(joinOn(merge, "semi", targetRows, sourceRows), [file, ...keys]);
  const count = newAttribute({ name: "count", type: LONG, nullable: false });
  const table = await execution.store({
    kind: "aggregate",
    input: joinOn(merge, "inner", matched, sourceRows),
    keys: [file, ...keys].map(passThrough),
    measures: [{ attribute: count, call: resolveAggregate("count", [], context) }],
  });
  const rows = scanAs(table, [file, ...keys, count]);
  const condition = resolveCall(">", [columnRef(count), literal(1, LONG)], context);
  return {
    rows,
    async rejectRepeats() {
      const shown = await showRows({ kind: "filter", input: rows, condition }, keys, SHOWN_KEYS, execution);
      if (!shown) return;
      fail(
        "DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE",
        `Cannot merge: multiple source rows matched one row of the table, as for ${shown}.`,
        "Keep one row for each key, such as with the step drop_duplicates.",
      );
    },
    release: () => table.release(),
  };
}

/** The first rows as `(a = 1, b = 2), (a = 3, b = 4)`, for an error. Empty when there are none. */
export async function showRows(
  rows: Plan,
  columns: readonly Attribute[],
  count: number,
  execution: Execution,
): Promise<string> {
  const batches = await execution.collect({
    kind: "limit",
    input: project(rows, columns.map(passThrough)),
    offset: 0,
    count,
  });
  const types = columns.map(({ type }) => type);
  const shown = batches
    .flatMap((batch) => batchRows(types, batch))
    .map((row) =>
      columns.map(
        ({ name, type }, i) => `${name} = ${row[i] === null ? "NULL" : formatterOf(type, execution.settings)(row[i])}`,
      ),
    );
  return shown.map((values) => `(${values.join(", ")})`).join(", ");
}
