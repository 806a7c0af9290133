// Scalar, EXISTS, IN and LATERAL subqueries, as joins.
import { fail } from "../../errors/sparquet-error.ts";
import { type Attribute, allOf, anyOf, columnRef, type Expr, literal, newAttribute } from "../../expressions/expr.ts";
import { passThrough } from "../../plan/build.ts";
import type { Join, Measure, Plan } from "../../plan/plan.ts";
import { resolveAggregate, resolveCall } from "../../registry/resolve.ts";
import type { Frame, FrameColumn, Relation, Syntax } from "../../sql/relation.ts";
import { BOOLEAN, field } from "../../types/data-type.ts";
import { deferred, type Lowered, lowerDeferred, type Use } from "../deferred.ts";
import { refOf, visibleColumns } from "../frame.ts";
import { type Bound, bind, type Environment, type Scope } from "../scope.ts";
import { Decorrelator, idsReadBy, type Keyed, sameKeys } from "./decorrelate.ts";

interface Subquery {
  readonly frame: Frame;
  /** The outer columns that it reads. */
  readonly correlated: readonly Expr[];
  /** Its rows for each of the `values` that the correlated columns take in `outer`. */
  over(outer: Plan, values: readonly Expr[]): Keyed;
}

export function bindInner(query: Relation, tiers: Scope["tiers"], environment: Environment): Subquery {
  const outerTiers = [...tiers, ...(environment.outerTiers ?? [])];
  const frame = environment.bindRelation(query, { ...environment, outerTiers });
  const plan = lowerDeferred(frame.plan);
  const read = idsReadBy(plan);
  const columns = new Map<number, FrameColumn>(outerTiers.flat().map((column) => [column.attribute.id, column]));
  const parameters = [...columns.keys()].filter((id) => read.has(id));
  return {
    frame,
    correlated: parameters.map((id) => refOf(columns.get(id) as FrameColumn)),
    over: (outer, values) => new Decorrelator(parameters, outer, values, environment).keyed(plan),
  };
}

export function bindSubquery(syntax: Extract<Syntax, { query: Relation }>, scope: Scope): Bound {
  const { environment } = scope;
  const subquery = bindInner(syntax.query, scope.tiers, environment);
  const { correlated } = subquery;
  const columns = visibleColumns(subquery.frame).map(refOf);
  const outerNames = correlated.map((column) => (column.kind === "column" ? column.name : "")).join(", ");
  if (syntax.kind === "in_subquery") return bindIn(syntax.operand, subquery, columns, outerNames, scope);
  if (syntax.kind === "exists") {
    const lower = (input: Plan, values: readonly Expr[]): Lowered =>
      marked(input, values, subquery.over(input, values), [], environment);
    return { expr: deferred("subquery", BOOLEAN, correlated, false, lower), text: () => `exists(${outerNames})` };
  }
  if (columns.length !== 1) {
    fail(
      "INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN",
      `A subquery used as a value must have one column, and this has ${columns.length}.`,
    );
  }
  const lower = (input: Plan, values: readonly Expr[]): Lowered => {
    const { plan, results } = summarized(
      input,
      values,
      subquery.over(input, values),
      [
        ["first", columns],
        ["count", []],
      ],
      environment,
    );
    return { plan, expr: resolveCall("$only_row", results, environment, syntax.span) };
  };
  return {
    expr: deferred("subquery", columns[0].type, correlated, true, lower),
    text: () => `scalarsubquery(${outerNames})`,
  };
}

function bindIn(
  operand: Syntax,
  subquery: Subquery,
  columns: readonly Expr[],
  outerNames: string,
  scope: Scope,
): Bound {
  const { environment } = scope;
  const call = (name: string, ...args: Expr[]): Expr => resolveCall(name, args, environment);
  const isRow = operand.kind === "call" && operand.name === "struct";
  const operands = (isRow ? operand.args : [operand]).map((item) => bind(item, scope));
  if (operands.length !== columns.length) {
    fail(
      "DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH",
      `IN has ${operands.length} values on its left, and its subquery has ${columns.length} columns.`,
    );
  }
  const equalities = (sought: readonly Expr[]): Expr[] => sought.map((value, at) => call("=", value, columns[at]));
  // A mismatch of types is reported here, where its place is known.
  equalities(operands.map(({ expr }) => expr));

  const lower = (input: Plan, args: readonly Expr[], use: Use): Lowered => {
    const [sought, values] = [args.slice(0, columns.length), args.slice(columns.length)];
    const rows = (): Keyed => subquery.over(input, values);
    const found = marked(input, values, rows(), equalities(sought), environment);
    if (use === "filter") return found;
    // Without a match, the answer is null if some comparison was.
    let unknown: Lowered;
    if (columns.length > 1) {
      unknown = marked(
        found.plan,
        values,
        rows(),
        equalities(sought).map((test) => anyOf([test, call("isnull", test)])),
        environment,
      );
    } else {
      const { plan, results } = summarized(
        found.plan,
        values,
        rows(),
        [
          ["count", []],
          ["count", columns],
        ],
        environment,
      );
      const present = call("when", call("isnull", sought[0]), literal(0, results[1].type), results[1]);
      unknown = { plan, expr: call(">", results[0], present) };
    }
    if (use === "value") return { plan: unknown.plan, expr: call("$known_membership", found.expr, unknown.expr) };
    return {
      plan: unknown.plan,
      expr: call("when", found.expr, found.expr, unknown.expr, literal(null, BOOLEAN), found.expr),
    };
  };
  const text = (): string => `(${operands.map((each) => each.text()).join(", ")} IN (listquery(${outerNames})))`;
  return {
    expr: deferred("subquery", BOOLEAN, [...operands.map(({ expr }) => expr), ...subquery.correlated], true, lower),
    text,
  };
}

function joinTo(
  type: Join["type"],
  left: Plan,
  values: readonly Expr[],
  { plan, keys }: Keyed,
  more: readonly Expr[],
  environment: Environment,
): Join {
  return {
    kind: "join",
    type,
    left,
    right: plan,
    condition: allOf([...sameKeys(values, keys, environment), ...more]),
    build: "right",
  };
}

/** Whether each outer row has a row of the subquery that meets the conditions. */
function marked(
  input: Plan,
  values: readonly Expr[],
  rows: Keyed,
  conditions: readonly Expr[],
  environment: Environment,
): Lowered {
  const mark: Attribute = newAttribute(field("exists", BOOLEAN, false));
  return { plan: { ...joinTo("mark", input, values, rows, conditions, environment), mark }, expr: columnRef(mark) };
}

/** Aggregates of each outer row's rows of the subquery, which may be null where it has none. */
function summarized(
  input: Plan,
  values: readonly Expr[],
  { plan, keys }: Keyed,
  calls: readonly [string, readonly Expr[]][],
  environment: Environment,
): { plan: Plan; results: Expr[] } {
  const measures = calls.map(([name, args]): Measure => {
    const call = resolveAggregate(name, args, environment);
    return { attribute: newAttribute(field(name, call.type)), call };
  });
  const summary: Plan = { kind: "aggregate", input: plan, keys: keys.map(passThrough), measures };
  return {
    plan: joinTo("left", input, values, { plan: summary, keys }, [], environment),
    results: measures.map(({ attribute }) => columnRef(attribute)),
  };
}
