import {
  BOOLEAN,
  bindCondition,
  type Execution,
  type Expr,
  FALSE,
  fail,
  literal,
  newAttribute,
  type Plan,
  passThrough,
  project,
  resolveCall,
  resolveContextOf,
  type Schema,
  type Settings,
  STRING,
  TRUE,
} from "@sparquet/engine";
import { asNullable } from "../schema/merge.ts";
import { ADDRESS_COLUMNS, asChanges, filesOf, type Rewrite, scanAs, type TargetFiles } from "./target.ts";

/** Takes the rows for which the condition holds out of `target`. Fails unless it holds for every incoming row. */
type ReplaceWhere = (target: TargetFiles, incoming: TargetFiles, execution: Execution) => Promise<Rewrite>;

export function bindReplaceWhere(sql: string, schema: Schema, settings: Settings): ReplaceWhere {
  const columns = asNullable(schema).map(newAttribute);
  const [file, position] = ADDRESS_COLUMNS.map(newAttribute);
  const inside = bindCondition(sql, { T: columns }, settings);
  const outside = resolveCall(
    "not",
    [{ kind: "coalesce", type: BOOLEAN, args: [inside, FALSE] }],
    resolveContextOf(settings),
  );
  const where = async (condition: Expr, table: TargetFiles, files?: readonly number[]): Promise<Plan> => ({
    kind: "filter",
    input: scanAs(await table(files), [...columns, file, position]),
    condition,
  });
  return async (target, incoming, execution) => {
    if ((await filesOf(await where(outside, incoming), file, execution)).length > 0) {
      fail("DELTA_REPLACE_WHERE_MISMATCH", `Some of the rows to write do not match \`replaceWhere\`: ${sql}.`);
    }
    const removedFiles = await filesOf(await where(inside, target), file, execution);
    return {
      removedFiles,
      keptRows: project(await where(outside, target, removedFiles), columns.map(passThrough)),
      changeFeed: [
        asChanges(await where(inside, target, removedFiles), columns, literal("delete", STRING)),
        asChanges(await where(TRUE, incoming), columns, literal("insert", STRING)),
      ],
    };
  };
}
