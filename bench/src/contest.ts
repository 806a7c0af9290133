// One workload on every engine: the runs take turns, so that a drift in the machine's speed touches all alike.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { DuckDBConnection } from "@duckdb/node-api";
import { type Checksum, checksumOf, sameChecksum } from "./checksum.ts";
import { measureProcess, medianUsage, type Usage } from "./measure.ts";
import { linkTable, unlinkTable } from "./tables.ts";
import type { Workload } from "./workload.ts";

const PEER = fileURLToPath(new URL("run-peer.js", import.meta.url));

export interface Setup {
  readonly duckdb: DuckDBConnection;
  readonly cli: string;
  readonly folder: string;
  readonly runs: number;
  readonly threads: number;
  /** Also time ours on one thread. */
  readonly scaling: boolean;
}

export interface Score extends Usage {
  readonly outputBytes: number;
}

export async function contest(workload: Workload, setup: Setup): Promise<Map<string, Score>> {
  const { folder, threads } = setup;
  const { name, outputs = ["out/result/*.parquet"] } = workload;
  writeFileSync(join(folder, `${name}.json`), JSON.stringify({ name, ...workload.pipeline }, null, 2));
  const ours = (count: number): string[] => [setup.cli, "run", `${name}.json`, "--json", "--threads", `${count}`];
  const commands = new Map([
    ["ours", ours(threads)],
    ["duckdb", [PEER, "duckdb", name, `${threads}`]],
  ]);
  if (workload.polars) commands.set("polars", [PEER, "polars", name, `${threads}`]);
  if (setup.scaling) commands.set("ours, 1 thread", ours(1));

  const out = join(folder, "out");
  const usages = new Map([...commands.keys()].map((engine) => [engine, [] as Usage[]]));
  const sizes = new Map<string, number>();
  let expected: Checksum[] | undefined;
  // The first round warms the file cache and checks the answers; it is not counted.
  for (let round = 0; round <= setup.runs; round++) {
    for (const [engine, args] of commands) {
      rmSync(out, { recursive: true, force: true });
      for (const output of outputs) mkdirSync(join(folder, output.replace(/\/\*.*/, "")), { recursive: true });
      if (workload.freshTable) linkTable(join(folder, workload.freshTable), join(out, "table"));
      const usage = measureProcess(args, folder, { POLARS_MAX_THREADS: `${threads}` });
      if (round > 0) {
        usages.get(engine)?.push(usage);
        continue;
      }
      if (workload.freshTable) unlinkTable(join(folder, workload.freshTable), join(out, "table"));
      sizes.set(engine, bytesUnder(out));
      const found: Checksum[] = [];
      for (const output of outputs)
        found.push(await checksumOf(setup.duckdb, join(folder, output), workload.orderedBy));
      expected ??= found;
      if (!expected.every((checksum, index) => sameChecksum(checksum, found[index]))) {
        throw new Error(
          `${name}: the outputs differ.\nours: ${JSON.stringify(expected)}\n${engine}: ${JSON.stringify(found)}`,
        );
      }
    }
  }
  rmSync(out, { recursive: true, force: true });
  return new Map(
    [...usages].map(([engine, runs]) => [engine, { ...medianUsage(runs), outputBytes: sizes.get(engine) as number }]),
  );
}

function bytesUnder(folder: string): number {
  const stats = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => statSync(join(folder, path)));
  return stats.reduce((sum, stat) => sum + (stat.isFile() ? stat.size : 0), 0);
}
