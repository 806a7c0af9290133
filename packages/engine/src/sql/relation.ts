// The unresolved plan, which SQL queries, pipeline steps and rules all lower to. It needs no schema.

import type { Span } from "../errors/sparquet-error.ts";
import type { Attribute } from "../expressions/expr.ts";
import type { Meter } from "../plan/meter.ts";
import type { Plan } from "../plan/plan.ts";
import type { OrderingOf, SyntaxOf, WindowOf } from "./syntax.ts";

export type Syntax = SyntaxOf<Relation>;
export type CallSyntax = Extract<Syntax, { kind: "call" }>;
export type Ordering = OrderingOf<Syntax>;
export type Window = WindowOf<Syntax>;

/** A column as names find it. Two of them may share an attribute. */
export interface FrameColumn {
  readonly name: string;
  readonly qualifier: readonly string[];
  readonly attribute: Attribute;
  /** The other side's key of a join by name: only a qualified name reaches it. */
  readonly hidden?: boolean;
}

/** A bound relation. Its plan may compute more than its columns, which the optimizer prunes. */
export interface Frame {
  readonly plan: Plan;
  readonly columns: readonly FrameColumn[];
  /** What earlier projections left out, latest first. As in Spark, a filter or a sort may still use it. */
  readonly earlier?: readonly (readonly FrameColumn[])[];
}

export type JoinKind = "inner" | "left" | "right" | "full" | "semi" | "anti";

export type Grouping =
  | { readonly kind: "keys"; readonly keys: readonly Syntax[] }
  | { readonly kind: "all" }
  /** `ROLLUP` and `CUBE` are written out. */
  | { readonly kind: "sets"; readonly sets: readonly (readonly Syntax[])[] };

export interface NamedSyntax {
  readonly name: string;
  readonly operand: Syntax;
}

interface Leaves {
  /** A view, a CTE or a table of the warehouse. */
  table: { name: readonly string[] };
  read: { format: string; path: string; options: Readonly<Record<string, string | readonly string[]>> };
  bound: { frame: Frame };
  values: { rows: readonly (readonly Syntax[])[] };
  table_function: { call: CallSyntax };
  join: {
    type: JoinKind;
    left: Relation;
    right: Relation;
    on?: Syntax;
    using?: readonly string[] | "natural";
    lateral?: boolean;
    build?: "left" | "right";
  };
  /** By position. Only a `union` has more than two inputs. */
  set_operation: { operator: "union" | "intersect" | "except"; all: boolean; inputs: readonly Relation[] };
  /** A column that one side lacks is null there. */
  union_by_name: { left: Relation; right: Relation };
}

interface Unary {
  /** `closed` definitions are views, which see no common table. */
  with: {
    definitions: readonly { readonly name: string; readonly query: Relation }[];
    recursive?: boolean;
    closed?: boolean;
    /** The text of `input`, where that is a whole query. */
    written?: string;
  };
  alias: { name?: string; columns?: readonly string[] };
  filter: { condition: Syntax };
  meter: { meter: Meter };
  /** Aggregates when it has a grouping, a `having` or an aggregate function. */
  select: {
    items: readonly Syntax[];
    distinct?: boolean;
    grouping?: Grouping;
    having?: Syntax;
    windows?: readonly { readonly name: string; readonly window: Window }[];
  };
  /** Its keys are expressions: `ORDER BY 2` and `ORDER BY ALL` have a meaning only with `positional`. */
  sort: { keys: readonly Ordering[]; positional?: boolean };
  limit: { count?: Syntax; offset?: Syntax };
  repartition: { count?: number; keys: readonly Syntax[]; onlyFewer?: boolean };
  lateral_view: { call: CallSyntax; outer: boolean; name?: string; columns?: readonly string[] };
  /** SQL's `PIVOT` has no `by`: it groups by the columns that it does not mention. */
  pivot: { by?: readonly Syntax[]; column: Syntax; values: readonly Syntax[]; aggregates: readonly Syntax[] };
  unpivot: {
    includeNulls: boolean;
    valueNames: readonly string[];
    labelName: string;
    groups: readonly { readonly columns: readonly Syntax[]; readonly label?: string }[];
  };
  sample: { amount: Syntax; unit: "percent" | "rows"; seed?: number };
  /** Adds or replaces in place. No expression sees another's result. */
  with_columns: { columns: readonly NamedSyntax[] };
  drop: { names: readonly string[] };
  rename: { from: string; to: string };
  drop_duplicates: { keys?: readonly string[] };
  /** Without `columns`, all of them. With `matchingType`, only those whose type is of the value's sort. */
  fill_na: { value: Syntax; columns?: readonly Syntax[]; matchingType: boolean };
}

type Nodes = Leaves & { [Kind in keyof Unary]: Unary[Kind] & { input: Relation } };

export type RelationOf<Kind extends keyof Nodes> = Kind extends unknown
  ? Readonly<Nodes[Kind]> & {
      readonly kind: Kind;
      readonly span?: Span;
      /** The place in a pipeline document that an error in this node is reported at. */
      readonly origin?: string;
    }
  : never;

export type Relation = RelationOf<keyof Nodes>;

/** The leaves that must be opened before binding, those of subqueries too. */
export function tableLeavesOf(relation: Relation | Syntax): RelationOf<"table" | "read">[] {
  const leaves: RelationOf<"table" | "read">[] = [];
  const seen = new Set<unknown>();
  const visit = (node: unknown): void => {
    if (typeof node !== "object" || node === null) return;
    const { kind } = node as { kind?: string };
    if (kind === "bound" || kind === "value" || kind === "number" || seen.has(node)) return;
    seen.add(node);
    if (kind === "table" || kind === "read") leaves.push(node as RelationOf<"table" | "read">);
    else Object.values(node).forEach(visit);
  };
  visit(relation);
  return leaves;
}
