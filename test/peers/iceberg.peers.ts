// pyiceberg reads what we write, and we read what it writes.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Sparquet } from "@sparquet/pipeline";
import { afterAll, expect, test } from "vitest";
import { commit } from "../../packages/connectors/src/iceberg/commit.ts";
import { entriesOf, readManifests } from "../../packages/connectors/src/iceberg/manifests.ts";
import { latestState, snapshotOf } from "../../packages/connectors/src/iceberg/metadata.ts";
import { resolveLocation } from "../../packages/connectors/src/storage/open.ts";
import { TableStaging } from "../../packages/connectors/src/tables/staging.ts";
import { python } from "./python.ts";

const root = mkdtempSync(join(tmpdir(), "iceberg-peers-"));
const sparquet = new Sparquet({ workingDirectory: root, threads: 1 });
writeFileSync(join(root, "seed.csv"), "a\n1\n");
afterAll(async () => {
  await sparquet.stop();
  rmSync(root, { recursive: true });
});

const locate = (path) => resolveLocation(path, { workingDirectory: root, configs: new Map() });

const pyiceberg = (source, request) =>
  python(
    `import pyarrow as pa, pyarrow.parquet as pq
from pyiceberg.table import StaticTable
load = lambda path: StaticTable.from_metadata(request["root"] + "/" + path)
${source}`,
    root,
    { root, ...request },
    "ICEBERG_PYTHON",
  );

const attempt = (query, output) =>
  sparquet.run({
    name: "write",
    input: { format: "csv", path: "seed.csv" },
    transformations: [{ type: "sql", query }],
    output: { format: "iceberg", ...output },
  });
const write = async (query, output) => expect((await attempt(query, output)).error).toBeNull();

async function lines(from) {
  const table = await sparquet.sql(`SELECT to_json(struct(*)) AS line FROM ${from}`);
  return table.getChild("line").toArray().sort();
}

/** The rows, once both have read the same. */
async function agreedRows(path) {
  pyiceberg(`pq.write_table(load(request["path"]).scan().to_arrow(), "theirs.parquet"); print(0)`, { path });
  const ours = await lines(`iceberg.\`${path}\``);
  expect(ours).toEqual(await lines("parquet.`theirs.parquet`"));
  return ours;
}

const SCALARS = `id, int(id * 7 - 50) AS i, if(id = 3, null, id * 922337203685477581 DIV 1000 - 4) AS l,
  CAST(id * 1.37 - 9 AS DECIMAL(9, 2)) AS d, CAST(id * 1e19BD - 5e19BD AS DECIMAL(30, 4)) AS big,
  CASE id WHEN 1 THEN '' WHEN 2 THEN null ELSE 'é😀/' || id END AS s, binary(id || 'bytes') AS b,
  DATE '1969-11-20' + int(id * 13) AS day, timestamp_micros(id * 1234567890123 - 2000000000001) AS ts,
  CAST(timestamp_micros(id * 7234567891 - 9000000001) AS TIMESTAMP_NTZ) AS ntz,
  id % 2 = 0 AS flag, float(id / 4) AS f, if(id = 5, double('NaN'), id - 2.5) AS x`;

test("every type, and each kind of write", async () => {
  const rows = (from, to, more = "") =>
    `SELECT ${SCALARS}, array(struct(id AS a), null) AS list, map('k', array(id)) AS pairs ${more} FROM range(${from}, ${to})`;
  const step = async (query, output, count) => {
    await write(query, { path: "all", ...output });
    expect(await agreedRows("all")).toHaveLength(count);
  };
  await step(rows(0, 4), { partition_by: ["flag"] }, 4);
  expect(await lines("iceberg.`all`")).toEqual(await lines(`(${rows(0, 4)})`));
  await step(rows(4, 6, ", 1 AS extra"), { mode: "append", options: { mergeSchema: true } }, 6);
  await step(
    rows(5, 8),
    { mode: "merge", options: { merge_keys: ["id"], delete_not_matched_by_source: "T.id = 0" } },
    7,
  );
  await step(rows(8, 9), { options: { partitionOverwriteMode: "dynamic" } }, 5);
  await step(rows(6, 7), { options: { replaceWhere: "id > 4" } }, 3);
  await step(rows(0, 0), {}, 0);
  await step("SELECT 'new' AS only", { options: { overwriteSchema: true } }, 1);
});

