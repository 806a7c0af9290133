// Operators and predicates, by precedence climbing.
import { callSyntax, scalarSyntax } from "./build.ts";
import { atSubquery, type Parser } from "./grammar.ts";
import { postfixed } from "./parse-primary.ts";
import type { Syntax } from "./relation.ts";

const BINARY_LEVELS = [
  ["=", "==", "<=>", "<>", "!=", "<", "<=", "!>", ">", ">=", "!<"],
  ["|"],
  ["^"],
  ["&"],
  ["<<", ">>", ">>>"],
  ["+", "-", "||"],
  ["*", "/", "%", "DIV"],
];
const PRECEDENCE = new Map(BINARY_LEVELS.flatMap((keys, level) => keys.map((key) => [key, level])));
const FUNCTION_NAMES: Record<string, string> = {
  "==": "=",
  "<>": "!=",
  "!>": "<=",
  "!<": ">=",
  "||": "concat",
  DIV: "div",
};
const UNARY_NAMES: Record<string, string> = { "-": "unary-", "+": "positive", "~": "~" };
const PREDICATES = new Set(["BETWEEN", "IN", "LIKE", "ILIKE", "RLIKE", "REGEXP"]);
/** Each operator of a chain is a level of the tree. `AND` and `OR` are flat, and have no limit. */
const MAX_CHAIN = 600;

export function expression(parser: Parser): Syntax {
  // The items of a long list need not climb through every level of operators.
  if (parser.peek(1).key === "," && ["number", "string"].includes(parser.peek().kind)) return postfixed(parser);
  // Loops, since each call between here and a parenthesis costs stack at every level of nesting.
  const start = parser.peek();
  const alternatives: Syntax[] = [];
  do {
    const first = parser.peek();
    const terms: Syntax[] = [];
    do terms.push(negation(parser));
    while (parser.accept("AND"));
    alternatives.push(connected(parser, "and", terms, first));
  } while (parser.accept("OR"));
  return connected(parser, "or", alternatives, start);
}

function connected(parser: Parser, name: string, args: Syntax[], start: { readonly start: number }): Syntax {
  return args.length > 1 ? { kind: "call", name, args, span: parser.spanFrom(start) } : args[0];
}

function negation(parser: Parser): Syntax {
  const start = parser.peek();
  if (parser.acceptAny("NOT", "!")) {
    return {
      ...callSyntax(
        "not",
        parser.nested(() => negation(parser)),
      ),
      span: parser.spanFrom(start),
    };
  }
  const left = operand(parser);
  const isTest = parser.accept("IS");
  if (!isTest && !PREDICATES.has(parser.peek(parser.at("NOT") || parser.at("!") ? 1 : 0).key)) return left;
  const negated = parser.acceptAny("NOT", "!") !== undefined;
  const test = isTest ? isPredicate(parser, left, negated) : predicate(parser, left, negated);
  const span = parser.spanFrom(start);
  return test.kind === "call" && test.name === "not"
    ? { ...test, args: [{ ...test.args[0], span }], span }
    : { ...test, span };
}

function notIf(negated: boolean, test: Syntax): Syntax {
  return negated ? callSyntax("not", test) : test;
}

function isPredicate(parser: Parser, left: Syntax, negated: boolean): Syntax {
  if (parser.accept("DISTINCT", "FROM")) return notIf(!negated, callSyntax("<=>", left, operand(parser)));
  const word = parser.acceptAny("NULL", "UNKNOWN", "TRUE", "FALSE") ?? parser.unexpected("NULL, TRUE or FALSE");
  if (word === "NULL" || word === "UNKNOWN") return callSyntax(negated ? "isnotnull" : "isnull", left);
  return notIf(negated, callSyntax("<=>", left, scalarSyntax(word === "TRUE")));
}

function predicate(parser: Parser, left: Syntax, negated: boolean): Syntax {
  const { key } = parser.next();
  const expressions = (): Syntax[] => parser.parenthesized(() => parser.list(() => parser.expression()));
  if (key === "BETWEEN") {
    const low = operand(parser);
    parser.expect("AND");
    return notIf(negated, callSyntax("between", left, low, operand(parser)));
  }
  if (key === "IN") {
    if (!atSubquery(parser)) return notIf(negated, { kind: "call", name: "in", args: [left].concat(expressions()) });
    return notIf(negated, { kind: "in_subquery", operand: left, query: parser.parenthesized(() => parser.query()) });
  }
  if (key === "RLIKE" || key === "REGEXP") return notIf(negated, callSyntax("rlike", left, operand(parser)));
  const name = key.toLowerCase();
  const quantifier = parser.peek(1).key === "(" && parser.acceptAny("ANY", "SOME", "ALL");
  if (quantifier) {
    const args = expressions().map((pattern) => notIf(negated, callSyntax(name, left, pattern)));
    return args.length === 1 ? args[0] : { kind: "call", name: quantifier === "ALL" ? "and" : "or", args };
  }
  const args = [left, operand(parser)];
  if (parser.accept("ESCAPE")) args.push(scalarSyntax(parser.string()));
  return notIf(negated, { kind: "call", name, args });
}

export function operand(parser: Parser, minimumLevel = 0): Syntax {
  const start = parser.peek();
  let left = unary(parser);
  for (let length = 0; ; length++) {
    const { key } = parser.peek();
    const level = PRECEDENCE.get(key) ?? -1;
    if (level < minimumLevel) return left;
    if (length === MAX_CHAIN) {
      parser.reject("FAILED_TO_PARSE_TOO_COMPLEX", `More than ${MAX_CHAIN} operators are chained.`, "Use parentheses.");
    }
    parser.next();
    const args = [left, operand(parser, level + 1)];
    left = { kind: "call", name: FUNCTION_NAMES[key] ?? key, args, span: parser.spanFrom(start) };
  }
}

function unary(parser: Parser): Syntax {
  const start = parser.peek();
  // The minus of a number belongs to the literal, or the smallest integer could not be written.
  if (!(start.key in UNARY_NAMES) || (start.key === "-" && parser.peek(1).kind === "number")) return postfixed(parser);
  parser.next();
  return {
    ...callSyntax(
      UNARY_NAMES[start.key],
      parser.nested(() => unary(parser)),
    ),
    span: parser.spanFrom(start),
  };
}
