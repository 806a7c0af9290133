// The FROM clause: tables, joins, lateral views, PIVOT and UNPIVOT.
import { aliasedExpression, atSubquery, nameList, optionalAlias, type Parser } from "./grammar.ts";
import { functionCall } from "./parse-call.ts";
import { identifierClause } from "./parse-primary.ts";
import type { CallSyntax, JoinKind, Relation, RelationOf, Syntax } from "./relation.ts";

const JOIN_SPELLINGS: [keywords: string[], kind: JoinKind][] = [
  [[], "inner"],
  [["INNER"], "inner"],
  [["CROSS"], "inner"],
  ...(["left", "right", "full"] as const).flatMap((kind): [string[], JoinKind][] => [
    [[kind.toUpperCase()], kind],
    [[kind.toUpperCase(), "OUTER"], kind],
  ]),
  ...(["semi", "anti"] as const).flatMap((kind): [string[], JoinKind][] => [
    [[kind.toUpperCase()], kind],
    [["LEFT", kind.toUpperCase()], kind],
  ]),
];

export function fromClause(parser: Parser): Relation {
  let relation = extended(parser, table(parser));
  while (parser.accept(",")) {
    const lateral = parser.accept("LATERAL");
    relation = extended(parser, { kind: "join", type: "inner", left: relation, right: table(parser), lateral });
  }
  return relation;
}

export function extended(parser: Parser, first: Relation): Relation {
  let relation = first;
  for (let next = extension(parser, relation); next; next = extension(parser, relation)) relation = next;
  return relation;
}

function extension(parser: Parser, input: Relation): Relation | undefined {
  if (parser.accept("LATERAL", "VIEW")) return lateralView(parser, input);
  if (parser.accept("PIVOT"))
    return aliased(
      parser,
      parser.parenthesized(() => pivot(parser, input)),
    );
  if (parser.accept("UNPIVOT")) return aliased(parser, unpivot(parser, input));
  if (parser.accept("TABLESAMPLE")) return aliased(parser, sample(parser, input));
  const natural = parser.accept("NATURAL");
  const type = JOIN_SPELLINGS.find(([keywords]) => parser.accept(...keywords, "JOIN"))?.[1];
  if (!type) return natural ? parser.unexpected("JOIN") : undefined;
  const lateral = parser.accept("LATERAL");
  const join: RelationOf<"join"> = { kind: "join", type, left: input, right: table(parser), lateral };
  if (natural) return { ...join, using: "natural" };
  if (parser.accept("ON")) return { ...join, on: parser.expression() };
  return parser.accept("USING") ? { ...join, using: nameList(parser) } : join;
}

function table(parser: Parser): Relation {
  if (parser.at("VALUES") && parser.peek(1).kind !== "end") return inlineTable(parser);
  let relation: Relation;
  if (atSubquery(parser)) relation = { kind: "alias", input: parser.parenthesized(() => parser.query()) };
  else if (parser.at("(")) relation = parser.parenthesized(() => extended(parser, table(parser)));
  else if (parser.peek(1).key === "(" && !parser.at("IDENTIFIER"))
    relation = { kind: "table_function", call: generator(parser) };
  else relation = tableName(parser);
  return aliased(parser, parser.accept("TABLESAMPLE") ? sample(parser, relation) : relation);
}

export function tableName(parser: Parser): Relation {
  const start = parser.peek();
  const name = parser.at("IDENTIFIER", "(") ? identifierClause(parser) : parser.list(() => parser.declaredName(), ".");
  return { kind: "table", name, span: parser.spanFrom(start) };
}

export function inlineTable(parser: Parser): Relation {
  const start = parser.next();
  const rows = parser.list(() => {
    const row = parser.expression();
    return row.kind === "call" && row.name === "struct" ? row.args : [row];
  });
  return aliased(parser, { kind: "values", rows, span: parser.spanFrom(start) });
}

function aliased(parser: Parser, input: Relation): Relation {
  const start = parser.peek();
  const name = optionalAlias(parser);
  if (name === undefined) return input;
  const columns = parser.at("(") ? nameList(parser) : undefined;
  return { kind: "alias", input, name, columns, span: parser.spanFrom(start) };
}

function generator(parser: Parser): CallSyntax {
  const start = parser.peek();
  const call = functionCall(parser);
  return call.kind === "call" ? { ...call, span: parser.spanFrom(start) } : parser.unexpected();
}

function lateralView(parser: Parser, input: Relation): Relation {
  const outer = parser.accept("OUTER");
  const call = generator(parser);
  const name = parser.at("AS") ? undefined : optionalAlias(parser);
  const first = optionalAlias(parser);
  const columns = first === undefined ? undefined : [first];
  while (columns && parser.accept(",")) columns.push(parser.declaredName());
  return { kind: "lateral_view", input, call, outer, name, columns };
}

function pivot(parser: Parser, input: Relation): Relation {
  const aggregates = parser.list(() => aliasedExpression(parser));
  parser.expect("FOR");
  const column = parser.operand();
  parser.expect("IN");
  const values = parser.parenthesized(() => parser.list(() => aliasedExpression(parser)));
  return { kind: "pivot", input, column, values, aggregates };
}

function unpivot(parser: Parser, input: Relation): Relation {
  const includeNulls = parser.accept("INCLUDE", "NULLS");
  if (!includeNulls) parser.accept("EXCLUDE", "NULLS");
  const group = (): { columns: readonly Syntax[]; label?: string } => {
    const columns = parser.at("(")
      ? parser.parenthesized(() => parser.list(() => parser.operand()))
      : [parser.operand()];
    return { columns, label: optionalAlias(parser) };
  };
  return parser.parenthesized(() => {
    const valueNames = parser.at("(") ? nameList(parser) : [parser.declaredName()];
    parser.expect("FOR");
    const labelName = parser.declaredName();
    parser.expect("IN");
    const groups = parser.parenthesized(() => parser.list(group));
    return { kind: "unpivot", input, includeNulls, valueNames, labelName, groups };
  });
}

function sample(parser: Parser, input: Relation): Relation {
  const size = parser.parenthesized(() => {
    const amount = parser.operand();
    const unit = parser.acceptAny("PERCENT", "ROWS") ?? parser.unexpected("PERCENT or ROWS");
    return { amount, unit: unit === "ROWS" ? "rows" : "percent" } as const;
  });
  const seed = parser.accept("REPEATABLE") ? parser.parenthesized(() => parser.integer()) : undefined;
  return { kind: "sample", input, ...size, seed };
}
