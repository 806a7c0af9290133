import { expect, test } from "vitest";
import { view, workspace } from "./workspace.ts";

const csv = (options = {}) => ({ format: "csv", path: "a.csv", options });

test.each([
  [{}, 2],
  [{ schema: "id int, n int" }, 3],
])(
  "counts include the rows that DROPMALFORMED drops, until a step needs their values: %j",
  async (options, dropped) => {
    const { run, write, rows } = workspace();
    write("a.csv", "id,n\n1,5\n2\n3,7,extra\n4,x\n5,9\n");
    const result = await run({
      input: csv({ mode: "DROPMALFORMED", ...options }),
      outputs: [
        view("whole"),
        view("some", { transformations: [{ type: "filter", condition: "id = 1" }] }),
        view("whole"),
      ],
    });
    expect(result.rowsRead).toBe(5);
    expect(result.outputMetrics.map(({ rowsWritten }) => rowsWritten)).toEqual([5, 1, 5]);
    const portability = "schema" in options ? [expect.stringContaining("[honoured-key]")] : [];
    expect(result.warnings).toEqual([...portability, expect.stringContaining(`dropped ${dropped} of 5 rows`)]);
    expect(await rows("SELECT id FROM whole")).toHaveLength(5 - dropped);
  },
);

test("a title that a spreadsheet padded is not taken for the header", async () => {
  const { run, write, rows } = workspace();
  write("a.csv", "Orders,,\n,,\nid,name,n\n1,a,5\n");
  expect((await run({ input: csv() })).error).toMatch(/a\.csv:1\n.*is a title.*id, name, n.*\n.*skipRows/);
  await run({ input: csv({ skipRows: 2 }) });
  expect(await rows("SELECT id, name, n FROM result")).toEqual([[1, "a", 5]]);
  write("a.csv", "id,,\n1,a,5\n");
  await run({ input: csv() });
  expect(await rows("SELECT id, _c1, _c2 FROM result")).toEqual([[1, "a", 5]]);
});

test.each([
  ["id = {wanted}", "--param wanted=VALUE"],
  ["id IN ({{wanted}})", "No earlier collect"],
])("%s says which value is missing", async (condition, hint) => {
  const { run } = workspace();
  expect((await run({ transformations: [{ type: "filter", condition }] })).error).toContain(hint);
});
