// A failure, or a stop, at every call that a write makes to the file system.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { expect, onTestFinished } from "vitest";
import { workspace } from "../../packages/pipeline/test/workspace.ts";
import { contents, pipelineOf, writeOld } from "./writes.ts";

type Fault = "failure" | "stop";

const CHANGES = ["mkdir", "open", "writeFile", "fsync", "link", "rename", "rm", "rmdir"];
const LOOKS = ["lstat", "readdir", "readFile", "access"];

// Removing a folder loads a module of Node's that keeps the functions that it finds: it must find the real ones.
fs.rmSync(fs.mkdtempSync(join(tmpdir(), "sparquet-")), { recursive: true });

export async function expectOldRowsOrNew(fault: Fault, output): Promise<void> {
  const { sparquet, root } = workspace();
  const withFaultAt = injector(fault, root);
  const write = () => sparquet.run(pipelineOf(output, 1, 2));
  await writeOld(sparquet, output, 2);
  const before = treeOf(root);
  const old = await contents(sparquet, output);
  await write();
  const fresh = await contents(sparquet, output);
  expect(fresh).toMatch(/^[\d ]+$/);
  expect(fresh).not.toBe(old);

  for (let at = 1; ; at++) {
    restore(root, before);
    const { result, wasReached } = await withFaultAt(at, write);
    if (!wasReached) return expect(at).toBeGreaterThan(8);
    const where = `call ${at}: ${result.error}`;
    if (!result.success) expect(result.error, where).toContain("no space left on device");
    if (!result.success && fault === "failure") expect(treeOf(root), where).toEqual(before);
    const found = await contents(sparquet, output);
    expect(result.success ? [fresh] : fault === "failure" ? [old] : [old, fresh], where).toContain(found);
    if (found === fresh) continue;
    orphanLeftovers(root);
    expect((await write()).error, where).toBeNull();
    expect(await contents(sparquet, output), where).toBe(fresh);
    const leftovers = pathsIn(root).filter((path) => path.includes(".sparquet-"));
    expect(leftovers, where).toEqual([]);
  }
}

/** A stop fails every later call too, which leaves the disk as a dead process would. Stops differ only by changes. */
function injector(fault: Fault, root: string) {
  let calls = 0;
  let faultyCall = Infinity;
  const originals = { ...fs };
  for (const syscall of [...CHANGES, ...(fault === "stop" ? [] : LOOKS)]) {
    // No power is cut here, so waiting for the disk would show nothing.
    const real = syscall === "fsync" ? () => {} : fs[`${syscall}Sync`];
    fs[`${syscall}Sync`] = (target, ...rest) => {
      const counts = typeof target === "number" || String(target).startsWith(root.split(sep).join("/"));
      if (counts && ++calls >= faultyCall && (calls === faultyCall || fault === "stop")) {
        throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", syscall });
      }
      return real(target, ...rest);
    };
  }
  syncBuiltinESMExports();
  onTestFinished(() => {
    for (const syscall of [...CHANGES, ...LOOKS]) fs[`${syscall}Sync`] = originals[`${syscall}Sync`];
    syncBuiltinESMExports();
  });
  return async <Result>(at: number, work: () => Promise<Result>) => {
    calls = 0;
    faultyCall = at;
    try {
      return { result: await work(), wasReached: calls >= at };
    } finally {
      faultyCall = Infinity;
    }
  };
}

/** Makes what exists now look as if a process that has since died had left it. */
function orphanLeftovers(root: string): void {
  const deadPid = 2 ** 31 - 1;
  // What is inside a folder goes first.
  const paths = pathsIn(root).sort().reverse();
  for (const path of paths.filter((own) => /\.sparquet-[a-z]+-/.test(basename(own)))) {
    fs.renameSync(
      join(root, path),
      join(root, dirname(path), basename(path).replace(`-${process.pid}-`, `-${deadPid}-`)),
    );
  }
}

function pathsIn(root: string): string[] {
  return fs.readdirSync(root, { recursive: true, encoding: "utf8" });
}

/** Each file's bytes, and null for each folder. */
function treeOf(root: string): Record<string, string | null> {
  const bytesOf = (path) => (fs.statSync(path).isFile() ? fs.readFileSync(path, "latin1") : null);
  return Object.fromEntries(pathsIn(root).map((path) => [path, bytesOf(join(root, path))]));
}

function restore(root: string, tree: Record<string, string | null>): void {
  for (const name of fs.readdirSync(root)) fs.rmSync(join(root, name), { recursive: true });
  for (const [path, bytes] of Object.entries(tree)) {
    if (bytes === null) fs.mkdirSync(join(root, path));
    else fs.writeFileSync(join(root, path), bytes, "latin1");
  }
}
