// Each shortcut against a spelling of the same query that cannot take it.
import fc from "fast-check";
import { expect, it } from "vitest";
import { rowsOf } from "./query.ts";

const FORMS = [
  "#",
  "bigint(#) + 9007199254740990",
  "if(# = 3, double('NaN'), # / 2)",
  "concat('same start', #)",
  "string(#)",
];
const value = fc.option(fc.integer({ min: -9, max: 9 }), { freq: 8 });

it("a join between two bounds gives the rows of a nested loop, in its order", async () => {
  const joins = fc.constantFrom("", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");
  const conditions = fc.constantFrom("x BETWEEN lo AND hi", "hi > x AND lo < x AND n <> 2", "x >= lo AND x < hi");
  const lists = [fc.array(value), fc.array(fc.tuple(value, value))] as const;
  await fc.assert(
    fc.asyncProperty(...lists, fc.constantFrom(...FORMS), joins, conditions, async (xs, bounds, form, how, on) => {
      const typed = (number) => form.replaceAll("#", `int(${number})`);
      const points = [99, ...xs].map((x) => `(${typed(x)})`);
      const ranges = [[0, 0], ...bounds].map(([lo, hi], n) => `(${n}, ${typed(lo)}, ${typed(hi)})`);
      const from = `SELECT * FROM VALUES ${points} p(x) ${how} JOIN (FROM VALUES ${ranges} r(n, lo, hi) SELECT * WHERE n > 0)`;
      expect(await rowsOf(`${from} ON ${on}`)).toEqual(await rowsOf(`${from} ON coalesce(${on}, false)`));
    }),
  );
});

it("bounds that overlap widely get fewer bands", async () => {
  const sql =
    "SELECT count(*) FROM range(50) p JOIN (SELECT id lo, id + 5000 hi FROM range(3000)) ON id BETWEEN lo AND hi";
  expect(await rowsOf(sql)).toEqual([[(50 * 51) / 2]]);
});

it("distinct rows of many columns, and of structs, are those of their text", async () => {
  const columns = Array.from({ length: 45 }, (_, at) => {
    const number = `nullif(id % ${(at % 5) + 2} - 1, ${at % 3})`;
    return `${[`int(${number})`, number, `string(${number})`][at % 3]} AS c${at}`;
  });
  const pair = "if(id % 7 = 0, null, struct(nullif(id % 3, 1), struct(string(id % 2))))";
  for (const items of [columns.join(", "), `${pair} AS s`]) {
    const all = await rowsOf(`SELECT ${items} FROM range(9000)`);
    const distinct = await rowsOf(`SELECT DISTINCT ${items} FROM range(9000)`);
    expect(distinct.map((row) => JSON.stringify(row))).toEqual([...new Set(all.map((row) => JSON.stringify(row)))]);
  }
});
