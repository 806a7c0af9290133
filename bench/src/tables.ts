// Tables as inputs: made once, and linked anew for each run that changes one.
import { existsSync, linkSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { measureProcess } from "./measure.ts";
import type { Workload } from "./workload.ts";

export function ensureMade({ made = {} }: Workload, cli: string, folder: string, rows: number): void {
  for (const [path, pipelineOf] of Object.entries(made)) {
    if (existsSync(join(folder, path))) continue;
    writeFileSync(join(folder, "make.json"), JSON.stringify(pipelineOf(rows)));
    measureProcess([cli, "run", "make.json"], folder);
  }
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
}

/** A table's files never change, so links will do, and leave the disk nothing to write during the run. */
export function linkTable(original: string, copy: string): void {
  for (const path of filesUnder(original)) {
    mkdirSync(dirname(join(copy, path)), { recursive: true });
    linkSync(join(original, path), join(copy, path));
  }
}

export function unlinkTable(original: string, copy: string): void {
  for (const path of filesUnder(original)) rmSync(join(copy, path));
}
