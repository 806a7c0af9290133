import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { view, workspace } from "./workspace.ts";

const parquet = (path: string, ...transformations: object[]) => ({ format: "parquet", path, transformations });
const collectIds = { type: "collect", column: "id", as: "ids" };

test.each([
  [[{ type: "filter", condition: "nope > 1" }]],
  [[collectIds, { type: "filter", condition: "id IN ({{ids}}) AND nope > 1" }]],
  [[{ type: "join", with: { format: "csv", path: "absent.csv" }, on: "id" }]],
])("a mistake in a later destination changes nothing: %j", async (steps) => {
  const { run, root } = workspace();
  expect(await run({ outputs: [parquet("first"), parquet("second", ...steps)] })).toMatchObject({
    success: false,
    outputMetrics: [],
  });
  expect(readdirSync(root)).toEqual(["people.csv"]);
});

test("a failure while running keeps the earlier destinations and no later one", async () => {
  const { run, root } = workspace();
  const failing = parquet("second", { type: "cast", columns: { name: "int" } });
  const result = await run({ outputs: [parquet("first"), failing, parquet("third")] });
  expect(result).toMatchObject({ errorClass: "CAST_INVALID_INPUT", rowsRead: 3, outputMetrics: [{ path: "first" }] });
  expect(readdirSync(root).sort()).toEqual(["first", "people.csv"]);
});

test("a failed rule leaves nothing behind, and is in the result", async () => {
  const { run, root } = workspace();
  const result = await run({
    validations: { rules: [{ type: "not_null", column: "name" }] },
    outputs: [parquet("out")],
  });
  expect(result).toMatchObject({ errorClass: "VALIDATION_FAILED", validationResults: [{ failedCount: 1 }] });
  expect(readdirSync(root)).toEqual(["people.csv"]);
});

test("a destination sees what an earlier one wrote and collected", async () => {
  const { run, rows } = workspace();
  const first = parquet("first", { type: "filter", condition: "id < 3" }, collectIds);
  const transformations = [
    { type: "join", with: { format: "parquet", path: "first" }, on: "id", how: "anti" },
    { type: "filter", condition: "id NOT IN ({{ids}})" },
  ];
  expect(await run({ outputs: [first, view("rest", { transformations })] })).toMatchObject({
    error: null,
    rowsWritten: 3,
  });
  expect(await rows("SELECT id FROM rest")).toEqual([[3]]);
});

test("stop_if_empty in a later destination reports the earlier ones", async () => {
  const { run, exists } = workspace();
  const empty = parquet("second", { type: "filter", condition: "id > 9" }, { type: "stop_if_empty" });
  expect(await run({ outputs: [parquet("first"), empty] })).toMatchObject({
    success: true,
    skipped: true,
    rowsWritten: 3,
  });
  expect([exists("first"), exists("second")]).toEqual([true, false]);
});

test("a pipeline may overwrite its input", async () => {
  const { run, rows } = workspace();
  await run({ outputs: [parquet("data")] });
  const result = await run({
    input: { format: "parquet", path: "data" },
    outputs: [parquet("data", { type: "filter", condition: "id = 2" })],
  });
  expect(result).toMatchObject({ rowsRead: 3, rowsWritten: 1 });
  expect(await rows("SELECT id FROM parquet.`data`")).toEqual([[2]]);
});

test.each(["table", "table/id=1"])("%s of a Delta table is neither written nor read as plain files", async (path) => {
  const { run, rows } = workspace();
  await run({ outputs: [{ format: "delta", path: "./table", partition_by: ["id"] }] });
  expect((await run({ outputs: [parquet(path)] })).errorClass).toBe("UNSAFE_OVERWRITE");
  expect((await run({ input: { format: "parquet", path } })).errorClass).toBe("DELTA_INVALID_FORMAT");
  expect(await rows("SELECT id FROM delta.`./table` ORDER BY id")).toEqual([[1], [2], [3]]);
});

test("merge keys without a mode do not overwrite the table", async () => {
  const { run, root } = workspace();
  const table = { format: "delta", path: "./t", options: { merge_keys: ["id"] } };
  expect(await run({ outputs: [{ ...table, mode: "overwrite" }] })).toMatchObject({ success: true });
  const commits = readdirSync(`${root}/t/_delta_log`);
  expect((await run({ outputs: [table] })).error).toContain('"mode": "merge"');
  expect(readdirSync(`${root}/t/_delta_log`)).toEqual(commits);
});
