import { coerce } from "../coercion/cast.ts";
import { canCastImplicitly } from "../coercion/castable.ts";
import { fail, locate, type Span } from "../errors/sparquet-error.ts";
import { quoteName } from "../errors/suggest.ts";
import type { Expr } from "../expressions/expr.ts";
import type {
  AggregateCall,
  AggregateSite,
  CallSite,
  FunctionDefinition,
  ResolveContext,
  Signature,
} from "../functions/definition.ts";
import { callOf, wrongCount, wrongType } from "../functions/signatures.ts";
import { collatedNames, underCollations } from "../functions/strings/collations.ts";
import { unknownFunction } from "../functions/unsupported.ts";
import { typeSql } from "../text/format-value.ts";
import type { DataType } from "../types/data-type.ts";
import { findFunction, functionNames } from "./functions.ts";

/** Checks a call of a scalar function or operator, and writes out its implicit casts. */
export function resolveCall(name: string, args: readonly Expr[], context: ResolveContext, span?: Span): Expr {
  return resolving(name, args, context, span, (definition, site, types) => {
    if (definition.kind === "window")
      return fail("WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", `${quoteName(name)} needs an OVER clause.`);
    if (definition.kind !== "scalar") {
      return fail("MISSING_GROUP_BY", `The aggregate function ${quoteName(name)} cannot be used here.`);
    }
    const resolved = definition.resolve(types, site);
    if ("kind" in resolved) return withSpan(resolved, span);
    const { returns, options, nullable } = resolved;
    return withSpan(callOf(definition.name, returns, castArguments(resolved, site, span), options, nullable), span);
  });
}

export function resolveAggregate(
  name: string,
  args: readonly Expr[],
  context: ResolveContext,
  span?: Span,
  { withinGroup = [], distinct = false }: Partial<Pick<AggregateSite, "withinGroup" | "distinct">> = {},
): AggregateCall & { nullable: boolean } {
  return resolving(name, args, context, span, (definition, site, types) => {
    if (definition.kind === "scalar")
      return fail("NOT_AN_AGGREGATE", `${quoteName(name)} is not an aggregate function.`);
    const signature = definition.resolve(types, { ...site, withinGroup, distinct });
    const { returns, options, nullable = true } = signature;
    const cast = castArguments(signature, site, span);
    return { name: definition.name, args: signature.inputs?.(cast) ?? cast, type: returns, options, nullable };
  });
}

/** The name that Spark gives a column made by the call. */
export function displayCall(
  name: string,
  argNames: readonly string[],
  args: readonly Expr[],
  context: ResolveContext,
): string {
  const site = callSite(name, args, context);
  const names = site.name === "collate" ? argNames : collatedNames(argNames, args);
  return findFunction(name)?.display?.(names, site) ?? `${site.name}(${names.join(", ")})`;
}

function resolving<T>(
  name: string,
  args: readonly Expr[],
  context: ResolveContext,
  span: Span | undefined,
  resolve: (definition: FunctionDefinition, site: CallSite, types: DataType[]) => T,
): T {
  try {
    const definition = findFunction(name) ?? unknownFunction(name, functionNames());
    checkArity(name, definition, args.length);
    const site = callSite(name, args, context, span);
    const types = args.map((arg) => arg.type);
    return resolve(underCollations(definition, types), site, types);
  } catch (error) {
    throw locate(error, { span });
  }
}

function callSite(name: string, args: readonly Expr[], context: ResolveContext, span?: Span): CallSite {
  return {
    name: name.toLowerCase(),
    args,
    settings: context.settings,
    constant: (expr) => context.constant(expr),
    call: (other, ...otherArgs) => resolveCall(other, otherArgs, context, span),
  };
}

function checkArity(name: string, { arity }: FunctionDefinition, count: number): void {
  const [least, most] = typeof arity === "number" ? [arity, arity] : arity;
  if (count >= least && count <= most) return;
  const range = least === most ? `${least}` : Number.isFinite(most) ? `${least} to ${most}` : `${least} or more`;
  wrongCount(name, range === "1" ? "1 argument" : `${range} arguments`, count);
}

function castArguments(signature: Signature, site: CallSite, span: Span | undefined): Expr[] {
  return site.args.map((arg, position) => {
    const type = signature.args[position];
    if (!type || arg.kind === "lambda") return arg;
    if (!canCastImplicitly(arg.type, type)) wrongType(site, position, typeSql(type));
    const cast = coerce(arg, type, site);
    return cast === arg ? arg : withSpan(cast, span);
  });
}

/** Also marks the implicit casts just inside, which can fail too. */
function withSpan(expr: Expr, span: Span | undefined): Expr {
  if (!span || expr.kind !== "call" || expr.span) return expr;
  return { ...expr, span, args: expr.args.map((arg) => withSpan(arg, span)) };
}
