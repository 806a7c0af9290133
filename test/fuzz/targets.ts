// For each parser: valid input that we write ourselves, and a run over a changed copy of it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { PipelineResult, Sparquet } from "@sparquet/pipeline";
import { mutateBytes, mutateJson, mutateList, mutateText, pick, type Random, seededRandom } from "./mutate.ts";

type Round = (random: Random) => Promise<PipelineResult>;
type Target = (sparquet: Sparquet, folder: string) => Promise<Round>;

const FLAT = `id, int(id % 3) AS k, IF(id % 5 = 0, NULL, concat('é,"', id % 4)) AS s, id / 7 AS d, id % 2 = 0 AS b,
  CAST(id * 1.25 AS DECIMAL(24, 2)) AS m, date_add(DATE '2024-02-27', int(id)) AS day, timestamp_seconds(id * 9999) AS ts`;
const NESTED = `${FLAT}, array(id, NULL) AS a, map('x', id) AS kv, named_struct('p', array(string(id))) AS st`;
const RESULT = { format: "view", path: "result" };
const ONE_ROW = { input: [{ one: 1 }] };

const QUERIES = [
  "SELECT k, count(DISTINCT s), sum(m) FILTER (WHERE b) FROM t GROUP BY ROLLUP (k) HAVING max(d) > 1 ORDER BY 1 DESC NULLS LAST",
  "WITH u AS (SELECT id, s FROM t) SELECT * FROM u LEFT JOIN t USING (id) WHERE u.s LIKE 'a%' ESCAPE '!' LIMIT 3 OFFSET 1",
  "SELECT sum(d) OVER (PARTITION BY k ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), lag(s, 1) OVER (ORDER BY id) FROM t",
  "SELECT CASE WHEN id IN (1, 2) THEN -d WHEN NOT b THEN 1e3 ELSE id % 2 END, day + INTERVAL '1' DAY, ts::date FROM t",
  "SELECT CAST(a AS ARRAY<STRING>), kv['x'], st.p[0], transform(a, x -> x + 1), TRY_CAST(s AS DECIMAL(5, 2)) FROM t",
  "SELECT id FROM t WHERE EXISTS (SELECT 1 FROM t AS u WHERE u.k = t.id) UNION ALL SELECT (SELECT max(k) FROM t) EXCEPT VALUES (1)",
  "SELECT * FROM (SELECT k, b, d FROM t) PIVOT (sum(d) FOR k IN (0 AS zero, 1))",
  "SELECT e, trim(BOTH 'a' FROM s) || X'41', extract(YEAR FROM day) FROM t LATERAL VIEW OUTER explode(a) v AS e WHERE d BETWEEN 0 AND 2",
];
const SQL_EXTRAS = [
  ...QUERIES.join(" ").split(" "),
  ...["'", '"', "`", "/*", "*/", "--", "\\", ";", "*", ".", "NULL", "__proto__", "constructor", "1e999", "''", "()"],
];
const TEXT_EXTRAS = [
  ...['"', "'", "\\", ",", "\n", "\r", "\r\n", "\0", "\ufeff", "{", "}", "[", "]", ":", "\\u", "\\ud800", "😀", "-"],
  ...["null", "NaN", "1e999", "1e999999999", "9".repeat(40), "__proto__", "[".repeat(1500), '{"a":'.repeat(900)],
];

async function generate(sparquet: Sparquet, columns: string, output: object, rows = 12): Promise<void> {
  const transformations = [{ type: "sql", query: `SELECT ${columns} FROM range(${rows})` }];
  const { error } = await sparquet.run({ name: "valid", transformations, output }, ONE_ROW);
  if (error) throw new Error(error);
}

async function validFile(sparquet: Sparquet, folder: string, columns: string, format: string, options = {}, rows = 12) {
  await generate(sparquet, columns, { format, path: "valid", options }, rows);
  const name = readdirSync(join(folder, "valid")).find((entry) => entry.startsWith("part-"));
  return readFileSync(join(folder, "valid", name));
}

