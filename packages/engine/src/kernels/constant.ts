import { withScratch } from "../columns/scratch.ts";
import { valueReader } from "../columns/values.ts";
import type { Expr } from "../expressions/expr.ts";
import type { ResolveContext } from "../functions/definition.ts";
import type { Settings } from "../types/settings.ts";
import type { Value } from "../types/value.ts";
import { isConstant } from "./analysis.ts";
import { compileExpressions } from "./compile.ts";

/** The value of an expression that reads no column and is deterministic. It throws what running it would. */
export function constantValue(expr: Expr, settings: Settings): Value | undefined {
  return isConstant(expr) ? evaluateOnce(expr, settings) : undefined;
}

/** For an expression that reads no column. */
export function evaluateOnce(expr: Expr, settings: Settings): Value {
  if (expr.kind === "literal") return expr.value;
  const evaluate = compileExpressions([expr], [], { settings, position: { piece: 0 } });
  return withScratch(() => valueReader(expr.type, evaluate({ length: 1, columns: [] })[0])(0));
}

export function resolveContextOf(settings: Settings): ResolveContext {
  return { settings, constant: (expr) => constantValue(expr, settings) };
}
