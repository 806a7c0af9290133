// The calls are synchronous: every core already runs one of our threads, so Node's I/O pool would only add hand-offs.
import * as fs from "node:fs";
import { parse } from "node:path";
import { basename, dirname } from "node:path/posix";
import { fail } from "@sparquet/engine";
import { ownedName } from "./owner.ts";
import { type Entry, fileIsGone, type OutputFile, type Storage } from "./storage.ts";

const ABSENT = ["ENOENT", "ENOTDIR"];
const MAX_READ_BYTES = 1 << 30;
/** A file that was removed half way must not begin again. */
const APPEND_TO_EXISTING = fs.constants.O_WRONLY | fs.constants.O_APPEND;

export const localStorage: Storage = {
  spec: { kind: "local" },
  isObjectStore: false,

  stat: async (path) => entryAt(path),

  async list(folder) {
    const names = attempt("list", folder, () => fs.readdirSync(`${folder}/`), ABSENT) ?? [];
    return names.sort().flatMap((name) => entryAt(`${folder}/${name}`) ?? []);
  },

  async glob(pattern) {
    const { globSync } = await import("tinyglobby");
    // Hadoop's patterns give parentheses no meaning.
    const literal = pattern.replace(/[()]/g, "\\$&");
    const paths = globSync(literal, {
      absolute: true,
      onlyFiles: false,
      expandDirectories: false,
      cwd: globBase(pattern),
    });
    return paths.sort().flatMap((path) => entryAt(path.replace(/\/$/, "")) ?? []);
  },

  async read(path, position, target) {
    const fill = (file: number): void => {
      for (let done = 0; done < target.length; ) {
        const count = fs.readSync(file, target, done, Math.min(target.length - done, MAX_READ_BYTES), position + done);
        if (count === 0) fail("FAILED_READ_FILE", `The file ${path} ends early. It may have changed during the run.`);
        done += count;
      }
    };
    if (!withFile("read", path, "r", fill, ABSENT)) fileIsGone(path);
  },

  readAll: async (path) => attempt("read", path, () => fs.readFileSync(path), ABSENT),

  create(path): OutputFile {
    makeParent(path);
    withFile("create", path, "wx", () => {});
    let size = 0;
    return {
      // No descriptor is held between writes, so a write to thousands of partitions stays within the limit.
      write(bytes) {
        withFile("write", path, APPEND_TO_EXISTING, (file) => fs.writeFileSync(file, bytes));
        size += bytes.length;
      },
      drain: () => undefined,
      close: async () => size,
    };
  },

  async putIfAbsent(path, bytes, { flush } = { flush: true }) {
    const temporary = `${dirname(path)}/${ownedName("temporary")}`;
    makeParent(path);
    try {
      withFile("write", temporary, "wx", (file) => {
        fs.writeFileSync(file, bytes);
        if (flush) fs.fsyncSync(file);
      });
      return succeeds("create", path, () => fs.linkSync(temporary, path), ["EEXIST"]);
    } finally {
      // Once the link is made, a failure would be taken to mean that nothing was committed.
      await this.remove(temporary).catch(() => {});
    }
  },

  checkExclusivePuts: async () => {},

  async moveIfAbsent(from, to) {
    makeParent(to);
    return succeeds("create", to, () => fs.renameSync(from, to), ["ENOTEMPTY", "EEXIST", "ENOTDIR", "EPERM"]);
  },

  async checkMovable(from, to) {
    const check = (): void => {
      fs.accessSync(to, fs.constants.W_OK | fs.constants.X_OK);
      if (fs.statSync(to).dev === fs.statSync(from).dev) return;
      fail("STORAGE_ERROR", `Cannot write in ${to}: it is on another file system than ${from}.`);
    };
    attempt("write in", to, check, ["ENOENT"]);
  },

  async move(from, to) {
    // Another process may move the file first, or clear away the folder that was just made for it.
    while (from !== to && entryAt(from)) {
      makeParent(to);
      attempt("move", from, () => fs.renameSync(from, to), ["ENOENT"]);
    }
  },

  async remove(path) {
    // On Windows a virus scanner may hold a new file for a moment.
    attempt("remove", path, () => fs.rmSync(path, { recursive: true, force: true, maxRetries: 3 }), ABSENT);
  },

  async removeIfEmpty(folder) {
    attempt("remove", folder, () => fs.rmdirSync(folder), [...ABSENT, "ENOTEMPTY", "EEXIST"]);
  },
};

function globBase(pattern: string): string {
  return pattern.slice(0, pattern.lastIndexOf("/", pattern.search(/[*?[{(]/)) + 1);
}

function entryAt(path: string): Entry | undefined {
  const look = (): Entry | undefined => {
    const own = fs.lstatSync(path, { throwIfNoEntry: false });
    if (!own) return undefined;
    const isLink = own.isSymbolicLink();
    const stats = (isLink && fs.statSync(path, { throwIfNoEntry: false })) || own;
    const modified = Math.floor(stats.mtimeMs);
    return { path, name: basename(path), size: stats.size, isFolder: stats.isDirectory(), isLink, modified };
  };
  return attempt("open", path, look, ABSENT);
}

function makeParent(path: string): void {
  const folder = dirname(path);
  // Windows refuses to make the root of a drive or a share, even though it exists.
  if (parse(folder).root === folder) return;
  attempt("create the folder", folder, () => fs.mkdirSync(folder, { recursive: true }));
}

function withFile(
  action: string,
  path: string,
  flags: fs.OpenMode,
  work: (file: number) => void,
  expected: readonly string[] = [],
): boolean {
  const use = (): void => {
    const file = fs.openSync(path, flags);
    try {
      work(file);
    } finally {
      fs.closeSync(file);
    }
  };
  return succeeds(action, path, use, expected);
}

function succeeds(action: string, path: string, work: () => void, expected: readonly string[]): boolean {
  return attempt(action, path, () => [work()], expected) !== undefined;
}

/** Turns a system error into one for the user, or into `undefined` when its code is expected. */
function attempt<T>(action: string, path: string, work: () => T, expected: readonly string[] = []): T | undefined {
  try {
    return work();
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (!code || !syscall) throw error;
    if (expected.includes(code)) return undefined;
    return fail("STORAGE_ERROR", `Cannot ${action} ${path}: ${message.split(",")[0]}.`);
  }
}
