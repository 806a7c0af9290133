import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Session } from "../src/session/session.ts";
import { Coverage } from "../src/testing/coverage.ts";
import { firstTestOf } from "../src/testing/first-test.ts";
import { runTestFile } from "../src/testing/run-file.ts";
import { workspace } from "./workspace.ts";

const COPY = { name: "copy", input: { format: "snowflake", path: "in" }, output: { format: "bigquery", path: "out" } };

function project(pipeline, cases) {
  const { root, write } = workspace();
  write("job.json", JSON.stringify(pipeline));
  const named = (testCase) => (typeof testCase === "string" ? testCase : JSON.stringify({ name: "case", ...testCase }));
  write("job.test.json", `{"pipeline": "job.json", "cases": [${cases.map(named)}]}`);
  const file = join(root, "job.test.json");
  const outcomes = (options?) => runTestFile(file, options);
  return {
    root,
    write,
    file,
    outcomes,
    problems: async (options?) => (await outcomes(options)).flatMap(({ problems }) => problems).join("\n"),
  };
}

test("a pipeline over services runs with none, and leaves no file", async () => {
  const pipeline = {
    name: "orders",
    input: { format: "postgresql", path: "public.orders", options: { url: "jdbc:postgresql://db/shop" } },
    transformations: [
      { type: "join", with: { format: "delta", path: "crm.customers" }, on: "customer", how: "left" },
      { type: "sql", query: "SELECT _df.*, rate FROM _df, fx.rates" },
    ],
    validations: {
      on_failure: "warn",
      rules: [{ type: "not_null", column: "tier" }],
      outputs: { invalid: { format: "parquet", path: "s3://lake/bad" } },
    },
    outputs: [
      { format: "delta", path: "dw.orders", mode: "merge", columns: ["id", "tier"], options: { merge_keys: ["id"] } },
      {
        format: "kafka",
        path: "events",
        transformations: [
          { type: "select", columns: ["string(id) AS header", "to_json(struct(id, ingestion_ts AS at)) AS payload"] },
        ],
        options: { bootstrap_servers: "broker:9092" },
      },
    ],
  };
  const { root, problems } = project(pipeline, [
    {
      now: "2026-01-01T00:00:00Z",
      given: {
        "public.orders": {
          schema: "id BIGINT, customer STRING",
          rows: [
            [1, "a"],
            [2, "z"],
          ],
        },
        "crm.customers": { rows: [{ customer: "a", tier: "gold" }] },
        "fx.rates": { rows: [{ rate: 5.5 }] },
        "dw.orders": {
          schema: "id BIGINT, tier STRING",
          rows: [
            [1, "old"],
            [3, "kept"],
          ],
        },
      },
      expect: {
        "dw.orders": {
          schema: "id BIGINT, tier STRING",
          rows: [
            [1, "gold"],
            [2, null],
            [3, "kept"],
          ],
        },
        "s3://lake/bad": { rows: [{ id: 2, rate: 5.5 }] },
        events: { rows: [1, 2].map((id) => ({ key: `${id}`, value: `{"id":${id},"at":"2026-01-01T00:00:00.000Z"}` })) },
      },
      result: { rows_read: 2, validation_results: [{ passed: false, message: "tier has 1" }] },
    },
  ]);
  expect(await problems()).toBe("");
  expect(readdirSync(root).sort()).toEqual(["job.json", "job.test.json", "people.csv"]);
});

const given =
  '"given": {"in": {"schema": "n BIGINT, d DECIMAL(20,2), x DOUBLE", "rows": [[9007199254740993, 12345678901234567.89, 0.3], [1, "1", 1]]}}';

