import type { Cursor } from "../tokens/cursor.ts";
import type { Ordering, Relation, Syntax } from "./relation.ts";

/** The rules that call one another, so that the files of the grammar need not import each other. */
export interface Parser extends Cursor {
  expression(): Syntax;
  /** An expression without `AND`, `OR`, `NOT` or a predicate such as `IN`. */
  operand(): Syntax;
  query(): Relation;
}

/** Spark reserves almost nothing, but an alias without `AS` cannot be a word that goes on with the query. */
const NEVER_BARE_ALIAS = new Set(
  `FROM WHERE GROUP HAVING WINDOW ORDER SORT CLUSTER DISTRIBUTE LIMIT OFFSET UNION INTERSECT EXCEPT MINUS JOIN INNER CROSS
  LEFT RIGHT FULL SEMI ANTI NATURAL ON USING LATERAL PIVOT UNPIVOT TABLESAMPLE SELECT FOR AND OR NOT WHEN THEN ELSE`.split(
    /\s+/,
  ),
);

export function optionalAlias(parser: Cursor): string | undefined {
  const follows = parser.accept("AS") || (parser.atName() && !NEVER_BARE_ALIAS.has(parser.peek().key));
  return follows ? parser.declaredName() : undefined;
}

export function nameList(parser: Cursor): string[] {
  return parser.parenthesized(() => parser.list(() => parser.declaredName()));
}

export function dottedName(parser: Cursor): string[] {
  return parser.list(() => parser.name(), ".");
}

export function aliasedExpression(parser: Parser): Syntax {
  const start = parser.peek();
  const operand = parser.expression();
  const names = parser.at("AS", "(") && parser.accept("AS") ? nameList(parser) : optionalAlias(parser);
  return names === undefined
    ? operand
    : { kind: "alias", operand, names: [names].flat(), span: parser.spanFrom(start) };
}

export function ordering(parser: Parser): Ordering {
  const operand = parser.expression();
  const descending = parser.acceptAny("ASC", "DESC") === "DESC";
  if (!parser.accept("NULLS")) return { operand, descending, nullsFirst: !descending };
  const nullsFirst = (parser.acceptAny("FIRST", "LAST") ?? parser.unexpected("FIRST or LAST")) === "FIRST";
  return { operand, descending, nullsFirst };
}

const AFTER_PARENTHESIZED_QUERY = new Set([")", "UNION", "INTERSECT", "EXCEPT", "MINUS", "ORDER", "LIMIT", "|>"]);

/** Whether the parenthesis that comes next holds a query, and not an expression or a join that starts with one. */
export function atSubquery(parser: Cursor, ahead = 0): boolean {
  let inner = ahead;
  while (parser.peek(inner).key === "(") inner++;
  if (inner === ahead || !startsQuery(parser, inner)) return false;
  // Each parenthesis inside the first must be followed by something that goes on with a query.
  for (let unclosed = inner - ahead, open = unclosed, at = inner; unclosed > 1; at++) {
    const { kind, key } = parser.peek(at);
    if (kind === "end") return false;
    open += Number(key === "(") - Number(key === ")");
    if (open < unclosed && !AFTER_PARENTHESIZED_QUERY.has(parser.peek(at + 1).key)) return false;
    unclosed = Math.min(open, unclosed);
  }
  return true;
}

function startsQuery(parser: Cursor, ahead: number): boolean {
  const { key } = parser.peek(ahead);
  const next = parser.peek(ahead + 1);
  if (key === "WITH" || key === "TABLE" || key === "FROM") return parser.atName(ahead + 1) || next.key === "(";
  return key === "VALUES" ? next.kind !== "symbol" || next.key === "(" : key === "SELECT";
}
