import { columnRef, type Expr } from "../expressions/expr.ts";
import type { ScanPredicate } from "../io/scan-predicate.ts";
import { isVolatile } from "../kernels/analysis.ts";
import { expressionsOf } from "../plan/expressions.ts";
import { mapInputs, outputOf, type Plan } from "../plan/plan.ts";
import type { DataType } from "../types/data-type.ts";
import { keepsValues } from "./scan-predicates.ts";

/** What a scan is told about one of its columns. */
export type KeyPredicates = (on: { readonly column: number; readonly type: DataType }) => ScanPredicate[];

/** Lets the scans that `key` comes from skip data. The caller must drop every row whose key fails, or is null. */
export function pushJoinKeys(plan: Plan, key: Expr, predicatesOn: KeyPredicates): Plan {
  if (key.kind === "call" && key.name === "cast" && keepsValues(key.args[0].type, key.type)) {
    return pushJoinKeys(plan, key.args[0], predicatesOn);
  }
  const position = key.kind === "column" ? outputOf(plan).findIndex(({ id }) => id === key.id) : -1;
  // Skipped rows would change the sequence of rand(seed).
  if (position < 0 || expressionsOf(plan).some(isVolatile)) return plan;
  const below = (keyIn: (input: Plan) => Expr): Plan =>
    mapInputs(plan, (input) => pushJoinKeys(input, keyIn(input), predicatesOn));
  switch (plan.kind) {
    case "scan":
      return {
        ...plan,
        predicates: [...plan.predicates, ...predicatesOn({ column: plan.columns[position], type: key.type })],
      };
    case "project":
      return below(() => plan.columns[position].expr);
    case "aggregate":
      return position < plan.keys.length ? below(() => plan.keys[position].expr) : plan;
    case "union":
      return below((input) => columnRef(outputOf(input)[position]));
    case "filter":
    case "meter":
    case "sort":
    case "explode":
    case "join":
      return below(() => key);
    default:
      return plan;
  }
}
