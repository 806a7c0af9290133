// Checks on the expressions of WHERE, ON, GROUP BY, ORDER BY and LIMIT.
import type { Expr } from "../expressions/expr.ts";
import type { Syntax } from "../sql/relation.ts";
import { typeText } from "../types/type-text.ts";
import { failAt } from "./errors.ts";
import { scopeOf } from "./frame.ts";
import { bind, type Environment } from "./scope.ts";

export function asCondition(expr: Expr, { span }: Syntax, errorClass = "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN"): Expr {
  if (expr.type.kind === "boolean") return expr;
  return failAt(span, errorClass, `A condition must be boolean, and this is of type ${typeText(expr.type)}.`);
}

/** The index that `ORDER BY 2` or `GROUP BY 2` means. */
export function ordinalOf(key: Syntax, count: number, errorClass: string): number | undefined {
  if (key.kind !== "number" || !/^-?\d{1,9}$/.test(key.text)) return undefined;
  const position = Number(key.text);
  if (position >= 1 && position <= count) return position - 1;
  return failAt(key.span, errorClass, `Position ${position} is not in the select list, which has ${count} columns.`);
}

export function rowCountOf(syntax: Syntax, environment: Environment): number {
  const reject = (reason: string): never =>
    failAt(
      syntax.span,
      `INVALID_LIMIT_LIKE_EXPRESSION.${reason}`,
      "LIMIT and OFFSET take a constant INT of 0 or more.",
    );
  const expr = syntax.kind === "name" ? reject("IS_UNFOLDABLE") : bind(syntax, scopeOf(environment, [])).expr;
  const value = environment.constant(expr);
  if (value === undefined) reject("IS_UNFOLDABLE");
  if (expr.type.kind !== "int") reject("DATA_TYPE");
  if (value === null) reject("IS_NULL");
  return Number(value) < 0 ? reject("IS_NEGATIVE") : Number(value);
}
