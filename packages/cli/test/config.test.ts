import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./project.ts";

const files = {
  "sparquet.config.json": {
    params: { least: 1 },
    paths: { "s3://lake/": "lake", "s3://lake/raw": { path: "samples", format: "csv" } },
    tables: { "Prod.crm.customers": { path: "customers.csv", format: "csv" }, "prod.gold.*": "gold" },
    profiles: { large: { params: { least: 6 } } },
  },
  "samples/orders/a.csv": "id,customer,amount\n1,7,5\n2,8,9\n",
  "customers.csv": "customer,city\n7,Recife\n8,Natal\n",
  "jobs/p.json": {
    name: "p",
    input: { format: "parquet", path: "s3://lake/raw/orders", options: { mergeSchema: true } },
    transformations: [
      { type: "filter", condition: "amount >= {least}" },
      { type: "sql", query: "SELECT id, city FROM _df JOIN prod.crm.customers USING (customer)" },
    ],
    outputs: [
      { format: "delta", path: "prod.gold.orders" },
      { format: "json", path: "s3a://lake//raw2/orders" },
    ],
  },
};

test("a production pipeline runs unedited against local folders, from a folder below the config", () => {
  const { cliWith, root } = project(files);
  const cli = (...args) => cliWith({ cwd: "jobs" }, ...args);
  expect(cli("check", "p.json").status).toBe(0);
  expect(cli("run", "p.json")).toMatchObject({ status: 0, stderr: "" });
  expect(existsSync(join(root, "lake/raw2/orders/_SUCCESS"))).toBe(true);
  expect(cli("sql", "SELECT * FROM prod.gold.orders", "--format", "csv").stdout).toBe("id,city\n1,Recife\n2,Natal\n");
  expect(JSON.parse(cli("table", "history", "prod.gold.orders", "--json").stdout)).toHaveLength(1);
  expect(cli("init", "p.json")).toMatchObject({ status: 0, stderr: "" });
});

test("a profile is over the config, and the call over both", () => {
  const { cli } = project(files);
  const written = (...args) => JSON.parse(cli("run", "jobs/p.json", "--json", ...args).stdout).rows_written;
  expect([written(), written("--profile", "large"), written("--profile", "large", "--param", "least=10")]).toEqual([
    4, 2, 0,
  ]);
  expect(cli("run", "jobs/p.json", "--profile", "larg").stderr).toMatch(/no profile `larg`.*large/s);
});

test("a mistake in the config is named at its line", () => {
  const { status, stderr } = project({ "sparquet.config.json": { warehose: "w" } }).cli("sql", "SELECT 1");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^sparquet.config.json:2:.*warehouse/s);
});

test("tests get the config's plugins and parameters", () => {
  const given = { t: { rows: [{ id: 1 }] } };
  const { cli } = project({
    "sparquet.config.json": { plugins: ["plugin.mjs"], params: { id: 1 } },
    "plugin.mjs": 'export default (s) => s.registerReader("db", () => []);',
    "p.json": {
      name: "p",
      input: { format: "db", path: "t" },
      transformations: [{ type: "filter", condition: "id = {id}" }],
      output: { format: "csv", path: "out" },
    },
    "p.test.json": { pipeline: "p.json", cases: [{ name: "keeps it", given, expect: { out: given.t } }] },
  });
  expect(cli("test").stdout).toContain("1 passed, 0 failed");
});
