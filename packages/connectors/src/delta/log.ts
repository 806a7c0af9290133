// The files of `_delta_log`.
import { decodeText, encodeText, fail } from "@sparquet/engine";
import { type Location, resolveRecorded } from "../storage/open.ts";
import type { Entry, StoredFile } from "../storage/storage.ts";
import { type Action, decodePath, isAbsoluteUri } from "./actions.ts";
import { isWellFormed } from "./well-formed.ts";

const COMMIT = /^(\d{20})\.json$/;
const CHECKPOINT = /^(\d{20})\.checkpoint\.(?:(?:\d{10}\.(\d{10})\.)?parquet|[0-9a-f-]{36}\.(?:json|parquet))$/i;

export interface Log {
  /** By version, ascending. */
  readonly commits: ReadonlyMap<number, Entry>;
  /** The complete ones, ascending. `_last_checkpoint` is only a hint, so it is not read. */
  readonly checkpoints: readonly { readonly version: number; readonly parts: readonly Entry[] }[];
  /** -1 when there is no table. */
  readonly latest: number;
}

export async function listLog({ storage, path }: Location): Promise<Log> {
  const entries = await storage.list(`${path}/_delta_log`);
  const commits = new Map<number, Entry>();
  const partsByCheckpoint = new Map<string, Entry[]>();
  const checkpoints: Log["checkpoints"][number][] = [];
  let latest = -1;
  for (const entry of entries) {
    const commit = COMMIT.exec(entry.name);
    if (commit) {
      latest = Number(commit[1]);
      commits.set(latest, entry);
    }
    const [, version, count = "1"] = CHECKPOINT.exec(entry.name) ?? [];
    if (version === undefined || entry.size === 0) continue;
    const parts = Number(count) === 1 ? [entry] : [...(partsByCheckpoint.get(version + count) ?? []), entry];
    partsByCheckpoint.set(version + count, parts);
    if (parts.length !== Number(count)) continue;
    latest = Number(version);
    checkpoints.push({ version: latest, parts });
  }
  return { commits, checkpoints, latest };
}

export function logPath({ path }: Location, version: number, extension: string): string {
  return `${path}/_delta_log/${String(version).padStart(20, "0")}.${extension}`;
}

export function absolutePath(table: Location, uri: string): string {
  return isAbsoluteUri(uri) ? resolveRecorded(decodePath(uri), table, table.path) : `${table.path}/${decodePath(uri)}`;
}

export function commitOf({ path }: Location, log: Log, version: number, wanted: number): Entry {
  return (
    log.commits.get(version) ??
    fail(
      "DELTA_TRUNCATED_TRANSACTION_LOG",
      `Version ${wanted} of ${path} cannot be rebuilt: commit ${version} is missing.`,
    )
  );
}

export async function readCommit({ storage }: Location, { path }: StoredFile): Promise<Action[]> {
  const bytes = (await storage.readAll(path)) ?? fail("FAILED_READ_FILE", `The commit ${path} is gone.`);
  const lines = decodeText(bytes).split("\n");
  let actions: Action[];
  try {
    actions = lines.filter((line) => line.trim() !== "").map((line) => JSON.parse(line));
  } catch {
    return fail("FAILED_READ_FILE", `The commit ${path} is not valid JSON.`);
  }
  const damaged = actions.findIndex((action) => !isWellFormed(action));
  return damaged < 0 ? actions : fail("FAILED_READ_FILE", `Action ${damaged + 1} of the commit ${path} is damaged.`);
}

/** False when another writer took the version first. */
export function writeCommit(table: Location, version: number, actions: readonly object[]): Promise<boolean> {
  const lines = actions.map((action) => `${JSON.stringify(action)}\n`);
  return table.storage.putIfAbsent(logPath(table, version, "json"), encodeText(lines.join("")));
}
