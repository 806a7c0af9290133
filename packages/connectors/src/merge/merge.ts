// MERGE as joins and aggregates. It knows nothing of how a table keeps its files.
import {
  type Attribute,
  allOf,
  BOOLEAN,
  batchRows,
  columnIdsOf,
  columnRef,
  type Execution,
  type Expr,
  fail,
  formatterOf,
  INT,
  type JoinType,
  LONG,
  literal,
  named,
  newAttribute,
  type Plan,
  passThrough,
  project,
  resolveAggregate,
  resolveCall,
  resolveContextOf,
  type Settings,
  type Table,
  TRUE,
  type Value,
} from "@sparquet/engine";
import type { Clause, Merge } from "./clauses.ts";
import { distinct, FILE_COLUMN, filesOf, type Rewrite, scanAs, type TargetFiles } from "./target.ts";

const SHOWN_KEYS = 5;
const NO_CLAUSE = -1;

/** The rewrite's plans are valid only until `apply` ends. */
export async function runMerge<Result>(
  merge: Merge,
  targetFiles: TargetFiles,
  sourceTable: Table,
  execution: Execution,
  apply: (rewrite: Rewrite) => Promise<Result>,
): Promise<Result> {
  const { target, source, on } = merge;
  const context = resolveContextOf(execution.settings);
  const clausesOf = (when: Clause["when"]): Clause[] => merge.clauses.filter((clause) => clause.when === when);
  const [matched, notMatched, notMatchedBySource] = (["matched", "not_matched", "not_matched_by_source"] as const).map(
    clausesOf,
  );
  const join = (type: JoinType, left: Plan, right: Plan): Plan => ({ kind: "join", type, left, right, condition: on });

  const file = newAttribute(FILE_COLUMN);
  const sourceRows = scanAs(sourceTable, source);
  const targetRows = scanAs(await targetFiles(), [...target, file]);
  const compared = columnIdsOf([on]);
  const keys = target.filter(({ id }) => compared.has(id));

  // Target rows that agree on the compared columns match the same source rows, so one can stand for them all.
  const count = newAttribute({ name: "count", type: LONG, nullable: false });
  const matchTable = await execution.store({
    kind: "aggregate",
    input: join("inner", distinct(join("semi", targetRows, sourceRows), [file, ...keys]), sourceRows),
    keys: [file, ...keys].map(passThrough),
    measures: [{ attribute: count, call: resolveAggregate("count", [], context) }],
  });
  try {
    const matches = scanAs(matchTable, [file, ...keys, count]);
    if (matched.length + notMatchedBySource.length > 0) {
      const condition = resolveCall(">", [columnRef(count), literal(1, LONG)], context);
      await rejectRepeats({ kind: "filter", input: matches, condition }, keys, execution);
    }

    const touched = new Set(matched.length > 0 ? await filesOf(matches, file, execution) : []);
    for (const { condition = TRUE } of notMatchedBySource) {
      const rows: Plan = { kind: "filter", input: join("anti", targetRows, sourceRows), condition };
      for (const number of await filesOf(rows, file, execution)) touched.add(number);
    }
    const removedFiles = [...touched].sort((a, b) => a - b);

    const addedRows: Plan[] = [];
    if (removedFiles.length > 0) {
      const marker = named("matched", TRUE);
      const marked = project(sourceRows, [...source.map(passThrough), marker]);
      const joined = join("left", scanAs(await targetFiles(removedFiles), [...target, file]), marked);
      const only = (test: string, clauses: readonly Clause[]): Clause[] => {
        const applies = resolveCall(test, [columnRef({ ...marker.attribute, nullable: true })], context);
        return clauses.map((clause) => ({
          ...clause,
          condition: clause.condition ? allOf([applies, clause.condition]) : applies,
        }));
      };
      const clauses = [...only("isnotnull", matched), ...only("isnull", notMatchedBySource)];
      addedRows.push(
        applyClauses(
          joined,
          [...target, ...source],
          [...clauses, { when: "matched", row: target.map(columnRef) }],
          target,
        ),
      );
    }
    if (notMatched.length > 0)
      addedRows.push(applyClauses(join("anti", sourceRows, matches), source, notMatched, target));
    return await apply({ removedFiles, addedRows });
  } finally {
    matchTable.release();
  }
}

/** Each row becomes what its first applying clause says. One to which none applies is left out. */
function applyClauses(
  rows: Plan,
  carried: readonly Attribute[],
  clauses: readonly Clause[],
  target: readonly Attribute[],
): Plan {
  const branches = clauses.map(({ condition = TRUE }, number) => ({ when: condition, result: literal(number, INT) }));
  const chosen = named("clause", { kind: "case", type: INT, branches, otherwise: literal(NO_CLAUSE, INT) });
  const isAmong = (values: number[]): Expr => ({
    kind: "in",
    type: BOOLEAN,
    operand: columnRef(chosen.attribute),
    values,
  });
  const writing = clauses.flatMap(({ row }, number) => (row === "delete" ? [] : [{ row, number }]));
  const kept: Plan = {
    kind: "filter",
    input: project(rows, [...carried.map(passThrough), chosen]),
    condition: isAmong(writing.map(({ number }) => number)),
  };
  const columns = target.map(({ name, type }, column) => {
    const options = writing.map(({ row, number }) => ({ when: isAmong([number]), result: row[column] }));
    const otherwise = options.pop()?.result ?? literal(null, type);
    const isFixed = options.every(
      ({ result }) => result.kind === "column" && otherwise.kind === "column" && result.id === otherwise.id,
    );
    return named(name, isFixed ? otherwise : { kind: "case", type, branches: options, otherwise });
  });
  return project(kept, columns);
}

async function rejectRepeats(repeated: Plan, keys: readonly Attribute[], execution: Execution): Promise<void> {
  const input = project(repeated, keys.map(passThrough));
  const batches = await execution.collect({ kind: "limit", input, offset: 0, count: SHOWN_KEYS });
  const rows = batches.flatMap((batch) =>
    batchRows(
      keys.map(({ type }) => type),
      batch,
    ),
  );
  if (rows.length === 0) return;
  const shown = rows.map((row) => `(${keys.map((key, i) => describe(key, row[i], execution.settings)).join(", ")})`);
  fail(
    "DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE",
    `Cannot merge: multiple source rows matched one row of the table, as for ${shown.join(", ")}.`,
    "Keep one row for each key, such as with the step drop_duplicates.",
  );
}

function describe({ name, type }: Attribute, value: Value, settings: Settings): string {
  return `${name} = ${value === null ? "NULL" : formatterOf(type, settings)(value)}`;
}
