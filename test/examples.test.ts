import { cpSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { runTestFile } from "../packages/pipeline/src/testing/run-file.ts";
import { workspace } from "../packages/pipeline/test/workspace.ts";

test.each(globSync("examples/*/*.test.json"))("the cases of %s pass, with no portability warning", async (file) => {
  const outcomes = await runTestFile(file, { strict: true });
  expect(outcomes).not.toEqual([]);
  expect(outcomes.flatMap(({ problems }) => problems)).toEqual([]);
});

// Cases stand in for the sources, so these run on the data files, as the READMEs do.
function copyOf(example) {
  const copy = workspace();
  cpSync(`examples/${example}`, copy.root, { recursive: true, filter: (path) => !path.endsWith("out") });
  const errorOf = async (file, params = {}) => (await copy.sparquet.run(file, { params })).errorClass;
  return { errorOf, rows: copy.rows };
}

test("change capture may repeat a day", async () => {
  const { errorOf, rows } = copyOf("change-capture");
  for (const day of ["2026-03-01", "2026-03-02", "2026-03-02"]) {
    expect(await errorOf("create_table.json")).toBeNull();
    expect(await errorOf("products.json", { day })).toBeNull();
  }
  expect(await rows("SELECT sku, string(price), stock FROM delta.`out/products` ORDER BY sku")).toEqual([
    ["BOLT-M6", "0.12", 3750],
    ["HINGE-40", "2.49", 290],
    ["TAPE-19", "1.80", 600],
  ]);
});

test("the quality gate opens at 70% and shuts at 90%", async () => {
  const { errorOf, rows } = copyOf("quality-gate");
  expect(await errorOf("screen.json")).toBeNull();
  expect(await errorOf("publish.json", { min_percent: 70 })).toBeNull();
  expect(await errorOf("publish.json", { min_percent: 90 })).toBe("VALIDATION_FAILED");
  expect(await rows("SELECT count(*) FROM parquet.`out/readings`")).toEqual([[9n]]);
  expect(await rows("SELECT reading_id FROM json.`out/quarantine` ORDER BY 1")).toEqual([["3"], ["7"], ["9"]]);
});
