import { inputsOf, type Plan } from "../plan/plan.ts";

const SHARE_PASSING_A_FILTER = 0.5;
const ELEMENTS_IN_A_LIST = 4;

/** A rough count of rows, from the plan and the tables' metadata alone. */
export function estimateRows(plan: Plan, sharedRows: number): number {
  const inputs = inputsOf(plan).map((input) => estimateRows(input, sharedRows));
  switch (plan.kind) {
    case "scan":
      return plan.table.estimatedRows;
    case "values":
      return plan.rows.length;
    case "shared":
      return sharedRows;
    case "filter":
      return inputs[0] * SHARE_PASSING_A_FILTER;
    case "explode":
      return inputs[0] * ELEMENTS_IN_A_LIST;
    case "aggregate":
      return plan.keys.length === 0 ? 1 : inputs[0] * SHARE_PASSING_A_FILTER;
    case "limit":
      return Math.min(inputs[0], plan.count);
    case "union":
      return inputs.reduce((sum, rows) => sum + rows, 0);
    case "join":
      if (plan.type === "semi" || plan.type === "anti" || plan.type === "mark") return inputs[0];
      return plan.condition.kind === "literal" ? inputs[0] * inputs[1] : Math.max(...inputs);
    default:
      return inputs[0];
  }
}
