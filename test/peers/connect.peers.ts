// Runs on a real Spark Connect server. The last test kills it.
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { view, workspace } from "../../packages/pipeline/test/workspace.ts";
import { casesOf, checkCase } from "../conformance/support/pipeline-cases.ts";
import { startConnectServer, TOKEN } from "./connect-server.ts";

const { remote, server, logs, kill } = await startConnectServer();

const CLI = resolve(process.env.SPARQUET_CLI ?? "dist/cli.js");
const SOME_CASES = [
  "transformations/pivot-discovers-values",
  "joins/sides-of-a-shared-key",
  "validations/quarantine-scoped",
];
const column = (name, expression) => ({ type: "with_column", column: name, expression });
const ENDLESS = [{ type: "sql", query: "SELECT max(hash(id)) AS most FROM range(0, 1000000000000, 1, 2)" }];

/** Runs a command of the CLI on one document. */
function cli(command, document, url = remote, variables = {}) {
  const space = workspace();
  const base = { name: "job", input: { format: "csv", path: "people.csv" }, output: { format: "json", path: "out" } };
  space.write("job.json", JSON.stringify({ ...base, ...document }));
  const options = { cwd: space.root, env: { ...process.env, ...variables } };
  const running = promisify(execFile)(process.execPath, [CLI, command, "job.json", "--remote", url], options);
  const { child } = running;
  onTestFinished(() => void child.kill("SIGKILL"));
  const done = running
    .catch((failure) => failure)
    .then(({ code = 0, stdout, stderr }) => ({ status: code, stdout, stderr }));
  return { ...space, child, done };
}

test.each(SOME_CASES)("%s", (name) =>
  checkCase(
    casesOf(name.split("/")[0]).find((recorded) => recorded.name === name),
    { remote },
  ),
);

test("every destination gets the same rows, and views last for the session", async () => {
  const { run, rows } = workspace({ remote });
  const result = await run({ transformations: [column("key", "uuid()")], outputs: [view("a"), view("b")] });
  expect(result).toMatchObject({ error: null, rowsRead: 3, rowsWritten: 6 });
  expect(await rows("SELECT count(*) FROM a JOIN b USING (key, ingestion_ts);")).toEqual([[3n]]);
});

test("a destination that names a join's side still gets the same random values as the others", async () => {
  const { run, rows } = workspace({ remote });
  const join = { type: "join", with: { format: "csv", path: "people.csv" }, on: "id" };
  const outputs = ["a", "b"].map((name) =>
    view(name, { transformations: [{ type: "select", columns: ["l.name", "key"] }] }),
  );
  for (const transformations of [
    [join, column("key", "uuid()")],
    [column("key", "uuid()"), join],
  ]) {
    expect((await run({ transformations, outputs })).error).toBeNull();
    expect(await rows("SELECT count(*) FROM a JOIN b USING (key)")).toEqual([[3n]]);
  }
});

test("text stays text, an injected input is sent, and a pipeline's configs end with it", async () => {
  const { run, rows } = workspace({ remote });
  const text = "it's \\ $" + "{spark.app.name}";
  const document = {
    spark: { configs: { "spark.sql.session.timeZone": "Asia/Tokyo" } },
    transformations: [column("a`b.c", "'{text}'"), column("zone", "current_timezone()")],
    validations: {
      on_failure: "warn",
      rules: [{ type: "invalid_count", column: "name", valid_values: ["{text}"], must_be: "= 0" }],
    },
  };
  const result = await run(document, { params: { text }, input: [{ name: text }] });
  expect(result).toMatchObject({ error: null, validationResults: [{ passed: true }] });
  expect(await rows("SELECT *, current_timezone() FROM result")).toEqual([[text, text, "Asia/Tokyo", "UTC"]]);
});

test("a format that only the cluster has passes through, and a path in SQL is made absolute", async () => {
  const { run, rows } = workspace({ remote });
  expect((await run({ output: { format: "orc", path: "orc" } })).error).toBeNull();
  expect(await rows("SELECT sum(id) FROM orc.`orc`")).toEqual([[6n]]);
});

test("an error has Spark's class and the step's place, and a later destination's mistake writes nothing", async () => {
  const { run, exists } = workspace({ remote });
  const result = await run({ transformations: [column("a", "1"), column("b", "nmae"), column("c", "2")] });
  expect(result.errorClass).toBe("UNRESOLVED_COLUMN.WITH_SUGGESTION");
  expect(result.error).toContain("transformations[1]");
  const outputs = [{ format: "json", path: "first" }, view("second", { transformations: [column("b", "nmae")] })];
  expect((await run({ outputs })).error).toContain("outputs[1]");
  expect(exists("first")).toBe(false);
});

test("an overwrite of what the run reads is refused", async () => {
  const { run, exists } = workspace({ remote });
  for (const path of ["people.csv", "."])
    expect((await run({ output: { format: "csv", path } })).errorClass).toBe("UNSUPPORTED_OVERWRITE.PATH");
  expect(exists("people.csv")).toBe(true);
});

