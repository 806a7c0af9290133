import { castTo } from "../coercion/cast.ts";
import { fail, notSupported } from "../errors/sparquet-error.ts";
import { quoteName } from "../errors/suggest.ts";
import type { ColumnRef, Expr } from "../expressions/expr.ts";
import { resolveCall } from "../functions/resolve.ts";
import { named, project } from "../plan/build.ts";
import type { Frame, RelationOf, Syntax } from "../sql/relation.ts";
import { isNumeric, STRING } from "../types/data-type.ts";
import { Aggregation } from "./aggregation.ts";
import { failAt, located, requireOrderable } from "./errors.ts";
import { frameOf, scopeOf } from "./frame.ts";
import { bind, bindInput, type Environment, type Scope } from "./scope.ts";
import { columnName } from "./select-list.ts";

/** One aggregate node, with a filtered measure for each cell. */
export function bindPivot(node: RelationOf<"pivot">, environment: Environment): Frame {
  if (!node.by) return notSupported("PIVOT in SQL", "Use the pivot key of a group_by step.");
  const input = bindInput(node, environment);
  const rows = scopeOf(environment, [input.columns]);
  const aggregation = new Aggregation(environment);
  const keys = node.by.map((key) => {
    const bound = bind(key, rows);
    return named(columnName(key, bound, rows), aggregation.addKey(bound.expr));
  });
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

function labelOf(syntax: Syntax, value: Expr, environment: Environment): string {
  if (syntax.kind === "alias") return syntax.names[0];
  const text = environment.constant(castTo(value, STRING, environment));
  if (text === undefined) failAt(syntax.span, "NON_LITERAL_PIVOT_VALUES", "The values of a pivot must be constants.");
  return String(text);
}
