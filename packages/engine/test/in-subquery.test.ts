// The expected values are those of Spark 4.1.
import { expect, it } from "vitest";
import { rowsOf } from "./query.ts";

const TABLES = "WITH t(a) AS (VALUES (1), (2), (null)), u(b) AS (VALUES (1), (null))";

const valuesOf = async (sql) => (await rowsOf(`${TABLES} ${sql}`)).flat();

it.each([
  "SELECT 1 NOT IN (SELECT null)",
  "SELECT a IN (SELECT 1) FROM t",
  "SELECT (a, a) IN (SELECT b, 2 FROM u) FROM t",
  "SELECT count(a IN (SELECT b FROM u)) FROM t",
  "SELECT a FROM t WHERE (a IN (SELECT b FROM u)) IS NULL",
  "SELECT a FROM t WHERE (a IN (SELECT b FROM u)) IS FALSE",
])("refuses a null that could be seen: %s", async (sql) => {
  await expect(valuesOf(sql)).rejects.toThrow(/IN subquery that is used as a value/);
});

it.each([
  ["a NOT IN (SELECT b FROM u WHERE b > 5)", [true, true, true]],
  ["a NOT IN (SELECT b FROM u WHERE b = a)", [true, false, true]],
  ["coalesce(a IN (SELECT b FROM u), false)", [false, true, false]],
  ["coalesce(a NOT IN (SELECT 1), false)", [false, false, true]],
  ["if(a IN (SELECT b FROM u), 1, 0)", [0, 1, 0]],
  ["CASE WHEN a IN (SELECT b FROM u) THEN 1 WHEN a NOT IN (SELECT b FROM u) THEN 2 ELSE 3 END", [3, 1, 3]],
])("selects %s", async (expression, expected) => {
  expect(await valuesOf(`SELECT ${expression} FROM t ORDER BY a`)).toEqual(expected);
});

it.each([
  "SELECT a FROM t WHERE NOT (a IN (SELECT b FROM u) OR a = 7)",
  "SELECT a FROM t WHERE a NOT IN (SELECT b FROM u) OR a = 7",
  "SELECT a FROM t JOIN u v ON a NOT IN (SELECT b FROM u)",
])("takes null for false in a condition: %s", async (sql) => {
  expect(await valuesOf(sql)).toEqual([]);
});
