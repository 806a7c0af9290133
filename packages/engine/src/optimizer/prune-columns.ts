import { columnIdsOf } from "../expressions/traverse.ts";
import { passThrough, project } from "../plan/build.ts";
import { expressionsOf } from "../plan/expressions.ts";
import { mapInputs, outputOf, type Plan } from "../plan/plan.ts";

/** Drops every column that nothing reads, down to the scans. */
export function pruneColumns(plan: Plan): Plan {
  return prune(plan, new Set(outputOf(plan).map(({ id }) => id)));
}

/** The result has the needed columns, and perhaps more. */
function prune(plan: Plan, needed: ReadonlySet<number>): Plan {
  switch (plan.kind) {
    case "scan":
    case "shared":
    case "values":
    case "union": {
      const kept = <T>(items: readonly T[]): T[] => items.filter((_, position) => needed.has(plan.output[position].id));
      const output = kept(plan.output);
      if (plan.kind === "scan") return { ...plan, output, columns: kept(plan.columns) };
      if (plan.kind === "values") return { ...plan, output, rows: plan.rows.map(kept) };
      if (plan.kind === "shared") return { ...plan, output };
      return {
        ...plan,
        output,
        inputs: plan.inputs.map((input) => pruneColumns(project(input, kept(outputOf(input)).map(passThrough)))),
      };
    }
    case "project":
      return pruneInputs({ ...plan, columns: plan.columns.filter(({ attribute }) => needed.has(attribute.id)) });
    case "aggregate":
      return pruneInputs({ ...plan, measures: plan.measures.filter(({ attribute }) => needed.has(attribute.id)) });
    case "window": {
      const calls = plan.calls.filter(({ attribute }) => needed.has(attribute.id));
      return calls.length > 0 ? pruneInputs({ ...plan, calls }, needed) : prune(plan.input, needed);
    }
    case "recursion":
      return mapInputs(plan, pruneColumns);
    default:
      return pruneInputs(plan, needed);
  }
}

function pruneInputs(plan: Plan, passedOn: ReadonlySet<number> = new Set()): Plan {
  const needed = columnIdsOf(expressionsOf(plan), new Set(passedOn));
  return mapInputs(plan, (input) => prune(input, needed));
}
