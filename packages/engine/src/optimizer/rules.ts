import { columnRef, conjunctsOf, type Expr } from "../expressions/expr.ts";
import { columnIdsOf, fingerprint } from "../expressions/traverse.ts";
import { aggregateOf, isVolatile } from "../kernels/analysis.ts";
import { named, passThrough } from "../plan/build.ts";
import { expressionsOf } from "../plan/expressions.ts";
import { jointOwners } from "../plan/meter.ts";
import { outputOf, type Plan, type Windowing } from "../plan/plan.ts";
import { inliner } from "./inline.ts";

/** One local rewrite, which gives `undefined` when it does not apply. */
interface Rule {
  readonly name: string;
  rewrite(plan: Plan): Plan | undefined;
}

const dropIdleProject: Rule = {
  name: "drop_idle_project",
  rewrite(plan) {
    if (plan.kind !== "project") return undefined;
    const input = outputOf(plan.input);
    const isIdle =
      input.length === plan.columns.length && plan.columns.every(({ attribute }, at) => attribute.id === input[at].id);
    return isIdle ? plan.input : undefined;
  },
};

/** One kernel then computes both, and shares what they have in common. */
const mergeProjects: Rule = {
  name: "merge_projects",
  rewrite(plan) {
    if (plan.kind !== "project" || plan.input.kind !== "project") return undefined;
    // Inlining rand() would give each of its uses another value.
    if (plan.input.columns.some(({ expr }) => isVolatile(expr))) return undefined;
    const inline = inliner(plan.input.columns);
    const exprs = plan.columns.map(({ expr }) => inline(expr));
    if (exprs.includes(undefined)) return undefined;
    const columns = plan.columns.map(({ attribute }, at) => ({ attribute, expr: exprs[at] as Expr }));
    return { ...plan, input: plan.input.input, columns, owners: jointOwners(plan, plan.input) };
  },
};

/** Rows past the limit are then never computed, and cannot fail. */
const pushLimitBelowProject: Rule = {
  name: "push_limit_below_project",
  rewrite(plan) {
    if (plan.kind !== "limit" || plan.input.kind !== "project") return undefined;
    if (plan.input.columns.some(({ expr }) => isVolatile(expr))) return undefined;
    return { ...plan.input, input: { ...plan, input: plan.input.input } };
  },
};

/** When all the measures want the same distinct values, finding those first spreads the work by value too. */
const groupByDistinctValues: Rule = {
  name: "group_by_distinct_values",
  rewrite(plan) {
    if (plan.kind !== "aggregate" || plan.measures.length === 0) return undefined;
    const argsOf = ({ call }: (typeof plan.measures)[number]): string => call.args.map(fingerprint).join();
    const [first] = plan.measures;
    const fits = plan.measures.every(
      (m) => m.distinct && !m.filter && !aggregateOf(m.call).ordered && argsOf(m) === argsOf(first),
    );
    if (!fits) return undefined;
    const values = first.call.args.map((arg) => named("value", arg));
    const args = values.map(({ attribute }) => columnRef(attribute));
    return {
      ...plan,
      input: { kind: "aggregate", input: plan.input, keys: [...plan.keys, ...values], measures: [] },
      keys: plan.keys.map(({ attribute }) => passThrough(attribute)),
      measures: plan.measures.map(({ attribute, call }) => ({ attribute, call: { ...call, args } })),
    };
  },
};

/** Calls over the same window share one sort. */
const mergeWindows: Rule = {
  name: "merge_windows",
  rewrite(plan) {
    if (plan.kind !== "window" || plan.input.kind !== "window") return undefined;
    const { input } = plan;
    if (plan.top !== undefined || input.top !== undefined) return undefined;
    const read = columnIdsOf(expressionsOf(plan));
    if (input.calls.some(({ attribute }) => read.has(attribute.id))) return undefined;
    const shapeOf = ({ partitionBy, orderBy }: Windowing): string =>
      JSON.stringify([partitionBy.map(fingerprint), orderBy.map((key) => ({ ...key, expr: fingerprint(key.expr) }))]);
    return shapeOf(plan) === shapeOf(input) ? { ...input, calls: [...input.calls, ...plan.calls] } : undefined;
  },
};

const MAX_TOP_ROWS = 20_000;

const sortOnlyTheTop: Rule = {
  name: "sort_only_the_top",
  rewrite(plan) {
    if (plan.kind !== "limit" || plan.input.kind !== "sort" || plan.input.top !== undefined) return undefined;
    const top = plan.offset + plan.count;
    return top <= MAX_TOP_ROWS && plan.input.keys.length > 0 ? { ...plan, input: { ...plan.input, top } } : undefined;
  },
};

/** `row_number() = 1`, the usual way to keep each key's latest row, can drop most rows before it sorts. */
const numberOnlyTheTop: Rule = {
  name: "number_only_the_top",
  rewrite(plan) {
    if (plan.kind !== "filter" || plan.input.kind !== "window" || plan.input.top !== undefined) return undefined;
    const { calls } = plan.input;
    if (calls.some(({ call }) => call.name !== "row_number")) return undefined;
    for (const part of conjunctsOf(plan.condition)) {
      if (part.kind !== "call" || !["=", "<=", "<"].includes(part.name)) continue;
      const [number, bound] = part.args;
      if (
        !calls.some(({ attribute }) => number.kind === "column" && number.id === attribute.id) ||
        bound.kind !== "literal"
      )
        continue;
      return { ...plan, input: { ...plan.input, top: Math.max(1, Number(bound.value) - Number(part.name === "<")) } };
    }
    return undefined;
  },
};

export const RULES: readonly Rule[] = [
  sortOnlyTheTop,
  numberOnlyTheTop,
  mergeWindows,
  dropIdleProject,
  mergeProjects,
  pushLimitBelowProject,
  groupByDistinctValues,
];
