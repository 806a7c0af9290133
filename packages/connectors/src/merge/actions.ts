// The option `actions`: the WHEN clauses of SQL's MERGE, as they were written.
import { fail, SqlParser, type Syntax } from "@sparquet/engine";

export type When = "matched" | "not_matched" | "not_matched_by_source";

export interface Assignment {
  /** A column, and the fields inside it. It may start with `T`. */
  readonly path: readonly string[];
  readonly value: Syntax;
}

export interface WrittenClause {
  readonly when: When;
  readonly condition?: string;
  readonly row: readonly Assignment[] | "star" | "delete";
}

export function parseActions(texts: readonly string[]): WrittenClause[] {
  const clauses = texts.flatMap((text) => {
    const parser = new SqlParser(text);
    return parser.whole(() => {
      const own = [clause(parser)];
      while (parser.at("WHEN")) own.push(clause(parser));
      return own;
    });
  });
  if (clauses.length === 0) fail("MERGE_WITHOUT_WHEN", "`actions` needs at least one WHEN clause.");
  for (const [index, { when, condition }] of clauses.entries()) {
    if (condition !== undefined || clauses.findLastIndex((later) => later.when === when) === index) continue;
    const words = when.toUpperCase();
    fail(
      `NON_LAST_${when === "not_matched" ? "NOT_MATCHED_BY_TARGET" : words}_CLAUSE_OMIT_CONDITION`,
      `In \`actions\`, only the last WHEN ${words.replaceAll("_", " ")} clause may lack a condition.`,
    );
  }
  return clauses;
}

function clause(parser: SqlParser): WrittenClause {
  parser.expect("WHEN");
  let when: When = parser.accept("NOT") ? "not_matched" : "matched";
  parser.expect("MATCHED");
  if (when === "not_matched" && !parser.accept("BY", "TARGET") && parser.accept("BY", "SOURCE")) {
    when = "not_matched_by_source";
  }
  const condition = parser.accept("AND") ? expressionText(parser) : undefined;
  parser.expect("THEN");
  return { when, condition, row: when === "not_matched" ? insert(parser) : updateOrDelete(parser, when) };
}

function expressionText(parser: SqlParser): string {
  const first = parser.peek();
  parser.expression();
  const { text, start, end } = parser.spanFrom(first);
  return text.slice(start, end);
}

function columnPath(parser: SqlParser): string[] {
  return parser.list(() => parser.name(), ".");
}

function updateOrDelete(parser: SqlParser, when: When): WrittenClause["row"] {
  if (parser.accept("DELETE")) return "delete";
  if (!parser.accept("UPDATE", "SET")) parser.unexpected("UPDATE SET or DELETE");
  if (when === "matched" && parser.accept("*")) return "star";
  return parser.list(() => {
    const path = columnPath(parser);
    parser.expect("=");
    return { path, value: parser.expression() };
  });
}

function insert(parser: SqlParser): WrittenClause["row"] {
  parser.expect("INSERT");
  if (parser.accept("*")) return "star";
  const paths = parser.parenthesized(() => parser.list(() => columnPath(parser)));
  parser.expect("VALUES");
  const values = parser.parenthesized(() => parser.list(() => parser.expression()));
  if (values.length !== paths.length) {
    parser.reject("PARSE_SYNTAX_ERROR", `INSERT names ${paths.length} columns, and gives ${values.length} values.`);
  }
  return paths.map((path, i) => ({ path, value: values[i] }));
}
