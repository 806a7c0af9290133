import type { Expr } from "../expressions/expr.ts";
import type { NamedExpr, Plan } from "./plan.ts";

/** Changes the node's own expressions, and not those of its inputs. */
export function mapExpressions(plan: Plan, change: (expr: Expr) => Expr): Plan {
  const changeNamed = ({ attribute, expr }: NamedExpr): NamedExpr => ({ attribute, expr: change(expr) });
  switch (plan.kind) {
    case "filter":
    case "join":
      return { ...plan, condition: change(plan.condition) };
    case "project":
      return { ...plan, columns: plan.columns.map(changeNamed) };
    case "aggregate": {
      const measures = plan.measures.map((measure) => ({
        ...measure,
        call: { ...measure.call, args: measure.call.args.map((arg) => change(arg)) },
        filter: measure.filter && change(measure.filter),
      }));
      return { ...plan, keys: plan.keys.map(changeNamed), measures };
    }
    case "sort":
      return { ...plan, keys: plan.keys.map((key) => ({ ...key, expr: change(key.expr) })) };
    case "explode":
      return { ...plan, list: change(plan.list) };
    case "values":
      return { ...plan, rows: plan.rows.map((row) => row.map((expr) => change(expr))) };
    case "scan":
    case "shared":
    case "union":
    case "limit":
      return plan;
  }
}

export function expressionsOf(plan: Plan): Expr[] {
  const exprs: Expr[] = [];
  mapExpressions(plan, (expr) => exprs[exprs.push(expr) - 1]);
  return exprs;
}
