import platformPaths from "node:path";
import { dirname } from "node:path/posix";
import { fail, notSupported } from "@sparquet/engine";
import { localStorage } from "./local.ts";
import { isInMemoryFolder, memoryStorage } from "./memory.ts";
import type { Storage, StorageSpec } from "./storage.ts";

const S3_URL = /^(s3a?):\/\/([^/]*)(.*?)\/*$/is;
const EXTRA_SLASHES = /(?<=\/\/.*\/)\/+/gs;
const S3_CONFIG = /^(spark\.hadoop\.)?fs\.s3a\./;

export interface Location {
  readonly storage: Storage;
  readonly path: string;
  /** The path with the scheme that the user gave, which is the one that their other engines know. */
  readonly url?: string;
}

export interface Surroundings {
  readonly workingDirectory: string;
  readonly configs: ReadonlyMap<string, string>;
}

export async function openStorage(spec: StorageSpec): Promise<Storage> {
  switch (spec.kind) {
    case "local":
      return localStorage;
    case "memory":
      return memoryStorage;
    case "s3":
      return (await import("./s3/storage.ts")).s3Storage(spec);
  }
}

/** Finds the storage and the absolute path that a user's path means. */
export async function resolveLocation(given: string, { workingDirectory, configs }: Surroundings): Promise<Location> {
  // Hadoop reads `a//b` as `a/b`, and on S3 they are two keys. A table's metadata is taken at its word.
  const { kind, ...place } = parsePath(S3_URL.test(given) ? given.replace(EXTRA_SLASHES, "") : given, workingDirectory);
  if (kind !== "s3") return { ...place, storage: await openStorage({ kind }) };
  const own = Object.fromEntries([...configs].filter(([name]) => S3_CONFIG.test(name)));
  return { ...place, storage: await openStorage({ kind, configs: own }) };
}

/** The path that a table's metadata means. It may be in another bucket, but not on another kind of storage. */
export function resolveRecorded(recorded: string, table: Location, workingDirectory: string): string {
  const { kind, path } = parsePath(recorded, workingDirectory);
  if (kind !== table.storage.spec.kind)
    notSupported(`Reading ${recorded} as part of ${table.path}, on another storage,`);
  return path;
}

/** The root, a drive or a bucket is its own parent. */
export function parentOf(path: string): string {
  return /^(s3:\/\/[^/]*|[a-z]:)$/i.test(path) ? path : dirname(path);
}

function parsePath(path: string, workingDirectory: string): { kind: StorageSpec["kind"]; path: string; url?: string } {
  if (path.trim() === "") fail("INVALID_PATH", "The path is empty.");
  // It would otherwise name a local folder, and a write would succeed there.
  if (/^\s+[a-z][a-z0-9+.-]+:\//i.test(path)) fail("INVALID_PATH", "The path has white space before its scheme.");
  if (isInMemoryFolder(path)) return { kind: "memory", path: path.slice("memory:".length) };
  const [, s3Scheme, bucket, key] = S3_URL.exec(path) ?? [];
  if (s3Scheme) {
    // The path is not quoted, since it may hold keys.
    if (!/^[\w.-]+$/.test(bucket))
      fail("INVALID_PATH", `A bucket's name, and nothing else, must follow ${s3Scheme}://.`);
    return { kind: "s3", path: `s3://${bucket}${key}`, url: `${s3Scheme.toLowerCase()}://${bucket}${key}` };
  }
  const local = path.replace(/^file:(\/\/)?/i, "");
  const scheme = /^([a-z][a-z0-9+.-]+):\//i.exec(local)?.[1];
  if (scheme)
    notSupported(`The storage ${scheme}:/${local.includes("://") ? "/" : ""}`, "Use a local path, or s3://bucket/key.");
  return { kind: "local", path: absoluteLocalPath(local, workingDirectory) };
}

/** With `/` between its parts on every platform. */
export function absoluteLocalPath(path: string, workingDirectory: string, { resolve, sep } = platformPaths): string {
  // What is left of `file:///C:/data` has a slash before its drive.
  const native = sep === "/" ? path : path.replace(/^\/(?=[a-z]:)/i, "");
  return resolve(workingDirectory, native).replaceAll(sep, "/");
}
