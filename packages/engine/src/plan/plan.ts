// The logical plan, after binding. Steps, SQL queries, validation rules and merges all end up as these nodes.

import type { Attribute, Expr } from "../expressions/expr.ts";
import type { AggregateCall } from "../functions/definition.ts";
import type { ScanPredicate } from "../io/scan-predicate.ts";
import type { Table } from "../io/source.ts";
import type { Meter } from "./meter.ts";

export interface Scan {
  readonly kind: "scan";
  readonly table: Table;
  /** The position in the table's schema of each attribute of `output`, ascending. */
  readonly columns: readonly number[];
  readonly output: readonly Attribute[];
  readonly predicates: readonly ScanPredicate[];
}

/** Rows of expressions that read no column. One row of no columns is what `SELECT 1` selects from. */
interface Values {
  readonly kind: "values";
  readonly rows: readonly (readonly Expr[])[];
  readonly output: readonly Attribute[];
}

/** The rows that all the consumers of one `Execution.runShared` have in common, under the ids that they have there. */
export interface SharedInput {
  readonly kind: "shared";
  readonly output: readonly Attribute[];
}

interface Filter {
  readonly kind: "filter";
  readonly input: Plan;
  readonly condition: Expr;
}

/** An id always means the same values: an attribute keeps its id only when its expression is that same column. */
export interface NamedExpr {
  readonly attribute: Attribute;
  readonly expr: Expr;
}

export interface Project {
  readonly kind: "project";
  readonly input: Plan;
  readonly columns: readonly NamedExpr[];
}

export interface Measure {
  readonly attribute: Attribute;
  readonly call: AggregateCall;
  readonly distinct?: boolean;
  /** Only rows where this is true count, and only on them are the arguments evaluated. */
  readonly filter?: Expr;
}

/** Gives the keys, then the measures. Without keys there is always one row; without measures it is `DISTINCT`. */
export interface Aggregate {
  readonly kind: "aggregate";
  readonly input: Plan;
  readonly keys: readonly NamedExpr[];
  readonly measures: readonly Measure[];
}

export type JoinType = "inner" | "left" | "right" | "full" | "semi" | "anti" | "mark";

/**
 * Gives the left columns, then the right; `semi` and `anti` give only the left, and `mark` adds to those a boolean
 * that says whether the row has a match. The sides share no id. A cross join is `inner` on `TRUE`.
 */
export interface Join {
  readonly kind: "join";
  readonly type: JoinType;
  readonly left: Plan;
  readonly right: Plan;
  readonly condition: Expr;
  readonly mark?: Attribute;
  /** The side to hold in memory, where the user gave a hint. */
  readonly build?: "left" | "right";
}

/** By position, keeping duplicates. Every input already has the types of `output`, whose ids are new. */
interface Union {
  readonly kind: "union";
  readonly inputs: readonly Plan[];
  readonly output: readonly Attribute[];
}

export interface SortKey {
  readonly expr: Expr;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** Stable: ties keep their input order. */
export interface Sort {
  readonly kind: "sort";
  readonly input: Plan;
  readonly keys: readonly SortKey[];
  /** Only this many of the first rows are wanted, so later ones may be left out. */
  readonly top?: number;
}

export interface Limit {
  readonly kind: "limit";
  readonly input: Plan;
  readonly offset: number;
  /** `Infinity` for an offset alone. */
  readonly count: number;
}

/**
 * Repeats each input row for each element of an array, or each `struct<key, value>` of a map, and adds the position
 * and the element. Every generator lowers to it. With `outer`, a null or empty list gives one row of nulls.
 */
export interface Explode {
  readonly kind: "explode";
  readonly input: Plan;
  readonly list: Expr;
  readonly outer: boolean;
  readonly position: Attribute;
  readonly element: Attribute;
}

/** Where a frame starts or ends: so many rows away, which may be infinite; with the row's peers; or at a value of the key. */
export type FrameEdge<Limit> =
  | { readonly kind: "rows"; readonly offset: number }
  | { readonly kind: "peers" }
  | { readonly kind: "value"; readonly limit: Limit };

interface WindowCall extends Omit<Measure, "distinct"> {
  readonly from: FrameEdge<Expr>;
  readonly to: FrameEdge<Expr>;
}

/** Adds a column for each call. Rows come out partition by partition, in the window's order; ties keep theirs. */
export interface Windowing {
  readonly kind: "window";
  readonly input: Plan;
  readonly partitionBy: readonly Expr[];
  readonly orderBy: readonly SortKey[];
  readonly calls: readonly WindowCall[];
  /** Only this many of each partition's first rows are wanted, so later ones may be left out. */
  readonly top?: number;
}

/** The rows of `anchor`, then those of `step` again and again until it gives none. */
export interface Recursion {
  readonly kind: "recursion";
  readonly anchor: Plan;
  readonly step: Plan;
  /** Where the latest rows are put, for the scan in `step` to find. */
  readonly previous: { rows?: Table };
  readonly output: readonly Attribute[];
}

/** The same rows in `count` pieces, and so files: by the hash of the keys, or without keys in runs of equal length. */
export interface Repartition {
  readonly kind: "repartition";
  readonly input: Plan;
  readonly count?: number;
  readonly keys: readonly Expr[];
  /** Never makes more pieces than there are. */
  readonly onlyFewer?: boolean;
}

/** Passes its rows on as they are. */
export interface Metered {
  readonly kind: "meter";
  readonly input: Plan;
  readonly meter: Meter;
  readonly isNarrowed?: boolean;
}

/** `owners` are the meters that get the node's time. Without them, it goes with the node above. */
export type Plan = PlanNode & { readonly owners?: readonly Meter[] };

type PlanNode =
  | Metered
  | Repartition
  | Windowing
  | Recursion
  | Scan
  | Values
  | SharedInput
  | Filter
  | Project
  | Aggregate
  | Join
  | Union
  | Sort
  | Limit
  | Explode;

export function outputOf(plan: Plan): readonly Attribute[] {
  switch (plan.kind) {
    case "filter":
    case "sort":
    case "limit":
    case "repartition":
    case "meter":
      return outputOf(plan.input);
    case "project":
      return plan.columns.map((column) => column.attribute);
    case "aggregate":
      return [...plan.keys, ...plan.measures].map((column) => column.attribute);
    case "window":
      return [...outputOf(plan.input), ...plan.calls.map(({ attribute }) => attribute)];
    case "explode":
      return [...outputOf(plan.input), plan.position, plan.element];
    case "join":
      if (plan.type === "semi" || plan.type === "anti") return outputOf(plan.left);
      return [...outputOf(plan.left), ...(plan.mark ? [plan.mark] : outputOf(plan.right))];
    default:
      return plan.output;
  }
}

export function inputsOf(plan: Plan): readonly Plan[] {
  if (plan.kind === "join") return [plan.left, plan.right];
  if (plan.kind === "recursion") return [plan.anchor, plan.step];
  if (plan.kind === "union") return plan.inputs;
  return "input" in plan ? [plan.input] : [];
}

export function mapInputs(plan: Plan, change: (input: Plan) => Plan): Plan {
  if (plan.kind === "join") return { ...plan, left: change(plan.left), right: change(plan.right) };
  if (plan.kind === "recursion") return { ...plan, anchor: change(plan.anchor), step: change(plan.step) };
  if (plan.kind === "union") return { ...plan, inputs: plan.inputs.map((input) => change(input)) };
  return "input" in plan ? { ...plan, input: change(plan.input) } : plan;
}
