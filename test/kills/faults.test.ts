// A failure, and a stop, at every call that a write makes to the file system.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { workspace } from "../../packages/pipeline/test/workspace.ts";
import { contents, pipelineOf, WRITES, writeOld } from "./writes.ts";

const CHANGES = ["mkdir", "open", "writeFile", "fsync", "link", "rename", "rm", "rmdir"];
const LOOKS = ["lstat", "readdir", "readFile", "access"];

/** A stop fails every later call too, which leaves the disk as a dead process would. Stops differ only by changes. */
async function withFault<Result>(fault: string, at: number, root: string, work: () => Promise<Result>) {
  let calls = 0;
  const spies = [...CHANGES, ...(fault === "stop" ? [] : LOOKS)].map((syscall) => {
    const real = fs[`${syscall}Sync`];
    return vi.spyOn(fs, `${syscall}Sync` as "openSync").mockImplementation((target, ...rest) => {
      const counts = typeof target === "number" || String(target).startsWith(root);
      if (counts && ++calls >= at && (calls === at || fault === "stop")) {
        throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", syscall });
      }
      return real(target, ...rest);
    });
  });
  syncBuiltinESMExports();
  try {
    return { result: await work(), wasReached: calls >= at };
  } finally {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  }
}

/** Makes what exists now look as if a process that has since died had left it. */
function orphanLeftovers(root: string): void {
  const deadPid = 2 ** 31 - 1;
  // What is inside a folder goes first.
  const paths = fs.readdirSync(root, { recursive: true, encoding: "utf8" }).sort().reverse();
  for (const path of paths.filter((own) => /\.sparquet-[a-z]+-[^/]*$/.test(own))) {
    fs.renameSync(
      join(root, path),
      join(root, dirname(path), basename(path).replace(`-${process.pid}-`, `-${deadPid}-`)),
    );
  }
}

function treeOf(root: string): Record<string, string> {
  const paths = fs.readdirSync(root, { recursive: true, encoding: "utf8" });
  const bytesOf = (path) => (fs.statSync(path).isFile() ? fs.readFileSync(path, "latin1") : "a folder");
  return Object.fromEntries(paths.map((path) => [path, bytesOf(join(root, path))]));
}

// Removing a folder loads a module of Node's that keeps the functions that it finds: it must not find the spies.
fs.rmSync(fs.mkdtempSync(join(tmpdir(), "sparquet-")), { recursive: true });

describe.each(["failure", "stop"])("a %s at any call leaves the old rows or the new", (fault) => {
  test.each(WRITES)("$name", async ({ output }) => {
    const { sparquet, root } = workspace();
    const write = () => sparquet.run(pipelineOf(output, 1, 2));
    const reset = async () => {
      for (const name of fs.readdirSync(root))
        if (name !== "people.csv") fs.rmSync(join(root, name), { recursive: true });
      await writeOld(sparquet, output, 2);
    };
    await reset();
    const old = await contents(sparquet, output);
    await write();
    const fresh = await contents(sparquet, output);
    expect(fresh).toMatch(/^[\d ]+$/);
    expect(fresh).not.toBe(old);

    for (let at = 1; ; at++) {
      await reset();
      const before = treeOf(root);
      const { result, wasReached } = await withFault(fault, at, root, write);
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
      expect(
        Object.keys(treeOf(root)).filter((path) => path.includes(".sparquet-")),
        where,
      ).toEqual([]);
    }
  });
});

test("of overwrites at the same time, the rows of exactly one remain", async () => {
  const { sparquet, root } = workspace();
  const output = { format: "parquet", path: "./out", partition_by: ["part"] };
  const rivals = [1, 2, 3, 4].map(() => workspace({ workingDirectory: root }).sparquet);
  // The sessions take turns at each await, so a growing head start tries each way to interleave them.
  for (let headStart = 0; headStart < 200; headStart += 5) {
    const runs = rivals.map(async (rival, at) => {
      for (let turn = 0; turn < at * headStart; turn++) await null;
      return (await rival.run(pipelineOf(output, at, 2))).error;
    });
    expect(await Promise.all(runs)).toEqual([null, null, null, null]);
    expect(await contents(sparquet, output)).toMatch(/^4 /);
  }
});
