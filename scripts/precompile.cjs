// Runs two small pipelines through the built CLI, and saves the bytecode of every function that they used.
const { mkdtempSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");

const { programs, script, cacheFile } = require(join(process.argv[2], "precompiled.js"));

const files = {
  "rows.csv": "id,kind,amount,day,at\n1,a,1.5,2026-01-01,2026-01-01 10:00:00\n2,b,,2026-01-02,2026-01-02 11:00:00\n",
  "load.json": JSON.stringify({
    name: "load",
    input: { format: "csv", path: "rows.csv" },
    transformations: [
      { type: "filter", condition: "id > 0 AND kind IN ('a', 'b') AND kind <> 'c'" },
      { type: "with_column", column: "total", expression: "CAST(amount AS DECIMAL(10, 2)) * id + 1" },
    ],
    validations: { rules: [{ type: "not_null", columns: ["id"] }] },
    outputs: ["parquet", "csv"].map((format) => ({ format, path: format })),
  }),
  "report.json": JSON.stringify({
    name: "report",
    input: { format: "parquet", path: "parquet" },
    transformations: [
      { type: "select", columns: ["id", "total", "CASE WHEN day IS NULL THEN 'x' ELSE upper(kind) END AS label"] },
      { type: "join", with: { format: "csv", path: "rows.csv" }, on: "id", how: "left" },
      { type: "group_by", by: ["label", "day"], agg: ["sum(total) AS total", "count(*) AS n", "max(at) AS last"] },
      { type: "sort", columns: ["total"] },
    ],
    output: { format: "parquet", path: "report" },
  }),
};

const folder = mkdtempSync(join(tmpdir(), "sparquet-build-"));
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
process.chdir(folder);
process.argv.splice(2, Infinity, "run", "load.json", "report.json", "--json");
process.stdout.write = () => true;
process.on("exit", () => {
  writeFileSync(cacheFile, script.createCachedData());
  process.chdir(tmpdir());
  rmSync(folder, { recursive: true });
});
programs.cli();
