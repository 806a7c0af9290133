// Each row of docs/differences.md that is about a file format, and the messages for files as people have them.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "./workspace.ts";

const source = (options = {}, format = "csv") => ({ input: { format, path: "in", options } });
const select = (...columns) => ({ transformations: [{ type: "select", columns }] });
const folder = (rest = {}) => ({ output: { format: "csv", path: "out", ...rest } });

function withFiles(files, options = {}) {
  const space = workspace(options);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(space.root, "in", name)), { recursive: true });
    writeFileSync(join(space.root, "in", name), content);
  }
  const textOf = (path) =>
    readdirSync(join(space.root, path))
      .filter((name) => name.startsWith("part-"))
      .map((name) => readFileSync(join(space.root, path, name), "utf8"))
      .join("");
  return { ...space, textOf };
}

test.each([
  ["csv-separator", { f: "a;b\n1;2\n" }, source(), "a,b\n1,2\n"],
  ["csv-header-spaces", { f: "a, b\n1,2\n" }, source(), "a,b\n1,2\n"],
  ["csv-header-order", { f: "a,b\n1,2\n", g: "b,a\n4,3\n" }, source(), "a,b\n1,2\n3,4\n"],
  ["csv-quoted-line-break", { f: 'a,b\n1,"x\ny"\n' }, source(), 'a,b\n1,"x\ny"\n'],
  ["csv-leading-zeros", { f: "a,b\n01310,2\n" }, source(), "a,b\n01310,2\n"],
  ["csv-single-null", { f: "a,b\n,2\n" }, { ...source(), ...select("a") }, 'a\n""\n'],
  ["partition-leading-zeros", { "b=01310/f": "a\n1\n" }, source(), "a,b\n1,01310\n"],
  ["honoured-key", { f: "x,y\n1,2\n" }, source({ schema: "a double, b int" }), "a,b\n1.0,2\n"],
  ["honoured-key", { f: "Title\na,b\n1,2\n" }, source({ skipRows: 1 }), "a,b\n1,2\n"],
  [
    "honoured-key",
    { f: "a,b\n=1+1,2\n" },
    { ...source(), ...folder({ options: { escapeFormulas: true } }) },
    "a,b\n'=1+1,2\n",
  ],
  [
    "honoured-key",
    { f: "x\ny" },
    { ...source({ wholetext: true }, "txt"), ...select("length(value) AS a", "0 AS b") },
    "a,b\n3,0\n",
  ],
  ["overwrite-of-input", { "part-0": "a,b\n1,2\n" }, { ...source(), ...folder({ path: "in" }) }, "a,b\n1,2\n"],
])("%s, case %#", async (id, files, given, written) => {
  const document = { ...select("a", "b"), ...folder(), ...given };
  const { run, textOf } = withFiles(files);
  expect(await run(document)).toMatchObject({ error: null, warnings: [expect.stringContaining(`[${id}]`)] });
  expect(textOf(document.output.path)).toBe(written);
  expect(await withFiles(files, { strict: true }).run(document)).toMatchObject({ errorClass: "NOT_PORTABLE" });
});

test.each([
  [{ f: "a,b\n1,2,3\n" }, source(), /line 2 has 3 fields/],
  [{ f: '{"a":\n' }, source({}, "json"), /line 1 is not a JSON object/],
  [{ f: Buffer.from("a\nS\xe3o\n", "latin1") }, source(), /`encoding`/],
  [{ "notes.txt": "keep" }, folder({ path: "in" }), /Will not overwrite/],
  [{ "id=1/part-0": "name\nx\n" }, folder({ path: "in", mode: "append" }), /partitioned by id.*not partitioned/],
  [{ "part-0": "id\n1\n" }, folder({ path: "in", mode: "append", partition_by: ["id"] }), /is not partitioned/],
  [{ f: 'a\n"2,50"\n' }, { ...source(), ...select("sum(a) AS a") }, /decimal comma.*`locale`/],
  [{ f: 'a\n"2,50"\n' }, source({ schema: "a double" }), /decimal comma.*`locale`/],
  [{ f: "a\n31/01/2026\n" }, { ...source(), ...select("cast(a AS date) AS a") }, /`dateFormat`/],
])("an error that names the cause, case %#", async (files, document, message) => {
  expect((await withFiles(files).run(document)).error).toMatch(message);
});

test("a locale reads decimal commas", async () => {
  const { run, rows } = withFiles({ f: "a;b\n1.234,5;1\n" });
  await run(source({ sep: ";", schema: "a decimal(9,2), b int", locale: "pt-BR" }));
  expect(await rows("SELECT string(a) FROM result")).toEqual([["1234.50"]]);
});

test("a row of only separators is a row of nulls, with a warning", async () => {
  const result = await withFiles({ f: "a,b\n1,\n,\n" }).run(source());
  expect(result).toMatchObject({ rowsRead: 2, warnings: [expect.stringContaining("only separators")] });
});

test("a file of no bytes has no rows, with a warning", async () => {
  const result = await withFiles({ f: "" }).run(source());
  expect(result).toMatchObject({ rowsRead: 0, warnings: [expect.stringContaining("holds no bytes")] });
});

test("a key that a pipeline file repeats is an error with its line", async () => {
  const { sparquet, write } = workspace();
  write("job.json", '{"name": "a",\n "name": "b"}');
  expect((await sparquet.run("job.json")).error).toMatch(/(?=.*job\.json:2:2).*"name" is given twice/s);
});
