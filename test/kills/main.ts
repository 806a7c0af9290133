// Kills the built command line at random instants of a write: pnpm test:kills [--kills 200] [--seed 1].
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, watch, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Sparquet } from "@sparquet/pipeline";
import { seededRandom } from "../fuzz/mutate.ts";
import { contents, pipelineOf, WRITES, writeOld } from "./writes.ts";

const SIZE = 500;
const { values } = parseArgs({
  options: {
    kills: { type: "string", default: "200" },
    seed: { type: "string", default: "1" },
    cli: { type: "string", default: "dist/cli.js" },
  },
});
const random = seededRandom(Number(values.seed));
const cwd = mkdtempSync(join(tmpdir(), "sparquet-kills-"));
const sparquet = new Sparquet({ workingDirectory: cwd, threads: 1 });
writeFileSync(join(cwd, "people.csv"), "id\n1\n");

/** Time counts from the first change to the disk, since a kill during start-up shows nothing. */
async function runAndKill(watched: string, afterMs: number) {
  const watcher = watch(watched);
  const child = spawn(process.execPath, [resolve(values.cli), "run", "write.json"], { cwd, stdio: "ignore" });
  let [started, timer] = [0, undefined];
  watcher.once("change", () => {
    started = performance.now();
    timer = setTimeout(() => child.kill("SIGKILL"), afterMs);
  });
  const [code, signal] = await once(child, "exit");
  clearTimeout(timer);
  watcher.close();
  assert(signal === "SIGKILL" || code === 0, `The run ended with code ${code}.`);
  return { wasKilled: signal !== null, writingMs: performance.now() - started };
}

const seen = { old: 0, new: 0 };
for (const [index, { name, output }] of WRITES.entries()) {
  const pipeline = pipelineOf(output, 1, SIZE);
  writeFileSync(join(cwd, "write.json"), JSON.stringify(pipeline));
  const watched = output.mode === "error" ? cwd : join(cwd, "out");
  const reset = (): Promise<void> => {
    rmSync(join(cwd, "out"), { recursive: true, force: true });
    return writeOld(sparquet, output, SIZE);
  };
  await reset();
  const old = await contents(sparquet, output);
  let { writingMs } = await runAndKill(watched, 60_000);
  const fresh = await contents(sparquet, output);
  assert.notEqual(fresh, old);

  while (seen.old + seen.new < (Number(values.kills) * (index + 1)) / WRITES.length) {
    await reset();
    const run = await runAndKill(watched, (writingMs * random(1000)) / 1000);
    const found = await contents(sparquet, output);
    assert(found === fresh || (found === old && run.wasKilled), `${name}: found ${found}, not ${old} or ${fresh}`);
    if (run.wasKilled) seen[found === old ? "old" : "new"]++;
    else writingMs = run.writingMs;
    if (found === fresh) continue;
    assert.equal((await sparquet.run(pipeline)).error, null, name);
    assert.equal(await contents(sparquet, output), fresh, name);
  }
}
await sparquet.stop();
rmSync(cwd, { recursive: true });
console.log(`${seen.old} kills left the old rows and ${seen.new} the new. None left anything else.`);
