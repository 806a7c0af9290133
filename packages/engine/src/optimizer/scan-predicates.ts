import { integerWidthOf } from "../columns/column.ts";
import { type Expr, TRUE } from "../expressions/expr.ts";
import type { ComparisonOperator, ScanPredicate } from "../io/scan-predicate.ts";
import type { Scan } from "../plan/plan.ts";
import { type DataType, isIntegral, isNested } from "../types/data-type.ts";
import { comparatorOf } from "../types/value.ts";

const MIRRORED = new Map<string, ComparisonOperator>([
  ["=", "="],
  ["<", ">"],
  ["<=", ">="],
  [">", "<"],
  [">=", "<="],
]);

/** What a table can use of the conditions to skip data. A row that passes the conditions passes these too. */
export function scanPredicatesOf(conditions: readonly Expr[], scan: Scan): ScanPredicate[] {
  const positions = new Map(scan.output.map(({ id }, index) => [id, scan.columns[index]]));

  const columnOf = (expr: Expr): { column: number; type: DataType } | undefined => {
    if (expr.kind === "call" && expr.name === "cast" && keepsValues(expr.args[0].type, expr.type))
      return columnOf(expr.args[0]);
    if (expr.kind !== "column" || isNested(expr.type) || (expr.type.kind === "string" && expr.type.collation))
      return undefined;
    return { column: positions.get(expr.id) as number, type: expr.type };
  };

  const comparison = (operator: ComparisonOperator, left: Expr, right: Expr): ScanPredicate | undefined => {
    const on = columnOf(left);
    return on && right.kind === "literal" && right.value !== null
      ? { kind: "compare", ...on, operator, value: right.value }
      : undefined;
  };

  const predicateOf = (expr: Expr): ScanPredicate | undefined => {
    if (expr.kind === "and" || expr.kind === "or") {
      const parts = expr.args.flatMap((arg) => predicateOf(arg) ?? []);
      return parts.length === expr.args.length || (expr.kind === "and" && parts.length > 0)
        ? { kind: expr.kind, parts }
        : undefined;
    }
    if (expr.kind === "column") return comparison("=", expr, TRUE);
    if (expr.kind === "in") {
      const on = columnOf(expr.operand);
      return (
        on && {
          kind: "in",
          ...on,
          sortedValues: expr.values.filter((value) => value !== null).sort(comparatorOf(on.type)),
        }
      );
    }
    if (expr.kind !== "call") return undefined;
    const [left, right] = expr.args;
    if (expr.name === "isnull" || expr.name === "isnotnull") {
      const on = columnOf(left);
      return on && { kind: expr.name === "isnull" ? "null" : "not_null", ...on };
    }
    const mirrored = MIRRORED.get(expr.name);
    return mirrored && (comparison(expr.name as ComparisonOperator, left, right) ?? comparison(mirrored, right, left));
  };

  return conditions.flatMap((condition) => predicateOf(condition) ?? []);
}

/** Whether the cast gives each value back as it is, so that a bound on one type is a bound on the other. */
export function keepsValues(from: DataType, to: DataType): boolean {
  if (from.kind === "decimal" && to.kind === "decimal")
    return from.scale === to.scale && from.precision <= to.precision;
  if (from.kind === "float") return to.kind === "double";
  return isIntegral(from) && (to.kind === "long" || (to.kind === "int" && integerWidthOf(from) === 1));
}
