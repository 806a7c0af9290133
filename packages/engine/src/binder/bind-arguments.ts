import { fail } from "../errors/sparquet-error.ts";
import { type Expr, newAttribute } from "../expressions/expr.ts";
import type { FunctionDefinition } from "../functions/definition.ts";
import type { Syntax } from "../sql/relation.ts";
import { located } from "./errors.ts";
import { expandStar } from "./names.ts";
import { type Bound, bind, type Scope, sameName } from "./scope.ts";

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
      scope.environment.settings,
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