test.each([
  ['{"rows": [[1, 1.0, 1], ["9007199254740993", "12345678901234567.89", 0.30000000000000004]]}', /^$/],
  ['{"rows": [{"n": 9007199254740992}, {"n": 1}]}', /changed \| 9007199254740992 -> "9007199254740993"/],
  ['{"rows": [{"d": 12345678901234567.894}, {"d": 1}]}', /changed \| 12345678901234567.894 ->/],
  ['{"rows": [{"x": 0.31}, {"x": 1}], "tolerance": 0.1}', /^$/],
  ['{"rows": [{"x": 1}, {"x": 0.3}], "ordered": true}', /in another order/],
  ['{"rows": [{"n": 1}, {"n": 1}, {"n": 9007199254740993}]}', /missing \| 1/],
  ['{"rows": []}', /extra \| 1 /],
  ['{"rows": [{"m": 1}]}', /no column m/],
  ['{"schema": "n INT", "rows": []}', /The schema differs/],
])("expecting %s", async (expectation, problem) => {
  expect(await project(COPY, [`{"name": "case", ${given}, "expect": {"out": ${expectation}}}`]).problems()).toMatch(
    problem,
  );
});

test.each([
  [{ given: { in: { rows: [{ a: 1 }] } } }, /expects nothing/],
  [{ result: { success: false } }, /Add to "given":\n {2}"in": \{ "schema"/],
  [{ given: { in: { rows: [{ a: 1 }] } }, expect: { uot: { rows: [] } } }, /no destination uot.*Did you mean `out`/s],
  [{ given: { in: { schema: "a INT", rows: [["x"]] } }, result: { success: true } }, /"x" is no int/],
  [{ given: { in: { rows: [{ a: 1 }] } }, result: { rows_writen: 1 } }, /Did you mean `rows_written`/],
  [
    { given: { in: { rows: [{ a: 1 }] } }, result: { rows_written: 2 } },
    /result.rows_written: expected 2, and found 1/,
  ],
])("a case that cannot pass says why: %j", async (testCase, problem) => {
  expect(await project(COPY, [testCase]).problems()).toMatch(problem);
});

test("fixtures may be files, and an append keeps what was given", async () => {
  const pipeline = { ...COPY, output: { ...COPY.output, mode: "append" } };
  const { write, problems } = project(pipeline, [
    { given: { in: { file: "people.csv" }, out: { file: "old.json" } }, expect: { out: { file: "all.csv" } } },
  ]);
  write("old.json", '{"id": 8}\n{"id": 9}\n');
  write("all.csv", "id\n1\n2\n3\n8\n9\n");
  expect(await problems()).toBe("");
});

test("--update writes rows that then pass, random ones too", async () => {
  const columns = [
    "a",
    "rand() AS r",
    "uuid() AS u",
    "map('k', array(1.50)) AS m",
    "unhex('ff') AS b",
    "named_struct('t', now()) AS s",
  ];
  const { file, problems } = project({ ...COPY, transformations: [{ type: "select", columns }] }, [
    { now: "2026-01-01", given: { in: { rows: [{ a: 1 }, { a: 2 }] } } },
  ]);
  expect(await problems({ update: true })).toBe("");
  expect(JSON.parse(readFileSync(file, "utf8")).cases[0].expect.out.rows).toMatchObject([
    { a: 1, m: { k: ["1.50"] }, b: { hex: "ff" } },
    { a: 2 },
  ]);
  expect(await problems()).toBe("");
});

test("coverage names idle steps and one-sided filters, a destination's too", async () => {
  const pipeline = {
    ...COPY,
    transformations: [
      { type: "distinct", skip_if_false: "false" },
      { type: "filter", condition: "a > 1" },
    ],
    output: { ...COPY.output, transformations: [{ type: "filter", condition: "a > 0" }] },
  };
  const coverage = new Coverage();
  await project(pipeline, [{ given: { in: { rows: [{ a: 1 }, { a: 2 }] } }, result: { success: true } }]).problems({
    coverage,
  });
  expect(
    coverage
      .gaps()
      .map((gap) => gap.replace(/^.*?, /, ""))
      .sort(),
  ).toEqual([
    "output.transformations[0]: this filter never dropped a row.",
    "transformations[0]: no case ran this distinct step.",
  ]);
});

test("a first test has the real schemas, and passes", async () => {
  const { root, write, problems } = project({}, []);
  const input = { format: "csv", path: join(root, "people.csv") };
  write(
    "job.json",
    JSON.stringify({ ...COPY, input, transformations: [{ type: "join", with: COPY.input, on: "id" }] }),
  );
  const { text, unread } = await firstTestOf(join(root, "job.json"), {}, new Session({}));
  expect(text).toContain('"schema": "id int, name string"');
  expect(unread).toHaveLength(1);
  write("job.test.json", text);
  expect(await problems()).toBe("");
});

test("the example's tests pass, and fail when any step of it changes", async () => {
  const { root, write } = workspace();
  cpSync("examples/shop", root, { recursive: true, filter: (path) => !path.endsWith("out") });
  const problems = async () =>
    (await runTestFile(join(root, "orders.test.json"))).flatMap((outcome) => outcome.problems);
  expect(await problems()).toEqual([]);
  const changes = [
    ["orders.json", "region = '{region}'", "true"],
    ["shared/clean_orders.json", ">= '{since}'", "> '{since}'"],
    [
      "shared/clean_orders.json",
      '"drop_duplicates", "columns": ["order_id"]',
      '"drop_duplicates", "columns": ["region"]',
    ],
    ["shared/clean_orders.json", "decimal(10,2)", "decimal(10,0)"],
    ["orders.json", '"stop_if_empty",', '"stop_if_empty", "skip_if_false": "",'],
    ["orders.json", "quantity * unit_price", "quantity + unit_price"],
    ["orders.json", '"column": "customer_id", "as"', '"column": "order_id", "as"'],
    ["orders.json", "customer_id IN", "customer_id NOT IN"],
    ["orders.json", '"how": "left"', '"how": "inner"'],
    ["orders.json", "sum(revenue)", "min(quantity)"],
    ["orders.json", '"ascending": false', '"ascending": true'],
  ];
  for (const [file, from, to] of changes) {
    const original = readFileSync(join(root, file), "utf8");
    write(file, original.replace(from, to));
    expect(await problems(), `${from} to ${to}`).not.toEqual([]);
    write(file, original);
  }
});

const dated = { in: { schema: "day DATE, m MAP<STRING, INT>", rows: [["2026-01-02", { a: 1, b: 2 }]] } };

test.each([
  [{ expect: { out: { rows: [{ day: "2026-01-02T00:00:00.000Z", m: { b: 2, a: 1 } }] } } }, /^$/],
  [{ expect: { out: { rows: [{ day: "2026-01-02 10:00:00" }] } } }, /changed/],
  [
    {
      expect: {
        out: {
          rows: [
            {
              m: [
                ["a", 1],
                ["a", 1],
              ],
            },
          ],
        },
      },
    },
    /changed/,
  ],
  [{ expect: { in: { rows: [{ day: "2026-01-02" }] } } }, /no destination in/],
  [{ result: [{}] }, /expects nothing/],
  [{ given: { in: { schema: "n INT", rows: [["x"]] } }, result: { success: false } }, /"x" is no int/],
])("a case passes only for the reason that it states: %j", async (testCase, problem) => {
  expect(await project(COPY, [{ given: dated, ...testCase }]).problems()).toMatch(problem);
});

test("a pipeline that cannot be loaded is an expected failure only by its error", async () => {
  const broken = { ...COPY, transformation: [] };
  expect(await project(broken, [{ result: { success: false } }]).problems()).toMatch(/The pipeline failed/);
  expect(await project(broken, [{ result: { error_class: "INVALID_PIPELINE" } }]).problems()).toBe("");
});

test("a given that nothing uses fails the case, and names the nearest path", async () => {
  const rows = { rows: [{ id: 1 }] };
  const merge = {
    ...COPY,
    transformations: [
      { type: "filter", condition: "id IN (SELECT id FROM Wanted)" },
      { type: "stop_if_empty" },
      { type: "join", with: { format: "delta", path: "lookup" }, on: "id" },
      { type: "sql", query: "SELECT _df.* FROM _df, fx.rates" },
    ],
    output: { format: "delta", path: "dw.orders", mode: "merge", columns: ["id"], options: { merge_keys: ["id"] } },
  };
  const given = { in: rows, wanted: rows, lookup: rows, "fx.rates": rows };
  const problems = (more) => project(merge, [{ given: { ...given, ...more }, result: { success: true } }]).problems();
  expect(await problems({ "dw.order": rows })).toMatch(/Nothing reads or writes dw\.order\..*`dw\.orders`/s);
  expect(await problems({ "dw.orders": rows })).toBe("");
  expect(await problems({ wanted: { rows: [{ id: 2 }] } })).toBe("");
});
