import { fail } from "../errors/sparquet-error.ts";
import { quoteName } from "../errors/suggest.ts";
import { findFunction } from "../registry/functions.ts";
import { displayCall, resolveCall } from "../registry/resolve.ts";
import type { CallSyntax, Syntax } from "../sql/relation.ts";
import { bindArguments } from "./bind-arguments.ts";
import { bindWindowCall } from "./bind-window.ts";
import { isGenerator } from "./generators.ts";
import { byPosition } from "./named-arguments.ts";
import { bindName, expandStar, type Selected, structOf } from "./names.ts";
import { type Bound, bind, type Scope } from "./scope.ts";
import { isTimeWindow } from "./time-windows.ts";

export function bindCall(call: CallSyntax, scope: Scope): Bound {
  const { name } = call;
  if (call.over) return bindWindowCall(call, call.over, scope);
  if (isTimeWindow(name)) return bindName([name], scope);
  if (name === "grouping" || name === "grouping_id") return scope.aggregate(call, scope);
  if (isGenerator(name)) {
    const hint = "Give it a column of its own in a select, a with_column or a LATERAL VIEW.";
    fail("UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS", `The generator ${quoteName(name)} cannot stand here.`, hint);
  }
  if (name === "struct") return bindStruct(call, scope);
  const definition = findFunction(name);
  if (definition?.kind === "aggregate") return scope.aggregate(call, scope);
  if (definition?.kind === "scalar" && (call.distinct || call.filter || call.ignoreNulls || call.withinGroup)) {
    const message = `${quoteName(name)} is no aggregate, so it takes no DISTINCT, FILTER, IGNORE NULLS or WITHIN GROUP.`;
    fail("INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX", message);
  }
  // An unknown name is the thing to report, whatever its arguments are.
  const args = definition ? bindArguments(byPosition(call.args, definition), scope, definition) : [];
  const exprs = args.map((arg) => arg.expr);
  const { environment } = scope;
  return {
    expr: resolveCall(name, exprs, environment, call.span),
    text: () =>
      displayCall(
        name,
        args.map((arg) => arg.text()),
        exprs,
        environment,
      ),
  };
}

/** The name that a struct's field, or a column of `VALUES`, takes from its expression. */
export function ownName(syntax: Syntax): string | undefined {
  if (syntax.kind === "alias") return syntax.names[0];
  if (syntax.kind === "field") return syntax.name;
  if (syntax.kind === "name") return syntax.parts.at(-1);
  const key = syntax.kind === "call" && syntax.name === "[]" ? syntax.args[1] : undefined;
  return key?.kind === "value" && typeof key.value === "string" ? key.value : undefined;
}

function bindStruct(call: CallSyntax, scope: Scope): Bound {
  const fields: (Selected & Bound)[] = [];
  for (const arg of call.args) {
    if (arg.kind === "star") fields.push(...expandStar(arg, scope).map((item) => ({ ...item, text: () => item.name })));
    else fields.push({ name: ownName(arg) ?? `col${fields.length + 1}`, ...bind(arg, scope) });
  }
  // Spark shows `(a, b)` with the names of its fields.
  const isRow = call.span?.text[call.span.start] === "(";
  const texts = (): string[] => fields.flatMap(({ name, text }) => (isRow ? [name, text()] : text()));
  return { expr: structOf(fields, scope), text: () => `${isRow ? "named_struct" : "struct"}(${texts().join(", ")})` };
}
