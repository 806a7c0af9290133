import { expect, test } from "vitest";
import { view, workspace } from "./workspace.ts";

test.each([
  [{ transformations: [{ type: "fitler" }] }, /transformations\[0\]\.type\n.*\nDid you mean `filter`/],
  [{ transformations: [{ type: "filter", conditon: "true" }] }, /\[0\]\.conditon\n.*\nDid you mean `condition`/],
  [
    { transformations: [{ type: "filter", condition: "idd > 1" }] },
    /\[0\]\.condition\n.*\n {2}idd > 1\n {2}\^\^\^\nClosest columns: `id`/,
  ],
  [{ transformations: [{ type: "join", with: { ...view("v"), option: {} }, on: "id" }] }, /Did you mean `options`/],
  [{ transformations: [{ type: "cast", columns: ["int"] }] }, /columns\n.*Expected/],
  [{ output: view("v", { mode: "overwite" }) }, /output\.mode\n.*Did you mean `overwrite`/],
  [{ output: { format: "csv" } }, /output\.path\n.*is missing/],
  [{ validations: { rules: [{ type: "uniq" }] } }, /rules\[0\]\.type\n.*\nDid you mean `unique`/],
  [{ spark: { configs: { "spark.sql.mapKeyDedupPolicy": "LAST_WIN" } } }, /NOT_SUPPORTED/],
])("a mistake is named with its place: %j", async (document, message) => {
  expect((await workspace().run(document)).error).toMatch(message);
});

test("lines and columns survive parameters and includes", async () => {
  const { sparquet, write } = workspace();
  write("part.json", '[\n {"type": "debug", "show_rows": {n}, "lable": "x"}\n]');
  write(
    "job.json",
    '\ufeff{"input": {"format": "csv", "path": "people.csv"},\n"transformations": [{"$include": "part.json"}], "output": {"format": "view", "path": "v"}}',
  );
  const result = await sparquet.run("job.json", { params: { n: 1234567 } });
  expect(result).toMatchObject({
    pipelineName: "job",
    error: expect.stringMatching(/^part\.json:2:47, \[0\]\.lable\n/),
  });
  expect((await sparquet.run("job.json")).error).toMatch(/part\.json:2:33\n.*\{n\} has no value/);
});

test.each(["O'Neil", "a\\b", 'say "hi"', "x' OR '1'='1", "{other}", ["$", "{x}"].join("")])(
  "the parameter %s stays text",
  async (value) => {
    const { run, rows } = workspace();
    const columns = ["'{p}' AS a", '"{p}" AS b', "r'{p}' AS c", "array({list})[0] AS d"];
    await run({ transformations: [{ type: "select", columns }] }, { params: { p: value, list: [value], other: "no" } });
    expect(await rows("SELECT DISTINCT * FROM result")).toEqual([[value, value, value, value]]);
  },
);

test("a difference from the cluster is a warning, or an error when strict", async () => {
  const document = { transformations: [{ type: "filter", condition: "false", skip_if_false: "{unset}" }] };
  expect(await workspace().run(document)).toMatchObject({
    rowsWritten: 3,
    warnings: [expect.stringContaining("unset-switch")],
  });
  expect(await workspace({ strict: true }).run(document)).toMatchObject({ success: false, errorClass: "NOT_PORTABLE" });
  expect(await workspace({ strict: true }).run({})).toMatchObject({ success: true, warnings: [] });
});

test("a map of columns applies in the order of the text, whatever its keys", async () => {
  const { sparquet, write, rows } = workspace();
  const step = '{"type": "with_column", "columns": {"constructor": "id * 2", "2024": "constructor + 1"}}';
  write(
    "job.json",
    `{"input": {"format": "csv", "path": "people.csv"}, "transformations": [${step}], "output": {"format": "view", "path": "v"}}`,
  );
  await sparquet.run("job.json");
  expect(await rows("SELECT `2024` FROM v")).toEqual([[3], [5], [7]]);
});
