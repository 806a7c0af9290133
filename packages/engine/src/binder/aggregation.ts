import { castTo } from "../coercion/cast.ts";
import { fail, notSupported } from "../errors/sparquet-error.ts";
import { allOf, columnRef, type Expr, literal, newAttribute } from "../expressions/expr.ts";
import { fingerprint, replaceParts } from "../expressions/traverse.ts";
import { displayCall, resolveAggregate } from "../functions/resolve.ts";
import { named } from "../plan/build.ts";
import type { Measure, NamedExpr, Plan } from "../plan/plan.ts";
import type { CallSyntax } from "../sql/relation.ts";
import { BOOLEAN, containsType } from "../types/data-type.ts";
import { bindArguments } from "./bind-call.ts";
import { refuseAggregates } from "./errors.ts";
import { type Bound, bind, type Environment, type Scope } from "./scope.ts";

const TAKES_IGNORE_NULLS = new Set(["first", "first_value", "last", "last_value", "any_value"]);

/** Gathers the keys and measures of one aggregate node, each distinct one once. */
export class Aggregation {
  private readonly keys = new Map<string, NamedExpr>();
  private readonly measures = new Map<string, Measure>();

  constructor(private readonly environment: Environment) {}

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
  addMeasure(name: string, args: Expr[], { distinct, filter }: Pick<Measure, "distinct" | "filter"> = {}): Expr {
    const { nullable, ...call } = resolveAggregate(name, args, this.environment);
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
    const { name, ignoreNulls } = call;
    if (call.withinGroup) notSupported("WITHIN GROUP");
    if (ignoreNulls && !TAKES_IGNORE_NULLS.has(name)) {
      fail("INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX", `${name} does not take IGNORE NULLS.`);
    }
    const scope = { ...input, aggregate: refuseAggregates("another one", "NESTED_AGGREGATE_FUNCTION") };
    const [first] = call.args;
    if (name === "count" && !first)
      fail("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "count takes an argument.", "Write count(*).");
    const countsRows = name === "count" && !call.distinct && call.args.length === 1 && first.kind === "star";
    const args = countsRows ? [] : bindArguments(call.args, scope);
    const exprs = args.map((arg) => arg.expr);
    const filter = call.filter && bind(call.filter, scope);
    if (filter && filter.expr.type.kind !== "boolean" && filter.expr.type.kind !== "null") {
      fail("INVALID_AGGREGATE_FILTER.NOT_BOOLEAN", "The condition of FILTER must be boolean.");
    }
    const conditions = [...(only ? [only] : []), ...(filter ? [castTo(filter.expr, BOOLEAN, this.environment)] : [])];
    const expr = this.addMeasure(name, ignoreNulls ? [...exprs, literal(true, BOOLEAN)] : exprs, {
      distinct: call.distinct || undefined,
      filter: conditions.length > 0 ? allOf(conditions) : undefined,
    });
    const text = (): string => {
      const names = args.map((arg, index) => `${index === 0 && call.distinct ? "DISTINCT " : ""}${arg.text()}`);
      const plain = countsRows ? "count(1)" : displayCall(name, names, exprs, this.environment);
      return filter ? `${plain} FILTER (WHERE ${filter.text()})` : plain;
    };
    return { expr, text };
  }

  /** Rewrites an expression to read the keys. `ungrouped` rejects, or lets through, any other column. */
  overGroups(expr: Expr, ungrouped: (column: Extract<Expr, { kind: "column" }>) => void): Expr {
    return replaceParts(expr, (part) => {
      if (part.kind === "literal") return part;
      const key = this.keys.get(fingerprint(part));
      if (key) return columnRef(key.attribute);
      if (part.kind === "column" && !this.isMeasure(part.id)) ungrouped(part);
      return undefined;
    });
  }

  over(input: Plan): Plan {
    return { kind: "aggregate", input, keys: [...this.keys.values()], measures: [...this.measures.values()] };
  }
}
