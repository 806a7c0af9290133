// A destination's merge options as SQL's MERGE: a match condition and a list of WHEN clauses.
import {
  type Attribute,
  allOf,
  bindCondition,
  bindSyntax,
  columnRef,
  type Expr,
  fail,
  literal,
  newAttribute,
  quoteName,
  resolveCall,
  resolveContextOf,
  type Schema,
  type Settings,
} from "@sparquet/engine";
import type { Options } from "../connector.ts";
import { nameList, type OptionValues, readOptions, text } from "../options.ts";
import { assign, assignAt } from "../schema/assign.ts";
import { completeRow, type TableColumn } from "../schema/generated.ts";
import { asNullable } from "../schema/merge.ts";
import { nameFinder, nameKey, requireColumn } from "../schema/names.ts";
import { type Assignment, parseActions, type When, type WrittenClause } from "./actions.ts";

export const MERGE_OPTIONS = {
  merge_keys: nameList,
  merge_condition: text,
  on: text,
  delete_when: text,
  delete_not_matched_by_source: text,
  actions: (value: string | readonly string[]) => parseActions([value].flat()),
};

export interface Clause {
  readonly when: When;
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

export interface MergeRequest {
  readonly options: Options;
  readonly incoming: Schema;
  /** Lets `*` leave out columns that the incoming rows lack. */
  readonly mergesSchema: boolean;
}

/** The incoming columns that an existing table must have, or gain. */
export function columnsToHold({ options, incoming, mergesSchema }: MergeRequest, settings: Settings): Schema {
  const { actions } = readOptions(options, MERGE_OPTIONS);
  if (!actions) return incoming;
  if (!mergesSchema) return [];
  if (actions.some(({ row }) => row === "star")) return incoming;
  const paths = actions.flatMap(({ row }) => (typeof row === "string" ? [] : row.map(({ path }) => path)));
  const assigned = new Set(paths.map((path) => nameKey(withoutQualifier(path)[0], settings)));
  return incoming.filter(({ name }) => assigned.has(nameKey(name, settings)));
}

export function bindMerge(request: MergeRequest, columns: readonly TableColumn[], settings: Settings): Merge {
  const given = readOptions(request.options, MERGE_OPTIONS);
  const keys = given.merge_keys ?? [];
  if (keys.length === 0 && given.on === undefined) {
    fail("MISSING_OPTION", "The mode merge needs the option `merge_keys`.", 'Add "options": {"merge_keys": ["id"]}.');
  }
  const target = asNullable(columns).map(newAttribute);
  const source = asNullable(request.incoming).map(newAttribute);
  const scopes = {
    matched: { T: target, S: source },
    not_matched: { S: source },
    not_matched_by_source: { T: target },
  };
  const bind = (sql: string, when: When = "matched"): Expr => bindCondition(sql, scopes[when], settings);

  const keyPairs = keys.map((key) => [
    columnRef(target[requireColumn(target, key, "merge key in the table", settings)]),
    columnRef(source[requireColumn(source, key, "merge key in the incoming rows", settings)]),
  ]);
  const matches =
    given.on === undefined
      ? keyPairs.map((pair) => resolveCall("=", pair, resolveContextOf(settings)))
      : [bind(given.on)];
  if (given.merge_condition) matches.push(bind(given.merge_condition));

  const sourceAt = nameFinder(source, settings);
  const keptKeys = new Set(given.actions ? [] : keyPairs.map(([key]) => key.id));
  const star = (when: When): (Expr | undefined)[] =>
    target.map(({ id, name, type }, position) => {
      if (given.actions && !request.mergesSchema && columns[position].generatedAs === undefined) {
        requireColumn(source, name, "`*` of `actions` in the incoming rows", settings);
      }
      const attribute = source[sourceAt(name)];
      if (!attribute || (when === "matched" && keptKeys.has(id))) return undefined;
      return assign(columnRef(attribute), type, settings);
    });

  const bindClause = ({ when, condition, row }: WrittenClause): Clause => {
    const head = { when, condition: condition === undefined ? undefined : bind(condition, when) };
    if (row === "delete") return { ...head, row };
    const unset = (at: number): Expr =>
      when === "not_matched" ? literal(null, target[at].type) : columnRef(target[at]);
    const values: (Expr | undefined)[] = row === "star" ? star(when) : [];
    for (const { path, value } of row === "star" ? [] : withoutOverlap(row, settings)) {
      const at = requireColumn(target, path[0], "merge to set (`mergeSchema` would add an incoming one)", settings);
      values[at] = assignAt(
        values[at] ?? unset(at),
        path.slice(1),
        bindSyntax(value, scopes[when], settings),
        settings,
      );
    }
    return { ...head, row: completeRow(columns, values, unset, settings) };
  };
  return { target, source, on: allOf(matches), clauses: writtenClauses(given).map(bindClause) };
}

function writtenClauses(given: OptionValues<typeof MERGE_OPTIONS>): readonly WrittenClause[] {
  const unmatched = given.delete_not_matched_by_source;
  const deletes: WrittenClause[] = [];
  if (given.delete_when) deletes.push({ when: "matched", condition: given.delete_when, row: "delete" });
  if (unmatched && unmatched.toLowerCase() !== "false") {
    deletes.push({ when: "not_matched_by_source", condition: unmatched, row: "delete" });
  }
  if (!given.actions) return [...deletes, { when: "matched", row: "star" }, { when: "not_matched", row: "star" }];
  if (deletes.length === 0) return given.actions;
  return fail(
    "INVALID_OPTION_VALUE",
    "`actions` stands in place of `delete_when` and `delete_not_matched_by_source`.",
    "Write the delete as one of the actions.",
  );
}

function withoutQualifier(path: readonly string[]): readonly string[] {
  return path.length > 1 && path[0].toUpperCase() === "T" ? path.slice(1) : path;
}

function withoutOverlap(written: readonly Assignment[], settings: Settings): Assignment[] {
  const assignments = written.map(({ path, value }) => ({ path: withoutQualifier(path), value }));
  const keys = assignments.map(({ path }) => nameKey(`${path.join("\0")}\0`, settings));
  const twice = keys.findIndex((key, i) => keys.some((other, j) => i !== j && key.startsWith(other)));
  if (twice < 0) return assignments;
  return fail(
    "DELTA_CONFLICT_SET_COLUMN",
    `A clause of \`actions\` sets ${quoteName(assignments[twice].path.join("."))} twice.`,
  );
}
