// Jobs far larger than the memory limit, each with and without it. DuckDB writes the inputs and checks the answers.
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Setup } from "./contest.ts";
import { measureProcess } from "./measure.ts";
import { RESULT } from "./workload.ts";

const LIMIT = "256MB";
const MAX_PEAK_MEGABYTES = 600;
const MAX_SLOWDOWN = 4;
const MERGED = { format: "delta", path: "./out/result" };

interface Job {
  /** For both engines, over `a` and `b`. It gives `id`, `text` and `n`. */
  readonly query: string;
  readonly pipeline?: object;
  readonly before?: object;
  /** How DuckDB reads our result, when not as it lies. */
  readonly result?: string;
}

const JOBS: Record<string, Job> = {
  "group by": { query: "SELECT min(id) AS id, text, sum(k) AS n FROM a GROUP BY text" },
  join: { query: "SELECT a.id, concat(a.text, b.text) AS text, b.k AS n FROM a JOIN b ON a.id = b.id" },
  sort: {
    query: "SELECT id, text, k AS n FROM a ORDER BY text, id",
    result: `SELECT * FROM 'out/result/*.parquet' QUALIFY text >= lag(text, 1, '') OVER ()`,
  },
  window: { query: "SELECT id, text, row_number() OVER (PARTITION BY k ORDER BY id) AS n FROM a" },
  partitions: {
    query: "SELECT id, text, k % 2000 AS n FROM a",
    pipeline: { output: { ...RESULT, partition_by: ["n"] } },
    result: "FROM 'out/result/*/*.parquet'",
  },
  merge: {
    query: "SELECT id, text, k AS n FROM b UNION ALL SELECT id, text, k FROM a WHERE id NOT IN (SELECT id FROM b)",
    before: { transformations: [sqlStep("SELECT id, text, k AS n FROM a")], output: MERGED },
    pipeline: {
      transformations: [sqlStep("SELECT id, text, k AS n FROM b")],
      output: { ...MERGED, mode: "merge", options: { merge_keys: ["id"] } },
    },
    result: "FROM 'out/current/*.parquet'",
  },
};

function sqlStep(query: string): object {
  const tables = "a AS (SELECT * FROM parquet.`large-a.parquet`), b AS (SELECT * FROM parquet.`large-b.parquet`)";
  return { type: "sql", query: `WITH ${tables} ${query}` };
}

/** A row is 280 bytes, so the default 5 million make tables of 1.4 GB, with 4 million different texts. */
export async function timeMemory({ duckdb, cli, folder, threads }: Setup, rows: number, only: string): Promise<void> {
  process.chdir(folder);
  for (const [name, first] of Object.entries({ a: 0, b: Math.floor(rows / 10) })) {
    const file = `large-${name}.parquet`;
    if (!existsSync(file)) {
      await duckdb.run(`COPY (SELECT ${first} + i * 7919 % ${rows} AS id, (hash(i) % 100000)::BIGINT AS k,
        repeat(md5('${name}' || i % ${Math.ceil(rows * 0.8)}), 8) AS text FROM range(${rows}) AS t(i)) TO 'unfinished.parquet'`);
      renameSync("unfinished.parquet", file);
    }
    await duckdb.run(`CREATE VIEW ${name} AS FROM '${file}'`);
  }
  const checksum = async (query: string): Promise<string> => {
    const sums = `SELECT count(*), sum(hash(id::BIGINT, text, n::BIGINT)) FROM (${query})`;
    return String((await duckdb.runAndReadAll(sums)).getRows());
  };
  const run = (pipeline: object, ...flags: string[]) => {
    const input = { format: "parquet", path: "large-a.parquet" };
    writeFileSync("large.json", JSON.stringify({ name: "large", input, ...pipeline }));
    return measureProcess([cli, "run", "large.json", "--json", "--threads", `${threads}`, ...flags], folder);
  };

  for (const [name, { query, pipeline, before, result }] of Object.entries(JOBS)) {
    if (!new RegExp(only).test(name)) continue;
    const [free, limited] = [[], ["--memory-limit", LIMIT]].map((flags) => {
      rmSync(join(folder, "out"), { recursive: true, force: true });
      if (before) run(before);
      return run({ transformations: [sqlStep(query)], output: RESULT, ...pipeline }, ...flags);
    });
    if (before) run({ input: MERGED, output: { ...RESULT, path: "out/current" } });
    const isRight = (await checksum(result ?? "FROM 'out/result/*.parquet'")) === (await checksum(query));
    const slowdown = limited.wallMs / free.wallMs;
    if (!isRight || slowdown > MAX_SLOWDOWN || limited.peakMegabytes > MAX_PEAK_MEGABYTES) process.exitCode = 1;
    const [ms, peak, freePeak] = [limited.wallMs, limited.peakMegabytes, free.peakMegabytes].map(Math.round);
    const verdict = isRight ? "right" : "WRONG";
    console.log(`${name}: ${verdict}, peak ${peak} MB (${freePeak} unlimited), ${ms} ms, ${slowdown.toFixed(2)} times`);
  }
  rmSync(join(folder, "out"), { recursive: true, force: true });
}
