// Hidden folders for files that are not yet published. Their names say which process owns them.
import { hostname } from "node:os";
import { dirname } from "node:path/posix";
import type { Location } from "../storage/open.ts";
import type { Storage } from "../storage/storage.ts";
import { applyJournal } from "./journal.ts";

const STAGING = /^\.sparquet-staging-(.*)-(\d+)-\d+-[0-9a-f-]{36}$/;

/** Whether a name is that of a staging folder, a journal or a temporary file of ours. */
export function isOurs(name: string): boolean {
  return name.startsWith(".sparquet-");
}

/**
 * A path for staging on the destination's file system: inside it, or while it does not exist in the nearest folder
 * above, so that a failed run leaves nothing. Clears what dead writers left there.
 */
export async function newStaging({ storage, path }: Location): Promise<string> {
  let folder = path;
  while (folder !== dirname(folder) && !(await storage.stat(folder))) folder = dirname(folder);
  await clearAbandoned(storage, folder);
  const owner = `${hostName()}-${process.pid}-${Math.round(performance.timeOrigin)}`;
  return `${folder}/.sparquet-staging-${owner}-${crypto.randomUUID()}`;
}

async function clearAbandoned(storage: Storage, folder: string): Promise<void> {
  for (const { name, path } of await storage.list(folder)) {
    const [, host, pid] = STAGING.exec(name) ?? [];
    if (host !== hostName() || isAlive(Number(pid))) continue;
    // Its writer may have committed before it died.
    await applyJournal(storage, folder);
    await storage.remove(path);
  }
}

function hostName(): string {
  return hostname().replace(/\W/g, "_").slice(0, 64);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
