import type { Parser } from "./grammar.ts";
import type { Grouping, Syntax } from "./relation.ts";

type Sets = (readonly Syntax[])[];

/** Spark's limit on grouping sets is 4,096. */
const MAX_CUBE_KEYS = 12;

/** What follows `GROUP BY`. */
export function grouping(parser: Parser): Grouping {
  const isAll = parser.at("ALL") && (parser.peek(1).kind !== "symbol" || [")", ";", "|>"].includes(parser.peek(1).key));
  if (isAll && parser.accept("ALL")) return { kind: "all" };
  const items = parser.list(() => analytics(parser) ?? parser.expression());
  const keys = items.filter((item): item is Syntax => !Array.isArray(item));
  const singles = keys.map((key) => [key]);
  if (parser.accept("WITH", "ROLLUP")) return { kind: "sets", sets: rollup(singles) };
  if (parser.accept("WITH", "CUBE")) return { kind: "sets", sets: cube(parser, singles) };
  if (parser.at("GROUPING", "SETS")) return { kind: "sets", sets: analytics(parser) ?? [] };
  if (keys.length === items.length) return { kind: "keys", keys };
  return { kind: "sets", sets: product(items.map((item) => (Array.isArray(item) ? item : [[item]]))) };
}

function analytics(parser: Parser): Sets | undefined {
  if (parser.accept("GROUPING", "SETS")) {
    return parser.parenthesized(() => parser.list(() => analytics(parser) ?? [keySet(parser)])).flat();
  }
  const keyword = parser.peek(1).key === "(" && parser.acceptAny("ROLLUP", "CUBE");
  if (!keyword) return undefined;
  const sets = parser.parenthesized(() => parser.list(() => keySet(parser)));
  return keyword === "ROLLUP" ? rollup(sets) : cube(parser, sets);
}

function keySet(parser: Parser): readonly Syntax[] {
  if (parser.accept("(", ")")) return [];
  const isList = parser.at("(");
  const key = parser.expression();
  return isList && key.kind === "call" && key.name === "struct" ? key.args : [key];
}

function rollup(sets: Sets): Sets {
  return [...sets.map((_, dropped) => sets.slice(0, sets.length - dropped).flat()), []];
}

function cube(parser: Parser, sets: Sets): Sets {
  if (sets.length > MAX_CUBE_KEYS) {
    parser.reject("GROUPING_SIZE_LIMIT_EXCEEDED", `CUBE takes at most ${MAX_CUBE_KEYS} keys.`);
  }
  return product(sets.map((set) => [set, []]));
}

function product(choices: Sets[]): Sets {
  return choices.reduce((sets, next) => sets.flatMap((set) => next.map((more) => [...set, ...more])), [[]]);
}
