// Each row of docs/differences.md that is not about a file format: its result, and its warning or error.
import { expect, test } from "vitest";
import { view, workspace } from "./workspace.ts";

const people = { format: "csv", path: "people.csv" };
const steps = (...transformations) => ({ transformations });
const select = (...columns) => ({ type: "select", columns });
const collect = (column) => ({ type: "collect", column, as: "v" });
const rules = (list, rest = {}) => ({ validations: { on_failure: "warn", rules: list, ...rest } });
const IDS = "SELECT id FROM result ORDER BY id";
const ALL = [[1], [2], [3]];

test.each([
  ["unset-switch", steps({ type: "filter", condition: "false", skip_if_false: "{unset}" }), IDS, ALL],
  ["parameter-quoting", steps({ type: "filter", condition: "name = '{who}'" }), IDS, [[1]]],
  [
    "variable-named-as-parameter",
    steps(collect("id"), { type: "filter", condition: "id + 1 IN ({{v}})" }),
    IDS,
    [[1], [2]],
  ],
  ["collect-literals", steps(collect("name"), { type: "filter", condition: "name IN ({{v}})" }), IDS, [[1], [2]]],
  [
    "collect-literals",
    steps(select("id", "date_add('2026-01-01', id) AS d"), collect("d"), {
      type: "filter",
      condition: "d + 1 IN ({{v}})",
    }),
    IDS,
    [[1], [2]],
  ],
  ["lenient-document", { name: undefined }, IDS, ALL],
  [
    "lenient-document",
    steps({ type: "join", with: people, how: "cross" }, select("l.id")),
    "SELECT int(count(*)) FROM result",
    [[9]],
  ],
  ["lenient-document", { output: view("result", { options: { cache: true } }) }, IDS, ALL],
  [
    "lenient-document",
    rules([{ type: "max", column: "id", must_be: 3 }], { report: view("r") }),
    "SELECT passed FROM r",
    [[true]],
  ],
  [
    "honoured-key",
    { spark: { configs: { "spark.sql.ansi.enabled": false } }, ...steps(select("int(name) AS id")) },
    IDS,
    [[null], [null], [null]],
  ],
  [
    "honoured-key",
    rules([{ type: "row_count", must_be: "> 5" }], { report: view("r") }),
    "SELECT passed FROM r",
    [[false]],
  ],
  [
    "honoured-key",
    rules([{ type: "unique", column: "id" }], { report: view("r", { columns: ["rule_type"] }) }),
    "FROM r SELECT *",
    [["unique"]],
  ],
  [
    "honoured-key",
    rules([{ type: "not_null", column: "name" }], { outputs: { invalid: view("bad", steps(select("id * 2"))) } }),
    "FROM bad SELECT *",
    [[6]],
  ],
  [
    "late-stop",
    { outputs: [view("result"), view("no", steps({ type: "filter", condition: "false" }, { type: "stop_if_empty" }))] },
    IDS,
    ALL,
  ],
  [
    "quarantine-scope",
    rules(
      [
        { type: "not_null", column: "name" },
        { type: "range", column: "id", min: 2, code: "R" },
      ],
      { outputs: { valid: view("ok"), invalid: view("bad", { rules: ["R"] }) } },
    ),
    "SELECT id FROM ok",
    [[2], [3]],
  ],
  [
    "quarantine-metrics",
    rules([{ type: "missing_count", column: "name", must_be: "0" }], { outputs: { invalid: view("bad") } }),
    "SELECT id FROM bad",
    [[3]],
  ],
  [
    "range-nan",
    {
      ...steps(select("id", "IF(id = 2, double('NaN'), 1) AS x")),
      ...rules([{ type: "range", column: "x", max: 5 }], { outputs: { invalid: view("bad") } }),
    },
    "SELECT id FROM bad",
    [[2]],
  ],
  [
    "view-append",
    { outputs: [view("result"), view("result", { mode: "append" })] },
    "SELECT int(count(*)) FROM result",
    [[6]],
  ],
  [
    "union-ingestion-ts",
    steps({ type: "union", with: people }),
    "SELECT int(count(ingestion_ts)), int(count(DISTINCT ingestion_ts)) FROM result",
    [[6, 1]],
  ],
  ["join-on-without-spaces", steps({ type: "join", with: people, on: "l.id=r.id+1" }, select("l.id")), IDS, [[2], [3]]],
])("%s, case %#", async (id, document, query, expected) => {
  const options = { params: { who: "O'Neil", ...(id === "variable-named-as-parameter" && { v: 1 }) } };
  const { run, rows } = workspace();
  const result = await run(document, options);
  expect(result).toMatchObject({ error: null, warnings: expect.arrayContaining([expect.stringContaining(`[${id}]`)]) });
  expect(await rows(query)).toEqual(expected);
  expect(await workspace({ strict: true }).run(document, options)).toMatchObject({ errorClass: "NOT_PORTABLE" });
});

test.each([
  [{ transformation: [] }, /Unknown key `transformation`/],
  [{ input: { ...people, options: { heder: true } } }, /Did you mean `header`/],
  [rules([], { on_failure: "stop" }), /"stop" is not one of fail, warn, skip/],
  [steps({ type: "union", with: people, with_transformations: [] }), /Unknown key `with_transformations`/],
  [{ outputs: [view("result"), view("later", { columns: ["nope"] })] }, /no column `nope`/],
])("an error where Spark goes on, case %#", async (document, message) => {
  const { run, rows } = workspace();
  expect((await run(document)).error).toMatch(message);
  await expect(rows(IDS)).rejects.toMatchObject({ errorClass: "TABLE_OR_VIEW_NOT_FOUND" });
});
