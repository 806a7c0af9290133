// A destination's merge options as SQL's MERGE: a match condition and a list of WHEN clauses.
import {
  type Attribute,
  allOf,
  bindCondition,
  columnRef,
  type Expr,
  fail,
  literal,
  newAttribute,
  notSupported,
  resolveCall,
  resolveContextOf,
  type Schema,
  type Settings,
} from "@sparquet/engine";
import type { Options } from "../connector.ts";
import { nameList, readOptions, text } from "../options.ts";
import { assign } from "../schema/assign.ts";
import { asNullable } from "../schema/merge.ts";
import { requireColumn } from "../schema/names.ts";

export const MERGE_OPTIONS = {
  merge_keys: nameList,
  merge_condition: text,
  on: text,
  delete_when: text,
  delete_not_matched_by_source: text,
  actions: () => notSupported("The merge option `actions`"),
};

export interface Clause {
  readonly when: "matched" | "not_matched" | "not_matched_by_source";
  readonly condition?: Expr;
  /** The new row, with a value for each of the target's columns. */
  readonly row: readonly Expr[] | "delete";
}

export interface Merge {
  readonly target: readonly Attribute[];
  readonly source: readonly Attribute[];
  readonly on: Expr;
  /** The first that applies to a row wins. */
  readonly clauses: readonly Clause[];
}

export function bindMerge(options: Options, targetSchema: Schema, sourceSchema: Schema, settings: Settings): Merge {
  const given = readOptions(options, MERGE_OPTIONS);
  const keys = given.merge_keys ?? [];
  if (keys.length === 0 && given.on === undefined) {
    fail("MISSING_OPTION", "The mode merge needs the option `merge_keys`.", 'Add "options": {"merge_keys": ["id"]}.');
  }
  const target = asNullable(targetSchema).map(newAttribute);
  const source = asNullable(sourceSchema).map(newAttribute);
  const bind = (sql: string): Expr => bindCondition(sql, { T: target, S: source }, settings);

  const keyPairs = keys.map((key) => [
    columnRef(target[requireColumn(target, key, "merge key in the table", settings)]),
    columnRef(source[requireColumn(source, key, "merge key in the incoming rows", settings)]),
  ]);
  const matches =
    given.on === undefined
      ? keyPairs.map((pair) => resolveCall("=", pair, resolveContextOf(settings)))
      : [bind(given.on)];
  if (given.merge_condition) matches.push(bind(given.merge_condition));

  const incoming: (Expr | undefined)[] = [];
  for (const attribute of source) {
    const position = requireColumn(target, attribute.name, "merge to set (`mergeSchema` would add it)", settings);
    incoming[position] = assign(columnRef(attribute), target[position].type, settings);
  }
  const keyIds = new Set(keyPairs.map(([key]) => key.id));
  const updated = target.map((column, i) => (keyIds.has(column.id) ? undefined : incoming[i]) ?? columnRef(column));
  const inserted = target.map((column, i) => incoming[i] ?? literal(null, column.type));

  const clauses: Clause[] = [];
  if (given.delete_when) clauses.push({ when: "matched", condition: bind(given.delete_when), row: "delete" });
  clauses.push({ when: "matched", row: updated }, { when: "not_matched", row: inserted });
  const unmatched = given.delete_not_matched_by_source;
  if (unmatched && unmatched.toLowerCase() !== "false") {
    clauses.push({
      when: "not_matched_by_source",
      condition: bindCondition(unmatched, { T: target }, settings),
      row: "delete",
    });
  }
  return { target, source, on: allOf(matches), clauses };
}
