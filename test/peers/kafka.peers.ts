import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Sparquet } from "@sparquet/pipeline";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startCluster, startProxy } from "./kafka-cluster.ts";

const CODECS = ["none", "gzip", "snappy", "lz4", "zstd"];
const root = mkdtempSync(join(tmpdir(), "kafka-peers-"));
const sparquet = new Sparquet({ workingDirectory: root, threads: 1 });
const [cluster, single] = [await startCluster(3), await startCluster(1)];
afterAll(async () => {
  cluster.stop();
  single.stop();
  await sparquet.stop();
  rmSync(root, { recursive: true });
});

await sparquet.run({
  name: "seed",
  input: { format: "json", path: join(import.meta.dirname, "../../examples/events/orders.jsonl") },
  output: { format: "view", path: "seed" },
});

const send = (topic, query, options = {}, signal = undefined) =>
  sparquet.run(
    {
      name: "send",
      input: { format: "view", path: "seed" },
      transformations: [{ type: "sql", query }],
      output: { format: "kafka", path: topic, options: { bootstrap_servers: cluster.servers, ...options } },
    },
    { signal },
  );

const receive = (topic, options = {}) =>
  sparquet.run({
    name: "receive",
    input: { format: "kafka", path: topic, options: { bootstrap_servers: cluster.servers, ...options } },
    output: { format: "view", path: "received" },
  });

async function received(topic, columns, options) {
  expect((await receive(topic, options)).error).toBeFalsy();
  const table = await sparquet.sql(`SELECT concat_ws(' ', ${columns}) AS line FROM received`);
  return table.getChild("line").toArray();
}

const numbered = (count, padding = 0) =>
  `SELECT 'k' || id % 97 AS key, id || repeat('.', ${padding}) AS value FROM range(${count})`;
const pairs = (count) => Array.from({ length: count }, (_, id) => `k${id % 97}:${id}`);

async function proxied(settings) {
  const proxy = await startProxy(single.servers, settings);
  onTestFinished(proxy.stop);
  return { bootstrap_servers: proxy.servers };
}

test.each(CODECS)("with %s, we and kcat read each other, and agree on partitions and order", async (codec) => {
  const result = await send(`ours-${codec}`, numbered(30_000), { "kafka.compression.type": codec });
  expect(result).toMatchObject({ success: true, rowsWritten: 30_000 });
  cluster.produce(`theirs-${codec}`, pairs(30_000), "-z", codec, "-X", "partitioner=murmur2_random");
  const theirs = cluster.consume(`theirs-${codec}`, "%p %o %k %s").sort();
  expect(theirs).toHaveLength(30_000);
  expect(cluster.consume(`ours-${codec}`, "%p %o %k %s").sort()).toEqual(theirs);
  expect((await received(`theirs-${codec}`, "partition, offset, string(key), string(value)")).sort()).toEqual(theirs);
});

test("headers, partitions, timestamps and tombstones arrive", async () => {
  const header = (key, value) => `named_struct('key', '${key}', 'value', binary(${value}))`;
  const headers = `array(${header("b", "'1'")}, ${header("7", "null")}, ${header("b", "'2'")})`;
  await send(
    "whole",
    `SELECT * FROM VALUES ('a', 'é', 2, timestamp_millis(1700000000123), ${headers}), ('a', null, 2, timestamp_millis(5), null)
     AS t(key, value, partition, timestamp, headers)`,
  );
  expect(cluster.consume("whole", "%p %T %s %h")).toEqual(["2 1700000000123 é b=1,7=NULL,b=2", "2 5 NULL "]);
  const columns = "topic, unix_millis(timestamp), timestampType, string(value), string(headers)";
  expect(await received("whole", columns, { includeHeaders: true })).toEqual([
    "whole 1700000000123 0 é [{b, 1}, {7, null}, {b, 2}]",
    "whole 5 0",
  ]);
});

test("a read keeps to its partitions and offsets", async () => {
  cluster.produce("ranged", pairs(10), "-p", "1");
  const options = { assign: '{"ranged":[1]}', startingOffsets: '{"ranged":{"1":3}}' };
  const values = (more) => received("ranged", "string(value)", { ...options, ...more });
  expect(await values({ endingOffsets: '{"ranged":{"1":6}}' })).toEqual(["3", "4", "5"]);
  const unread = { ...options, endingOffsets: '{"ranged":{"1":6,"2":0}}' };
  expect((await receive("ranged", unread)).error).toMatch(/partition 2 of ranged, which is not read/);
  const beyond = { endingOffsets: '{"ranged":{"1":60}}' };
  expect((await receive("ranged", { ...options, ...beyond })).error).toMatch(/offset 60 of ranged-1/);
  expect(await values({ ...beyond, failOnDataLoss: false })).toHaveLength(7);
  expect(await received("any", "topic", { subscribePattern: "rang.*" })).toHaveLength(10);
  expect((await receive("ranged", { startingOffsets: "latest" })).error).toMatch(/earliest or JSON/);
});

