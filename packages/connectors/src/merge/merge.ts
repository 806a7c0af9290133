// MERGE as joins. It knows nothing of how a table keeps its files.
// Only the rows that change go through the clauses; the others are copied by leaving those out, by position.
import {
  type Attribute,
  anyOf,
  BOOLEAN,
  columnIdsOf,
  columnRef,
  type Execution,
  type Expr,
  field,
  flatten,
  groupRows,
  INT,
  type IntegerColumn,
  literal,
  named,
  newAttribute,
  outputOf,
  type Plan,
  passThrough,
  project,
  STRING,
  type Table,
  TRUE,
} from "@sparquet/engine";
import { unionOfPositions } from "../files/row-positions.ts";
import type { When } from "./actions.ts";
import type { Clause, Merge } from "./clauses.ts";
import { findMatches, joinOn } from "./matches.ts";
import {
  ADDRESS_COLUMNS,
  asChanges,
  type DeletedRows,
  filesOf,
  type Rewrite,
  scanAs,
  type TargetFiles,
} from "./target.ts";

const NO_CLAUSE = -1;
const [INSERT, UPDATE, DELETE] = [0, 1, 2];

interface MergeResult extends Rewrite {
  /** The rows that were updated or deleted, for a format that records them in place of writing `keptRows`. */
  readonly deletedRows: DeletedRows;
  readonly counts: { readonly inserted: number; readonly updated: number; readonly deleted: number };
}

interface MergeTarget {
  readonly files: TargetFiles;
  /** Without it `changeFeed` is empty, and the old values of changed rows are not read. */
  readonly hasChangeFeed: boolean;
}

/** The result's plans are valid only until `apply` ends. */
export async function runMerge<Result>(
  merge: Merge,
  { files, hasChangeFeed }: MergeTarget,
  sourceTable: Table,
  execution: Execution,
  apply: (result: MergeResult) => Promise<Result>,
): Promise<Result> {
  const { target, source } = merge;
  const address = ADDRESS_COLUMNS.map(newAttribute);
  const [file] = address;
  const targetRows = async (...selection: Parameters<TargetFiles>): Promise<Plan> =>
    scanAs(await files(...selection), [...target, ...address]);
  const clausesOf = (when: When): Clause[] => merge.clauses.filter((clause) => clause.when === when);
  const [matched, notMatched, notMatchedBySource] = (["matched", "not_matched", "not_matched_by_source"] as const).map(
    clausesOf,
  );
  const before = hasChangeFeed ? target : [];
  const sourceRows = scanAs(sourceTable, source);
  const allRows = await targetRows();

  const matches = await findMatches(merge, allRows, sourceRows, address, execution);
  const held: { release(): void }[] = [matches];
  try {
    // As in Delta, repeated matches are no fault where they could only delete the same row.
    const onlyDeletes = matched.length === 1 && matched[0].row === "delete" && !matched[0].condition;
    if (!onlyDeletes && matched.length + notMatchedBySource.length > 0) await matches.rejectRepeats();

    const ofTarget = [...address, ...before];
    const inputs: Plan[] = [];
    if (matched.length > 0) {
      const used = columnIdsOf(
        matched.flatMap(({ condition = TRUE, row }) => [condition, ...(row === "delete" ? [] : row)]),
      );
      const needsOnlyKeys =
        !hasChangeFeed && target.every((column) => !used.has(column.id) || matches.keys.includes(column));
      const rows = needsOnlyKeys ? matches.rows : await targetRows(await filesOf(matches.rows, file, execution));
      inputs.push(
        applyClauses(
          joinOn(merge, onlyDeletes ? "semi" : "inner", rows, sourceRows),
          matched,
          ofTarget.map(columnRef),
          target,
        ),
      );
    }
    if (notMatchedBySource.length > 0) {
      const condition = anyOf(notMatchedBySource.map((clause) => clause.condition ?? TRUE));
      const unmatched = (rows: Plan): Plan => joinOn(merge, "anti", rows, sourceRows);
      const touched = await filesOf({ kind: "filter", input: unmatched(allRows), condition }, file, execution);
      inputs.push(
        applyClauses(unmatched(await targetRows(touched)), notMatchedBySource, ofTarget.map(columnRef), target),
      );
    }
    if (notMatched.length > 0) {
      const nulls = ofTarget.map(({ type }) => literal(null, type));
      inputs.push(applyClauses(joinOn(merge, "anti", sourceRows, matches.rows), notMatched, nulls, target));
    }

    const fresh = (columns: readonly Attribute[]): Attribute[] =>
      columns.map((column) => newAttribute({ ...column, nullable: true }));
    const kind = newAttribute(field("kind", INT));
    const [place, old, after] = [fresh(address), fresh(before), fresh(target)];
    const output = [kind, ...place, ...old, ...after];
    const stored = await execution.store(inputs.length > 1 ? { kind: "union", inputs, output } : inputs[0]);
    held.push(stored);
    const changes = (...kinds: number[]): Plan => ({
      kind: "filter",
      input: scanAs(stored, output),
      condition: isAmong(kind, kinds),
    });
    const changeType = (ifUpdate: string, otherwise: string): Expr => ({
      kind: "case",
      type: STRING,
      branches: [{ when: isAmong(kind, [UPDATE]), result: literal(ifUpdate, STRING) }],
      otherwise: literal(otherwise, STRING),
    });

    const { deletedRows, updated, deleted } = await tally(
      project(changes(UPDATE, DELETE), [kind, ...place].map(passThrough)),
      execution,
    );
    const removedFiles = [...deletedRows.keys()].sort((a, b) => a - b);
    return await apply({
      removedFiles,
      deletedRows,
      counts: { inserted: stored.rowCount - updated - deleted, updated, deleted },
      keptRows: project(await targetRows(removedFiles, deletedRows), target.map(passThrough)),
      newRows: project(changes(INSERT, UPDATE), after.map(passThrough)),
      changeFeed: hasChangeFeed
        ? [
            asChanges(changes(UPDATE, DELETE), old, changeType("update_preimage", "delete")),
            asChanges(changes(INSERT, UPDATE), after, changeType("update_postimage", "insert")),
          ]
        : [],
    });
  } finally {
    for (const table of held) table.release();
  }
}

