import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import register from "../../../examples/extensions/plugin.mjs";
import { view, workspace } from "./workspace.ts";

const people = { format: "csv", path: "people.csv" };
const hundred = { type: "sql", query: "SELECT int(id) AS id, int(id % 4) AS k FROM range(100)" };

test("with `input`, a join renames the right side's clashing columns", async () => {
  const { run, sparquet } = workspace();
  const join = { type: "join", input: people, on: "id" };
  await run({ transformations: [{ type: "drop", columns: ["ingestion_ts"] }, join, join, { ...join, how: "semi" }] });
  expect((await sparquet.sql("FROM result SELECT *")).schema.names).toEqual(["id", "name", "name_r", "name_r2"]);
});

test("a union takes `input` too", async () => {
  const result = await workspace().run({
    transformations: [{ type: "union", input: people, allow_missing_columns: true }],
  });
  expect(result).toMatchObject({ rowsWritten: 6, warnings: [] });
});

test.each([
  [{ num_partitions: 7 }, 7],
  [{ num_partitions: 7, coalesce: true }, 1],
  [{ num_partitions: 3, columns: ["k"], range: true }, 3],
  [{ num_partitions: 1000, columns: ["k"] }, 4],
  [{ columns: ["k"] }, 1],
])("repartition %j writes %d files of the same rows", async (keys, files) => {
  const { run, root, rows } = workspace();
  await run({
    transformations: [hundred, { type: "repartition", ...keys }],
    output: { format: "parquet", path: "out" },
  });
  expect(readdirSync(join(root, "out")).filter((name) => name.startsWith("part-"))).toHaveLength(files);
  expect(await rows("SELECT int(count(*)), int(count(DISTINCT id)) FROM parquet.out")).toEqual([[100, 100]]);
});

test("collect fails past max_values", async () => {
  const collect = (most) =>
    workspace().run({ transformations: [{ type: "collect", column: "id", as: "v", max_values: most }] });
  expect([(await collect(3)).errorClass, (await collect(2)).errorClass]).toEqual([null, "TOO_MANY_COLLECTED_VALUES"]);
});

test("the pushdown action shows what reaches the scan", async () => {
  const { run, printed } = workspace();
  await run({
    transformations: [
      { type: "filter", condition: "id > 1" },
      { type: "select", columns: ["id"] },
      { type: "debug", actions: ["pushdown"] },
    ],
  });
  expect(printed.join("\n")).toMatch(/Scan .*people.csv \[id\] skipping by id > 1/);
});

test("every destination and rule sees the same random values", async () => {
  const { run, rows } = workspace();
  const rules = [{ type: "sum", column: "r", must_be: ">= 0" }];
  const transformations = [{ type: "select", columns: ["rand() AS r", "uuid() AS u", "current_timestamp() AS t"] }];
  const result = await run({ transformations, validations: { rules }, outputs: [view("a"), view("b")] });
  expect(await rows("SELECT sum(a.r), int(count(*)) FROM a JOIN b USING (r, u, t)")).toEqual([
    [result.validationResults[0].metricValue, 3],
  ]);
});

test.each([
  [{ type: "range", column: "id", max: 97 }, '"98", "99"'],
  [{ type: "regex", column: "id", pattern: "^.$|^[1-8].$" }, '"90", "99"'],
  [{ type: "unique", column: "k" }, '"0", "3"'],
  [{ type: "invalid_count", column: "k", valid_values: [0, 1, 2], must_be: "0" }, '"3"'],
])("the message of %j shows offending values", async (rule, samples) => {
  const result = await workspace().run({ transformations: [hundred], validations: { rules: [rule] } });
  expect(result.error).toContain(`For example: ${samples}.`);
});

test("a format that only Sparquet has is refused by name", async () => {
  const { error } = await workspace().run({ input: { format: "BigQuery", path: "t" } });
  expect(error).toMatch(/NOT_SUPPORTED.*`bigquery`.*registerReader/s);
});

test("a custom rule's SQL marks rows, and a custom step's failure names it", async () => {
  const { run, rows, sparquet } = workspace();
  register(sparquet);
  const transformations = [{ type: "with_column", column: "id", expression: "2 - id" }];
  const rules = ["not_negative", "ascending"].map((type) => ({ type, column: "id" }));
  const result = await run({
    transformations,
    validations: { on_failure: "warn", rules, outputs: { invalid: view("bad") } },
  });
  expect(result.validationResults.map(({ failedCount }) => failedCount)).toEqual([1, 2]);
  expect(await rows("SELECT id FROM bad")).toEqual([[-1]]);

  sparquet.registerTransformation("broken", { map: () => JSON.parse("{") });
  expect((await run({ transformations: [{ type: "broken" }] })).error).toMatch(
    /transformations\[0\]\n.*The step broken failed: SyntaxError/,
  );
  expect((await run({ transformations: [{ type: "shout", colum: "name" }] })).error).toMatch(/Did you mean `column`/);
});
