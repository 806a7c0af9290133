import { mkdirSync, statSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { DuckDBInstance } from "@duckdb/node-api";
import { contest, type Score } from "./contest.ts";
import { ensureData } from "./data.ts";
import { timeKafka } from "./kafka.ts";
import { timeLibrary } from "./library.ts";
import { geometricMean, measureProcess, median } from "./measure.ts";
import { timeMemory } from "./memory.ts";
import { type SparkTimes, timeSpark } from "./spark.ts";
import { ensureMade } from "./tables.ts";
import { timeTestRunner } from "./test-runner.ts";
import { WORKLOADS } from "./workloads/index.ts";

const inRepository = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const { values } = parseArgs({
  options: {
    rows: { type: "string", default: "5000000" },
    seed: { type: "string", default: "1" },
    runs: { type: "string", default: "5" },
    threads: { type: "string", default: `${availableParallelism()}` },
    suite: { type: "string", default: "pipelines" },
    only: { type: "string", default: "" },
    scaling: { type: "boolean", default: false },
    spark: { type: "boolean", default: false },
    cli: { type: "string", default: inRepository("dist/cli.js") },
  },
});
const scale = { rows: Number(values.rows), seed: Number(values.seed) };
const folder = inRepository(`bench/.data/${scale.rows}-${scale.seed}`);
mkdirSync(folder, { recursive: true });
const duckdb = await (await DuckDBInstance.create()).connect();
const setup = {
  duckdb,
  folder,
  cli: values.cli,
  runs: Number(values.runs),
  threads: Number(values.threads),
  scaling: values.scaling,
};

const bareNode = median(Array.from({ length: 15 }, () => measureProcess(["-e", "0"], folder).wallMs));
console.log(
  `${scale.rows} rows, seed ${scale.seed}, ${setup.threads} threads, medians of ${setup.runs} whole processes`,
);
console.log(`${cpus()[0].model}, Node ${process.version}; node -e 0 takes ${bareNode.toFixed(0)} ms\n`);
if (values.suite === "library") {
  await ensureData(duckdb, folder, "small.csv", scale);
  await ensureData(duckdb, folder, "orders.parquet", scale);
  timeTestRunner(values.cli, folder, bareNode);
  await timeLibrary(join(values.cli, "../index.mjs"), folder);
  process.exit();
}
if (values.suite === "memory") {
  await timeMemory(setup, scale.rows, values.only);
  process.exit();
}
if (values.suite === "kafka") {
  await ensureData(duckdb, folder, "small.csv", scale);
  await timeKafka(values.cli, folder, setup.runs);
  process.exit();
}
console.log("Each cell is wall ms / CPU ms / peak MB. Ratios are ours over the faster peer's, and over DuckDB's.\n");
const headings = [
  "workload",
  "ours",
  "DuckDB",
  "Polars",
  "time",
  "memory",
  "output size",
  "input read",
  ...(setup.scaling ? ["gain from threads"] : []),
  ...(values.spark ? ["Spark cold / ours", "Spark warm / ours"] : []),
];
printRow(headings);
printRow(headings.map(() => "---"));

const chosen = WORKLOADS.filter(({ name, suite = "pipelines" }) =>
  values.only ? new RegExp(values.only).test(name) : suite === values.suite,
);
const ratios: number[] = [];
const ourTimes = new Map<string, number>();
const sparkGains: SparkTimes[] = [];
for (const workload of chosen) {
  for (const name of workload.data) await ensureData(duckdb, folder, name, scale);
  ensureMade(workload, setup.cli, folder, scale.rows);
  const scores = await contest(workload, setup).catch((error: Error) => console.error(error.message));
  if (!scores) {
    process.exitCode = 1;
    continue;
  }
  const [ours, duck] = [scores.get("ours") as Score, scores.get("duckdb") as Score];
  const [polars, single] = [scores.get("polars"), scores.get("ours, 1 thread")];
  const ratio = ours.wallMs / Math.min(duck.wallMs, polars?.wallMs ?? Infinity);
  ratios.push(ratio);
  ourTimes.set(workload.name, ours.wallMs);
  const figures = [ratio, ours.peakMegabytes / duck.peakMegabytes, ours.outputBytes / duck.outputBytes];
  figures.push(ours.bytesRead / workload.data.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0));
  if (single) figures.push(single.wallMs / ours.wallMs);
  const spark = values.spark ? timeSpark(workload, folder, setup.threads) : undefined;
  if (spark) sparkGains.push({ coldMs: spark.coldMs / ours.wallMs, warmMs: spark.warmMs / ours.wallMs });
  if (spark) figures.push(spark.coldMs / ours.wallMs, spark.warmMs / ours.wallMs);
  printRow([workload.name, ...[ours, duck, polars].map(usageText), ...figures.map((figure) => figure.toFixed(2))]);
}
for (const { name, baseline = "" } of chosen) {
  const [own, other] = [ourTimes.get(name), ourTimes.get(baseline)];
  if (own && other) console.log(`\n${name} takes ${(own / other).toFixed(2)} times as long as ${baseline}.`);
}
console.log(`\nGeometric mean of the time ratios: ${geometricMean(ratios).toFixed(2)}`);
if (sparkGains.length > 0) {
  const [cold, warm] = (["coldMs", "warmMs"] as const).map((key) =>
    geometricMean(sparkGains.map((gain) => gain[key])).toFixed(1),
  );
  console.log(`Spark takes ${cold} times as long cold, and ${warm} times warm.`);
}

function usageText(score: Score | undefined): string {
  return score ? [score.wallMs, score.cpuMs, score.peakMegabytes].map(Math.round).join(" / ") : "-";
}

function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.map((cell, index) => cell.padEnd(index < 4 ? 22 : 6)).join(" | ")} |`);
}
