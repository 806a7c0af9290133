// Long rounds: pnpm fuzz [--seconds 600] [--seed 1] [parser ...]. A fault's seed repeats it, with --seconds 0.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { Sparquet } from "@sparquet/pipeline";
import { openFuzzer, PARSERS } from "./targets.ts";

const HANG_SECONDS = 10;
const cpuSeconds = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const RUNAWAY_BYTES = 256 << 20;

/** Runs on a thread of its own, so that a hang can be seen and ended. */
async function fuzz({ parser, folder, seed, until }): Promise<void> {
  const attempt = await openFuzzer(parser, new Sparquet({ workingDirectory: folder, threads: 1 }), folder);
  do {
    const before = process.memoryUsage().arrayBuffers;
    const fault = await attempt(seed);
    const grown = process.memoryUsage().arrayBuffers - before;
    parentPort.postMessage(fault ?? (grown > RUNAWAY_BYTES ? `allocated ${grown >> 20} MB` : undefined));
    seed++;
  } while (Date.now() < until);
}

async function supervise(parser: string, firstSeed: number, seconds: number): Promise<void> {
  const [until, cpu] = [Date.now() + seconds * 1000, cpuSeconds()];
  const kinds = new Set<string>();
  let [seed, faults] = [firstSeed, 0];
  const record = (fault?: string): void => {
    const kind = fault?.replace(/\d+/g, "");
    if (kind && !kinds.has(kind)) console.log(`${parser}, seed ${seed}: ${fault}`);
    if (kind) [faults, process.exitCode] = [faults + 1, 1];
    kinds.add(kind);
    seed++;
  };
  do {
    const folder = mkdtempSync(join(tmpdir(), "sparquet-fuzz-"));
    const options = { workerData: { parser, folder, seed, until }, resourceLimits: { maxOldGenerationSizeMb: 512 } };
    const worker = new Worker(new URL(import.meta.url), options);
    // Time on the processor, since a busy machine is no hang. An idle thread exits, with its work unsettled.
    let answeredAt = cpuSeconds();
    const watchdog = setInterval(() => cpuSeconds() - answeredAt > HANG_SECONDS && worker.terminate(), 1000);
    let hasFailed = false;
    worker.on("message", (fault) => {
      answeredAt = cpuSeconds();
      record(fault);
    });
    worker.on("error", (error) => {
      hasFailed = true;
      record(error.message);
    });
    const code = await new Promise((resolve) => worker.on("exit", resolve));
    clearInterval(watchdog);
    if (code !== 0 && !hasFailed) record("hung");
    rmSync(folder, { recursive: true });
  } while (Date.now() < until);
  console.log(`${parser}: ${seed - firstSeed} inputs, ${faults} faults, ${Math.round(cpuSeconds() - cpu)} s of CPU`);
}

if (isMainThread) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { seconds: { type: "string", default: "600" }, seed: { type: "string", default: "1" } },
  });
  for (const parser of positionals.length > 0 ? positionals : PARSERS) {
    await supervise(parser, Number(values.seed), Number(values.seconds));
  }
} else await fuzz(workerData);
