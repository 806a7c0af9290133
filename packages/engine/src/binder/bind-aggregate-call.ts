// The arguments and clauses of a call of an aggregate or window function.
import { castTo } from "../coercion/cast.ts";
import { fail, notSupported } from "../errors/sparquet-error.ts";
import { type Expr, literal, TRUE } from "../expressions/expr.ts";
import { findFunction } from "../functions/registry.ts";
import { displayCall } from "../functions/resolve.ts";
import type { CallSyntax } from "../sql/relation.ts";
import { BOOLEAN, INT, NULL } from "../types/data-type.ts";
import { bindArguments } from "./bind-arguments.ts";
import { bind, type Scope } from "./scope.ts";

export interface BoundAggregateCall {
  readonly args: Expr[];
  readonly filter?: Expr;
  text(): string;
}

export function bindAggregateCall(call: CallSyntax, scope: Scope): BoundAggregateCall {
  const { name } = call;
  const { environment } = scope;
  if (call.withinGroup) notSupported("WITHIN GROUP");
  const [first] = call.args;
  if (name === "count" && !first)
    fail("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "count takes an argument.", "Write count(*).");
  const countsRows = name === "count" && !call.distinct && call.args.length === 1 && first.kind === "star";
  const bound = countsRows ? [] : bindArguments(call.args, scope);
  const written = bound.map((arg) => arg.expr);
  const args = call.ignoreNulls ? ignoringNulls(name, written) : written;
  const filter = call.filter && bind(call.filter, scope);
  if (filter && filter.expr.type.kind !== "boolean" && filter.expr.type.kind !== "null") {
    fail("INVALID_AGGREGATE_FILTER.NOT_BOOLEAN", "The condition of FILTER must be boolean.");
  }
  return {
    args,
    filter: filter && castTo(filter.expr, BOOLEAN, environment),
    text() {
      const names = bound.map((arg, index) => `${index === 0 && call.distinct ? "DISTINCT " : ""}${arg.text()}`);
      const plain = displayCall(name, names, args, environment);
      return filter ? `${plain} FILTER (WHERE ${filter.text()})` : plain;
    },
  };
}

function ignoringNulls(name: string, args: readonly Expr[]): Expr[] {
  const definition = findFunction(name);
  const position = definition?.kind === "scalar" ? undefined : definition?.ignoreNullsAt;
  if (position === undefined)
    fail("INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX", `${name} does not take IGNORE NULLS.`);
  // Only lag and lead have optional arguments before it: an offset and a default.
  const defaults = [args[0], literal(1, INT), literal(null, NULL)];
  return [...defaults.slice(0, position).map((otherwise, at) => args[at] ?? otherwise), TRUE];
}
