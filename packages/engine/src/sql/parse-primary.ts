// Literals, names, CASE, subqueries and what may follow them.

import { dataType } from "../ddl/parse-type.ts";
import { Cursor } from "../tokens/cursor.ts";
import { callSyntax, scalarSyntax } from "./build.ts";
import { aliasedExpression, atSubquery, dottedName, nameList, type Parser } from "./grammar.ts";
import { functionCall } from "./parse-call.ts";
import type { Syntax } from "./relation.ts";
import { type IntervalPart, LITERAL_KEYWORDS } from "./syntax.ts";

const INTERVAL_UNIT = /^(?:YEAR|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND|MILLISECOND|MICROSECOND|NANOSECOND)S?$/;
const CONSTANTS: Record<string, boolean | null> = { NULL: null, TRUE: true, FALSE: false };

export function postfixed(parser: Parser): Syntax {
  const start = parser.peek();
  let node = primary(parser);
  for (;;) {
    // Every node here is new, and a copy of each would double the time of a long IN list.
    (node as { span?: unknown }).span = parser.spanFrom(start);
    if (parser.accept("[")) {
      node = callSyntax(
        "[]",
        node,
        parser.nested(() => parser.operand()),
      );
      parser.expect("]");
    } else if (node.kind === "name" && parser.accept(".", "*")) {
      node = star(parser, node.parts);
    } else if (parser.accept(".")) {
      const name = parser.name();
      node =
        node.kind === "name" ? { kind: "name", parts: [...node.parts, name] } : { kind: "field", base: node, name };
    } else if (parser.accept("::")) {
      node = { kind: "cast", operand: node, type: dataType(parser) };
    } else if (parser.accept(":")) {
      const path = variantPath(parser);
      const operand = callSyntax("variant_get", node, scalarSyntax(path));
      const lastKey = /'([^']*)'[^']*$/.exec(path)?.[1];
      node = lastKey === undefined ? operand : { kind: "alias", operand, names: [lastKey] };
    } else if (parser.atName(1) && parser.accept("COLLATE")) {
      node = callSyntax("collate", node, scalarSyntax(parser.name()));
    } else {
      return node;
    }
  }
}

/** What follows the colon of `v:a.b[0]`, as a JSON path. */
function variantPath(parser: Parser): string {
  let path = parser.at("[") ? "$" : `$['${parser.name()}']`;
  for (let opener = parser.acceptAny(".", "["); opener; opener = parser.acceptAny(".", "[")) {
    if (opener === ".") {
      path += `['${parser.name()}']`;
    } else {
      path += parser.peek().kind === "string" ? `['${parser.string()}']` : `[${parser.integer()}]`;
      parser.expect("]");
    }
  }
  return path;
}

function primary(parser: Parser): Syntax {
  const { kind, key } = parser.peek();
  if (kind === "number") return { kind: "number", text: parser.next().value };
  if (kind === "string") return scalarSyntax(parser.string());
  if (parser.accept("-")) return { kind: "number", text: `-${parser.next().value}` };
  if (parser.accept("*")) return star(parser, []);
  if (parser.accept("?")) return { kind: "parameter", name: "?" };
  if (parser.accept(":")) return { kind: "parameter", name: parser.name() };
  if (key === "(") return parenthesized(parser);
  if (!parser.atName()) parser.unexpected("an expression");
  if (key in CONSTANTS) return scalarSyntax(CONSTANTS[parser.next().key]);
  const following = parser.peek(1);
  if (key === "CASE" && (following.kind !== "symbol" || "(-+~!".includes(following.key)) && following.kind !== "end") {
    return parser.nested(() => caseWhen(parser));
  }
  if (key === "INTERVAL" && intervalPartLength(parser, 1) > 0) return interval(parser);
  if (following.kind === "string") return typedLiteral(parser);
  if (key === "EXISTS" && atSubquery(parser, 1) && parser.accept(key)) {
    return { kind: "exists", query: parser.parenthesized(() => parser.query()) };
  }
  if (parser.at("IDENTIFIER", "(")) return { kind: "name", parts: identifierClause(parser) };
  if (following.key === "(") return functionCall(parser);
  const name = parser.name();
  if (!parser.accept("->")) return { kind: "name", parts: [name] };
  return { kind: "lambda", parameters: [name], body: parser.nested(() => parser.expression()) };
}