test("an overwrite that fails for its types, options or a join's later step keeps the old files", async () => {
  const { run, rows, root } = workspace({ remote });
  const output = { format: "csv", path: "out" };
  await run({ output });
  const join = { type: "join", with: { format: "csv", path: "people.csv" }, on: "id" };
  const side = view("side", { transformations: [{ type: "select", columns: ["l.id"] }] });
  for (const [errorClass, document] of [
    ["UNSUPPORTED_DATA_TYPE", { transformations: [column("ids", "array(id)")], output }],
    ["CODEC_NOT_AVAILABLE", { output: { ...output, options: { compression: "gzp" } } }],
    ["DIVIDE_BY_ZERO", { transformations: [join, column("n", "1 / (id - 3)")], outputs: [output, side] }],
  ]) {
    expect((await run(document)).errorClass).toContain(errorClass);
    expect(await rows("SELECT count(*) FROM csv.`out`")).toEqual([[3n]]);
  }
  for (const partitionOverwriteMode of ["static", "dynamic"]) {
    const partitioned = { ...output, partition_by: ["id"], options: { partitionOverwriteMode } };
    expect((await run({ output: partitioned })).error).toBeNull();
    expect(readdirSync(`${root}/out`).filter((name) => name.includes("sparquet"))).toEqual([]);
  }
});

test.each(["double(if(id = 1, 'NaN', '-0.0'))", "binary(if(id = 1, 'b', 'a'))"])(
  "a pivot on %s counts every row",
  async (key) => {
    const { run, rows } = workspace({ remote });
    await run({ transformations: [column("key", key), { type: "group_by", by: [], agg: ["count(*)"], pivot: "key" }] });
    expect(await rows("SELECT * FROM result")).toEqual([[2n, 1n]]);
  },
);

test("a step that maps batches and a registered writer are refused by name", async () => {
  const { run, sparquet } = workspace({ remote });
  sparquet.registerTransformation("shout", { map: (batch) => batch }).registerWriter("mail", () => {});
  expect((await run({ transformations: [{ type: "shout" }] })).error).toMatch(/NOT_SUPPORTED.*`shout`/);
  expect((await run({ output: { format: "mail", path: "x" } })).error).toMatch(/NOT_SUPPORTED.*`mail`/);
});

test("Spark parses our MERGE, and then misses the table", async () => {
  const options = {
    merge_keys: ["id"],
    merge_condition: "T.id > 0",
    delete_when: "S.name IS NULL",
    delete_not_matched_by_source: true,
  };
  const result = await workspace({ remote }).run({
    output: { format: "delta", path: "crm.people", mode: "merge", options },
  });
  expect(result.errorClass).toBe("TABLE_OR_VIEW_NOT_FOUND");
});

test("a wrong token is refused, and not shown", async () => {
  const result = await workspace().run({}, { remote: `${server}/;token=other-made-up-token` });
  expect(result.errorClass).toBe("REMOTE_REFUSED");
  expect(result.error).not.toContain("made-up");
});

test("TLS works behind a proxy, and only with a certificate that is trusted", async () => {
  const { root } = workspace();
  const request =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key -out cert";
  execFileSync("openssl", request.split(" "), { cwd: root, stdio: "ignore" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(root, name)));
  const proxy = createServer({ key, cert, ALPNProtocols: ["h2"] }, (socket) =>
    pipeline(socket, connect(Number(new URL(server).port), "127.0.0.1"), socket, () => {}),
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const url = `sc://localhost:${proxy.address().port}/;use_ssl=true`;
  const variables = { SPARK_CONNECT_AUTHENTICATE_TOKEN: TOKEN, GRPC_DEFAULT_SSL_ROOTS_FILE_PATH: join(root, "cert") };
  expect(await cli("run", {}, url, variables).done).toMatchObject({ status: 0, stderr: "" });
  expect(await cli("run", {}, url).done).toMatchObject({ status: 1, stderr: expect.stringContaining("certificate") });
});

test("verify shows the rows that differ, and writes nothing", async () => {
  const same = cli("verify", { validations: { rules: [{ type: "unique", column: "id" }] } });
  expect(await same.done).toMatchObject({ status: 0, stdout: expect.stringContaining("both runs agree") });
  expect(same.exists("out")).toBe(false);
  const other = await cli("verify", { transformations: [column("key", "uuid()")] }).done;
  expect(other).toMatchObject({ status: 1, stdout: expect.stringMatching(/output: differs.*changed .* -> /s) });
});

test("verify sees a small difference in a large number, and a destination that the cluster refuses", async () => {
  const amount = column("amount", "1e10 + rand()");
  const near = await cli("verify", { transformations: [amount] }).done;
  expect(near).toMatchObject({ status: 1, stdout: expect.stringContaining("output: differs") });
  const refused = await cli("verify", { output: { format: "csv", path: "people.csv" } }).done;
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("UNSUPPORTED_OVERWRITE.PATH") });
});

test("Ctrl-C cancels the job, and releases the session", async () => {
  const { child, done } = cli("run", { transformations: ENDLESS });
  await logs(/ShuffleMapStage.*Running task/s);
  const ended = logs(/^(?=.*Job \d+ cancelled)(?=.*Closing session)/s);
  child.kill("SIGINT");
  expect(await done).toMatchObject({ status: 1, stderr: expect.stringContaining("[CANCELLED]") });
  await ended;
});

test("a server that dies midway, or is absent, is a plain error", async () => {
  const { done } = cli("run", { transformations: ENDLESS });
  await logs(/ShuffleMapStage.*Running task/s);
  kill();
  const [died, absent] = [await done, await cli("run", {}).done];
  expect(died).toMatchObject({ status: 1, stderr: expect.stringMatching(/REMOTE_UNAVAILABLE.* was lost/) });
  expect(absent).toMatchObject({ status: 1, stderr: expect.stringMatching(/REMOTE_UNAVAILABLE.* can be reached/) });
  expect(died.stderr + absent.stderr).not.toMatch(new RegExp(`${TOKEN}|\\n\\s+at `));
});
