// Queries: WITH, SELECT, set operations, ordering and pipes.
import { ONE_ROW, STAR, selectFrom } from "./build.ts";
import { aliasedExpression, nameList, ordering, type Parser } from "./grammar.ts";
import { windowSpecification } from "./parse-call.ts";
import { extended, fromClause, inlineTable, tableName } from "./parse-from.ts";
import { grouping } from "./parse-grouping.ts";
import type { Relation, RelationOf, Syntax } from "./relation.ts";

export function query(parser: Parser): Relation {
  if (parser.accept("WITH")) return withClause(parser);
  let relation = organized(parser, unions(parser, term(parser)));
  while (parser.accept("|>")) relation = pipe(parser, relation);
  return relation;
}

function withClause(parser: Parser): Relation {
  const recursive = parser.atName(1) && parser.peek(1).key !== "AS" && parser.accept("RECURSIVE");
  const names = new Set<string>();
  const definitions = parser.list(() => {
    const start = parser.peek();
    const name = parser.declaredName();
    if (names.has(name.toLowerCase()))
      parser.reject("DUPLICATED_CTE_NAMES", `WITH defines ${name} twice.`, undefined, start);
    names.add(name.toLowerCase());
    const columns = parser.at("(") && parser.peek(1).key !== "SELECT" ? nameList(parser) : undefined;
    const span = parser.spanFrom(start);
    parser.accept("AS");
    const input = parser.parenthesized(() => query(parser));
    return { name, query: { kind: "alias", input, columns, span } as const };
  });
  return { kind: "with", definitions, recursive, input: parser.nested(() => query(parser)) };
}

function takesAll(parser: Parser): boolean {
  return parser.acceptAny("ALL", "DISTINCT") === "ALL";
}

function unions(parser: Parser, first: Relation): Relation {
  let left = intersections(parser, first);
  // A long run of UNION ALL stays one node.
  let run: Relation[] | undefined;
  for (
    let word = parser.acceptAny("UNION", "EXCEPT", "MINUS");
    word;
    word = parser.acceptAny("UNION", "EXCEPT", "MINUS")
  ) {
    const all = takesAll(parser);
    const right = intersections(parser, term(parser));
    const extendsRun = word === "UNION" && all;
    if (run && extendsRun) {
      run.push(right);
      continue;
    }
    const inputs = [left, right];
    left = { kind: "set_operation", operator: word === "UNION" ? "union" : "except", all, inputs };
    run = extendsRun ? inputs : undefined;
  }
  return left;
}

function intersections(parser: Parser, first: Relation): Relation {
  let left = first;
  while (parser.accept("INTERSECT")) {
    left = { kind: "set_operation", operator: "intersect", all: takesAll(parser), inputs: [left, term(parser)] };
  }
  return left;
}

function term(parser: Parser): Relation {
  if (parser.at("(")) return parser.parenthesized(() => query(parser));
  if (parser.at("VALUES")) return inlineTable(parser);
  if (parser.accept("TABLE")) return tableName(parser);
  if (!parser.accept("FROM")) return select(parser);
  const input = fromClause(parser);
  return parser.at("SELECT") ? select(parser, input) : input;
}

function select(parser: Parser, given?: Relation): RelationOf<"select"> {
  parser.expect("SELECT");
  const distinct = parser.acceptAny("DISTINCT", "ALL") === "DISTINCT";
  const items = selectItems(parser);
  const from = given ?? (parser.accept("FROM") ? fromClause(parser) : ONE_ROW);
  const window = (): NonNullable<RelationOf<"select">["windows"]>[number] => {
    const name = parser.declaredName();
    parser.expect("AS");
    return { name, window: windowSpecification(parser) };
  };
  return {
    kind: "select",
    items,
    distinct,
    input: parser.accept("WHERE") ? { kind: "filter", input: from, condition: parser.expression() } : from,
    grouping: parser.accept("GROUP", "BY") ? grouping(parser) : undefined,
    having: parser.accept("HAVING") ? parser.expression() : undefined,
    windows: parser.accept("WINDOW") ? parser.list(window) : undefined,
  };
}

function selectItems(parser: Parser): Syntax[] {
  return parser.list(() => aliasedExpression(parser));
}

/** `SORT BY` and `CLUSTER BY` order each partition, which one total order satisfies. */
function organized(parser: Parser, input: Relation): Relation {
  let relation = input;
  if (parser.accept("DISTRIBUTE", "BY")) parser.list(() => parser.expression());
  if (["ORDER", "SORT", "CLUSTER"].some((word) => parser.accept(word, "BY"))) {
    relation = { kind: "sort", input, keys: parser.list(() => ordering(parser)), positional: true };
  }
  const count = parser.accept("LIMIT") && !parser.accept("ALL") ? parser.expression() : undefined;
  const offset = parser.accept("OFFSET") ? parser.expression() : undefined;
  return count || offset ? { kind: "limit", input: relation, count, offset } : relation;
}

function pipe(parser: Parser, input: Relation): Relation {
  const start = parser.position;
  if (parser.at("SELECT")) return select(parser, input);
  if (parser.accept("EXTEND")) return selectFrom(input, [STAR, ...selectItems(parser)]);
  if (parser.accept("AS")) return { kind: "alias", input, name: parser.declaredName() };
  if (parser.accept("DROP")) {
    return selectFrom(input, [{ kind: "star", qualifier: [], except: parser.list(() => [parser.declaredName()]) }]);
  }
  if (parser.accept("WHERE")) {
    const closed: Relation = input.kind === "select" ? { kind: "alias", input } : input;
    return { kind: "filter", input: closed, condition: parser.expression() };
  }
  if (parser.accept("SET")) {
    let relation = input;
    do {
      const name = parser.declaredName();
      parser.expect("=");
      relation = { kind: "with_columns", input: relation, columns: [{ name, operand: parser.expression() }] };
    } while (parser.accept(","));
    return relation;
  }
  if (parser.accept("AGGREGATE")) {
    const aggregates = parser.at("GROUP", "BY") ? [] : selectItems(parser);
    const keys = parser.accept("GROUP", "BY") ? selectItems(parser) : [];
    return { kind: "select", input, items: [...keys, ...aggregates], grouping: { kind: "keys", keys } };
  }
  const relation = organized(parser, unions(parser, extended(parser, input)));
  return parser.position > start ? relation : parser.unexpected("a pipe operator");
}
