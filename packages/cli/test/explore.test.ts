import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { CLI, project } from "./project.ts";

const input = { format: "csv", path: "a.csv" };
const output = { format: "parquet", path: "out" };
const transformations = [
  { type: "filter", condition: "id > 1" },
  { type: "select", columns: ["id * 10 AS big"] },
];
const files = {
  "a.csv": "id,kind\n1,a\n2,b\n",
  "p.json": { name: "p", input, transformations, output },
  "next.json": { name: "next", input: output, output: { format: "view", path: "v" } },
};

test("explain, --dry-run and --until show their part and write nothing", () => {
  const { cli, root } = project(files);
  expect(cli("explain", "p.json").stdout).toContain("Scan csv a.csv [id] skipping by id > 1");
  expect(cli("run", "p.json", "next.json", "--dry-run").stdout).toMatch(/== parquet out.*\| 20\|.*== view v.*\| 20\|/s);
  expect(cli("run", "p.json", "--until", "1").stdout).toMatch(/after step 1, filter.*\| {2}2\| {3}b\|/s);
  expect(cli("run", "p.json", "--until", "3").stderr).toContain("There is no step 3");
  expect(readdirSync(root)).toHaveLength(3);
});

test("sql prints CSV and JSON exactly, and reads statements from a pipe", () => {
  const { cli, cliWith } = project({});
  const query = `SELECT 9007199254740993 AS n, 'a,"b' AS t, '' AS e, CAST(NULL AS INT) AS z`;
  expect(cli("sql", query, "--format", "csv").stdout).toBe('n,t,e,z\n9007199254740993,"a,""b","",\n');
  expect(cli("sql", query, "--format", "json").stdout).toBe('{"n":9007199254740993,"t":"a,\\"b","e":"","z":null}\n');
  const piped = cliWith({ input: "SELECT ';'\n AS a; -- b;\nSELECT nope; SELECT 2" }, "sql", "--format", "csv");
  expect(piped).toMatchObject({ status: 1, stdout: "a\n;\n" });
});

test("a secret in an option is in no error and no report", () => {
  const secret = 'made-up"secret';
  const options = { password: secret, header: secret, url: "db://me:made-up-too@place" };
  const step = { type: "union", with: { ...input, options } };
  const badValue = { ...input, options: { header: "db://me:made-up-too@place" } };
  const { cli, root } = project({
    ...files,
    "plugin.mjs":
      'export default (s) => s.registerReader("db", ({ options }) => { throw new Error(JSON.stringify(options)); });',
    "db.json": { name: "p", input: { format: "db", path: "t", options }, output },
    "union.json": { name: "p", input: badValue, transformations: [step], output },
  });
  for (const file of ["db.json", "union.json"]) {
    const runs = [["run", "--report", "r.html"], ["check"], ["explain"]].map((args) =>
      cli(...args, file, "--plugin", "plugin.mjs"),
    );
    const page = readFileSync(join(root, "r.html"), "utf8");
    expect(page).toContain("***");
    expect(runs.map(({ stdout, stderr }) => stdout + stderr).join() + page).not.toContain("made-up");
  }
});

test("a parameter with a secret's name is masked", () => {
  const step = { type: "with_column", column: "k", expression: "concat(kind, '{db_password}')" };
  const { cli } = project({ ...files, "s.json": { name: "p", input, transformations: [step], output } });
  const { stdout } = cli("explain", "s.json", "--param", "db_password=made-up-secret");
  expect(stdout).toContain("***");
  expect(stdout).not.toContain("made-up");
});

test("a report does not replace a data file", () => {
  const { cli, root } = project(files);
  expect(cli("run", "p.json", "--report", "a.csv").status).toBe(1);
  expect(readFileSync(join(root, "a.csv"), "utf8")).toBe(files["a.csv"]);
});

test("Ctrl-C cancels a run, and leaves the destination as it was", async () => {
  const endless = { type: "sql", query: "SELECT max(hash(a.id, b.id)) AS h FROM _df a, range(1000000) b" };
  const { cli, root } = project({
    ...files,
    "a.csv": `id\n${"2\n".repeat(100_000)}`,
    "long.json": { name: "p", input, transformations: [{ type: "debug" }, endless], output },
  });
  cli("run", "p.json");
  const before = readdirSync(root, { recursive: true });
  const child = spawn(process.execPath, [CLI, "run", "long.json"], { cwd: root });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  await setTimeout(200);
  child.kill("SIGINT");
  const [[status], said] = await Promise.all([once(child, "exit"), child.stderr.toArray()]);
  expect([status, said.join("")]).toEqual([1, expect.stringContaining("CANCELLED")]);
  expect(readdirSync(root, { recursive: true })).toEqual(before);
});

test.each(["run", "check", "explain", "sql", "test", "init", "table"])("%s --help has an example", (command) => {
  expect(project({}).cli(command, "--help").stdout).toContain(`Example:\n  sparquet-local ${command} `);
});

test("JSON output refuses two columns of one name", () => {
  const { status, stderr } = project({}).cli("sql", "SELECT 1 AS a, 2 AS a", "--format", "json");
  expect([status, stderr]).toEqual([1, expect.stringContaining("Two columns are named `a`")]);
});