async function conditionsOn(column, from) {
  const values = await lines(
    `(SELECT string(${column}) AS text, typeof(${column}) AS type FROM ${from} WHERE id IN (0, 1, 6))`,
  );
  const literals = values.map((line) => JSON.parse(line)).map(({ text, type }) => `CAST('${text}' AS ${type})`);
  const comparisons = literals.flatMap((value) => ["=", "<", "<=", ">", ">="].map((sign) => `${sign} ${value}`));
  const tests = [...comparisons, `IN (${literals})`, "IS NULL", "IS NOT NULL", `= ${literals[0]} OR id = 4`];
  return tests.map((test) => `${column} ${test}`);
}

test("its filtered scans and ours, which trust our partitions and bounds, miss no row", async () => {
  const transforms = [
    ...["i", "l", "d", "big", "s", "b", "day", "ts", "ntz", "flag", "f"].map((column) => [column, column]),
    ...["i", "l", "d", "big", "s", "b", "day", "ts", "ntz"].map((column) => [column, `bucket(5, ${column})`]),
    ...["i", "l", "d", "s", "b"].map((column) => [column, `truncate(3, ${column})`]),
    ...["day", "ts", "ntz"].flatMap((column) =>
      ["years", "months", "days"].map((unit) => [column, `${unit}(${column})`]),
    ),
    ["ntz", "hours(ntz)"],
    ["ts", "hours(ts)"],
  ];
  for (const [at, [column, transform]] of transforms.entries()) {
    const output = { path: `by-${at}`, mode: "append", partition_by: [transform] };
    for (const range of ["0, 2", "2, 4", "4, 9"]) await write(`SELECT ${SCALARS} FROM range(${range})`, output);
    const all = `(SELECT ${SCALARS} FROM range(9))`;
    expect(await lines(`iceberg.\`by-${at}\``)).toEqual(await lines(all));
    for (const condition of await conditionsOn(column, all)) {
      const found = await lines(`iceberg.\`by-${at}\` WHERE ${condition}`);
      expect(found, `${transform}: ${condition}`).toEqual(await lines(`${all} WHERE ${condition}`));
    }
  }
  const missed = pyiceberg(
    `from pyiceberg.expressions import EqualTo, IsNull
missed = []
for at, (column, transform) in enumerate(request["transforms"]):
    table = load(f"by-{at}")
    rows = table.scan().to_arrow().to_pylist()
    for row in rows:
        condition = IsNull(column) if row[column] is None else EqualTo(column, row[column])
        if row["id"] not in table.scan(condition, ("id", column)).to_arrow()["id"].to_pylist(): missed.append([transform, row["id"]])
    if len(rows) != 9: missed.append(transform)
print(json.dumps(missed))`,
    { transforms },
  );
  expect(missed).toEqual([]);
});

test("we read its table after changes of schema and partitioning, and do not write behind its catalog", async () => {
  const metadata = pyiceberg(`from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.types import LongType, StringType
catalog = SqlCatalog("c", uri="sqlite:///catalog.db", warehouse="file://" + request["root"] + "/lake")
catalog.create_namespace("db")
first = pa.table({"id": pa.array([1, 2, 3], pa.int32()), "old": ["a", "b", "a"], "gone": [1.5, None, 2.5], "s": [{"x": [1]}, None, {"x": []}]})
table = catalog.create_table("db.t", first.schema)
table.append(first)
table.delete("id = 2")
with table.update_schema() as change:
    change.rename_column("old", "kind").delete_column("gone").update_column("id", LongType()).add_column("gone", StringType())
with table.update_spec() as change: change.add_identity("kind")
table.append(pa.table({"id": [2**60, 5], "kind": ["a", "c"], "gone": ["back", None]}))
print(json.dumps(table.metadata_location))`).replace(`file://${root}/`, "");
  expect(await agreedRows(metadata)).toHaveLength(4);
  expect(await lines(`iceberg.\`${metadata}\` WHERE kind = 'a'`)).toHaveLength(3);
  const { error } = await attempt("SELECT 1 AS id", { path: join(metadata, "../.."), mode: "append" });
  expect(error).toMatch(/another catalog/);
});

