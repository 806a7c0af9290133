import type { Expr } from "../expressions/expr.ts";
import type { FrameEdge, Measure, NamedExpr, Plan, SortKey } from "./plan.ts";

/** Changes the node's own expressions, and not those of its inputs. */
export function mapExpressions(plan: Plan, change: (expr: Expr) => Expr): Plan {
  const changeNamed = ({ attribute, expr }: NamedExpr): NamedExpr => ({ attribute, expr: change(expr) });
  const changeKey = (key: SortKey): SortKey => ({ ...key, expr: change(key.expr) });
  const changeMeasure = <Kind extends Measure>(measure: Kind): Kind => ({
    ...measure,
    call: { ...measure.call, args: measure.call.args.map((arg) => change(arg)) },
    filter: measure.filter && change(measure.filter),
  });
  switch (plan.kind) {
    case "filter":
    case "join":
      return { ...plan, condition: change(plan.condition) };
    case "project":
      return { ...plan, columns: plan.columns.map(changeNamed) };
    case "aggregate":
      return { ...plan, measures: plan.measures.map(changeMeasure), keys: plan.keys.map(changeNamed) };
    case "window": {
      const calls = plan.calls.map((call) => ({
        ...changeMeasure(call),
        from: mapEdge(call.from, change),
        to: mapEdge(call.to, change),
      }));
      return {
        ...plan,
        calls,
        partitionBy: plan.partitionBy.map((key) => change(key)),
        orderBy: plan.orderBy.map(changeKey),
      };
    }
    case "sort":
      return { ...plan, keys: plan.keys.map(changeKey) };
    case "repartition":
      return { ...plan, keys: plan.keys.map((key) => change(key)) };
    case "explode":
      return { ...plan, list: change(plan.list) };
    case "values":
      return { ...plan, rows: plan.rows.map((row) => row.map((expr) => change(expr))) };
    case "scan":
    case "shared":
    case "union":
    case "limit":
    case "recursion":
    case "meter":
      return plan;
  }
}

export function mapEdge<To>(edge: FrameEdge<Expr>, change: (limit: Expr) => To): FrameEdge<To> {
  return edge.kind === "value" ? { kind: "value", limit: change(edge.limit) } : edge;
}

export function expressionsOf(plan: Plan): Expr[] {
  const exprs: Expr[] = [];
  mapExpressions(plan, (expr) => exprs[exprs.push(expr) - 1]);
  return exprs;
}
