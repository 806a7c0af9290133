import { castTo } from "../coercion/cast.ts";
import { fail } from "../errors/sparquet-error.ts";
import { quoteName } from "../errors/suggest.ts";
import type { ColumnRef, Expr } from "../expressions/expr.ts";
import { columnIdsOf } from "../expressions/traverse.ts";
import { named, project } from "../plan/build.ts";
import { resolveCall } from "../registry/resolve.ts";
import type { Frame, FrameColumn, RelationOf, Syntax } from "../sql/relation.ts";
import { isNumeric, STRING } from "../types/data-type.ts";
import { Aggregation } from "./aggregation.ts";
import { failAt, located, requireOrderable } from "./errors.ts";
import { frameOf, refOf, scopeOf, visibleColumns } from "./frame.ts";
import { bind, bindInput, type Environment, type Scope } from "./scope.ts";
import { columnName } from "./select-list.ts";
import { idsReadBy } from "./subqueries/decorrelate.ts";

/** One aggregate node, with a filtered measure for each cell. */
export function bindPivot(node: RelationOf<"pivot">, environment: Environment): Frame {
  const input = bindInput(node, environment);
  const rows = scopeOf(environment, [input.columns]);
  const aggregation = new Aggregation(environment);
  const keys = node.by
    ? node.by.map((key) => {
        const bound = bind(key, rows);
        return named(columnName(key, bound, rows), aggregation.addKey(bound.expr));
      })
    : unmentioned(node, rows).map((column) => named(column.name, aggregation.addKey(refOf(column))));
  const pivot = bind(node.column, rows).expr;
  requireOrderable(pivot.type, node.column.span);
  const call = (name: string, ...args: Expr[]): Expr => resolveCall(name, args, environment);
  const ungrouped = ({ name }: ColumnRef): never =>
    fail("INVALID_PIVOT_AGGREGATE", `The column ${quoteName(name)} must stand inside an aggregate function.`);

  const cells = node.values.flatMap((syntax) => {
    const value = bind(syntax, rows).expr;
    const filter = call("<=>", pivot, castTo(value, pivot.type, environment));
    const scope: Scope = { ...rows, aggregate: (inner) => aggregation.bindCall(inner, rows, filter) };
    const bound = node.aggregates.map((aggregate) => bind(aggregate, scope));
    // Spark pivots in two phases, which leaves an empty cell null, only when every result has a fixed width.
    const emptyIsNull = bound.every(({ expr }) => isNumeric(expr.type) || expr.type.kind === "boolean");
    const label = labelOf(syntax, value, environment);
    return bound.map((cell, at) => {
      const aggregate = node.aggregates[at];
      const expr = located(aggregate, () => aggregation.overGroups(cell.expr, ungrouped));
      const hasRows = emptyIsNull && call("isnotnull", aggregation.addMeasure("max", [filter], { filter }));
      const name = bound.length === 1 ? label : `${label}_${columnName(aggregate, cell, rows)}`;
      return named(name, hasRows ? call("when", hasRows, expr) : expr);
    });
  });
  return frameOf(project(aggregation.over(input.plan), [...keys, ...cells]));
}

function unmentioned({ column, aggregates }: RelationOf<"pivot">, rows: Scope): FrameColumn[] {
  const probe = new Aggregation(rows.environment);
  const scope: Scope = { ...rows, aggregate: (call) => probe.bindCall(call, rows) };
  const mentioned = columnIdsOf([column, ...aggregates].map((syntax) => bind(syntax, scope).expr));
  idsReadBy(probe.over({ kind: "values", rows: [], output: [] }), mentioned);
  return visibleColumns({ columns: rows.tiers[0] }).filter(({ attribute }) => !mentioned.has(attribute.id));
}

function labelOf(syntax: Syntax, value: Expr, environment: Environment): string {
  if (syntax.kind === "alias") return syntax.names[0];
  const text = environment.constant(castTo(value, STRING, environment));
  if (text === undefined) failAt(syntax.span, "NON_LITERAL_PIVOT_VALUES", "The values of a pivot must be constants.");
  return String(text);
}