test.each([
  ["SELECT 'v' AS value, int(id) AS partition FROM range(5)", {}, /partition 4, and there are 4/],
  ["SELECT string(1 / (4 - id)) AS value FROM range(5)", {}, /DIVIDE_BY_ZERO/],
  [numbered(1), { "kafka.transactional.id": "t" }, /no option/],
])("nothing is sent of %s with %j", async (query, options, error) => {
  cluster.produce("untouched", ["k:before"]);
  expect((await send("untouched", query, options)).error).toMatch(error);
  expect(new Set(cluster.consume("untouched", "%s"))).toEqual(new Set(["before"]));
});

test("the example sends its events and merges its totals", async () => {
  cpSync(join(import.meta.dirname, "../../examples/events"), root, { recursive: true });
  expect((await sparquet.run("events.json", { params: { brokers: cluster.servers } })).error).toBeFalsy();
  expect(cluster.consume("order-events", "%k %s").sort()).toEqual([
    'c1 {"id":1,"total":25.5}',
    'c1 {"id":3,"total":4.5}',
    'c2 {"id":2,"total":12.0}',
  ]);
  expect((await sparquet.sql("SELECT * FROM delta.`out/customer_totals`")).numRows).toBe(2);
});

test("a cut connection loses no message", async () => {
  const result = await send("cut", numbered(30_000, 200), await proxied({ cuts: (nth) => nth === 3 || nth === 9 }));
  expect(result).toMatchObject({ success: true, rowsWritten: 30_000 });
  expect(new Set(single.consume("cut", "%s")).size).toBe(30_000);
});

test("a broker that stays away fails the run, which says how far it got", async () => {
  const options = await proxied({ cuts: (nth) => nth > 4 });
  const { success, error } = await send("away", numbered(30_000, 200), options);
  expect(success).toBe(false);
  expect(error).toContain(options.bootstrap_servers);
  const acknowledged = Number(/(\d+) of 30000 messages were acknowledged/.exec(error)[1]);
  expect(acknowledged).toBeGreaterThan(0);
  expect(new Set(single.consume("away", "%s")).size).toBeGreaterThanOrEqual(acknowledged);
});

test("a cancelled run stops sending, and says how far it got", async () => {
  const interrupt = new AbortController();
  const options = await proxied({ cuts: (nth) => nth === 5 && interrupt.abort() });
  const { error } = await send("cancelled", numbered(60_000, 200), options, interrupt.signal);
  expect(error).toMatch(/CANCELLED.* of 60000 messages/);
});

test("a closed port is named", async () => {
  const proxy = await startProxy(single.servers, {});
  proxy.stop();
  expect((await receive("any", { bootstrap_servers: proxy.servers })).error).toContain(proxy.servers);
});

test("TLS works with the broker's certificate trusted, and not without", async () => {
  const request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=broker";
  execFileSync("openssl", [...request.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], {
    cwd: root,
    stdio: "ignore",
  });
  const identity = { key: readFileSync(join(root, "key.pem")), cert: readFileSync(join(root, "cert.pem")) };
  const secure = { ...(await proxied({ identity })), "kafka.security.protocol": "SSL" };
  const trusting = { ...secure, "kafka.ssl.truststore.type": "PEM", "kafka.ssl.truststore.location": "cert.pem" };
  await send("tls", numbered(3), trusting);
  expect(await received("tls", "string(value)", trusting)).toHaveLength(3);
  expect((await receive("tls", secure)).error).toMatch(/certificate/);
});

test.each(["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"])("SASL with %s", async (mechanism) => {
  const proxy = await proxied({ user: { username: "etl", password: 'open "sesame"' } });
  const login = (password) => ({
    ...proxy,
    "kafka.security.protocol": "SASL_PLAINTEXT",
    "kafka.sasl.mechanism": mechanism,
    "kafka.sasl.jaas.config": `org.apache.kafka.LoginModule required username="etl" password=${JSON.stringify(password)};`,
  });
  await send(mechanism, numbered(3), login('open "sesame"'));
  expect(await received(mechanism, "string(value)", login('open "sesame"'))).toHaveLength(3);
  const refused = await receive(mechanism, login("open barley"));
  expect(refused.error).toMatch(/authentication failed/i);
  expect(JSON.stringify(refused)).not.toContain("barley");
});