/** Commits a file of deletes, whose columns are given as name, Arrow type, field id and values. */
async function addDeletes(path, describe, columnsFor) {
  const table = await locate(path);
  const base = await latestState(table, root);
  const manifests = await readManifests(base, snapshotOf(base.metadata));
  const columns = columnsFor(entriesOf(manifests)[0].file.file_path);
  const staging = new TableStaging(table);
  const { path: folder } = await staging.location();
  mkdirSync(folder);
  const staged = join(folder, "deletes.parquet");
  pyiceberg(
    `schema = pa.schema([pa.field(name, type, True, {"PARQUET:field_id": str(id)}) for name, type, id, _ in request["columns"]])
pq.write_table(pa.table([column[3] for column in request["columns"]], schema=schema), request["staged"]); print(0)`,
    { columns, staged },
  );
  const file = {
    file_path: join(table.path, "deletes.parquet"),
    file_format: "PARQUET",
    record_count: columns[0][3].length,
    file_size_in_bytes: statSync(staged).size,
    ...describe.file,
  };
  const added = [{ file, specId: 0, partition: describe.partition ?? [] }];
  await commit({ base, metadata: base.metadata, manifests, added, removed: [] }, table, staging);
  await staging.dispose();
}

test("equality deletes take earlier rows of their own partition, through filters and merges", async () => {
  const rows = "SELECT id, nullif(id DIV 2, 0) AS key, id % 2 AS part FROM range(6)";
  await write(rows, { path: "equal", partition_by: ["part"] });
  const file = { content: 2, equality_ids: [2] };
  await addDeletes("equal", { file, partition: [1] }, () => [["key", "int64", 2, [null, 2]]]);
  const ids = async (rest = "") => (await lines(`iceberg.\`equal\` ${rest}`)).map((line) => JSON.parse(line).id);
  expect(await ids()).toEqual([0, 2, 3, 4]);
  expect(await ids("WHERE part = 1")).toEqual([3]);
  await write(`${rows} WHERE id IN (3, 5)`, { path: "equal", mode: "merge", options: { merge_keys: ["id"] } });
  expect(await ids()).toEqual([0, 2, 3, 4, 5]);
});

test("position deletes read the same in both, and stay deleted after a merge", async () => {
  await write("SELECT id, 'old' AS state FROM range(6)", { path: "holes" });
  await addDeletes("holes", { file: { content: 1 } }, (path) => [
    ["file_path", "string", 2147483546, [path, path]],
    ["pos", "int64", 2147483545, [1, 4]],
  ]);
  expect(readFileSync(join(root, "holes/metadata/version-hint.text"), "utf8")).toBe("2");

  const ids = async () => (await agreedRows("holes")).map((line) => JSON.parse(line).id);
  expect(await ids()).toEqual([0, 2, 3, 5]);
  await write("SELECT id, 'new' AS state FROM range(3, 5)", {
    path: "holes",
    mode: "merge",
    options: { merge_keys: ["id"] },
  });
  expect(await ids()).toEqual([0, 2, 3, 4, 5]);
});

