// The files of `_delta_log`.
import { decodeText, encodeText, fail } from "@sparquet/engine";
import type { Location } from "../storage/open.ts";
import type { Entry } from "../storage/storage.ts";
import type { Action } from "./actions.ts";

const COMMIT = /^(\d{20})\.json$/;
const CHECKPOINT = /^(\d{20})\.checkpoint(?:\.\d{10}\.(\d{10}))?\.parquet$/;
const V2_CHECKPOINT = /^\d{20}\.checkpoint\.[0-9a-f-]{36}\.(json|parquet)$/;

export interface Log {
  /** By version, ascending. */
  readonly commits: ReadonlyMap<number, Entry>;
  /** The complete ones, ascending. `_last_checkpoint` is only a hint, so it is not read. */
  readonly checkpoints: readonly { readonly version: number; readonly parts: readonly Entry[] }[];
  readonly hasV2Checkpoint: boolean;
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
    const parts = [...(partsByCheckpoint.get(version + count) ?? []), entry];
    partsByCheckpoint.set(version + count, parts);
    if (parts.length !== Number(count)) continue;
    latest = Number(version);
    checkpoints.push({ version: latest, parts });
  }
  return { commits, checkpoints, latest, hasV2Checkpoint: entries.some(({ name }) => V2_CHECKPOINT.test(name)) };
}

export async function readCommit({ storage }: Location, { path }: Entry): Promise<Action[]> {
  const bytes = (await storage.readAll(path)) ?? fail("FAILED_READ_FILE", `The commit ${path} is gone.`);
  const lines = decodeText(bytes).split("\n");
  try {
    return lines.flatMap((line) => (line.trim() === "" ? [] : (JSON.parse(line) ?? [])));
  } catch {
    return fail("FAILED_READ_FILE", `The commit ${path} is not valid JSON.`);
  }
}

/** False when another writer took the version first. */
export function writeCommit(
  { storage, path }: Location,
  version: number,
  actions: readonly object[],
): Promise<boolean> {
  const lines = actions.map((action) => `${JSON.stringify(action)}\n`);
  return storage.putIfAbsent(
    `${path}/_delta_log/${String(version).padStart(20, "0")}.json`,
    encodeText(lines.join("")),
  );
}
