// What is particular to S3, against MinIO. The connectors' own tests run on it in s3-suite.peers.ts.
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Sparquet } from "@sparquet/pipeline";
import { afterAll, expect, test } from "vitest";
import { CLI } from "../../packages/cli/test/project.ts";
import { inParallel } from "../../packages/connectors/src/storage/concurrent.ts";
import { addressIn, connect } from "../../packages/connectors/src/storage/s3/bucket.ts";
import { copy } from "../../packages/connectors/src/storage/s3/upload.ts";
import { python } from "./python.ts";
import { BUCKET, KEYS, startMinio, startProxy, unusedEndpoint } from "./s3-server.ts";

const { endpoint, client, objects, put } = await startMinio();
const root = mkdtempSync(join(tmpdir(), "s3-peers-"));
const sparquet = new Sparquet({ workingDirectory: root, warehouse: "s3://lake/warehouse/", threads: 1 });
writeFileSync(join(root, "seed.csv"), "a\n1\n");
afterAll(async () => {
  await sparquet.stop();
  rmSync(root, { recursive: true });
});

const S3A = "spark.hadoop.fs.s3a";
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const keys = async (prefix) => (await objects(prefix)).map(({ Key }) => Key);
const rows = async (query) => (await sparquet.sql(query)).toArray().map((row) => row.toArray().map(String));
const pipeline = (query, output, configs = {}) => ({
  name: "p",
  spark: { configs },
  input: { format: "csv", path: "seed.csv" },
  transformations: [{ type: "sql", query }],
  output,
});
const failure = async (...args) => String((await sparquet.run(pipeline(...args))).error);
const write = async (...args) => expect((await sparquet.run(pipeline(...args))).error).toBeNull();
const VIEW = { format: "view", path: "result" };

function saved(name, document) {
  writeFileSync(join(root, name), JSON.stringify(document));
  return name;
}

