// Function calls: those with a grammar of their own, and the clauses after the parentheses.

import { dataType } from "../ddl/parse-type.ts";
import { callSyntax, scalarSyntax } from "./build.ts";
import { aliasedExpression, ordering, type Parser } from "./grammar.ts";
import type { CallSyntax, Ordering, Syntax, Window } from "./relation.ts";
import type { FrameBoundOf } from "./syntax.ts";

const DATETIME_UNIT = /^(?:YEAR|QUARTER|MONTH|WEEK|DAY|DAYOFYEAR|HOUR|MINUTE|SECOND|MILLISECOND|MICROSECOND)$/;
const TAKES_UNIT: Record<string, string> = {
  timestampadd: "timestampadd",
  dateadd: "timestampadd",
  date_add: "timestampadd",
  timestampdiff: "timestampdiff",
  datediff: "timestampdiff",
  date_diff: "timestampdiff",
  timediff: "timestampdiff",
};
/** The keywords that may stand for commas, as in `substring(s FROM 2 FOR 3)`. */
const SEPARATORS = new Map([
  ["position", ["IN"]],
  ["substr", ["FROM", "FOR"]],
  ["substring", ["FROM", "FOR"]],
  ["overlay", ["PLACING", "FROM", "FOR"]],
]);
/** What Spark calls those functions when they are written with the keywords. */
const KEYWORD_FORMS = new Map([
  ["position", "locate"],
  ["substr", "substring"],
]);
const TRIMS = { BOTH: "trim", LEADING: "ltrim", TRAILING: "rtrim" };

export function functionCall(parser: Parser): Syntax {
  const name = parser.name().toLowerCase();
  const call = parser.parenthesized(() => specialForm(parser, name) ?? plainCall(parser, name));
  if (call.kind !== "call") return call;
  const withinGroup = parser.accept("WITHIN", "GROUP") ? parser.parenthesized(() => orderBy(parser)) : undefined;
  const filter = parser.at("FILTER", "(", "WHERE") && parser.accept("FILTER") ? filterClause(parser) : undefined;
  const ignoreNulls = nullTreatment(parser) ?? call.ignoreNulls;
  const over = parser.accept("OVER") ? windowSpecification(parser) : undefined;
  return { ...call, withinGroup, filter, ignoreNulls, over };
}

function filterClause(parser: Parser): Syntax {
  return parser.parenthesized(() => {
    parser.expect("WHERE");
    return parser.expression();
  });
}

function nullTreatment(parser: Parser): boolean | undefined {
  if (parser.accept("IGNORE", "NULLS")) return true;
  return parser.accept("RESPECT", "NULLS") ? false : undefined;
}

function plainCall(parser: Parser, name: string): CallSyntax {
  const quantifier = [",", ")", "."].includes(parser.peek(1).key) ? undefined : parser.acceptAny("DISTINCT", "ALL");
  const args = parser.at(")") ? [] : parser.list(() => argument(parser));
  return { kind: "call", name, args, distinct: quantifier === "DISTINCT", ignoreNulls: nullTreatment(parser) };
}

function argument(parser: Parser): Syntax {
  if (parser.peek(1).key !== "=>") return parser.expression();
  const start = parser.peek();
  const name = parser.name();
  parser.expect("=>");
  return { kind: "named_argument", name, operand: parser.expression(), span: parser.spanFrom(start) };
}

function specialForm(parser: Parser, name: string): Syntax | undefined {
  if (parser.at(")")) return undefined;
  if (name === "cast" || name === "try_cast") {
    const operand = parser.expression();
    parser.expect("AS");
    return { kind: "cast", operand, type: dataType(parser), orNull: name === "try_cast" };
  }
  if (name === "struct") return { kind: "call", name, args: parser.list(() => aliasedExpression(parser)) };
  if (name === "trim") return trim(parser);
  if (name === "extract" && parser.peek(1).key === "FROM") {
    const unit = scalarSyntax(parser.next().value);
    parser.expect("FROM");
    return callSyntax(name, unit, parser.operand());
  }
  if (Object.hasOwn(TAKES_UNIT, name) && parser.peek(1).key === ",") return withUnit(parser, name);
  const separators = SEPARATORS.get(name);
  if (!separators) return undefined;
  const args = [parser.operand()];
  for (const separator of separators) if (parser.accept(separator)) args.push(parser.operand());
  if (name === "position" && args.length === 2) return callSyntax("locate", ...args);
  const called = args.length > 1 ? (KEYWORD_FORMS.get(name) ?? name) : name;
  while (parser.accept(",")) args.push(parser.expression());
  return { kind: "call", name: called, args };
}

/** `datediff(day, a, b)` has a unit, and `datediff(day, a)` a column of that name. */
function withUnit(parser: Parser, name: string): Syntax {
  const first = parser.peek();
  const args = parser.list(() => parser.expression());
  if (args.length !== 3) return { kind: "call", name, args };
  if (!DATETIME_UNIT.test(first.key)) {
    const message = `${name} takes a unit without quotes, such as DAY or MONTH.`;
    parser.reject("INVALID_PARAMETER_VALUE.DATETIME_UNIT", message, undefined, first);
  }
  return callSyntax(TAKES_UNIT[name], scalarSyntax(first.value), args[1], args[2]);
}

function trim(parser: Parser): Syntax {
  const side = [",", ")"].includes(parser.peek(1).key) ? undefined : parser.acceptAny("BOTH", "LEADING", "TRAILING");
  const args = parser.at("FROM") ? [] : parser.list(() => parser.expression());
  if (side || parser.at("FROM")) {
    parser.expect("FROM");
    args.push(parser.operand());
  }
  return { kind: "call", name: TRIMS[side ?? "BOTH"], args };
}

function orderBy(parser: Parser): Ordering[] {
  if (!parser.accept("SORT")) parser.expect("ORDER");
  parser.expect("BY");
  return parser.list(() => ordering(parser));
}

export function windowSpecification(parser: Parser): Window {
  const named = (): Window => ({ name: parser.name(), partitionBy: [], orderBy: [] });
  if (!parser.at("(")) return named();
  return parser.parenthesized(() => {
    if (parser.atName() && parser.peek(1).key === ")") return named();
    const partitioned = ["PARTITION", "DISTRIBUTE", "CLUSTER"].some((word) => parser.accept(word, "BY"));
    const partitionBy = partitioned ? parser.list(() => parser.expression()) : [];
    const keys = parser.at("ORDER") || parser.at("SORT") ? orderBy(parser) : [];
    return { partitionBy, orderBy: keys, frame: windowFrame(parser) };
  });
}

function windowFrame(parser: Parser): Window["frame"] {
  const keyword = parser.acceptAny("ROWS", "RANGE");
  if (!keyword) return undefined;
  const unit = keyword === "ROWS" ? "rows" : "range";
  if (!parser.accept("BETWEEN")) return { unit, from: frameBound(parser), to: { kind: "current_row" } };
  const from = frameBound(parser);
  parser.expect("AND");
  return { unit, from, to: frameBound(parser) };
}

function frameBound(parser: Parser): FrameBoundOf<Syntax> {
  if (parser.accept("CURRENT", "ROW")) return { kind: "current_row" };
  const offset = parser.accept("UNBOUNDED") ? undefined : parser.operand();
  const side = parser.acceptAny("PRECEDING", "FOLLOWING") ?? parser.unexpected("PRECEDING or FOLLOWING");
  return { kind: side === "PRECEDING" ? "preceding" : "following", offset };
}
