import type { Expr } from "../expressions/expr.ts";
import { replaceColumns } from "../expressions/traverse.ts";
import { sizeOf } from "../kernels/analysis.ts";
import type { NamedExpr } from "../plan/plan.ts";

// A chain of steps that each use the last result twice would otherwise double at every step.
const MAX_ADDED_NODES = 200;

/** Gives a function that rewrites an expression over the columns as one over their input, unless it would grow too much. */
export function inliner(columns: readonly NamedExpr[]): (expr: Expr) => Expr | undefined {
  const definitions = new Map(columns.map(({ attribute, expr }) => [attribute.id, expr]));
  return (expr) => {
    const inlined = replaceColumns(expr, definitions);
    return expr.kind === "column" || sizeOf(inlined) <= sizeOf(expr) + MAX_ADDED_NODES ? inlined : undefined;
  };
}
