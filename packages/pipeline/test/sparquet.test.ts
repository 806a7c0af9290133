import { expect, test } from "vitest";
import { workspace } from "./workspace.ts";

test("every type survives the trip to Arrow and back", async () => {
  const { sparquet, run, rows } = workspace();
  const query = `SELECT * FROM VALUES
    (true, 1Y, 2S, 3, 9007199254740993L, 1.5F, 2.5D, -1.25, 12345678901234567890.12, 'é', X'00ff', DATE'1969-12-31',
     TIMESTAMP'2024-01-02 03:04:05.678901', array(1, NULL), map('k', array(1)), named_struct('a', 'x')),
    (${Array(16).fill("NULL")})`;
  expect(await run({}, { input: await sparquet.sql(query) })).toMatchObject({ error: null, rowsRead: 2 });
  const texts = Array.from({ length: 16 }, (_, at) => `typeof(col${at + 1}), string(col${at + 1})`);
  expect(await rows(`SELECT ${texts} FROM result`)).toEqual(await rows(`SELECT ${texts} FROM (${query})`));
});

test("rows stand in for the input, and get no ingestion_ts", async () => {
  const { run, rows } = workspace();
  await run(
    {},
    {
      input: [
        { id: 1, tags: ["a"] },
        { id: 2n, price: 1.5 },
      ],
    },
  );
  expect(await rows("SELECT string(struct(*)) FROM result")).toEqual([["{1, [a], null}"], ["{2, null, 1.5}"]]);
  expect(await run({}, { input: [{ id: 1 }, { id: "x" }] })).toMatchObject({ errorClass: "CANNOT_MERGE_TYPE" });
});

test("two columns of one name keep their own types", async () => {
  const table = await workspace().sparquet.sql("SELECT 1 AS a, 'x' AS a");
  expect(table.schema.fields.map(String)).toEqual(["a: Int32", "a: Utf8"]);
  expect([0, 1].map((at) => table.getChildAt(at)?.get(0))).toEqual([1, "x"]);
});

test("a failed query has its error class", async () => {
  await expect(workspace().sparquet.sql("SELECT 1 / 0")).rejects.toMatchObject({ errorClass: "DIVIDE_BY_ZERO" });
});

test("a cancelled run fails without throwing", async () => {
  expect(await workspace().run({}, { signal: AbortSignal.abort() })).toMatchObject({
    success: false,
    errorClass: "CANCELLED",
  });
});

test("debug prints in Spark's layout", async () => {
  const { run, printed } = workspace();
  await run({
    transformations: [
      { type: "drop", columns: ["ingestion_ts"] },
      { type: "debug", label: "people", show_rows: 2 },
    ],
  });
  expect(printed.join("\n").split("\n")).toEqual([
    "== people ==",
    "+---+------+",
    "| id|  name|",
    "+---+------+",
    "|  1|O'Neil|",
    "|  2|   a\\b|",
    "+---+------+",
    "only showing top 2 rows",
    "root",
    " |-- id: integer (nullable = true)",
    " |-- name: string (nullable = true)",
  ]);
});
