import { expect, test } from "vitest";
import { workspace } from "./workspace.ts";

const flow = ({ stepMetrics }) => stepMetrics.map(({ type, rowsIn, rowsOut }) => [type, rowsIn, rowsOut]);
const filter = (condition) => ({ type: "filter", condition });
const metrics = true;

test("counts are each step's own, though a filter still runs before the expression that it guards", async () => {
  const { run } = workspace();
  const transformations = [
    { type: "with_column", column: "x", expression: "1 / (id - 1)" },
    filter("id > 1"),
    filter("name IS NULL"),
  ];
  expect(await run({ transformations })).not.toHaveProperty("stepMetrics");
  const result = await run({ transformations }, { metrics });
  expect(result.error).toBeNull();
  expect(flow(result)).toEqual([
    ["read", null, 3],
    ["with_column", 3, 3],
    ["filter", 3, 2],
    ["filter", 2, 1],
    ["write", 1, 1],
  ]);
});

test("a join that repeats left rows is pointed out, also when a later filter runs before it", async () => {
  const { run, write } = workspace();
  write("tags.csv", "id,tag\n1,a\n1,b\n2,c\n");
  const join = { type: "join", with: { format: "csv", path: "tags.csv" }, on: "id", how: "left" };
  const joinAfter = async (...steps) =>
    (await run({ transformations: [join, ...steps] }, { metrics })).stepMetrics.find(({ type }) => type === "join");
  expect(await joinAfter()).toMatchObject({ rowsIn: 3, rowsOut: 4, multipliedBy: 4 / 3 });
  expect(await joinAfter(filter("id = 1"))).toMatchObject({ rowsOut: 2, multipliedBy: 2, filteredEarly: true });
  expect(await joinAfter(filter("id = 2"))).not.toHaveProperty("multipliedBy");
});

test("scans still skip, and say what", async () => {
  const { run } = workspace();
  const parts = { format: "parquet", path: "parts" };
  await run({ outputs: [{ ...parts, partition_by: ["id"] }] });
  const readWith = async (condition) =>
    (await run({ input: parts, transformations: [filter(condition)] }, { metrics })).stepMetrics[0];
  expect(await readWith("id = 2")).toMatchObject({ files: 3, filesSkipped: 2, rowsOut: 1 });
  expect(await readWith("name = 'zz'")).toMatchObject({ rowGroups: 3, rowGroupsSkipped: 3, rowsOut: 0 });
});