function isAmong(column: Attribute, values: readonly number[]): Expr {
  return { kind: "in", type: BOOLEAN, operand: columnRef(column), values };
}

/** For each row to which a clause applies: the kind of change, the `extra` values, and the new row. */
function applyClauses(
  rows: Plan,
  clauses: readonly Clause[],
  extra: readonly Expr[],
  target: readonly Attribute[],
): Plan {
  const branches = clauses.map(({ condition = TRUE }, number) => ({ when: condition, result: literal(number, INT) }));
  const chosen = named("clause", { kind: "case", type: INT, branches, otherwise: literal(NO_CLAUSE, INT) });
  const changed: Plan = {
    kind: "filter",
    input: project(rows, [...outputOf(rows).map(passThrough), chosen]),
    condition: isAmong(chosen.attribute, [...clauses.keys()]),
  };
  const byClause = (results: readonly Expr[]): Expr => {
    const otherwise = results[results.length - 1];
    const others = results
      .slice(0, -1)
      .map((result, number) => ({ when: isAmong(chosen.attribute, [number]), result }));
    return others.length === 0 ? otherwise : { kind: "case", type: otherwise.type, branches: others, otherwise };
  };
  const kinds = clauses.map(({ when, row }) =>
    literal(row === "delete" ? DELETE : when === "not_matched" ? INSERT : UPDATE, INT),
  );
  const values = target.map(({ type }, column) =>
    byClause(clauses.map(({ row }) => (row === "delete" ? literal(null, type) : row[column]))),
  );
  return project(
    changed,
    [byClause(kinds), ...extra, ...values].map((value, position) => named(`c${position}`, value)),
  );
}

/** The rows have a kind and an address. */
async function tally(
  rows: Plan,
  execution: Execution,
): Promise<{ deletedRows: DeletedRows; updated: number; deleted: number }> {
  const byFile: Int32Array[][] = [];
  let [updated, deleted] = [0, 0];
  for (const { length, columns } of await execution.collect(rows)) {
    const [kinds, files, positions] = columns.map((column) => (flatten(column) as IntegerColumn).words);
    for (let row = 0; row < length; row++) {
      if (kinds[row] === UPDATE) updated++;
      else deleted++;
    }
    const fileCount = files.reduce((most, file) => Math.max(most, file), 0) + 1;
    const { rows: order, offsets } = groupRows(files, fileCount);
    for (let file = 0; file < fileCount; file++) {
      if (offsets[file] === offsets[file + 1]) continue;
      byFile[file] ??= [];
      byFile[file].push(order.subarray(offsets[file], offsets[file + 1]).map((row) => positions[row]));
    }
  }
  const deletedRows = new Map(byFile.flatMap((lists, file) => [[file, unionOfPositions(...lists)] as const]));
  return { deletedRows, updated, deleted };
}
