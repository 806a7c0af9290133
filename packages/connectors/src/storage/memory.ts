// Files in this thread's memory, so that a table format can run without touching a disk.
import { basename } from "node:path/posix";
import { fail, notSupported } from "@sparquet/engine";
import type { Entry, Storage } from "./storage.ts";

const files = new Map<string, Uint8Array>();
const roots = new Set<string>();
let lastRoot = 0;

/** `work` gets a path that is empty, and whose files are dropped when it ends. Only one thread may use it. */
export async function withMemoryFolder<Result>(work: (path: string) => Promise<Result>): Promise<Result> {
  const root = `/${++lastRoot}`;
  roots.add(root);
  try {
    return await work(`memory:${root}`);
  } finally {
    roots.delete(root);
    await memoryStorage.remove(root);
  }
}

export function isInMemoryFolder(path: string): boolean {
  return roots.has(/^memory:(\/\d+)/.exec(path)?.[1] ?? "");
}

function pathsAt(path: string): string[] {
  return [...files.keys()].filter((other) => other === path || other.startsWith(`${path}/`));
}

function entryAt(path: string): Entry {
  return {
    path,
    name: basename(path),
    size: files.get(path)?.length ?? 0,
    isFolder: !files.has(path),
    isLink: false,
    modified: Date.now(),
  };
}

export const memoryStorage: Storage = {
  spec: { kind: "memory" },
  isObjectStore: false,
  stat: async (path) => (pathsAt(path).length > 0 ? entryAt(path) : undefined),
  async list(folder) {
    const names = pathsAt(folder).flatMap((path) => path.slice(folder.length + 1).split("/")[0] || []);
    return [...new Set(names)].sort().map((name) => entryAt(`${folder}/${name}`));
  },
  glob: async () => notSupported("A glob over files in memory"),
  async read(path, position, target) {
    const bytes = files.get(path) ?? fail("FAILED_READ_FILE", `There is no file ${path}.`);
    target.set(bytes.subarray(position, position + target.length));
  },
  readAll: async (path) => files.get(path),
  create(path) {
    const parts: Uint8Array[] = [];
    return {
      write: (bytes) => void parts.push(new Uint8Array(bytes)),
      drain: () => undefined,
      close: async () => (files.set(path, Buffer.concat(parts)).get(path) as Uint8Array).length,
    };
  },
  putIfAbsent: async (path, bytes) => !files.has(path) && files.set(path, new Uint8Array(bytes)).has(path),
  checkExclusivePuts: async () => {},
  async moveIfAbsent(from, to) {
    const isAbsent = pathsAt(to).length === 0;
    if (isAbsent) await this.move(from, to);
    return isAbsent;
  },
  checkMovable: async () => {},
  async move(from, to) {
    for (const path of from === to ? [] : pathsAt(from)) {
      files.set(to + path.slice(from.length), files.get(path) as Uint8Array);
      files.delete(path);
    }
  },
  async remove(path) {
    for (const inside of pathsAt(path)) files.delete(inside);
  },
  removeIfEmpty: async () => {},
};
