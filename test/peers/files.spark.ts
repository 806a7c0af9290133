// Needs a PEERS_PYTHON that has pyspark 4.1, and Java.
import { expect, test } from "vitest";
import { tableOf, workspace } from "../../packages/connectors/test/harness.ts";
import { python } from "./python.ts";
import { CODECS, firstDifference, rows, schema } from "./samples.ts";

// Spark ships without Brotli.
const codecs = CODECS.filter((codec) => codec !== "brotli");

test("Spark reads every type in every codec, and skips by our page index", async () => {
  const space = workspace();
  const sample = tableOf(schema, rows);
  for (const compression of codecs) await space.write("parquet", compression, sample, { options: { compression } });
  const digests = python(
    `from pyspark.sql import SparkSession
spark = (SparkSession.builder.master("local[1]").config("spark.ui.enabled", False)
    .config("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS").getOrCreate())
spark.read.parquet("snappy").write.parquet("copy")
spark.read.parquet("snappy").where("sorted = 40 OR id > 69990").write.parquet("some")
digest = "sum(hash(to_json(struct(*))))"
print(json.dumps([spark.read.parquet(codec).selectExpr(digest).first()[0] for codec in request]))`,
    space.folder,
    codecs,
  );
  expect(new Set(digests).size).toBe(1);
  const sortedAt = schema.findIndex(({ name }) => name === "sorted");
  const counts = { copy: rows.length, some: rows.filter((row) => row[sortedAt] === 40 || row[0] > 69_990).length };
  for (const [path, count] of Object.entries(counts)) {
    const found = await space.read("parquet", path);
    expect([found.length, firstDifference(found)]).toEqual([count, undefined]);
  }
});