const cli = (args, env = {}) =>
  new Promise((done) => {
    execFile(
      process.execPath,
      [CLI, ...args],
      { cwd: root, env: { ...process.env, ...env } },
      (error, stdout, stderr) => done({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

test("four processes that append to a Delta table at once lose nothing, and delta-rs reads it", async () => {
  const output = { format: "delta", path: "db.t", mode: "append", partition_by: ["p"] };
  const append = (n) =>
    saved(`append${n}.json`, pipeline(`SELECT id, 'a b+%é' AS p FROM range(${n * 10}, ${n * 10 + 10})`, output));
  const warehouse = ["--warehouse", "s3a://lake/warehouse"];
  const results = await Promise.all(
    times(4, (writer) => cli(["run", ...times(3, (n) => append(writer * 3 + n)), ...warehouse])),
  );
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(times(4, () => [0, ""]));
  expect(await rows("SELECT count(*), count(DISTINCT id) FROM db.t")).toEqual([["120", "120"]]);

  expect((await cli(["table", "optimize", "db.t", ...warehouse])).stdout).toBe("Packed 12 files into 1.\n");
  const vacuum = await cli(["table", "vacuum", "db.t", "--retain-hours", "0", "--force", "--json", ...warehouse]);
  expect(JSON.parse(vacuum.stdout).files).toHaveLength(12);
  expect((await keys("warehouse/db.db/t/")).filter((key) => !key.includes("_delta_log/"))).toHaveLength(1);
  const read = `import os
from deltalake import DeltaTable
table = DeltaTable("s3://lake/warehouse/db.db/t", storage_options={"allow_http": "true"})
data = table.to_pyarrow_table().to_pydict()
print(json.dumps([table.version(), sorted(data["id"]), list(set(data["p"]))]), flush=True)
os._exit(0)`;
  expect(python(read, root)).toEqual([12, times(120, Number), ["a b+%é"]]);
});

test("pyiceberg reads a table, whose paths have the scheme that was given", async () => {
  const output = { format: "iceberg", mode: "append", partition_by: ["p"] };
  await write("SELECT 1 AS id, 'a b+%é' AS p", { ...output, path: "s3a://lake/ice" });
  await write("SELECT 2 AS id, 'c' AS p", { ...output, path: "s3://lake/ice/" });
  const read = `from pyiceberg.table import StaticTable
table = StaticTable.from_metadata("s3a://lake/ice/metadata/v2.metadata.json", request)
print(json.dumps([table.location(), table.scan().to_arrow().sort_by("id").to_pydict()]))`;
  const properties = {
    "s3.endpoint": endpoint,
    "s3.region": "us-east-1",
    "s3.resolve-region": "false",
    "s3.access-key-id": KEYS.accessKeyId,
    "s3.secret-access-key": KEYS.secretAccessKey,
  };
  expect(python(read, root, properties, "ICEBERG_PYTHON")).toEqual([
    "s3a://lake/ice",
    { id: [1, 2], p: ["a b+%é", "c"] },
  ]);
});

test("a listing goes past 1,000 keys", async () => {
  await inParallel(times(1050, Number), (n) => put(`many/${n}.txt`, `${n}\n`));
  await put("many/", Buffer.alloc(0));
  expect(await rows("SELECT count(DISTINCT value) FROM txt.`s3://lake/many`")).toEqual([["1050"]]);
  expect(await rows("SELECT count(*) FROM txt.`s3://lake/m*/*99.txt`")).toEqual([["10"]]);
});

const wide = (count) => `SELECT id, ${times(8, (n) => `xxhash64(id, ${n}) AS c${n}`).join(", ")} FROM range(${count})`;

test("a filtered scan of two columns fetches under 10% of the bytes", async () => {
  const document = pipeline(wide(600_000), { format: "parquet", path: "s3://lake/wide" });
  expect(await cli(["run", saved("wide.json", document), "--threads", "2"])).toMatchObject({ status: 0, stderr: "" });
  const stored = (await objects("wide/")).reduce((sum, { Size }) => sum + Size, 0);
  const { seen, configs } = await startProxy(endpoint);
  await write("SELECT id, c3 FROM parquet.`s3://lake/wide` WHERE id >= 450000", VIEW, configs);
  expect(await rows("SELECT count(*) FROM result WHERE c3 = xxhash64(id, 3)")).toEqual([["150000"]]);
  expect(seen.fetched / stored).toBeLessThan(0.1);
});

const LONG_LINES = "SELECT repeat(md5(string(id)), 16) AS value FROM range(40000)";

test("a large file goes up in parts, and a part that is refused leaves nothing", async () => {
  const { seen, configs } = await startProxy(endpoint);
  await write(LONG_LINES, { format: "txt", path: "s3://lake/long" }, configs);
  expect(seen.requests.filter((request) => request.includes("partNumber="))).toHaveLength(3);
  expect(await rows(`SELECT count(*) FROM txt.\`s3://lake/long\` JOIN (${LONG_LINES}) USING (value)`)).toEqual([
    ["40000"],
  ]);

  const before = await keys("long/");
  const refusing = await startProxy(endpoint, ({ url }) => (url.includes("partNumber=2") ? 403 : undefined));
  expect(await failure(LONG_LINES, { format: "txt", path: "s3://lake/long" }, refusing.configs)).toContain("denied");
  expect(await keys("long/")).toEqual(before);
  expect((await client.listMultipartUploads({ Bucket: BUCKET })).Uploads ?? []).toEqual([]);
});

test("an object too large for one request is copied in parts", async () => {
  const bytes = randomBytes(11 << 20);
  await put("copy/a +%é", bytes);
  const bucket = connect(BUCKET, {});
  await copy(addressIn(bucket, "s3://lake/copy/a +%é"), addressIn(bucket, "s3://lake/copy/b"), bytes.length, 5 << 20);
  const { Body, ETag } = await client.getObject({ Bucket: BUCKET, Key: "copy/b" });
  expect([bytes.equals(await Body.transformToByteArray()), ETag]).toEqual([true, expect.stringMatching(/-3"$/)]);
});

test.each(["delta", "iceberg", "parquet"])("a %s write that fails midway leaves nothing", async (format) => {
  const query = "SELECT 1 / (id + 1) AS n FROM range(9) UNION ALL SELECT 1 / id FROM range(9)";
  const { seen, configs } = await startProxy(endpoint);
  expect(await failure(query, { format, path: `s3://lake/failed-${format}` }, configs)).toContain("DIVIDE_BY_ZERO");
  expect(seen.requests).toContainEqual(expect.stringMatching(/^PUT .*\.parquet/));
  expect(await keys(`failed-${format}/`)).toEqual([]);
});

test.each([
  ["delta", "00000000000000000000.json"],
  ["iceberg", "v1.metadata.json"],
  ["parquet", ".sparquet-journal"],
])("a %s commit whose answer is lost counts once", async (format, marker) => {
  let puts = 0;
  const { configs } = await startProxy(endpoint, ({ method, url }) =>
    method === "PUT" && url.includes(marker) && ++puts === 1 ? "drop" : undefined,
  );
  await write("SELECT 1 AS id", { format, path: `s3://lake/lost-${format}`, mode: "append" }, configs);
  expect([puts, await rows(`SELECT * FROM ${format}.\`s3://lake/lost-${format}\``)]).toEqual([2, [["1"]]]);
});

test("a busy store, a contended commit and a body that breaks off are tried again", async () => {
  const faults = [
    ["PUT", ".parquet", 503],
    ["PUT", "0.json", 409],
    ["GET", ".parquet", "cut"],
  ];
  const { configs } = await startProxy(endpoint, ({ method, url }) =>
    method === faults[0]?.[0] && url.includes(faults[0][1]) ? faults.shift()[2] : undefined,
  );
  await write("SELECT 7 AS id", { format: "delta", path: "s3://lake/busy" }, configs);
  await write("SELECT * FROM delta.`s3://lake/busy`", VIEW, configs);
  expect([faults, await rows("SELECT * FROM result")]).toEqual([[], [["7"]]]);
});

test.each([200, 501])(
  "a store that answers a conditional put with %i takes plain files, but no table",
  async (status) => {
    const { configs } = await startProxy(endpoint, ({ headers }) => (headers["if-none-match"] ? status : undefined));
    const path = `s3://lake/weak${status}`;
    for (const format of ["delta", "iceberg"]) {
      expect(await failure("SELECT 1 AS id", { format, path }, configs)).toContain("CONDITIONAL_PUT_UNSUPPORTED");
    }
    expect(await keys(`weak${status}/`)).toEqual([]);
    for (const id of [1, 2]) await write(`SELECT ${id} AS id`, { format: "json", path }, configs);
    expect(await rows(`SELECT * FROM json.\`${path}\``)).toEqual([["2"]]);
  },
);

test("an overwrite of a plain folder removes the old files last, and asks for nothing above the folder", async () => {
  const output = { format: "csv", path: "s3://lake/team/out" };
  await write("SELECT 1 AS id", output);
  const { seen, configs } = await startProxy(endpoint, ({ url }) =>
    decodeURIComponent(url).includes("team/out/") ? undefined : 403,
  );
  await write("SELECT 2 AS id", output, configs);
  const inPlace = seen.requests.filter((request) => /^(PUT|DELETE) \/lake\/team\/out\/part-/.test(request));
  expect(inPlace.map((request) => request.split(" ")[0])).toEqual(["PUT", "DELETE"]);
  await write("SELECT * FROM csv.`s3://lake/team/out`", VIEW, configs);
  expect(await rows("SELECT * FROM result")).toEqual([["2"]]);
});

test("of several overwrites of a plain folder at once, one remains", async () => {
  const overwrite = (n) =>
    saved(`overwrite${n}.json`, pipeline(`SELECT ${n} AS n`, { format: "json", path: "s3://lake/raced" }));
  const results = await Promise.all(times(3, (n) => cli(["run", overwrite(n)])));
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(times(3, () => [0, ""]));
  expect(await keys("raced/")).toEqual(["raced/_SUCCESS", expect.stringContaining("part-")]);
});

test.each(["parquet", "delta", "iceberg"])("keys stay text in %s", async (format) => {
  const key = `a b+c%20é😀#&..x/${format}`;
  const values = ["../x", "a b+c", "100%", "é😀"];
  const query = `SELECT 1 AS id, explode(array('${values.join("', '")}')) AS p`;
  await write(query, { format, path: `s3://lake/${key}`, partition_by: ["p"] });
  expect((await keys(`${key}/`)).filter((own) => own.endsWith(".parquet"))).toHaveLength(4);
  expect((await rows(`SELECT p FROM ${format}.\`s3://lake/${key}\``)).flat().sort()).toEqual(values.sort());
});

test.each(["parquet", "delta", "iceberg"])("every spelling of a path is one %s data set", async (format) => {
  const path = `s3://lake/spelled/${format}`;
  await write("SELECT 1 AS id", { format, path });
  await write("SELECT 2 AS id", { format, path: `${path}2` });
  await write("SELECT 3 AS id", { format, path: `S3A://lake//spelled///${format}//`, mode: "overwrite" });
  expect(await failure("SELECT 4 AS id", { format, path: ` ${path}` })).toContain("white space before its scheme");
  expect(await rows(`SELECT id FROM ${format}.\`${path}\``)).toEqual([["3"]]);
  expect(await rows(`SELECT id FROM ${format}.\`${path}2\``)).toEqual([["2"]]);
});

test("parts that take over the memory of earlier ones keep their own bytes", async () => {
  const query = "SELECT repeat(md5(string(id)), 16) AS value FROM range(130000)";
  await write(query, { format: "txt", path: "s3://lake/reused" });
  const sums = "SELECT count(*), sum(crc32(value)) FROM";
  expect(await rows(`${sums} txt.\`s3://lake/reused\``)).toEqual(await rows(`${sums} (${query})`));
});

test("`..` in a key is sent as it is, and does not lead to another key", async () => {
  await put("target.txt", "x\n");
  const { seen, configs } = await startProxy(endpoint);
  expect(await failure("SELECT * FROM txt.`s3://lake/a/../target.txt`", VIEW, configs)).toContain("STORAGE_ERROR");
  expect(seen.requests.filter((request) => !decodeURIComponent(request).includes("a/../"))).toEqual([]);
});

test("a bucket's own configs come before the shared ones, and those before the environment", async () => {
  await put("one.txt", "x\n");
  const configs = {
    [`${S3A}.endpoint`]: await unusedEndpoint(),
    [`${S3A}.access.key`]: KEYS.accessKeyId,
    [`${S3A}.secret.key`]: "not-the-secret",
    [`${S3A}.connection.maximum`]: 100,
    [`${S3A}.aws.credentials.provider`]: "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
    [`${S3A}.bucket.lake.endpoint`]: new URL(endpoint).host,
    [`${S3A}.bucket.lake.connection.ssl.enabled`]: false,
    [`${S3A}.bucket.lake.secret.key`]: KEYS.secretAccessKey,
    [`${S3A}.bucket.other.encryption.algorithm`]: "SSE-KMS",
  };
  const file = saved("configs.json", {
    ...pipeline("SELECT * FROM txt.`s3a://lake/one.txt`", { format: "delta", path: "s3a://lake/configured" }, configs),
  });
  const env = {
    AWS_SECRET_ACCESS_KEY: "wrong",
    AWS_REGION: "",
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: undefined,
  };
  const results = [await cli(["run", file, "--report", "run.html"], env), await cli(["explain", file], env)];
  expect(results).toMatchObject(times(2, () => ({ status: 0, stderr: "" })));
  expect(JSON.stringify(results) + readFileSync(join(root, "run.html"), "utf8")).not.toContain(KEYS.secretAccessKey);
});

test.each([
  ["s3://nowhere/x", {}, "there is no bucket nowhere"],
  ["s3://lake/absent", {}, "PATH_NOT_FOUND"],
  ["s3://key:hunter2@lake/x", {}, "INVALID_PATH"],
  ["s3://lake/x", { "access.key": "made-up-key", "secret.key": "hunter2" }, "access is denied"],
  ["s3://lake/x", { "aws.credentials.provider": "org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider" }, "denied"],
  ["s3://lake/x", { endpoint: await unusedEndpoint() }, "cannot be reached"],
  ["s3://lake/x", { "access.key": "made-up-key" }, "Set both"],
  ["s3://lake/x", { "encryption.algorithm": "SSE-KMS" }, `${S3A}.encryption.algorithm`],
  ["s3://lake/x", { "aws.credentials.provider": "com.example.Ours" }, "aws.credentials.provider"],
])("%s with %j is a plain error", async (path, own, expected) => {
  const configs = Object.fromEntries(Object.entries(own).map(([name, value]) => [`${S3A}.${name}`, value]));
  const { error } = await sparquet.run({ ...pipeline("SELECT 1", VIEW, configs), input: { format: "csv", path } });
  expect(String(error)).toContain(expected);
  expect(String(error)).not.toContain("hunter2");
});

test("a local run does not load the SDK", async () => {
  writeFileSync(
    join(root, "watch.cjs"),
    'process.on("exit", () => console.error(Object.keys(require.cache).some((file) => file.includes("aws-sdk"))));',
  );
  const loads = async (path) => {
    const file = saved("watched.json", pipeline("SELECT 1 AS id", { format: "delta", path }));
    return (await cli(["run", file], { NODE_OPTIONS: "--require ./watch.cjs" })).stderr;
  };
  expect([await loads("local"), await loads("s3://lake/watched")]).toEqual(["false\n", "true\n"]);
});
