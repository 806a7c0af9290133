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

interface Matches {
  /** The address and the `keys` of each target row that has a match. */
  readonly rows: Plan;
  /** The target's columns that the match condition compares. */
  readonly keys: readonly Attribute[];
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
  address: readonly Attribute[],
  execution: Execution,
): Promise<Matches> {
  const context = resolveContextOf(execution.settings);
  const compared = columnIdsOf([merge.on]);
  const keys = merge.target.filter(({ id }) => compared.has(id));
  const columns = [...address, ...keys];
  const table = await execution.store(project(joinOn(merge, "semi", targetRows, sourceRows), columns.map(passThrough)));
  const rows = scanAs(table, columns);
  return {
    rows,
    keys,
    async rejectRepeats() {
      // Each of the rows has a match, so one more pair than rows means a repeat.
      const surplus: Plan = {
        kind: "limit",
        input: joinOn(merge, "inner", rows, sourceRows),
        offset: table.rowCount,
        count: 1,
      };
      if ((await execution.collect(project(surplus, [passThrough(address[0])]))).every(({ length }) => length === 0))
        return;
      const count = newAttribute({ name: "count", type: LONG, nullable: false });
      const input: Plan = {
        kind: "aggregate",
        input: joinOn(merge, "inner", distinct(rows, keys), sourceRows),
        keys: keys.map(passThrough),
        measures: [{ attribute: count, call: resolveAggregate("count", [], context) }],
      };
      const condition = resolveCall(">", [columnRef(count), literal(1, LONG)], context);
      const shown = await showRows({ kind: "filter", input, condition }, keys, SHOWN_KEYS, execution);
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
