import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "./project.ts";

const data = { "orders.csv": "id,amount,kind\n1,5,a\n", "kinds.csv": "kind,label\na,A\n" };
const input = { format: "csv", path: "orders.csv" };
const output = { format: "parquet", path: "out" };

function check(document, ...args) {
  const { cli, root } = project({ ...data, "p.json": document });
  const { stdout, stderr, status } = cli("check", "p.json", "--json", ...args);
  expect(readdirSync(root)).toHaveLength(3);
  return { ...JSON.parse(stdout), stderr, status };
}

test("five different mistakes are named at their lines", () => {
  const { problems, status } = check(`{
    "name": "p",
    "input": { "format": "csv", "path": "orders.csv" },
    "transformations": [
      { "type": "filter", "condition": "amout > 1" },
      { "type": "distnct" },
      { "type": "with_column", "column": "big", "expression": "uper(kind)" },
      { "type": "filter", "condition": "big = 'A'" }
    ],
    "validations": { "rules": [{ "type": "range", "column": "amount", "minimum": 0, "max": 9 }] },
    "output": { "format": "parquet", "path": "out", "mode": "overwrit" }
  }`);
  expect(status).toBe(1);
  expect(problems).toEqual(
    [
      /^p.json:5:40.*`amout`/s,
      /^p.json:6:17.*`distnct`/s,
      /^p.json:7:63.*uper/s,
      /^p.json:10:.*`minimum`/s,
      /^p.json:11:.*overwrit/s,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("mistakes in one step, in a join and after it are all found", () => {
  const { problems } = check({
    name: "p",
    input,
    transformations: [
      { type: "select", columns: ["id", "kind", "nope1 AS a", "1 +"] },
      {
        type: "join",
        with: { format: "csv", path: "kinds.csv" },
        with_transformations: [{ type: "filter", condition: "nope2" }],
        on: "knd",
      },
      { type: "filter", condition: "label = 'A' AND a > 0" },
      { type: "sort", columns: ["nope3"] },
    ],
    outputs: [
      { ...output, columns: ["id", "nope4"] },
      { format: "csv", path: "csv", options: { heder: true } },
    ],
  });
  expect(problems).toEqual(
    [/nope1/, /PARSE_SYNTAX/, /knd/, /nope2/, /nope3/, /nope4/, /heder/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

test("a sound pipeline gives its schema, and its unused and missing parameters", () => {
  const transformations = [{ type: "filter", condition: "kind = '{kind}' AND kind RLIKE 'a{1}'" }];
  const result = check(
    { name: "p", input, transformations, output: { ...output, columns: ["id"] } },
    "--param",
    "knid=a",
  );
  expect(result).toMatchObject({ status: 0, problems: [], destinations: [{ columns: [{ name: "id", type: "int" }] }] });
  expect(result.warnings).toEqual([expect.stringContaining("parameter kind has no value")]);
  expect(result.stderr).toContain("knid is not used");
});

test("what depends on data is said to be unchecked", () => {
  const transformations = [
    { type: "group_by", by: ["id"], agg: ["sum(amount)"], pivot: "kind" },
    { type: "filter", condition: "a > 0" },
  ];
  const { status, unchecked, destinations } = check({ name: "p", input, transformations, output });
  expect([status, destinations[0].columns]).toEqual([0, null]);
  expect(unchecked[0]).toMatch(/transformations\[0\].*depend on the data/);
});

test("--strict makes a portability warning a problem", () => {
  expect(check({ input, output })).toMatchObject({ status: 0, warnings: [expect.stringContaining("no name")] });
  expect(check({ input, output }, "--strict")).toMatchObject({ status: 1, warnings: [] });
});

test.each(["{", "[]", "{}", '{"input": 1, "output": 2, "transformations": [3], "validations": {"rules": [4]}}'])(
  "%s is a problem, and no fault of ours",
  (text) => {
    const { status, problems } = check(text);
    expect(status).toBe(1);
    expect(problems.join()).not.toContain("INTERNAL_ERROR");
  },
);

test("a later file sees what an earlier one would write, and a merge leaves the table's own columns", () => {
  const table = { format: "delta", path: "table" };
  const { cli } = project({
    ...data,
    "make.json": { name: "make", input, output: table },
    "merge.json": {
      name: "merge",
      input,
      output: { ...table, mode: "merge", columns: ["id", "kind"], options: { merge_keys: ["id"] } },
    },
    "read.json": { name: "read", input: table, output: { ...output, columns: ["amount"] } },
  });
  expect(cli("check", "make.json", "merge.json", "read.json").status).toBe(0);
  expect(cli("check", "read.json").status).toBe(1);
});
