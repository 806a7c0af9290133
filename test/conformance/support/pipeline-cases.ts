// Runs a recorded pipeline case, and holds it to its record.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Parameters, Sparquet, type SparquetOptions } from "@sparquet/pipeline";
import { expect, onTestFinished } from "vitest";
import { normalized, type Output, type Snapshot, snapshot } from "./snapshot.ts";

interface Case {
  name: string;
  files: Record<string, unknown>;
  runs: { pipelines: string[]; params?: Parameters }[];
  outputs: Output[];
  expected: { results: object[][]; outputs: Record<string, Snapshot | null> };
}

/** A recorded result, in the library's spelling. */
function expectation(recorded: unknown): unknown {
  if (Array.isArray(recorded)) return recorded.map(expectation);
  if (typeof recorded === "number" && !Number.isInteger(recorded)) return expect.closeTo(recorded, 8);
  if (typeof recorded !== "object" || recorded === null) return recorded;
  const camelCase = (key: string) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(recorded).map(([key, value]) => [camelCase(key), expectation(value)]));
}

export async function checkCase({ files, runs, outputs, expected }: Case, options: SparquetOptions = {}) {
  const root = mkdtempSync(join(tmpdir(), "sparquet-case-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
  for (const [at, { pipelines, params }] of runs.entries()) {
    const sparquet = new Sparquet({ workingDirectory: root, threads: 1, print: () => {}, ...options });
    onTestFinished(() => sparquet.stop());
    for (const [position, recorded] of expected.results[at].entries()) {
      const result = await sparquet.run(pipelines[position], { params });
      expect(result, result.error ?? undefined).toMatchObject(expectation(recorded) as object);
      expect(result.errorClass).not.toBe("INTERNAL_ERROR");
    }
  }
  for (const output of outputs) {
    expect(normalized(snapshot(root, output), output), output.path).toEqual(
      normalized(expected.outputs[output.path], output),
    );
  }
}

export function casesOf(suite: string): Case[] {
  return JSON.parse(readFileSync(new URL(`../pipelines/${suite}.json`, import.meta.url), "utf8"));
}
