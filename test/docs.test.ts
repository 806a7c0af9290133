// Every JSON example in docs/ is run. The word after a block's `json` says what it is.
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { loadConfig } from "../packages/pipeline/src/config/load.ts";
import { DIFFERENCES } from "../packages/pipeline/src/document/differences.ts";
import { runTestFile } from "../packages/pipeline/src/testing/run-file.ts";
import { workspace } from "../packages/pipeline/test/workspace.ts";

const input = { format: "csv", path: "data/orders.csv" };
const DOCUMENTS = {
  pipeline: (document) => document,
  step: (steps) => ({ input, transformations: [steps].flat() }),
  rule: (rules) => ({ input, validations: { rules: [rules].flat() } }),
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
  const result = await run(DOCUMENTS[kind](JSON.parse(text)), { params: { region: "br", statuses: ["SHIPPED"] } });
  expect(result.error).toBeNull();
  expect(result.rowsWritten).toBeGreaterThan(0);
});

test("the page of differences lists every warning", () => {
  const listed = [...readFileSync("docs/differences.md", "utf8").matchAll(/^\| `([a-z-]+)` +\|/gm)].map(([, id]) => id);
  expect(listed.sort()).toEqual(Object.keys(DIFFERENCES).sort());
});

test("the README lists every page", () => {
  const readme = readFileSync("README.md", "utf8");
  expect(readdirSync("docs").filter((page) => !readme.includes(`(docs/${page})`))).toEqual([]);
});

test.each(globSync(["*.md", "docs/*.md", "examples/**/README.md"]))("the links of %s lead to files", (page) => {
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)#]+)/g)].map(([, link]) => link);
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});