test("our filtered scans of its partitions miss no row", async () => {
  const metadata = pyiceberg(`from pyiceberg.catalog.sql import SqlCatalog
catalog = SqlCatalog("c", uri="sqlite:///names.db", warehouse="file://" + request["root"] + "/names")
catalog.create_namespace("db")
rows = pa.table({"a b": ["x/y", "z", None], "é": [1, 2, 3]})
table = catalog.create_table("db.t", rows.schema)
with table.update_spec() as change: change.add_identity("a b").add_identity("é")
for at in range(3): table.append(rows.slice(at, 1))
print(json.dumps(table.metadata_location))`);
  for (const condition of ["`a b` = 'z'", "`a b` IS NULL", "`é` > 2", "`é` IN (1, 7)"]) {
    expect(await lines(`iceberg.\`${metadata}\` WHERE ${condition}`)).toHaveLength(1);
  }
});

test("a filter leaves the manifests and files of other buckets unread", async () => {
  const output = { path: "buckets", mode: "append", partition_by: ["bucket(16, id)"] };
  await write("SELECT 34L AS id", output);
  const table = await locate("buckets");
  await write("SELECT id FROM range(100) WHERE id <> 34", output);
  await write("SELECT 0L AS id", output);
  const state = await latestState(table, root);
  const manifests = await readManifests(state, snapshotOf(state.metadata));
  // The specification hashes 34 to 2017239379.
  const others = entriesOf(manifests).filter(({ partition }) => partition[0] !== 2017239379 % 16);
  for (const path of [manifests[0].listed.manifest_path, ...others.map(({ file }) => file.file_path)]) rmSync(path);
  expect(await lines("iceberg.`buckets` WHERE id = 34")).toEqual(['{"id":34}']);
});

test("a table that its catalog has taken over is not read at our last version", async () => {
  await write("SELECT 1L AS id", { path: "taken" });
  pyiceberg(`from pyiceberg.catalog.sql import SqlCatalog
catalog = SqlCatalog("c", uri="sqlite:///taken.db")
catalog.create_namespace("db")
catalog.register_table("db.t", request["root"] + "/taken/metadata/v1.metadata.json").append(pa.table({"id": [2]}))
print(0)`);
  await expect(lines("iceberg.`taken`")).rejects.toThrow("another catalog");
});

test("a replaced schema keeps the ids that earlier partition specs name", async () => {
  const output = { path: "replaced", partition_by: ["kind"], options: { overwriteSchema: true } };
  await write("SELECT 1 AS id, 'a' AS kind", output);
  await write("SELECT 'b' AS kind, 'two' AS id", output);
  expect(await agreedRows("replaced")).toEqual(['{"kind":"b","id":"two"}']);
  expect(
    pyiceberg(`table = load("replaced"); print(json.dumps([len(table.specs()), table.inspect.files().num_rows]))`),
  ).toEqual([1, 1]);
});

test("SQL finds a warehouse table by its name", async () => {
  await write("SELECT 1 AS id", { path: "sales.orders" });
  expect(await lines("sales.orders")).toEqual(['{"id":1}']);
});

test("uuid columns read as text and fixed ones as binary, at any depth", async () => {
  const ids = ["00000000-0000-4000-8000-000000000001", "f79c3e09-677c-4bbd-a479-3f349cb785e7"];
  const metadata = pyiceberg(
    `import uuid
from pyiceberg.catalog.sql import SqlCatalog
catalog = SqlCatalog("c", uri="sqlite:///uuids.db", warehouse="file://" + request["root"] + "/uuids")
catalog.create_namespace("db")
ids = pa.array([uuid.UUID(text).bytes for text in request["ids"]] + [None], pa.uuid())
rows = pa.table({"u": ids, "s": pa.StructArray.from_arrays([ids], ["v"]), "f": pa.array([b"ab"] * 3, pa.binary(2))})
table = catalog.create_table("db.t", rows.schema)
table.append(rows)
print(json.dumps(table.metadata_location))`,
    { ids },
  );
  const from = `iceberg.\`${metadata}\``;
  const expected = ids.map((u) => JSON.stringify({ u, s: { v: u }, f: "YWI=" }));
  expect(await lines(from)).toEqual(['{"s":{},"f":"YWI="}', ...expected]);
  for (const [at, id] of ids.entries()) expect(await lines(`${from} WHERE u = '${id}'`)).toEqual([expected[at]]);
});
