// Several processes at one Delta table, through the built command line.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Sparquet } from "@sparquet/pipeline";
import { expect, onTestFinished, test } from "vitest";

const TABLE = { format: "delta", path: "db.t" };
const MERGE = { ...TABLE, mode: "merge", options: { merge_keys: ["id"] } };
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function workspace() {
  const cwd = mkdtempSync(join(tmpdir(), "delta-processes-"));
  const sparquet = new Sparquet({ workingDirectory: cwd, threads: 1 });
  onTestFinished(async () => {
    await sparquet.stop();
    rmSync(cwd, { recursive: true });
  });
  writeFileSync(join(cwd, "one.csv"), "a\n1\n");
  const cli = (...args) =>
    new Promise((done) => {
      execFile(process.execPath, [resolve("dist/cli.js"), ...args], { cwd }, (error, stdout, stderr) =>
        done({ ok: !error, stdout, stderr }),
      );
    });
  const pipeline = (name, query, output, input = { format: "csv", path: "one.csv" }) => {
    writeFileSync(
      join(cwd, `${name}.json`),
      JSON.stringify({ name, input, transformations: [{ type: "sql", query }], output }),
    );
    return `${name}.json`;
  };
  const numbers = async (query) => [...(await sparquet.sql(query)).get(0).toArray()].map(Number);
  return { cli, pipeline, numbers };
}

test("six processes that append at once lose nothing, and the table commands then work", async () => {
  const { cli, pipeline, numbers } = workspace();
  const append = (n) =>
    pipeline(`append${n}`, `SELECT id FROM range(${n * 10}, ${n * 10 + 10})`, { ...TABLE, mode: "append" });
  const results = await Promise.all(times(6, (writer) => cli("run", ...times(5, (n) => append(writer * 5 + n)))));
  expect(results.map(({ ok, stderr }) => [ok, stderr])).toEqual(times(6, () => [true, ""]));

  expect((await cli("table", "optimize", "db.t")).stdout).toBe("Packed 30 files into 1.\n");
  expect((await cli("table", "history", "db.t", "--limit", "2")).stdout).toMatch(
    /^30 .* OPTIMIZE .*\n29 .* WRITE .*numOutputRows=10.*\n$/,
  );
  const vacuum = (...flags) => cli("table", "vacuum", "db.t", ...flags);
  expect((await vacuum()).stdout).toMatch(/^Deleted 0 files/);
  expect((await vacuum("--retain-hours", "0", "--force", "--dry-run")).stdout).toMatch(/Would delete 30 files/);
  expect(JSON.parse((await vacuum("--retain-hours", "0", "--force", "--json")).stdout).files).toHaveLength(30);
  expect(await numbers("SELECT count(*), count(DISTINCT id) FROM db.t")).toEqual([300, 300]);
});

test("three processes that merge the same new keys at once insert each once", async () => {
  const { cli, pipeline, numbers } = workspace();
  const merges = times(4, (n) =>
    pipeline(`merge${n}`, `SELECT id, 1 AS n FROM range(${n * 50}, ${n * 50 + 50})`, MERGE),
  );
  const results = await Promise.all(times(3, () => cli("run", ...merges)));
  expect(results.map(({ ok }) => ok)).toEqual([true, true, true]);
  expect(await numbers("SELECT count(*), count(DISTINCT id) FROM db.t")).toEqual([200, 200]);
});

test("three processes that each add one to a counter raise it by the number that succeeded", async () => {
  const { cli, pipeline, numbers } = workspace();
  await cli("run", pipeline("start", "SELECT 1 AS id, 0 AS n", TABLE));
  const increment = pipeline("increment", "SELECT id, n + 1 AS n FROM _df", MERGE, TABLE);
  let succeeded = 0;
  for (let round = 0; round < 3; round++) {
    for (const { ok, stderr } of await Promise.all(times(3, () => cli("run", increment)))) {
      if (ok) succeeded++;
      else expect(stderr).toContain("DELTA_CONCURRENT_WRITE");
    }
  }
  expect(succeeded).toBeGreaterThanOrEqual(3);
  expect(await numbers("SELECT count(*), sum(n) FROM db.t")).toEqual([1, succeeded]);
});
