import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const CLI = resolve(process.env.SPARQUET_CLI ?? "dist/cli.js");

/** A temporary folder with these files, and the built command line to run in it. */
export function project(files: Record<string, string | object>) {
  const root = mkdtempSync(join(tmpdir(), "sparquet-cli-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
  const cliWith = (options: { cwd?: string; input?: string }, ...args: string[]) =>
    spawnSync(process.execPath, [CLI, ...args], { ...options, cwd: join(root, options.cwd ?? ""), encoding: "utf8" });
  return { root, cliWith, cli: (...args: string[]) => cliWith({}, ...args) };
}
