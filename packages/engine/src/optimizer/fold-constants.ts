import { isSparquetError } from "../errors/sparquet-error.ts";
import { allOf, anyOf, type Expr, literal } from "../expressions/expr.ts";
import { mapChildren } from "../expressions/traverse.ts";
import { definitionOf, isConstant } from "../kernels/analysis.ts";
import { evaluateOnce } from "../kernels/constant.ts";
import { mapExpressions } from "../plan/expressions.ts";
import { mapInputs, type Plan } from "../plan/plan.ts";
import type { Settings } from "../types/settings.ts";

export function foldConstants(plan: Plan, settings: Settings): Plan {
  return mapExpressions(
    mapInputs(plan, (input) => foldConstants(input, settings)),
    (expr) => fold(expr, settings),
  );
}

function fold(expr: Expr, settings: Settings): Expr {
  if (expr.kind === "literal" || expr.kind === "column") return expr;
  if (!isConstant(expr)) return simplify(mapChildren(expr, (child) => fold(child, settings)));
  try {
    return literal(evaluateOnce(expr, settings), expr.type);
  } catch (error) {
    // It fails again if a row ever reaches it, which in a branch may never happen.
    if (isSparquetError(error)) return expr;
    throw error;
  }
}

/** Spark drops the other operands in these cases, and their errors with them. */
function simplify(expr: Expr): Expr {
  const isValue = (part: Expr, value: boolean | null): boolean => part.kind === "literal" && part.value === value;
  if (expr.kind === "and" || expr.kind === "or") {
    const decisive = expr.kind === "or";
    const open = expr.args.filter((arg) => !isValue(arg, !decisive));
    return open.find((arg) => isValue(arg, decisive)) ?? (decisive ? anyOf(open) : allOf(open));
  }
  if (expr.kind === "call" && definitionOf(expr).nulls !== "accept" && expr.args.some((arg) => isValue(arg, null))) {
    return literal(null, expr.type);
  }
  return expr;
}
