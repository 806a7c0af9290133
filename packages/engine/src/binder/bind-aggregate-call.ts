// The arguments and clauses of a call of an aggregate or window function.
import { fail } from "../errors/sparquet-error.ts";
import { type Expr, literal, TRUE } from "../expressions/expr.ts";
import type { AggregateSite } from "../functions/definition.ts";
import { findFunction } from "../registry/functions.ts";
import { displayCall } from "../registry/resolve.ts";
import type { CallSyntax } from "../sql/relation.ts";
import { INT, NULL } from "../types/data-type.ts";
import { bindArguments } from "./bind-arguments.ts";
import { bind, type Scope } from "./scope.ts";

export interface BoundAggregateCall {
  readonly args: Expr[];
  readonly withinGroup: AggregateSite["withinGroup"];
  readonly filter?: Expr;
  text(): string;
}

export function bindAggregateCall(call: CallSyntax, scope: Scope): BoundAggregateCall {
  const { name } = call;
  const { environment } = scope;
  const { withinGroup, orderText } = bindWithinGroup(call, scope);
  const [first] = call.args;
  if (name === "count" && !first)
    fail("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "count takes an argument.", "Write count(*).");
  const countsRows = name === "count" && !call.distinct && call.args.length === 1 && first.kind === "star";
  const bound = countsRows ? [] : bindArguments(call.args, scope);
  const written = bound.map((arg) => arg.expr);
  const args = call.ignoreNulls ? ignoringNulls(name, written) : written;
  const filter = call.filter && bind(call.filter, scope);
  if (filter && filter.expr.type.kind !== "boolean") {
    fail("INVALID_AGGREGATE_FILTER.NOT_BOOLEAN", "The condition of FILTER must be boolean.");
  }
  return {
    args,
    withinGroup,
    filter: filter?.expr,
    text() {
      const names = bound.map((arg, index) => `${index === 0 && call.distinct ? "DISTINCT " : ""}${arg.text()}`);
      // Spark forgets the alias once IGNORE NULLS is applied.
      const shown = call.ignoreNulls ? name.replace(/^(first|last)_value$/, "$1") : name;
      const plain = displayCall(shown, names, args, environment) + orderText();
      return filter ? `${plain} FILTER (WHERE ${filter.text()})` : plain;
    },
  };
}

function bindWithinGroup(
  { name, withinGroup }: CallSyntax,
  scope: Scope,
): Pick<BoundAggregateCall, "withinGroup"> & { orderText(): string } {
  if (!withinGroup) return { withinGroup: [], orderText: () => "" };
  const definition = findFunction(name);
  const display =
    (definition?.kind === "aggregate" ? definition.displayOrder : undefined) ??
    fail("INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX", `${name} does not take WITHIN GROUP.`);
  const keys = withinGroup.map((key) => ({ ...key, ...bind(key.operand, scope) }));
  return {
    withinGroup: keys,
    orderText: () => ` WITHIN GROUP (ORDER BY ${keys.map((key) => display(key.text(), key)).join(", ")})`,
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
