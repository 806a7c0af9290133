// What a write must not delete, and must not lose, of what lies around it.
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../../packages/pipeline/test/workspace.ts";
import { contents, pipelineOf } from "./writes.ts";

const FOLDER = { format: "parquet", path: "./out", mode: "overwrite" };
const PARTITIONED = { ...FOLDER, partition_by: ["part"] };

test.each([
  ["part-numbers.csv", false],
  ["part-1.docx", false],
  ["part-2-notes.txt", false],
  ["part-12345.pdf", false],
  ["part-00000", true],
  ["part-r-00001.gz", true],
  ["part-0.parquet", true],
  ["part-00000-tid-81-4a2f-12-1.c000.snappy.parquet", true],
])("an overwrite takes %s for data: %s", async (name, isData) => {
  const { sparquet, root, write, exists } = workspace();
  fs.mkdirSync(join(root, "out"));
  write(`out/${name}`, "");
  expect((await sparquet.run(pipelineOf(FOLDER, 0, 2))).errorClass).toBe(isData ? null : "UNSAFE_OVERWRITE");
  expect(exists(`out/${name}`)).toBe(!isData);
});

test("a dynamic overwrite does not reach through a link", async () => {
  const { sparquet, root } = workspace();
  await sparquet.run(pipelineOf(PARTITIONED, 0, 2));
  fs.renameSync(join(root, "out/part=1"), join(root, "archive"));
  fs.symlinkSync(join(root, "archive"), join(root, "out/part=1"));
  const before = fs.readdirSync(join(root, "archive"));
  const dynamic = { ...PARTITIONED, options: { partitionOverwriteMode: "dynamic" } };
  expect((await sparquet.run(pipelineOf(dynamic, 1, 2))).errorClass).toBe("UNSAFE_OVERWRITE");
  expect(fs.readdirSync(join(root, "archive"))).toEqual(before);
});

test.each([
  ["out", "out/part=1"],
  ["out/part=1", "out"],
])("an interrupted write to %s does not outlive an overwrite of %s", async (interrupted, overwritten) => {
  const { sparquet, root, write, rows } = workspace();
  const added = `${interrupted === "out" ? "part=1/" : ""}part-00000.csv`;
  fs.mkdirSync(join(root, interrupted, ".sparquet-staged", added, ".."), { recursive: true });
  write(`${interrupted}/.sparquet-staged/${added}`, "id,name\n7,old\n");
  write(
    `${interrupted}/.sparquet-journal`,
    JSON.stringify({ staging: ".sparquet-staged", added: [added], removed: [] }),
  );
  const output = { format: "csv", path: `./${overwritten}`, mode: "overwrite" };
  expect((await sparquet.run({ name: "job", input: { format: "csv", path: "people.csv" }, output })).error).toBeNull();
  expect(await rows("SELECT count(*) FROM csv.`./out/*` WHERE id = 7")).toEqual([[0n]]);
  expect(fs.readdirSync(join(root, "out"), { recursive: true }).join()).not.toContain(".sparquet-");
});

test.each(["parquet", "delta"])("a %s overwrite whose staged file is removed keeps the old rows", async (format) => {
  const { sparquet, root } = workspace();
  const output = { ...PARTITIONED, format };
  await sparquet.run(pipelineOf(output, 0, 2));
  const old = await contents(sparquet, output);
  let isRunning = true;
  const running = sparquet.run(pipelineOf(output, 1, 2)).finally(() => {
    isRunning = false;
  });
  // The run takes turns with this loop at each await.
  let staged: string | undefined;
  for (let turn = 1; isRunning && !staged; turn++) {
    await (turn % 1000 ? null : new Promise(setImmediate));
    const paths = fs.readdirSync(root, { recursive: true, encoding: "utf8" });
    staged = paths.find((path) => /\.sparquet-staging.*\.parquet$/.test(path));
  }
  fs.rmSync(join(root, staged as string));
  expect((await running).errorClass).toBe("STORAGE_ERROR");
  expect(await contents(sparquet, output)).toBe(old);
});

test("no partition's name hides its rows", async () => {
  const { run, rows } = workspace();
  await run({
    transformations: [{ type: "sql", query: "SELECT 1 AS id, 'a._COPYING_' AS `.key`" }],
    outputs: [{ ...FOLDER, partition_by: [".key"] }],
  });
  expect(await rows("SELECT `.key` FROM parquet.`./out`")).toEqual([["a._COPYING_"]]);
});
