// The limits of docs/guarantees.md, users' text as data, and a session that lives long.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { threadCode } from "@sparquet/connectors";
import { bindFrame, Engine, parseQuery, planOf } from "@sparquet/engine";
import { expect, test } from "vitest";
import { view, workspace } from "../packages/pipeline/test/workspace.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const wrapped = (before, inner, after) => (levels) => before.repeat(levels) + inner + after.repeat(levels);
const computing = (expression) => ({ transformations: [{ type: "with_column", column: "y", expression }] });

test.each([
  ["parentheses", 400, wrapped("(", "id", ")")],
  ["calls", 400, wrapped("abs(", "id", ")")],
  ["CASE", 400, wrapped("CASE WHEN id = 0 THEN 0 ELSE ", "id", " END")],
  ["a chain", 600, wrapped("", "id", " * 1")],
  ["chains in chains", 60, wrapped("(", "id", `)${" * 1".repeat(10)}`)],
])("%s: %i levels run, and far more are refused", async (_, levels, sqlOf) => {
  const { run, rows } = workspace();
  expect((await run(computing(sqlOf(levels)))).error).toBeNull();
  expect(await rows("SELECT int(sum(y)) FROM result")).toEqual([[6]]);
  for (const tooMany of [levels * 2, 20_000]) {
    const { error, errorClass } = await run(computing(sqlOf(tooMany)));
    expect(errorClass).toBe("FAILED_TO_PARSE_TOO_COMPLEX");
    expect(error.length).toBeLessThan(600);
  }
});

test.each([
  ["5,000 ORs", computing(`IF(${times(5000, (n) => `id = ${n + 2}`).join(" OR ")}, 3, 0)`)],
  ["5,000 WHENs", computing(`CASE ${times(5000, (n) => `WHEN id = ${4999 - n} THEN ${4999 - n}`).join(" ")} END`)],
  ["1,000 steps", { transformations: times(1000, (n) => computing(n ? "y * 1" : "id").transformations[0]) }],
  ["2,000 columns", { transformations: [{ type: "select", columns: times(2000, (n) => `id + ${n} AS y${n || ""}`) }] }],
])("%s run", async (_, document) => {
  const { run, rows } = workspace();
  expect((await run(document)).error).toBeNull();
  expect(await rows("SELECT int(sum(y)) FROM result")).toEqual([[6]]);
});

test.each(["parquet", "csv", "json", "delta"])(
  "names and values that look like syntax stay data in %s",
  async (format) => {
    const { run, rows, root } = workspace();
    const values = ["../x", "..", 'x"];throw 7;//', "a/b=c", "it's \\"];
    const names = ["__proto__", "constructor", format === "delta" ? 'x"]+7//' : 'x"];throw 7;//'];
    const columns = [...names.map((name) => `v AS \`${name}\``), "v AS `p/..`"];
    const transformations = [{ type: "select", columns }];
    const output = { format, path: "./a/out", partition_by: ["p/.."] };
    expect((await run({ transformations, output }, { input: values.map((v) => ({ v })) })).error).toBeNull();
    expect(readdirSync(join(root, "a"))).toEqual(["out"]);

    const matching = [{ type: "filter", condition: names.map((name) => `\`${name}\` = \`p/..\``).join(" AND ") }];
    const input = { format, path: "./a/out" };
    expect((await run({ input, transformations: matching, output: view("back") })).error).toBeNull();
    expect((await rows("SELECT `__proto__` AS v FROM back")).flat().sort()).toEqual(values.toSorted());
  },
);

test.each([
  ["nested too deeply", "[".repeat(50_000)],
  ["larger than 64 MB", " ".repeat(65 << 20)],
])("a document that is %s is refused", async (message, text) => {
  const { sparquet, write } = workspace();
  write("large.json", text);
  expect((await sparquet.run("large.json")).error).toContain(message);
});

test("a worker that dies fails the run with a plain message", async () => {
  const engine = new Engine({
    threadCode,
    workerUrl: new URL("data:text/javascript,process.exit(3)"),
    threads: 2,
    stress: true,
  });
  const settings = { ansi: true, caseSensitive: false, timeZone: "UTC", now: 0 };
  const plan = planOf(
    bindFrame(parseQuery(`SELECT sum(col1) FROM VALUES ${times(100, String)}`), settings, () => undefined),
  );
  await expect(engine.begin({ settings }).collect(plan)).rejects.toThrow(
    "A worker thread stopped: it exited with code 3.",
  );
  await engine.stop();
});

test.runIf(process.platform === "linux")(
  "1,000 runs leak nothing, and the process then exits by itself",
  () => {
    const { root } = workspace();
    const program = `
    const { readdirSync } = require("node:fs");
    const { Sparquet } = require(${JSON.stringify(resolve("dist/index.js"))});
    const usage = () => {
      // Buffers are freed after the collection that finds them, and for certain by the next.
      gc();
      gc();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      const [files, threads] = ["fd", "task"].map((name) => readdirSync("/proc/self/" + name).length);
      return { bytes: heapUsed + arrayBuffers, files, threads };
    };
    (async () => {
      const sparquet = new Sparquet({ threads: 2, memoryLimit: 4 << 20 });
      const samples = [];
      for (let n = 0; n < 1300; n++) {
        if (n === 300) samples.push(usage());
        const rows = n % 250 === 0 ? 200000 : 5;
        const column = n % 10 === 5 ? "int('x' || id)" : "id * " + n;
        const { success } = await sparquet.run({
          name: "again",
          input: { format: "csv", path: "people.csv" },
          transformations: [{ type: "sql", query: "SELECT " + column + " AS v FROM range(" + rows + ") ORDER BY 1 DESC" }],
          outputs: [{ format: "view", path: "v" }, { format: "parquet", path: "out" }],
        });
        if (success === (n % 10 === 5)) throw new Error("Run " + n + " ended the wrong way.");
      }
      samples.push(usage());
      await sparquet.stop();
      console.log(JSON.stringify(samples));
    })();`;
    // V8 keeps compiled source for a time of its own choosing, which would count as ours.
    const flags = ["--expose-gc", "--no-compilation-cache"];
    const printed = execFileSync(process.execPath, [...flags, "-e", program], { cwd: root, timeout: 170_000 });
    const [early, late] = JSON.parse(String(printed));
    expect([late.files, late.threads]).toEqual([early.files, early.threads]);
    expect(late.bytes - early.bytes).toBeLessThan(8 << 20);
  },
  180_000,
);

test.each(["256MB", Number.NaN, 0])("a memory limit of %s is refused", async (memoryLimit) => {
  const { run } = workspace({ memoryLimit: memoryLimit as number });
  expect((await run({})).error).toContain("must be a number of bytes");
});

test.each([
  ["parquet", {}],
  ["delta", {}],
  ["csv", { compression: "gzip" }],
])("a %s write to hundreds of partitions keeps every row in its own", async (format, options) => {
  const { run, rows } = workspace();
  // The first rows open a few files, among them the one that null and empty text share.
  const key =
    "CASE id % IF(id < 5000, 3, 300) WHEN 0 THEN NULL WHEN 1 THEN '' ELSE concat('k', id % IF(id < 5000, 3, 300)) END";
  const transformations = [{ type: "sql", query: `SELECT id, ${key} AS key FROM range(20000)` }];
  const outputs = [{ format, path: "./out", partition_by: ["key"], options }];
  expect((await run({ transformations, outputs })).error).toBeNull();
  const query = `SELECT count(DISTINCT id), count_if(key <=> nullif(${key}, '')) FROM ${format}.\`./out\``;
  expect(await rows(query)).toEqual([[20000n, 20000n]]);
});
