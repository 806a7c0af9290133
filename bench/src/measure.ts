import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const REPORTER = fileURLToPath(new URL("../report-usage.cjs", import.meta.url));

export interface Usage {
  readonly wallMs: number;
  readonly cpuMs: number;
  readonly peakMegabytes: number;
  /** Its own code too. NaN where the system does not tell. */
  readonly bytesRead: number;
}

/** Runs Node with these arguments, from start to exit. */
export function measureProcess(args: readonly string[], cwd: string, env: Record<string, string> = {}): Usage {
  const started = performance.now();
  const { status, output, stdout, stderr } = spawnSync(process.execPath, ["--require", REPORTER, ...args], {
    cwd,
    env: { ...process.env, TZ: "UTC", ...env },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
  });
  const wallMs = performance.now() - started;
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed:\n${stdout}${stderr}`);
  const usage: NodeJS.ResourceUsage & { bytesRead?: number } = JSON.parse(output[3] as string);
  return {
    wallMs,
    cpuMs: (usage.userCPUTime + usage.systemCPUTime) / 1000,
    peakMegabytes: usage.maxRSS / 1024,
    bytesRead: usage.bytesRead ?? Number.NaN,
  };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function medianUsage(runs: readonly Usage[]): Usage {
  const of = (key: keyof Usage): number => median(runs.map((run) => run[key]));
  return { wallMs: of("wallMs"), cpuMs: of("cpuMs"), peakMegabytes: of("peakMegabytes"), bytesRead: of("bytesRead") };
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
