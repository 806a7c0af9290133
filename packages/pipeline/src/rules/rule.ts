import {
  aliasSyntax,
  type Batch,
  callSyntax,
  nameSyntax,
  type Relation,
  type Schema,
  STAR,
  type Syntax,
  scalarSyntax,
  selectFrom,
  type Value,
} from "@sparquet/engine";
import * as v from "valibot";
import type { Place } from "../document/place.ts";
import { name, someNames } from "../document/schema.ts";
import { columnAt, textsAt } from "../document/syntax.ts";
import type { StepContext } from "../steps/step.ts";
import { samplesWhere } from "./samples.ts";

interface Verdict {
  readonly severity: "pass" | "warn" | "fail";
  readonly failedCount: number;
  readonly metricValue?: number | null;
  readonly message: string;
}

/** Which rows a rule blames: those where a condition is true, or those whose key repeats. */
type Marks = { readonly where: Syntax } | { readonly repeated: readonly Syntax[] };

export interface Check {
  /** Its first row is all that `judge` needs. Absent for a rule about the schema. */
  readonly query?: Relation;
  /** Makes the row for `judge` from all the query's rows. */
  reduce?(schema: Schema, batches: readonly Batch[]): Promise<readonly Value[]>;
  judge(row: readonly Value[]): Verdict;
  readonly marks?: Marks;
  /** The rule's name in a quarantine, unless it has a `code`. The default is `type(columns)`. */
  readonly code?: string;
  /** What the rule's own `output` gets when it fails. */
  readonly failedRows?: Relation;
}

export interface RuleSite extends StepContext {
  readonly place: Place;
  readonly type: string;
}

export interface RuleDefinition<Rule = never> {
  readonly type: string;
  readonly schema: v.GenericSchema;
  lower(rule: Rule, frame: Relation, site: RuleSite): Check | Promise<Check>;
}

export const COLUMN_KEYS = { column: v.nullish(name), columns: v.nullish(someNames) };
export const COUNT_ROWS: Syntax = callSyntax("count", STAR);

export function defineRule<Keys extends v.ObjectEntries>(
  type: string,
  keys: Keys,
  lower: RuleDefinition<v.InferInput<v.StrictObjectSchema<Keys, undefined>>>["lower"],
): RuleDefinition {
  const common = { type: v.string(), name: v.nullish(v.string()), code: v.nullish(name) };
  return { type, schema: v.strictObject({ ...common, ...keys }), lower };
}

export function columnNamesOf(rule: Place): string[] {
  return textsAt(rule.atAny("columns", "column"));
}

export function requiredColumns(rule: Place): Syntax[] {
  const columns = rule.atAny("columns", "column");
  return columns.isSet ? columns.items().map(columnAt) : rule.fail('This rule needs a "column" or "columns".');
}

export function countWhere(filter: Syntax): Syntax {
  return { ...callSyntax("count", STAR), filter };
}

export function connect(operator: "and" | "or", conditions: readonly Syntax[]): Syntax {
  if (conditions.length === 0) return { kind: "value", value: operator === "and", type: { kind: "boolean" } };
  return conditions.length === 1 ? conditions[0] : { kind: "call", name: operator, args: conditions };
}

/** One row: the number of rows, of distinct keys, and samples of the keys that repeat. Nulls are equal to each other. */
export function countKeys(frame: Relation, keys: readonly Syntax[]): Relation {
  const groups: Relation = {
    kind: "select",
    input: frame,
    items: [
      aliasSyntax(COUNT_ROWS, "size"),
      aliasSyntax(keys.length === 1 ? keys[0] : callSyntax("struct", ...keys), "key"),
    ],
    grouping: { kind: "keys", keys },
  };
  const size = nameSyntax("size");
  return selectFrom(groups, [
    callSyntax("sum", size),
    COUNT_ROWS,
    ...samplesWhere(nameSyntax("key"), callSyntax(">", size, scalarSyntax(1))),
  ]);
}

/** Passes when nothing was counted. */
export function verdictOn(failedCount: number, problem: string): Verdict {
  return failedCount > 0
    ? { severity: "fail", failedCount, message: problem }
    : { severity: "pass", failedCount, message: "" };
}

/** An end of a range, as a document gives it. */
export const bound = v.nullish(v.union([v.number(), v.string()]));
