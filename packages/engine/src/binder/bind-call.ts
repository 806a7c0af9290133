import { fail, notSupported } from "../errors/sparquet-error.ts";
import { quoteName } from "../errors/suggest.ts";
import { type Expr, newAttribute } from "../expressions/expr.ts";
import type { FunctionDefinition } from "../functions/definition.ts";
import { findFunction } from "../functions/registry.ts";
import { displayCall, resolveCall } from "../functions/resolve.ts";
import type { CallSyntax, Syntax } from "../sql/relation.ts";
import { located } from "./errors.ts";
import { isGenerator } from "./generators.ts";
import { expandStar, type Selected, structOf } from "./names.ts";
import { type Bound, bind, type Scope, sameName } from "./scope.ts";

export function bindCall(call: CallSyntax, scope: Scope): Bound {
  const { name } = call;
  if (call.over) notSupported("A window function");
  if (name === "grouping" || name === "grouping_id") {
    fail("UNSUPPORTED_GROUPING_EXPRESSION", `${name}() needs GROUPING SETS, CUBE or ROLLUP.`);
  }
  if (isGenerator(name)) {
    const hint = "Give it a column of its own in a select, a with_column or a LATERAL VIEW.";
    fail("UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS", `The generator ${quoteName(name)} cannot stand here.`, hint);
  }
  if (name === "struct") return bindStruct(call, scope);
  const definition = findFunction(name);
  if (definition?.kind === "aggregate") return scope.aggregate(call, scope);
  if (definition && (call.distinct || call.filter || call.ignoreNulls || call.withinGroup)) {
    const message = `${quoteName(name)} is no aggregate, so it takes no DISTINCT, FILTER, IGNORE NULLS or WITHIN GROUP.`;
    fail("INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX", message);
  }
  // An unknown name is the thing to report, whatever its arguments are.
  const args = definition ? bindArguments(call.args, scope, definition) : [];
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

/** Lambdas come last, since their parameters get their types from the other arguments. */
export function bindArguments(args: readonly Syntax[], scope: Scope, definition?: FunctionDefinition): Bound[] {
  const parametersOf = definition?.kind === "scalar" ? definition.lambdaParameters : undefined;
  if (!parametersOf) {
    return args.flatMap((arg) =>
      arg.kind === "star"
        ? expandStar(arg, scope).map(({ name, expr }) => ({ expr, text: () => name }))
        : bind(arg, scope),
    );
  }
  const bound = args.map((arg) => (arg.kind === "lambda" ? undefined : bind(arg, scope)));
  for (const [position, arg] of args.entries()) {
    if (arg.kind !== "lambda") continue;
    const types = parametersOf(
      bound.map((other) => other?.expr),
      position,
      arg.parameters.length,
    );
    bound[position] = located(arg, () => bindLambda(arg, types, scope));
  }
  return bound as Bound[];
}

function bindLambda(lambda: Extract<Syntax, { kind: "lambda" }>, types: readonly Expr["type"][], scope: Scope): Bound {
  const names = lambda.parameters;
  if (names.length !== types.length) {
    const message = `This lambda has ${names.length} parameters, where ${types.length} are expected.`;
    fail("INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH", message);
  }
  if (names.some((name, at) => names.slice(0, at).some((other) => sameName(name, other, scope.environment.settings)))) {
    fail("INVALID_LAMBDA_FUNCTION_CALL.DUPLICATE_ARG_NAMES", "Two parameters of this lambda have one name.");
  }
  const parameters = names.map((name, index) => newAttribute({ name, type: types[index], nullable: true }));
  const body = bind(lambda.body, { ...scope, variables: [...parameters, ...scope.variables] });
  return {
    expr: { kind: "lambda", type: body.expr.type, parameters, body: body.expr },
    text: () => `lambdafunction(${[body.text(), ...names.map(() => "namedlambdavariable()")].join(", ")})`,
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
  return { expr: structOf(fields, scope), text: () => `struct(${fields.map((field) => field.text()).join(", ")})` };
}