export function identifierClause(parser: Parser): string[] {
  parser.expect("IDENTIFIER");
  return new Cursor(parser.parenthesized(() => parser.string())).whole(dottedName);
}

function star(parser: Parser, qualifier: readonly string[]): Syntax {
  const excepts = parser.at("EXCEPT", "(") && !atSubquery(parser, 1) && parser.accept("EXCEPT");
  const except = excepts ? parser.parenthesized(() => parser.list(() => dottedName(parser))) : [];
  return { kind: "star", qualifier, except };
}

function parenthesized(parser: Parser): Syntax {
  if (atSubquery(parser)) return { kind: "scalar_subquery", query: parser.parenthesized(() => parser.query()) };
  let last = 1;
  while (parser.atName(last) && parser.peek(last + 1).key === ",") last += 2;
  if (parser.peek(last + 1).key === ")" && parser.peek(last + 2).key === "->") {
    const parameters = nameList(parser);
    parser.expect("->");
    return { kind: "lambda", parameters, body: parser.nested(() => parser.expression()) };
  }
  const args = parser.parenthesized(() => parser.list(() => aliasedExpression(parser)));
  if (args.length > 1) return { kind: "call", name: "struct", args };
  return args[0].kind === "alias"
    ? parser.reject("PARSE_SYNTAX_ERROR", "Syntax error: an alias in parentheses.")
    : args[0];
}

function caseWhen(parser: Parser): Syntax {
  parser.expect("CASE");
  const subject = parser.at("WHEN") ? undefined : parser.expression();
  const args: Syntax[] = [];
  do {
    parser.expect("WHEN");
    const test = parser.expression();
    parser.expect("THEN");
    args.push(subject ? { ...callSyntax("=", subject, test), span: test.span } : test, parser.expression());
  } while (parser.at("WHEN"));
  if (parser.accept("ELSE")) args.push(parser.expression());
  parser.expect("END");
  return { kind: "call", name: "when", args };
}

function typedLiteral(parser: Parser): Syntax {
  const written = parser.peek().value;
  const keyword = LITERAL_KEYWORDS.find((known) => known === written.toLowerCase());
  if (written.toLowerCase() === "time") parser.reject("UNSUPPORTED_TIME_TYPE", "The data type TIME is not supported.");
  if (!keyword) parser.reject("UNSUPPORTED_TYPED_LITERAL", `There are no literals of the type "${written}".`);
  parser.next();
  return { kind: "typed", keyword, text: parser.next().value };
}

/** The tokens of `-1 DAY` that stand this far ahead, or 0. */
function intervalPartLength(parser: Parser, ahead: number): number {
  const sign = Number(["+", "-"].includes(parser.peek(ahead).key));
  const { kind } = parser.peek(ahead + sign);
  return (kind === "number" || kind === "string") && INTERVAL_UNIT.test(parser.peek(ahead + sign + 1).key)
    ? sign + 2
    : 0;
}

function interval(parser: Parser): Syntax {
  parser.expect("INTERVAL");
  const unit = (): string => {
    if (!INTERVAL_UNIT.test(parser.peek().key)) parser.unexpected("a unit of time");
    return parser.next().key.toLowerCase().replace(/s$/, "");
  };
  const parts: IntervalPart[] = [];
  while (intervalPartLength(parser, 0) > 0) {
    const negative = parser.acceptAny("+", "-") === "-";
    const written = parser.next().value.trim();
    const value = negative ? `-${written.replace(/^\+/, "")}`.replace(/^--/, "") : written;
    parts.push({ value, unit: unit(), toUnit: parser.accept("TO") ? unit() : undefined });
  }
  return { kind: "interval", parts };
}
