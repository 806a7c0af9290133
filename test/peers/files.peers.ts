import { expect, test } from "vitest";
import { tableOf, workspace } from "../../packages/connectors/test/harness.ts";
import { python } from "./python.ts";
import { CODECS, firstDifference, rows, schema } from "./samples.ts";

const sample = tableOf(schema, rows);

test("pyarrow reads every type in every codec", async () => {
  const space = workspace();
  for (const compression of CODECS) await space.write("parquet", compression, sample, { options: { compression } });
  const alike = python(
    `import pyarrow.parquet as pq
def plain(codec):
    pq.write_table(pq.read_table(codec), "copy.parquet", use_dictionary=False, compression="none")
    return open("copy.parquet", "rb").read()
print(json.dumps(len({plain(codec) for codec in request}) == 1))`,
    space.folder,
    CODECS,
  );
  const copy = await space.read("parquet", "copy.parquet");
  expect([alike, copy.length, firstDifference(copy)]).toEqual([true, rows.length, undefined]);
});

test("pyarrow sees the same values, bounds and page index", async () => {
  const space = workspace();
  const columns = "d decimal(20,2), day date, at timestamp, local timestamp_ntz, t tinyint, s string";
  await space.write("parquet", "out", tableOf(columns, [[-12_345, 1, 1, 2, -3, "é"]]));
  const seen = python(
    `import glob, pyarrow.parquet as pq
file = pq.ParquetFile(glob.glob("out/part-*")[0])
chunks = [file.metadata.row_group(0).column(i) for i in range(6)]
print(json.dumps([[str(value) for value in file.read().to_pylist()[0].values()], [str(c.statistics.max) for c in chunks],
    all(c.has_column_index and c.has_offset_index for c in chunks)]))`,
    space.folder,
  );
  const values = ["-123.45", "1970-01-02", "1970-01-01 00:00:00.000001+00:00", "1970-01-01 00:00:00.000002", "-3", "é"];
  expect(seen).toEqual([values, values, true]);
});

test("pyarrow reads our CSV and JSON", async () => {
  const space = workspace();
  const table = tableOf("n bigint, s string, x double", [[2n ** 62n, 'a,"b"\né', 0.1]]);
  for (const format of ["csv", "json"]) await space.write(format, format, table, { options: { compression: "gzip" } });
  const seen = python(
    `import glob, pyarrow.csv, pyarrow.json
tables = [pyarrow.csv.read_csv(glob.glob("csv/part-*")[0]), pyarrow.json.read_json(glob.glob("json/part-*")[0])]
print(json.dumps([[str(value) for value in table.to_pylist()[0].values()] for table in tables]))`,
    space.folder,
  );
  expect(seen).toEqual(Array(2).fill(["4611686018427387904", 'a,"b"\né', "0.1"]));
});