/** Writing JSON touches every value that was read. */
function read(sparquet: Sparquet, input: object, condition = "true"): Promise<PipelineResult> {
  const transformations = [
    { type: "filter", condition },
    { type: "select", columns: ["to_json(struct(*)) AS text"] },
  ];
  return sparquet.run({ name: "fuzz", input, transformations, output: RESULT });
}

function textTarget(format: string, columns: string, choices: Record<string, string[]>): Target {
  return async (sparquet, folder) => {
    const valid = String(await validFile(sparquet, folder, columns, format, {}, 6));
    return (random) => {
      writeFileSync(join(folder, "input"), mutateText(random, valid, TEXT_EXTRAS));
      const chosen = Object.entries(choices).filter(() => random(3) === 0);
      const options = Object.fromEntries(chosen.map(([name, values]) => [name, pick(random, values)]));
      return read(sparquet, { format, path: "input", options });
    };
  };
}

const TEXT_OPTIONS = { multiLine: ["true"], mode: ["FAILFAST", "DROPMALFORMED"] };

const TARGETS: Record<string, Target> = {
  async sql(sparquet) {
    await generate(sparquet, NESTED, { format: "view", path: "t" });
    return (random) => {
      const tokens = pick(random, QUERIES).match(/'[^']*'|\w+|->|::|\|\||\S/g);
      const query = mutateList(random, tokens, SQL_EXTRAS).join(" ").replaceAll("X '", "X'");
      return sparquet.run({ name: "fuzz", transformations: [{ type: "sql", query }], output: RESULT }, ONE_ROW);
    };
  },

  csv: textTarget("csv", FLAT, { ...TEXT_OPTIONS, header: ["false"], escape: ['"'], comment: ["1"], sep: [',"', ";"] }),

  json: textTarget("json", NESTED, { ...TEXT_OPTIONS, allowComments: ["true"], prefersDecimal: ["true"] }),

  async parquet(sparquet, folder) {
    const files: Buffer[] = [];
    for (const compression of ["none", "none", "snappy", "lz4", "gzip", "zstd"]) {
      files.push(await validFile(sparquet, folder, NESTED, "parquet", { compression }, files.length ? 300 : 20));
    }
    return (random) => {
      writeFileSync(join(folder, "input"), mutateBytes(random, pick(random, files)));
      return read(sparquet, { format: "parquet", path: "input" }, pick(random, ["true", "id > 5 AND s > 'a'"]));
    };
  },

  async delta(sparquet, folder) {
    const table = { format: "delta", path: "./table" };
    for (const mode of ["overwrite", "overwrite", "append"]) {
      await generate(sparquet, NESTED, { ...table, mode, partition_by: ["b"] }, 3);
    }
    const log = join(folder, "table/_delta_log");
    const commits = readdirSync(log)
      .filter((name) => name.endsWith(".json"))
      .map((name) => [join(log, name), readFileSync(join(log, name), "utf8")]);
    return (random) => {
      for (const [path, text] of commits) writeFileSync(path, text);
      const [path, text] = pick(random, commits);
      const lines = text.trim().split("\n");
      const at = random(lines.length);
      lines[at] = JSON.stringify(mutateJson(random, JSON.parse(lines[at])));
      writeFileSync(path, random(4) ? lines.join("\n") : mutateText(random, text, TEXT_EXTRAS));
      return read(sparquet, table, pick(random, ["true", "b AND id > 1 AND s > 'a' AND m > 0 AND ts > day"]));
    };
  },
};

export const PARSERS = Object.keys(TARGETS);

/** Gives a function from a seed to what went wrong, if anything did. A refusal with a proper message is no fault. */
export async function openFuzzer(parser: string, sparquet: Sparquet, folder: string) {
  const round = await TARGETS[parser](sparquet, folder);
  return async (seed: number): Promise<string | undefined> => {
    const { error, errorClass } = await round(seededRandom(seed));
    return errorClass === "INTERNAL_ERROR" || errorClass === "PLAN_TOO_DEEP" ? error : undefined;
  };
}
