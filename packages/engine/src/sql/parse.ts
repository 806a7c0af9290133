import { fail, notSupported } from "../errors/sparquet-error.ts";
import { Cursor } from "../tokens/cursor.ts";
import { aliasedExpression, type Parser } from "./grammar.ts";
import { expression, operand } from "./parse-operators.ts";
import { query } from "./parse-query.ts";
import type { Relation, Syntax } from "./relation.ts";

const STATEMENTS =
  /^(?:ALTER|CACHE|CREATE|DELETE|DESC|DESCRIBE|DROP|EXPLAIN|INSERT|MERGE|SET|SHOW|TRUNCATE|UPDATE|USE)$/;
const NAME_PART = /`((?:[^`]|``)*)`|[^.`]+/g;

export class SqlParser extends Cursor implements Parser {
  expression(): Syntax {
    return expression(this);
  }

  operand(): Syntax {
    return operand(this);
  }

  query(): Relation {
    return query(this);
  }
}

/** One expression, with an optional alias. `origin` says where the text came from, for errors. */
export function parseExpression(text: string, origin?: string): Syntax {
  const parser = new SqlParser(text, origin);
  return parser.whole(() => aliasedExpression(parser));
}

export function parseQuery(text: string, origin?: string): Relation {
  const parser = new SqlParser(text, origin);
  const { key } = parser.peek();
  if (STATEMENTS.test(key)) notSupported(`The statement ${key}`, "Only queries run; a pipeline's outputs write.");
  return parser.whole(() => {
    const relation = parser.query();
    while (parser.accept(";"));
    return relation;
  });
}

/** A name as Spark's `col()` reads it: dots divide it, and nothing else needs backquotes. */
export function parseColumnName(text: string, origin?: string): Syntax {
  const matches = [...text.matchAll(NAME_PART)];
  if (text === "" || matches.map(([written]) => written).join(".") !== text) {
    fail("INVALID_ATTRIBUTE_NAME_SYNTAX", `"${text}" is not a column name.`, "Check its dots and backquotes.");
  }
  const parts = matches.map(([written, quoted]) => quoted?.replaceAll("``", "`") ?? written);
  const span = { text, start: 0, end: text.length, origin };
  if (matches.at(-1)?.[0] === "*") return { kind: "star", qualifier: parts.slice(0, -1), except: [], span };
  return { kind: "name", parts, span };
}
