// A window function or a subquery is bound as an expression, so that grouping and aliases treat it like any other.
// Once a query is bound, each becomes a column that a plan node of its own computes.
import { fail, notSupported } from "../errors/sparquet-error.ts";
import { allOf, conjunctsOf, type Deferred, type Expr } from "../expressions/expr.ts";
import { columnIdsOf, fingerprint, mapChildren, somePart } from "../expressions/traverse.ts";
import { expressionsOf, mapExpressions } from "../plan/expressions.ts";
import { type Join, mapInputs, outputOf, type Plan } from "../plan/plan.ts";

export interface Lowered {
  readonly plan: Plan;
  readonly expr: Expr;
}

/**
 * What becomes of a result. A `filter` takes null for false. A `condition` reaches, through AND, OR and NOT alone,
 * something that does. Of a `value`, null can be seen.
 */
export type Use = "filter" | "condition" | "value";

/** `args` are the expression's own, as they read `input`. */
type Lowering = (input: Plan, args: readonly Expr[], use: Use) => Lowered;

let lastIdentity = 0;

export function deferred(
  role: Deferred["role"],
  type: Expr["type"],
  args: readonly Expr[],
  nullable: boolean,
  lower: Lowering,
): Deferred {
  return { kind: "deferred", role, identity: ++lastIdentity, type, args, nullable, lower };
}

export function hasWindow(expr: Expr): boolean {
  return somePart(expr, (part) => part.kind === "deferred" && part.role === "window");
}

function hasDeferred(expr: Expr): boolean {
  return somePart(expr, (part) => part.kind === "deferred");
}

/** For an expression that has no plan around it. */
export function requirePlain(expr: Expr): Expr {
  return hasDeferred(expr) ? notSupported("A subquery or a window function in this place") : expr;
}

export function lowerDeferred(node: Plan): Plan {
  const plan = mapInputs(node, lowerDeferred);
  const exprs = expressionsOf(plan);
  if (!exprs.some(hasDeferred)) return plan;
  if (exprs.some(hasWindow) && plan.kind !== "project" && plan.kind !== "sort" && plan.kind !== "explode") {
    const errorClass = plan.kind === "filter" ? "INVALID_WHERE_CONDITION" : "UNSUPPORTED_EXPR_FOR_OPERATOR";
    fail(errorClass, "A window function cannot stand here.", "Give it a column of its own first, and use that.");
  }
  if (plan.kind === "join") return lowerInJoin(plan);
  if (!("input" in plan)) return notSupported("A subquery in VALUES");
  if (plan.kind === "filter") {
    // Plain conditions go first, and leave the subqueries fewer rows.
    const parts = conjunctsOf(plan.condition);
    const lowerer = new Lowerer({ ...plan, condition: allOf(parts.filter((part) => !hasDeferred(part))) });
    const condition = allOf(parts.filter(hasDeferred).map((part) => lowerer.lower(part, "filter")));
    return { kind: "filter", input: lowerer.plan, condition };
  }
  const lowerer = new Lowerer(plan.input);
  return mapInputs(
    mapExpressions(plan, (expr) => lowerer.lower(expr, "value")),
    () => lowerer.plan,
  );
}

function lowerInJoin(join: Join): Plan {
  const sides = [new Lowerer(join.left), new Lowerer(join.right)];
  const ids = [join.left, join.right].map((side) => new Set(outputOf(side).map(({ id }) => id)));
  const lower = (expr: Expr, use: Use): Expr => {
    if (expr.kind !== "deferred") return mapChildren(expr, (child, at) => lower(child, useOfChild(expr, at, use)));
    const read = [...columnIdsOf([expr])];
    const side = sides.find((_, at) => !read.some((id) => ids[1 - at].has(id)));
    return side
      ? side.lower(expr, use)
      : notSupported("A subquery in ON that reads both sides of the join", "Move it to WHERE.");
  };
  const condition = lower(join.condition, "filter");
  return { ...join, left: sides[0].plan, right: sides[1].plan, condition };
}

function useOfChild(parent: Expr, position: number, use: Use): Use {
  if (parent.kind === "and" || parent.kind === "or" || (parent.kind === "call" && parent.name === "not")) {
    return use === "value" ? use : "condition";
  }
  if (parent.kind === "case" && position % 2 === 0 && position < 2 * parent.branches.length) return "filter";
  const fallback = parent.kind === "coalesce" ? parent.args[position + 1] : undefined;
  return fallback?.kind === "literal" && fallback.value === false ? "filter" : "value";
}

class Lowerer {
  private readonly done = new Map<string, Expr>();

  constructor(public plan: Plan) {}

  lower(expr: Expr, use: Use): Expr {
    const inner = mapChildren(expr, (child, at) => this.lower(child, useOfChild(expr, at, use)));
    if (inner.kind !== "deferred") return inner;
    const key = `${use}${fingerprint(inner)}`;
    if (!this.done.has(key)) {
      const lowered = (inner.lower as Lowering)(this.plan, inner.args, use);
      this.plan = lowered.plan;
      this.done.set(key, lowered.expr);
    }
    return this.done.get(key) as Expr;
  }
}
