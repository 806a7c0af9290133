// What both table formats do alike.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyTable } from "./arbitraries.ts";
import { byFirst, tableOf, workspace } from "./harness.ts";
import { byRegion, COLUMNS, ROWS } from "./stock.ts";

const merging = (options = {}) => ({ mode: "merge", options: { merge_keys: ["id"], ...options } });

const firstSnapshot = (table) => ({
  "snapshot-id": /"current-snapshot-id":(\d+)/.exec(readFileSync(join(table, "metadata/v1.metadata.json"), "utf8"))[1],
});

describe.each([
  { format: "delta", firstVersion: () => ({ versionAsOf: 0 }) },
  { format: "iceberg", firstVersion: firstSnapshot },
])("$format", ({ format, firstVersion }) => {
  async function withTable(settings = byRegion) {
    const space = workspace();
    await space.write(format, "t", tableOf(COLUMNS, ROWS), settings);
    return { space, rows: async (options) => byFirst(await space.read(format, "t", options)) };
  }

  test("any table survives a write and a read", async () => {
    const space = workspace();
    await fc.assert(
      fc.asyncProperty(anyTable, async ({ schema, rows }) => {
        await space.write(format, "db.t", tableOf(schema, rows), { options: { overwriteSchema: true } });
        expect(await space.read(format, "warehouse/db.db/t")).toEqual(rows);
      }),
    );
  });

  test("a new column needs mergeSchema, and an old version keeps its schema", async () => {
    const { space, rows } = await withTable();
    const more = tableOf("note string, id int", [["new", 5]]);
    await expect(space.write(format, "t", more, { mode: "append" })).rejects.toThrow("mergeSchema");
    await space.write(format, "t", more, { mode: "append", options: { mergeSchema: true } });
    expect(await rows()).toEqual([...ROWS.map((row) => [...row, null]), [5, null, null, "new"]]);
    expect(await rows(firstVersion(join(space.folder, "t")))).toEqual(ROWS);
  });

  test("struct fields are matched by name", async () => {
    const space = workspace();
    await space.write(format, "t", tableOf("s struct<a: int, b: int, c: int>", []));
    await space.write(format, "t", tableOf("s struct<b: int, a: int>", [[[2, 1]], [null]]), { mode: "append" });
    expect(await space.read(format, "t")).toEqual([[[1, 2, null]], [null]]);
  });

  test("a merge rewrites only the files that match", async () => {
    const { space, rows } = await withTable();
    await space.write(
      format,
      "t",
      tableOf("qty bigint, id int", [
        [21, 2],
        [50, 5],
      ]),
      merging(),
    );
    expect(await rows()).toEqual([ROWS[0], [2, "eu", 21], ROWS[2], ROWS[3], [5, null, 50]]);
    const dataFiles = space.files("t").filter((path) => path.endsWith(".parquet"));
    expect(dataFiles.filter((path) => path.includes("region=a"))).toHaveLength(1);
  });

  test("a merge deletes matches and rows that the source lacks", async () => {
    const { space, rows } = await withTable();
    const options = { delete_when: "S.qty < 0", delete_not_matched_by_source: "T.qty > 30" };
    await space.write(
      format,
      "t",
      tableOf(COLUMNS, [
        [1, "eu", -1],
        [2, "us", 22],
      ]),
      merging(options),
    );
    expect(await rows()).toEqual([[2, "us", 22], ROWS[2]]);
  });

  test("two source rows for one target row fail the merge; two target rows for one source row do not", async () => {
    const { space, rows } = await withTable({});
    const before = space.files();
    const twice = tableOf(COLUMNS, [
      [2, "x", 1],
      [2, "y", 2],
    ]);
    await expect(space.write(format, "t", twice, merging())).rejects.toThrow(/multiple source rows matched.*id = 2/);
    expect(space.files()).toEqual(before);
    await space.write(format, "t", tableOf("region string, qty int", [["eu", 0]]), merging({ merge_keys: ["region"] }));
    expect(await rows()).toEqual([[1, "eu", 0], [2, "eu", 0], ROWS[2], ROWS[3]]);
  });

  test("replaceWhere swaps the matching rows, and refuses others", async () => {
    const { space, rows } = await withTable({});
    const replace = (row) =>
      space.write(format, "t", tableOf(COLUMNS, [row]), { options: { replaceWhere: "region = 'eu'" } });
    await expect(replace([9, null, 0])).rejects.toThrow("DELTA_REPLACE_WHERE_MISMATCH");
    await replace([9, "eu", 0]);
    expect(await rows()).toEqual([ROWS[2], ROWS[3], [9, "eu", 0]]);
  });

  test("racing appends and merges all land, once each", async () => {
    const { space, rows } = await withTable();
    const staged = await Promise.all([
      ...[5, 6, 7].map((id) => space.stage(format, "t", tableOf(COLUMNS, [[id, "eu", 0]]), { mode: "append" })),
      ...[1, 2, 3].map(() => space.stage(format, "t", tableOf(COLUMNS, [[8, "eu", 0]]), merging())),
    ]);
    await Promise.all(staged.map((publish) => publish()));
    expect((await rows()).map(([id]) => id)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  });

  test("rows staged before the table existed take the partitions that it has by then", async () => {
    const space = workspace();
    const publish = await space.stage(format, "t", tableOf(COLUMNS, [[5, "us", 0]]), { mode: "append" });
    await space.write(format, "t", tableOf(COLUMNS, ROWS), byRegion);
    await publish();
    expect(byFirst(await space.read(format, "t"))).toEqual([...ROWS, [5, "us", 0]]);
  });

  test("a run that read its destination fails when another commit came between", async () => {
    const { space } = await withTable();
    const run = space.newRun();
    const publish = await space.stage(format, "t", await space.open(format, "t", {}, run), { run });
    await space.write(format, "t", tableOf(COLUMNS, [[5, "eu", 0]]), { mode: "append" });
    await expect(publish()).rejects.toThrow("CONCURRENT_WRITE");
  });
});
