import { resolve, sep } from "node:path";
import { fail, notSupported } from "@sparquet/engine";
import { localStorage } from "./local.ts";
import { isInMemoryFolder, memoryStorage } from "./memory.ts";
import type { Storage, StorageSpec } from "./storage.ts";

export interface Location {
  readonly storage: Storage;
  readonly path: string;
}

export async function openStorage(spec: StorageSpec): Promise<Storage> {
  switch (spec.kind) {
    case "local":
      return localStorage;
    case "memory":
      return memoryStorage;
  }
}

/** Finds the storage and the absolute path that a user's path means. */
export async function resolveLocation(path: string, workingDirectory: string): Promise<Location> {
  if (path.trim() === "") fail("INVALID_PATH", "The path is empty.");
  if (isInMemoryFolder(path)) return { storage: memoryStorage, path: path.slice("memory:".length) };
  const local = path.replace(/^file:(\/\/)?/i, "");
  const scheme = /^([a-z][a-z0-9+.-]+):\//i.exec(local)?.[1];
  if (scheme) notSupported(`The storage ${scheme}://`, "Use a local path.");
  return { storage: localStorage, path: resolve(workingDirectory, local).replaceAll(sep, "/") };
}
