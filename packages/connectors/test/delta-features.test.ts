import { existsSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { INT } from "@sparquet/engine";
import { expect, test, vi } from "vitest";
import { history, optimize, vacuum } from "../src/delta/maintenance/index.ts";
import { decodeRoaring } from "../src/delta/roaring.ts";
import { actionsAt, allActions, alter, commitActions, commitPath, deleteFirstRow, VECTOR_FILE } from "./delta-log.ts";
import { byFirst, hosting, tableOf, workspace } from "./harness.ts";

const COLUMNS = "id int, region string, qty int";
const ROWS = [
  [1, "eu", 10],
  [2, "eu", 20],
  [3, "us", 30],
];
const DAY = 86_400_000;
/** For tests that set the times of files, which an object store does not allow. */
const datingTest = test.skipIf(hosting.mirror);

async function withTable(columns = COLUMNS, start = ROWS, partitionBy = columns === COLUMNS ? ["region"] : []) {
  const space = workspace();
  await space.write("delta", "t", tableOf(columns, start), { partitionBy });
  const write = (mode, rows, options = {}, own = columns) =>
    space.write("delta", "t", tableOf(own, rows), { mode, options });
  return {
    space,
    path: join(space.folder, "t"),
    write,
    merge: (rows, options = {}, own = columns) => write("merge", rows, { merge_keys: ["id"], ...options }, own),
    rows: async (options) => byFirst(await space.read("delta", "t", options)),
  };
}

test("actions apply in order, and may use incoming columns that the table lacks", async () => {
  const { merge, rows, path } = await withTable();
  const actions = [
    "WHEN MATCHED AND S.op = 'D' THEN DELETE",
    "when matched then update set T.qty = T.qty + S.qty",
    "WHEN NOT MATCHED AND op <> 'D' THEN INSERT (id, qty) VALUES (S.id, -qty)",
    "WHEN NOT MATCHED BY SOURCE AND qty > 20 THEN UPDATE SET region = 'old'",
  ];
  await merge(
    [
      [1, 0, "D"],
      [2, 5, "U"],
      [4, 4, "I"],
      [5, 5, "D"],
    ],
    { actions },
    "id int, qty int, op string",
  );
  expect(await rows()).toEqual([
    [2, "eu", 25],
    [3, "old", 30],
    [4, null, -4],
  ]);
  expect(actionsAt(path, 1)[0].commitInfo.operationMetrics).toMatchObject({
    numSourceRows: "4",
    numTargetRowsInserted: "1",
    numTargetRowsUpdated: "2",
    numTargetRowsDeleted: "1",
    numTargetRowsCopied: "0",
  });
});

test("`*` takes the table's columns, and with mergeSchema the incoming ones", async () => {
  const { merge, rows } = await withTable();
  const actions = ["WHEN MATCHED THEN UPDATE SET *", "WHEN NOT MATCHED THEN INSERT *"];
  await merge([[1, "us", 11, "x"]], { actions }, `${COLUMNS}, note string`);
  await expect(merge([[2, "y"]], { actions }, "id int, note string")).rejects.toThrow("region");
  await merge([[2, "y"]], { actions, mergeSchema: true }, "id int, note string");
  expect(await rows()).toEqual([
    [1, "us", 11, null],
    [2, "eu", 20, "y"],
    [3, "us", 30, null],
  ]);
});

test.each([
  [{ actions: ["WHEN MATCHED THEN DELETE", "WHEN MATCHED AND S.qty > 1 THEN DELETE"] }, "only the last"],
  [{ actions: ["WHEN MATCHED THEN INSERT *"] }, "UPDATE SET or DELETE"],
  [{ actions: ["WHEN NOT MATCHED THEN INSERT (id, qty) VALUES (1)"] }, "2 columns"],
  [{ actions: ["WHEN NOT MATCHED BY SOURCE THEN UPDATE SET qty = S.qty"] }, "UNRESOLVED_COLUMN"],
  [{ actions: ["WHEN MATCHED THEN UPDATE SET qty = 1, T.QTY = 2"] }, "twice"],
  [{ actions: ["WHEN MATCHED THEN DELETE"], delete_when: "true" }, "in place of"],
  [{ actions: [] }, "at least one"],
])("the merge options %j are refused", async (options, message) => {
  await expect((await withTable()).merge(ROWS, options)).rejects.toThrow(message);
});

test("`on` stands for the keys; a row that fails merge_condition, or that delete_when does not match, is inserted", async () => {
  const { write, merge, rows } = await withTable();
  await write("merge", [[9, "us", 31]], { on: "T.region = S.region" });
  await merge(
    [
      [1, "eu", 5],
      [7, "eu", -1],
    ],
    { merge_condition: "S.qty > T.qty", delete_when: "S.qty < 0" },
  );
  expect((await rows()).map(String).sort()).toEqual(["1,eu,10", "1,eu,5", "2,eu,20", "7,eu,-1", "9,us,31"]);
  await merge([[2, "eu", 0]], { delete_not_matched_by_source: true });
  expect(await rows()).toEqual([[2, "eu", 0]]);
  await merge([ROWS[1], ROWS[1]], { actions: ["WHEN MATCHED THEN DELETE"] });
  expect(await rows()).toEqual([]);
});

test("a merge creates a missing table, with a portability warning", async () => {
  const space = workspace();
  await space.write("delta", "t", tableOf(COLUMNS, ROWS), { mode: "merge", options: { merge_keys: "id" } });
  expect([await space.read("delta", "t"), space.differences]).toEqual([ROWS, ["merge-creates-table"]]);
});

test("fields are matched by name inside arrays and maps, and a merge can set one", async () => {
  const { write, merge, rows } = await withTable(
    "id int, a array<struct<x: int, y: int>>, m map<string, struct<x: int, y: int>>, s struct<x: int, y: int>",
    [],
  );
  await write(
    "append",
    [[1, [[2], null], [["k", [3]]], [4, 5]]],
    {},
    "id int, a array<struct<y: int>>, m map<string, struct<y: int>>, s struct<x: int, y: int>",
  );
  await merge([[1]], { actions: ["WHEN MATCHED THEN UPDATE SET s.y = 6"] }, "id int");
  expect(await rows()).toEqual([[1, [[null, 2], null], [["k", [null, 3]]], [4, 6]]]);
});

test("NOT NULL holds at every depth", async () => {
  const { write, path } = await withTable("id int, a array<struct<x: int>>", []);
  alter(path, {}, ([id, a]) => {
    id.nullable = a.type.containsNull = a.type.elementType.fields[0].nullable = false;
  });
  for (const row of [
    [null, []],
    [1, [null]],
    [1, [[null]]],
  ])
    await expect(write("append", [row])).rejects.toThrow("NOT_NULL");
  await write("append", [
    [1, null],
    [2, [[3]]],
  ]);
});

test("constraints hold, and generated columns are computed or checked", async () => {
  const { write, merge, rows, path, space } = await withTable("id int, qty int, twice int", [[1, 1, 2]]);
  alter(path, { "delta.constraints.positive": "qty > 0" }, (fields) => {
    fields[2].metadata["delta.generationExpression"] = "qty * 2";
  });
  const before = space.files();
  await expect(write("append", [[2, null, null]])).rejects.toThrow(/positive.*qty = NULL/);
  await expect(write("append", [[2, 2, 5]])).rejects.toThrow("generated column `twice`");
  expect(space.files()).toEqual(before);
  await merge(
    [
      [1, 5],
      [2, 6],
    ],
    {},
    "id int, qty int",
  );
  expect(await rows()).toEqual([
    [1, 5, 10],
    [2, 6, 12],
  ]);
});

test("an append-only table takes a merge that only inserts", async () => {
  const { merge, write, path } = await withTable();
  alter(path, { "delta.appendOnly": "true" });
  await merge([[4, "eu", 0]]);
  await expect(merge([[4, "eu", 1]])).rejects.toThrow("APPEND_ONLY");
  await expect(write("overwrite", [])).rejects.toThrow("APPEND_ONLY");
});

test.each(["id", "name"])(
  "with column mapping by %s, a rename keeps the data and a new column has its own id",
  async (mode) => {
    const { write, merge, rows, path } = await withTable("id int, s struct<x: int>", []);
    alter(path, { "delta.columnMapping.mode": mode, "delta.columnMapping.maxColumnId": "7" }, (fields) => {
      for (const [i, own] of [...fields, ...fields[1].type.fields].entries()) {
        own.metadata = { "delta.columnMapping.id": i + 1, "delta.columnMapping.physicalName": `col-${i}` };
      }
    });
    await write("append", [
      [1, [10]],
      [2, [20]],
    ]);
    alter(path, {}, ([, s]) => {
      s.type.fields[0].name = "y";
      if (mode === "id") s.metadata["delta.columnMapping.physicalName"] = "elsewhere";
    });
    await merge([[2, [21], "new"]], { mergeSchema: true }, "id int, s struct<y: int>, `a b` string");
    expect(await rows()).toEqual([
      [1, [10], null],
      [2, [21], "new"],
    ]);
    expect(allActions(path, "metaData").at(-1).configuration["delta.columnMapping.maxColumnId"]).toBe("8");
  },
);

test("rows under a deletion vector stay deleted through a merge, and a damaged vector is refused", async () => {
  const { merge, rows, path, space } = await withTable(COLUMNS, ROWS, []);
  deleteFirstRow(path);
  expect((await space.open("delta", "t")).rowCount).toBe(2);
  await merge([[2, "eu", 0]]);
  expect(await rows()).toEqual([[2, "eu", 0], ROWS[2]]);
  writeFileSync(join(path, VECTOR_FILE), Buffer.alloc(64));
  await expect(rows({ versionAsOf: 1 })).rejects.toThrow("damaged");
});

test("a Roaring bitmap may hold runs and bit sets", () => {
  const bits = Buffer.alloc(8192).fill(0xff, 0, 513);
  const head = Buffer.from(
    ["0100000000000000", "00000000", "3b300100", "01", "00000200", "01000710", "0100", "05000200"].join(""),
    "hex",
  );
  const expected = [5, 6, 7, ...Array.from({ length: 4104 }, (_, i) => 65536 + i)];
  expect([...decodeRoaring(Buffer.concat([head, bits]), expected.length)]).toEqual(expected);
});

test("a merge finds its rows in every row group of a large file", async () => {
  const start = Array.from({ length: 300_000 }, (_, id) => [id, 0]);
  const { space, merge, rows } = await withTable("id int, n int", start);
  await space.maintain(optimize, "t");
  const ids = [0, 16_383, 16_384, 262_144, 299_999];
  await merge(ids.map((id) => [id, 1]));
  const after = await rows();
  expect([after.length, after.filter(([, n]) => n === 1).map(([id]) => id)]).toEqual([300_000, ids]);
  expect(after.every(([id], i) => id === i)).toBe(true);
});

test("every tenth commit has a checkpoint, which stands for the log before it", async () => {
  const { write, merge, rows, path, space } = await withTable();
  const carried = [
    { txn: { appId: "app", version: 3 } },
    { domainMetadata: { domain: "d", configuration: "{}", removed: false } },
  ];
  commitActions(path, ...carried);
  await merge([[3, "us", 31]]);
  for (let id = 3; id <= 20; id++) await write("append", [[id + 1, null, 0]]);
  const expected = await rows();
  for (let version = 0; version < 20; version++) rmSync(commitPath(path, version));
  expect([expected.length, await rows()]).toEqual([21, expected]);
  const checkpoint = await space.read("parquet", `t/_delta_log/${"20".padStart(20, "0")}.checkpoint.parquet`);
  expect([0, 1, 2, 3].map((kind) => checkpoint.filter((row) => row[kind]).length)).toEqual([20, 1, 1, 1]);
});

test("statistics that a checkpoint keeps only as a struct count rows and skip files", async () => {
  const { space, path } = await withTable("id int", [[5]]);
  const [[add], [{ schemaString }]] = [allActions(path, "add"), allActions(path, "metaData")];
  const columns = `add struct<path: string, partitionValues: map<string, string>, size: bigint,
      stats_parsed: struct<numRecords: bigint, minValues: struct<id: int>, maxValues: struct<id: int>>>,
    metaData struct<schemaString: string, partitionColumns: array<string>>, protocol struct<minReaderVersion: int>`;
  await space.write(
    "parquet",
    "made",
    tableOf(columns, [
      [null, [schemaString, []], null],
      [null, null, [1]],
      [[add.path, [], add.size, [1, [5], [5]]], null, null],
    ]),
  );
  const part = space.files("made").find((name) => name.startsWith("part-"));
  renameSync(join(space.folder, "made", part), commitPath(path, 0).replace(/json$/, "checkpoint.parquet"));
  rmSync(join(path, add.path));
  const table = await space.open("delta", "t");
  const predicates = [{ kind: "compare", column: 0, type: INT, operator: "=", value: 6 }];
  expect([table.rowCount, (await table.planScan({ columns: [0], predicates })).pieces]).toEqual([1, 0]);
});

datingTest("timestampAsOf goes by the commits' files, and by their own record once the table keeps one", async () => {
  const { write, rows, path, space } = await withTable();
  await write("append", [[4, "eu", 0]]);
  for (const version of [0, 1]) utimesSync(commitPath(path, version), 0, new Date(`2024-01-0${version + 1}Z`));
  const countAt = async (timestampAsOf) => (await rows({ timestampAsOf })).length;
  expect([await countAt("2024-01-01 23:59:59"), await countAt("2024-01-02")]).toEqual([3, 4]);
  await expect(countAt("2023-12-31")).rejects.toThrow("before");
  await expect(countAt("2024-01-03")).rejects.toThrow("after");

  const inCommitTimestamp = Date.parse("2999-01-01Z");
  const enabled = { "delta.enableInCommitTimestamps": "true", "delta.inCommitTimestampEnablementVersion": "2" };
  alter(path, enabled, undefined, { commitInfo: { inCommitTimestamp } });
  await write("append", [[5, "eu", 0]]);
  const [{ timestamp }] = await space.maintain(history, "t", { limit: 1 });
  expect(timestamp).toBe("2999-01-01T00:00:00.001Z");
  expect([await countAt("2024-01-01"), await countAt("2999-01-01"), await countAt(timestamp)]).toEqual([3, 4, 5]);
});

test("a run fails only when another commit touched what it read", async () => {
  const { space, write } = await withTable();
  const afterReadingIdOne = async (meanwhile) => {
    const run = space.newRun();
    const predicates = [{ kind: "compare", column: 0, type: INT, operator: "=", value: 1 }];
    await (await space.open("delta", "t", {}, run)).planScan({ columns: [0], predicates });
    const publish = await space.stage("delta", "t", tableOf(COLUMNS, [[9, "eu", 0]]), { mode: "append", run });
    await meanwhile();
    return publish();
  };
  await afterReadingIdOne(() => write("append", [[5, "eu", 0]]));
  await afterReadingIdOne(() => space.maintain(optimize, "t"));
  await afterReadingIdOne(() => write("overwrite", [[6, "us", 0]], { partitionOverwriteMode: "dynamic" }));
  await expect(afterReadingIdOne(() => write("append", [[1, "us", 0]]))).rejects.toThrow("DELTA_CONCURRENT_WRITE");
  await expect(afterReadingIdOne(() => write("overwrite", []))).rejects.toThrow("DELTA_CONCURRENT_WRITE");
});

test("a merge that races a compaction loses and repeats nothing", async () => {
  const { space, write, merge, rows } = await withTable();
  await write("append", [[4, "eu", 40]]);
  await Promise.all([space.maintain(optimize, "t"), merge([[1, "eu", 0]]), space.maintain(optimize, "t")]);
  expect(await rows()).toEqual([[1, "eu", 0], ROWS[1], ROWS[2], [4, "eu", 40]]);
});

datingTest("vacuum deletes only data files that no retained version needs", async () => {
  const { space, write, rows, path } = await withTable();
  deleteFirstRow(path);
  await write("append", [[4, "eu", 0]]);
  expect(await space.maintain(optimize, "t")).toEqual({ filesRemoved: 2, filesAdded: 1 });
  writeFileSync(join(path, "notes.txt"), "");
  for (const file of space.files("t").filter((name) => !name.startsWith("_"))) utimesSync(join(path, file), 0, 0);
  const expected = await rows();
  expect((await space.maintain(vacuum, "t", {})).files).toEqual([]);
  await expect(space.maintain(vacuum, "t", { retainHours: 1 })).rejects.toThrow("--force");

  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 8 * DAY);
  try {
    expect((await space.maintain(vacuum, "t", { dryRun: true })).files).toHaveLength(3);
    expect(await rows({ versionAsOf: 2 })).toEqual(expected);
    await space.maintain(vacuum, "t", {});
  } finally {
    clock.mockRestore();
  }
  expect([existsSync(join(path, VECTOR_FILE)), existsSync(join(path, "notes.txt")), await rows()]).toEqual([
    false,
    true,
    expected,
  ]);
});

test("a version whose files were vacuumed says so", async () => {
  const { space, write, rows } = await withTable();
  await write("overwrite", ROWS.slice(0, 1));
  await vi.waitFor(async () => {
    const { files } = await space.maintain(vacuum, "t", { retainHours: 0, force: true });
    expect(files).not.toEqual([]);
  });
  await expect(rows({ versionAsOf: 0 })).rejects.toThrow(
    /FILE_NOT_EXIST\] Version 0 of .* can no longer be read.*vacuum/s,
  );
});
