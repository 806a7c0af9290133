import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { typeText } from "@sparquet/engine";
import { expect, test, vi } from "vitest";
import { loadConnector } from "../src/index.ts";
import { byFirst, tableOf, workspace } from "./harness.ts";

const COLUMNS = "id int, region string";
const OLD = [
  [1, "eu"],
  [2, "us"],
  [3, null],
];
const NEW = [
  [4, "eu"],
  [5, "../x=1"],
];
const byRegion = { partitionBy: ["region"] };

test("each mode leaves the right rows", async () => {
  const space = workspace();
  const after = async (settings) => {
    await space.write("parquet", "out", tableOf(COLUMNS, OLD), byRegion);
    await space.write("parquet", "out", tableOf(COLUMNS, NEW), { ...byRegion, ...settings });
    return byFirst(await space.read("parquet", "out"));
  };
  expect(await after({})).toEqual(NEW);
  expect(await after({ mode: "append" })).toEqual([...OLD, ...NEW]);
  expect(await after({ mode: "ignore" })).toEqual(OLD);
  expect(await after({ options: { partitionOverwriteMode: "dynamic" } })).toEqual([...OLD.slice(1), ...NEW]);
  await expect(after({ mode: "error" })).rejects.toThrow("PATH_ALREADY_EXISTS");
  expect(space.files().filter((name) => name.includes(".sparquet"))).toEqual([]);
});

test("partition types come from folder names, and leading zeros stay", async () => {
  const space = workspace();
  const partitionBy = ["month", "zip", "day", "ratio"];
  const table = tableOf("id int, month string, zip string, day string, ratio string", [
    [1, "01", "01310", "2025-01-31", "0.5"],
  ]);
  await space.write("parquet", "out", table, { partitionBy });
  const { schema } = await space.open("parquet", "out");
  expect(schema.map(({ type }) => typeText(type))).toEqual(["int", "int", "string", "date", "double"]);
  expect(space.differences).toEqual(["partition-leading-zeros"]);
});

test("a glob reads the files and folders that it matches", async () => {
  const space = workspace();
  await space.write("parquet", "lake (old)/a", tableOf(COLUMNS, OLD));
  await space.write("parquet", "lake (old)/b", tableOf(COLUMNS, NEW));
  expect(await space.read("parquet", "lake (old)/{a,b}")).toEqual([...OLD, ...NEW]);
  expect(await space.read("parquet", "lake (old)/b/*.parquet")).toEqual(NEW);
  expect(await space.read("parquet", "lake (old)/b", { pathGlobFilter: "*.parquet" })).toEqual(NEW);
});

test("overwrite refuses a folder with someone's file in it", async () => {
  const space = workspace();
  mkdirSync(join(space.folder, "out"));
  writeFileSync(join(space.folder, "out/notes.txt"), "mine");
  await expect(space.write("parquet", "out", tableOf(COLUMNS, NEW))).rejects.toThrow("notes.txt");
  expect(space.files("out")).toEqual(["notes.txt"]);
});

test("a run can overwrite what it reads", async () => {
  const space = workspace();
  await space.write("parquet", "out", tableOf(COLUMNS, OLD));
  const run = space.newRun();
  await space.write("parquet", "out", await space.open("parquet", "out", {}, run), { run });
  expect(await space.read("parquet", "out")).toEqual(OLD);
  expect(space.differences).toEqual(["overwrite-of-input"]);
});

test.each(["parquet", "delta"])(
  "a %s overwrite that stops at any step leaves all the old rows or all the new",
  async (format) => {
    const space = workspace();
    const storage = await space.storage();
    const outcomes = new Set();
    for (let allowed = 0, failed = true; failed; allowed++) {
      await space.write(format, "out", tableOf(COLUMNS, OLD), byRegion);
      const publish = await space.stage(format, "out", tableOf(COLUMNS, NEW), byRegion);
      let left = allowed;
      for (const name of ["move", "remove", "removeIfEmpty", "putIfAbsent"]) {
        const real = storage[name].bind(storage);
        vi.spyOn(storage, name).mockImplementation((...args) =>
          left-- > 0 ? real(...args) : Promise.reject(new Error("stopped")),
        );
      }
      failed = await publish().then(
        () => false,
        () => true,
      );
      vi.restoreAllMocks();
      outcomes.add(JSON.stringify(byFirst(await space.read(format, "out"))));
    }
    expect([...outcomes]).toEqual([JSON.stringify(OLD), JSON.stringify(NEW)]);
  },
);

test("a view is replaced or appended to", async () => {
  const space = workspace();
  await space.write("view", "v", tableOf(COLUMNS, OLD));
  await space.write("view", "v", tableOf("region string, id int", [["eu", 4]]), { mode: "append" });
  expect(await space.read("view", "v")).toEqual([...OLD, [4, "eu"]]);
});

test("unknown formats and options get the nearest name", async () => {
  await expect(loadConnector("parqet")).rejects.toThrow("Did you mean `parquet`?");
  await expect(workspace().open("parquet", "x", { mergeShema: true })).rejects.toThrow("Did you mean `mergeSchema`?");
});
