import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  bindCondition,
  INT,
  isSparquetError,
  newAttribute,
  parseDataType,
  parseExpression,
  parseQuery,
  parseSchema,
  typeText,
} from "../src/index.ts";

const settings = { ansi: true, caseSensitive: false, timeZone: "UTC", now: 0 };
const id = () => [newAttribute({ name: "id", type: INT, nullable: true })];

function shape(node): string {
  if (node.kind === "call") return `${node.name}(${node.args.map(shape).join(" ")})`;
  return String(node.parts?.join(".") ?? node.text ?? node.value);
}

describe("expressions", () => {
  test.each([
    ["a AND b OR c AND d", "or(and(a b) and(c d))"],
    ["NOT a = b AND c", "and(not(=(a b)) c)"],
    ["a - b - c * -1", "-(-(a b) *(c -1))"],
    ["a | b ^ c & d << 1 + 2", "|(a ^(b &(c <<(d +(1 2)))))"],
    ["a NOT BETWEEN 1 AND 2 AND b", "and(not(between(a 1 2)) b)"],
    ["a LIKE ANY ('x', 'y')", "or(like(a x) like(a y))"],
    ["trim(LEADING 'x' FROM a)", "ltrim(x a)"],
    ["datediff(day, a, b) + datediff(day, a)", "+(timestampdiff(day a b) datediff(day a))"],
    [String.raw`'it''s' ' \u00e9\%' r'\d'`, String.raw`it's é\%\d`],
  ])("%s", (sql, tree) => expect(shape(parseExpression(sql))).toBe(tree));

  test("long lists and chains stay flat", () => {
    const keys = Array.from({ length: 100_000 }, (_, key) => key);
    expect(bindCondition(`id IN (${keys})`, { t: id() }, settings)).toMatchObject({
      kind: "in",
      values: { length: 100_000 },
    });
    const chain = keys
      .slice(0, 5000)
      .map((key) => `id = ${key}`)
      .join(" OR ");
    expect(bindCondition(chain, { t: id() }, settings)).toMatchObject({ kind: "or", args: { length: 5000 } });
  });

  test.each([`${"(".repeat(5000)}1${")".repeat(5000)}`, `${"- ".repeat(5000)}a`, `1${" + 1".repeat(5000)}`])(
    "what is too deep is refused (%#)",
    (sql) => expect(() => parseExpression(sql)).toThrow("FAILED_TO_PARSE_TOO_COMPLEX"),
  );

  test("a name that two relations have needs its qualifier", () => {
    const relations = { T: id(), S: id() };
    expect(bindCondition("t.id = S.ID", relations, settings)).toMatchObject({ args: [relations.T[0], relations.S[0]] });
    expect(() => bindCondition("id = 1", relations, settings)).toThrow("AMBIGUOUS_REFERENCE");
    expect(() => bindCondition("T.id", relations, settings)).toThrow("FILTER_NOT_BOOLEAN");
  });
});

test("types", () => {
  expect(typeText(parseDataType("MAP<varchar(3), ARRAY<ARRAY<dec>>>"))).toBe("map<string,array<array<decimal(10,0)>>>");
  expect(parseSchema("`a b` INT NOT NULL, c: struct<d long>")).toMatchObject([
    { name: "a b", nullable: false },
    { name: "c", type: { fields: [{ name: "d", type: { kind: "long" } }] } },
  ]);
  expect(() => parseDataType("strnig")).toThrow("Did you mean `STRING`?");
});

describe("queries", () => {
  const folder = new URL("../../../test/conformance/sql/", import.meta.url);
  const accepted = readdirSync(folder)
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => readFileSync(new URL(name, folder), "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line))
    .flatMap(({ sql, error }) => (error ? [] : [sql as string]));

  function problemWith(sql: string) {
    try {
      return void parseQuery(sql);
    } catch (error) {
      return error;
    }
  }

  test("all that Spark answered is parsed", () => {
    expect(accepted.map(problemWith).filter(Boolean).map(String)).toEqual([]);
  });

  test("a query with a part cut out is parsed, or rejected with an error class", () => {
    fc.assert(
      fc.property(fc.constantFrom(...accepted), fc.nat(200), fc.nat(20), (sql, at, length) => {
        const problem = problemWith(sql.slice(0, at) + sql.slice(at + length));
        return problem === undefined || isSparquetError(problem);
      }),
      { numRuns: 2000 },
    );
  });
});
