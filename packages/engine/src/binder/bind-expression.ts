import { castTo } from "../coercion/cast.ts";
import { fail, locate, notSupported } from "../errors/sparquet-error.ts";
import { type Literal, literal } from "../expressions/expr.ts";
import type { Syntax } from "../sql/relation.ts";
import { formatterOf, literalSql } from "../text/format-value.ts";
import { intervalLiteral, numberLiteral, typedLiteral } from "../text/literals.ts";
import { isNested, isNumeric } from "../types/data-type.ts";
import type { Settings } from "../types/settings.ts";
import { typeText } from "../types/type-text.ts";
import { bindCall } from "./bind-call.ts";
import { bindName, fieldOf } from "./names.ts";
import type { Bound, Scope } from "./scope.ts";
import { bindSubquery } from "./subqueries/bind-subquery.ts";

/** The parser limits nesting and chains each by itself. This limits what they add up to, for every later pass. */
const MAX_DEPTH = 640;
let depth = 0;

export function bindExpression(syntax: Syntax, scope: Scope): Bound {
  try {
    if (++depth > MAX_DEPTH) {
      fail("FAILED_TO_PARSE_TOO_COMPLEX", `The expression is nested too deeply: more than ${MAX_DEPTH} levels.`);
    }
    return bindNode(syntax, scope);
  } catch (error) {
    throw locate(error, { span: syntax.span });
  } finally {
    depth--;
  }
}

function bindNode(syntax: Syntax, scope: Scope): Bound {
  const { environment } = scope;
  const { settings } = environment;
  switch (syntax.kind) {
    case "value":
      return boundLiteral(literal(syntax.value, syntax.type), settings);
    case "number":
      return boundLiteral(numberLiteral(syntax.text), settings);
    case "typed":
      return boundLiteral(typedLiteral(syntax.keyword, syntax.text, settings), settings);
    case "interval":
      return boundLiteral(intervalLiteral([...syntax.parts], false), settings);
    case "name":
      return bindName(syntax.parts, scope);
    case "call":
      return bindCall(syntax, scope);
    case "field": {
      const base = bindExpression(syntax.base, scope);
      return { expr: fieldOf(base.expr, syntax.name, scope), text: () => `${base.text()}.${syntax.name}` };
    }
    case "cast": {
      const { type, orNull, span } = syntax;
      const operand = bindExpression(syntax.operand, scope);
      const cast = castTo(operand.expr, type, environment, orNull ? "try" : undefined);
      return {
        expr: cast !== operand.expr && cast.kind === "call" ? { ...cast, span } : cast,
        text: () =>
          isNested(type)
            ? operand.text()
            : `${orNull ? "TRY_CAST" : "CAST"}(${operand.text()} AS ${typeText(type).toUpperCase()})`,
      };
    }
    case "alias": {
      const operand = bindExpression(syntax.operand, scope);
      if (syntax.names.length > 1) fail("MULTI_ALIAS_WITHOUT_GENERATOR", "Only a generator takes several aliases.");
      return { expr: operand.expr, text: () => `${operand.text()} AS ${syntax.names[0]}` };
    }
    case "star":
      return fail("INVALID_USAGE_OF_STAR_OR_REGEX", "A * cannot stand here.");
    case "lambda":
      return fail("INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION", "A lambda cannot stand here.");
    case "parameter":
      return fail("UNBOUND_SQL_PARAMETER", `The parameter ${syntax.name} has no value.`, "Pipelines write {name}.");
    case "named_argument":
      return notSupported("A named argument", "Give the arguments by position.");
    case "scalar_subquery":
    case "exists":
    case "in_subquery":
      return bindSubquery(syntax, scope);
  }
}

function boundLiteral(expr: Literal, settings: Settings): Bound {
  const { type, value } = expr;
  const isPlain = isNumeric(type) || type.kind === "string" || type.kind === "boolean";
  return {
    expr,
    text: () => (value === null ? "NULL" : isPlain ? formatterOf(type, settings)(value) : literalSql(expr, settings)),
  };
}
