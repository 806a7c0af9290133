// pyiceberg reads what we write, and we read what it writes.
import { mkdtempSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Sparquet } from "@sparquet/pipeline";
import { afterAll, expect, test } from "vitest";
import { commit } from "../../packages/connectors/src/iceberg/commit.ts";
import { entriesOf, readManifests } from "../../packages/connectors/src/iceberg/manifests.ts";
import { latestState, snapshotOf } from "../../packages/connectors/src/iceberg/metadata.ts";
import { resolveLocation } from "../../packages/connectors/src/storage/open.ts";
import { python } from "./python.ts";

const root = mkdtempSync(join(tmpdir(), "iceberg-peers-"));
const sparquet = new Sparquet({ workingDirectory: root, threads: 1 });
writeFileSync(join(root, "seed.csv"), "a\n1\n");
afterAll(async () => {
  await sparquet.stop();
  rmSync(root, { recursive: true });
});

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

test("its filtered scans, which trust our partitions and bounds, miss no row", async () => {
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
  for (const [at, [, transform]] of transforms.entries()) {
    await write(`SELECT ${SCALARS} FROM range(9)`, { path: `by-${at}`, partition_by: [transform] });
    expect(await lines(`iceberg.\`by-${at}\``)).toEqual(await lines(`(SELECT ${SCALARS} FROM range(9))`));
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

test("position deletes read the same in both, and stay deleted after a merge", async () => {
  await write("SELECT id, 'old' AS state FROM range(6)", { path: "holes" });
  const table = await resolveLocation("holes", root);
  const base = await latestState(table, root);
  const manifests = await readManifests(base, snapshotOf(base.metadata));
  pyiceberg(
    `field = lambda name, type, id: pa.field(name, type, False, {"PARQUET:field_id": str(id)})
schema = pa.schema([field("file_path", pa.string(), 2147483546), field("pos", pa.int64(), 2147483545)])
pq.write_table(pa.table([[request["file"]] * 2, [1, 4]], schema=schema), "deletes.parquet"); print(0)`,
    { file: entriesOf(manifests)[0].file.file_path },
  );
  const file = {
    content: 1,
    file_path: join(table.path, "deletes.parquet"),
    file_format: "PARQUET",
    record_count: 2,
    file_size_in_bytes: statSync(join(root, "deletes.parquet")).size,
  };
  const staging = mkdtempSync(join(root, "staging"));
  renameSync(join(root, "deletes.parquet"), join(staging, "deletes.parquet"));
  const added = [{ file, specId: 0, partition: [] }];
  await commit({ base, metadata: base.metadata, manifests, added, removed: [] }, table, staging);
  expect(readFileSync(join(table.path, "metadata/version-hint.text"), "utf8")).toBe("2");

  const ids = async () => (await agreedRows("holes")).map((line) => JSON.parse(line).id);
  expect(await ids()).toEqual([0, 2, 3, 5]);
  await write("SELECT id, 'new' AS state FROM range(3, 5)", {
    path: "holes",
    mode: "merge",
    options: { merge_keys: ["id"] },
  });
  expect(await ids()).toEqual([0, 2, 3, 4, 5]);
});
