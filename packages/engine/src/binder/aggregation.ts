import { fail } from "../errors/sparquet-error.ts";
import { allOf, columnRef, type Expr, newAttribute } from "../expressions/expr.ts";
import { fingerprint, replaceParts } from "../expressions/traverse.ts";
import { named } from "../plan/build.ts";
import type { Aggregate, Measure, NamedExpr, Plan } from "../plan/plan.ts";
import { resolveAggregate } from "../registry/resolve.ts";
import type { CallSyntax } from "../sql/relation.ts";
import { containsType } from "../types/data-type.ts";
import { type BoundAggregateCall, bindAggregateCall } from "./bind-aggregate-call.ts";
import { hasWindow } from "./deferred.ts";
import { refuseAggregates } from "./errors.ts";
import type { GroupingSets } from "./grouping-sets.ts";
import { type Bound, bind, type Environment, type Scope } from "./scope.ts";

/** Gathers the keys and measures of one aggregate node, each distinct one once. */
export class Aggregation {
  private readonly keys = new Map<string, NamedExpr>();
  private readonly measures = new Map<string, Measure>();

  constructor(
    private readonly environment: Environment,
    private readonly sets?: GroupingSets,
  ) {}

  get hasMeasures(): boolean {
    return this.measures.size > 0;
  }

  /** Gives the column that holds the key. */
  addKey(expr: Expr): Expr {
    if (containsType(expr.type, ({ kind }) => kind === "variant")) {
      fail("GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE", "Rows cannot be grouped by a variant.");
    }
    const print = fingerprint(expr);
    const key = this.keys.get(print) ?? named(expr.kind === "column" ? expr.name : `key${this.keys.size + 1}`, expr);
    this.keys.set(print, key);
    return columnRef(key.attribute);
  }

  hasKey(expr: Expr): boolean {
    return this.keys.has(fingerprint(expr));
  }

  /** Gives the column that holds the result. */
  addMeasure(
    name: string,
    args: Expr[],
    clauses: Pick<Measure, "distinct" | "filter"> & Partial<Pick<BoundAggregateCall, "withinGroup">> = {},
  ): Expr {
    const { distinct, filter } = clauses;
    const { nullable, ...call } = resolveAggregate(name, args, this.environment, undefined, clauses);
    const print = [distinct, fingerprint({ kind: "call", ...call }), filter && fingerprint(filter)].join();
    const measure = this.measures.get(print) ?? {
      attribute: newAttribute({ name, type: call.type, nullable }),
      call,
      distinct,
      filter,
    };
    this.measures.set(print, measure);
    return columnRef(measure.attribute);
  }

  isMeasure(id: number): boolean {
    return [...this.measures.values()].some(({ attribute }) => attribute.id === id);
  }

  /** `input` is what the arguments see. With `only`, just the rows where it is true count. */
  bindCall(call: CallSyntax, input: Scope, only?: Expr): Bound {
    const scope = { ...input, aggregate: refuseAggregates("another one", "NESTED_AGGREGATE_FUNCTION") };
    if (call.name === "grouping" || call.name === "grouping_id") return this.bindIndicator(call, scope);
    const { args, withinGroup, filter, text } = bindAggregateCall(call, scope);
    if (args.some(hasWindow))
      fail("UNSUPPORTED_EXPR_FOR_OPERATOR", "A window function cannot stand inside an aggregate.");
    const conditions = [only, filter].filter((condition) => condition !== undefined);
    const expr = this.addMeasure(call.name, args, {
      withinGroup,
      distinct: call.distinct || undefined,
      filter: conditions.length > 0 ? allOf(conditions) : undefined,
    });
    return { expr, text };
  }

  private bindIndicator({ name, args }: CallSyntax, scope: Scope): Bound {
    if (!this.sets) fail("UNSUPPORTED_GROUPING_EXPRESSION", `${name}() needs GROUPING SETS, CUBE or ROLLUP.`);
    const keys = args.map((arg) => bind(arg, scope));
    return {
      expr: this.sets.indicator(
        name,
        keys.map(({ expr }) => expr),
      ),
      text: () => `${name}(${keys.map((key) => key.text()).join(", ")})`,
    };
  }

  /** Rewrites an expression to read the keys. `ungrouped` rejects, or lets through, any other column. */
  overGroups(expr: Expr, ungrouped: (column: Extract<Expr, { kind: "column" }>) => void): Expr {
    return replaceParts(expr, (part) => {
      if (part.kind === "literal") return part;
      const key = this.keys.get(fingerprint(part));
      if (key) return columnRef(this.sets ? { ...key.attribute, nullable: true } : key.attribute);
      if (part.kind === "column" && !this.isMeasure(part.id)) ungrouped(part);
      return undefined;
    });
  }

  over(input: Plan): Plan {
    const plan: Aggregate = {
      kind: "aggregate",
      input,
      keys: [...this.keys.values()],
      measures: [...this.measures.values()],
    };
    return this.sets?.expand(plan) ?? plan;
  }
}
