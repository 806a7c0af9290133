// Every JSON example in docs/ is run. The word after a block's `json` says what it is.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../packages/pipeline/src/config/load.ts";
import { DIFFERENCES } from "../packages/pipeline/src/document/differences.ts";
import { runTestFile } from "../packages/pipeline/src/testing/run-file.ts";
import { workspace } from "../packages/pipeline/test/workspace.ts";

const DOCUMENTS = {
  pipeline: (document) => document,
  step: (steps) => ({ transformations: [steps].flat() }),
  rule: (rules) => ({ validations: { rules: [rules].flat() } }),
};

const examples = readdirSync("docs")
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) =>
    [...readFileSync(join("docs", page), "utf8").matchAll(/```json ?(\w*)\n(.*?)```/gs)].map(
      ([, kind, text], number) => ({ page, number, kind, text }),
    ),
  );

test.each(examples)("example $number of $page", async ({ kind, text }) => {
  const { run, root, write } = workspace();
  cpSync("examples/shop", root, { recursive: true, filter: (path) => !path.endsWith("out") });
  if (kind === "config") {
    write("sparquet.config.json", text);
    expect((await loadConfig(join(root, "sparquet.config.json"))).warehouse).toContain(root);
    return;
  }
  if (kind === "test") {
    write("example.test.json", text);
    expect(await runTestFile(join(root, "example.test.json"))).toMatchObject([{ problems: [] }]);
    return;
  }
  const document = { input: { format: "csv", path: "data/orders.csv" }, ...DOCUMENTS[kind](JSON.parse(text)) };
  const result = await run(document, { params: { region: "br", statuses: ["SHIPPED"] } });
  expect(result.error).toBeNull();
  expect(result.rowsWritten).toBeGreaterThan(0);
});

test("the page of differences lists every warning", () => {
  const listed = [...readFileSync("docs/differences.md", "utf8").matchAll(/^\| `([a-z-]+)` +\|/gm)].map(([, id]) => id);
  expect(listed.sort()).toEqual(Object.keys(DIFFERENCES).sort());
});
