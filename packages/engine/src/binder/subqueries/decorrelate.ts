// Runs a correlated subquery once, for all outer rows together. The distinct values that it reads of the outer query
// (the domain) are joined in at the bottom, and carried up through every node as extra key columns.

import { columnValues } from "../../columns/values.ts";
import { notSupported } from "../../errors/sparquet-error.ts";
import { type Attribute, allOf, columnRef, type Expr, literal, newAttribute, TRUE } from "../../expressions/expr.ts";
import { columnIdsOf, replaceColumns } from "../../expressions/traverse.ts";
import type { ResolveContext } from "../../functions/definition.ts";
import { aggregateOf } from "../../kernels/analysis.ts";
import { named, passThrough, project } from "../../plan/build.ts";
import { expressionsOf, mapExpressions } from "../../plan/expressions.ts";
import { type Aggregate, inputsOf, type Join, type Limit, outputOf, type Plan } from "../../plan/plan.ts";
import { resolveCall } from "../../registry/resolve.ts";
import { field, INT } from "../../types/data-type.ts";

/** A plan whose rows say, in `keys`, which outer values they are for. */
export interface Keyed {
  readonly plan: Plan;
  readonly keys: readonly Attribute[];
}

/** The ids that the plan's expressions read, at any depth. */
export function idsReadBy(plan: Plan, ids: Set<number> = new Set()): Set<number> {
  for (const input of inputsOf(plan)) idsReadBy(input, ids);
  return columnIdsOf(expressionsOf(plan), ids);
}

export function sameKeys(left: readonly Expr[], right: readonly Attribute[], context: ResolveContext): Expr[] {
  return left.map((key, at) => resolveCall("<=>", [key, columnRef(right[at])], context));
}

export class Decorrelator {
  /** The subquery reads the ids `parameters`, which stand for `values` of the rows of `outer`. */
  constructor(
    private readonly parameters: readonly number[],
    private readonly outer: Plan,
    private readonly values: readonly Expr[],
    private readonly context: ResolveContext,
  ) {}

  keyed(plan: Plan): Keyed {
    if (this.parameters.length === 0) return { plan, keys: [] };
    if (!this.isCorrelated(plan)) {
      const { plan: right, keys } = this.domain();
      return { plan: { kind: "join", type: "inner", left: plan, right, condition: TRUE }, keys };
    }
    if (plan.kind === "join") return this.join(plan);
    if (plan.kind === "union") {
      const inputs = plan.inputs.map((input) => ({ own: outputOf(input), ...this.keyed(input) }));
      const keys = inputs[0].keys.map(newAttribute);
      const arranged = inputs.map((input) => project(input.plan, [...input.own, ...input.keys].map(passThrough)));
      return { plan: { kind: "union", inputs: arranged, output: [...plan.output, ...keys] }, keys };
    }
    if (!("input" in plan)) return notSupported("A column of the outer query in VALUES or in a recursive query");
    const { plan: input, keys } = this.keyed(plan.input);
    const node = { ...this.reading(plan, keys), input };
    switch (node.kind) {
      case "project":
        return { plan: { ...node, columns: [...node.columns, ...keys.map(passThrough)] }, keys };
      case "window":
        return { plan: { ...node, partitionBy: [...keys.map(columnRef), ...node.partitionBy] }, keys };
      case "aggregate": {
        const grouped = { ...node, keys: [...node.keys, ...keys.map(passThrough)] };
        return node.keys.length > 0 ? { plan: grouped, keys } : this.withEmptyGroups(grouped, keys);
      }
      case "limit":
        return { plan: this.limitEach(node, keys), keys };
      default:
        return { plan: node, keys };
    }
  }

  private isCorrelated(plan: Plan): boolean {
    const read = idsReadBy(plan);
    return this.parameters.some((id) => read.has(id));
  }

  private domain(): Keyed {
    const keys = this.values.map((value) => named("outer", value));
    return {
      plan: { kind: "aggregate", input: this.outer, keys, measures: [] },
      keys: keys.map(({ attribute }) => attribute),
    };
  }

  private reading<Node extends Plan>(node: Node, keys: readonly Attribute[]): Node {
    const replacements = new Map(this.parameters.map((id, at) => [id, columnRef(keys[at])]));
    return mapExpressions(node, (expr) => replaceColumns(expr, replacements)) as Node;
  }

  private join(join: Join): Keyed {
    const left = this.keyed(join.left);
    if (!this.isCorrelated(join.right) && join.type !== "right" && join.type !== "full") {
      return { plan: { ...this.reading(join, left.keys), left: left.plan }, keys: left.keys };
    }
    const right = this.keyed(join.right);
    const condition = allOf([
      ...sameKeys(left.keys.map(columnRef), right.keys, this.context),
      this.reading(join, left.keys).condition,
    ]);
    const plan = { ...join, left: left.plan, right: right.plan, condition };
    if (join.type !== "full") return { plan, keys: join.type === "right" ? right.keys : left.keys };
    const merged = left.keys.map((key, at) =>
      named(key.name, resolveCall("coalesce", [key, right.keys[at]].map(columnRef), this.context)),
    );
    return {
      plan: project(plan, [...outputOf(join).map(passThrough), ...merged]),
      keys: merged.map(({ attribute }) => attribute),
    };
  }

  /** An aggregate without keys has a row even for outer values that match nothing: `count(*)` is then 0. */
  private withEmptyGroups(aggregate: Aggregate, groupKeys: readonly Attribute[]): Keyed {
    const { context } = this;
    const { plan: left, keys } = this.domain();
    const found = named("found", TRUE);
    const measures = aggregate.measures.map((measure) => ({ ...measure, attribute: newAttribute(measure.attribute) }));
    const grouped = { ...aggregate, measures };
    const right = project(grouped, [...outputOf(grouped).map(passThrough), found]);
    const joined: Plan = {
      kind: "join",
      type: "left",
      left,
      right,
      condition: allOf(sameKeys(keys.map(columnRef), groupKeys, context)),
    };
    const columns = aggregate.measures.map(({ attribute, call }, at) => {
      const [ofNothing] = columnValues(call.type, aggregateOf(call).accumulator(call, context.settings).result(1));
      const args = [columnRef(found.attribute), columnRef(measures[at].attribute), literal(ofNothing, call.type)];
      return { attribute, expr: resolveCall("when", args, context) };
    });
    return { plan: project(joined, [...columns, ...keys.map(passThrough)]), keys };
  }

  /** A window without an order numbers the rows of each partition as they come. */
  private limitEach({ input, offset, count }: Limit, keys: readonly Attribute[]): Plan {
    const attribute = newAttribute(field("row", INT, false));
    const edge = { kind: "rows", offset: 0 } as const;
    const calls = [{ attribute, call: { name: "row_number", args: [], type: INT }, from: edge, to: edge }];
    const bounds = [offset + 1, offset + count].map((bound) => literal(Math.min(bound, 2 ** 31 - 1), INT));
    return {
      kind: "filter",
      input: { kind: "window", input, partitionBy: keys.map(columnRef), orderBy: [], calls },
      condition: resolveCall("between", [columnRef(attribute), ...bounds], this.context),
    };
  }
}
