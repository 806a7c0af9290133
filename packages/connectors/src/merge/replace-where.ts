import {
  BOOLEAN,
  bindCondition,
  type Execution,
  type Expr,
  FALSE,
  fail,
  newAttribute,
  type Plan,
  passThrough,
  project,
  resolveCall,
  resolveContextOf,
  type Schema,
  type Settings,
} from "@sparquet/engine";
import { asNullable } from "../schema/merge.ts";
import { FILE_COLUMN, filesOf, type Rewrite, scanAs, type TargetFiles } from "./target.ts";

export interface ReplaceWhere {
  /** Fails unless the condition holds for every incoming row. */
  check(incoming: TargetFiles, execution: Execution): Promise<void>;
  /** Takes the rows for which it holds out of the table. */
  deleteFrom(target: TargetFiles, execution: Execution): Promise<Rewrite>;
}

export function bindReplaceWhere(sql: string, schema: Schema, settings: Settings): ReplaceWhere {
  const columns = asNullable(schema).map(newAttribute);
  const file = newAttribute(FILE_COLUMN);
  const inside = bindCondition(sql, { T: columns }, settings);
  const outside = resolveCall(
    "not",
    [{ kind: "coalesce", type: BOOLEAN, args: [inside, FALSE] }],
    resolveContextOf(settings),
  );
  const where = async (condition: Expr, table: TargetFiles, files?: readonly number[]): Promise<Plan> => ({
    kind: "filter",
    input: scanAs(await table(files), [...columns, file]),
    condition,
  });
  return {
    async check(incoming, execution) {
      if ((await filesOf(await where(outside, incoming), file, execution)).length === 0) return;
      fail("DELTA_REPLACE_WHERE_MISMATCH", `Some of the rows to write do not match \`replaceWhere\`: ${sql}.`);
    },
    async deleteFrom(target, execution) {
      const removedFiles = await filesOf(await where(inside, target), file, execution);
      return {
        removedFiles,
        addedRows: [project(await where(outside, target, removedFiles), columns.map(passThrough))],
      };
    },
  };
}
