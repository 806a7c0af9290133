// Hidden folders for files that are not yet published.
import { dirname } from "node:path/posix";
import { fail } from "@sparquet/engine";
import type { Location } from "../storage/open.ts";
import { isAbandoned, ownedName } from "../storage/owner.ts";
import type { Storage } from "../storage/storage.ts";
import { applyJournal, removeEmptyFolders } from "./journal.ts";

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
  return `${folder}/${ownedName("staging")}`;
}

/** Moves pass over what is gone, so without this a write whose staging was deleted would commit files that are not there. */
export async function requireStaged(storage: Storage, staging: string, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    if (await storage.stat(`${staging}/${path}`)) continue;
    fail("STORAGE_ERROR", `The staged file ${staging}/${path} was removed during the run.`, "Run it again.");
  }
}

export interface StagedCommit {
  readonly table: Location;
  readonly staging: string;
  /** Relative to both folders. */
  readonly paths: readonly string[];
  /** The file in the table whose making is the commit. */
  readonly marker: string;
  readonly isFirst: boolean;
}

/** Moves files into a table, where no reader knows them until `put` makes the marker. If it cannot, they move back. */
export async function commitFiles(staged: StagedCommit, put: () => Promise<boolean>): Promise<boolean> {
  const { table, staging, paths, marker } = staged;
  const { storage } = table;
  const moveAll = async (from: string, to: string): Promise<void> => {
    for (const path of paths) await storage.move(`${from}/${path}`, `${to}/${path}`);
  };
  // A first writer that died had its staging beside the table. That folder may not be ours to list.
  if (staged.isFirst) await clearAbandoned(storage, dirname(table.path)).catch(() => {});
  // One that died while making its marker left a temporary file there.
  await clearAbandoned(storage, dirname(`${table.path}/${marker}`));
  await requireStaged(storage, staging, paths);
  try {
    await moveAll(staging, table.path);
    if (await put()) return true;
  } catch (error) {
    // If the marker is there, the commit may be ours, and the files must stay.
    if (await storage.stat(`${table.path}/${marker}`)) throw error;
    await moveAll(table.path, staging);
    await removeEmptyFolders(storage, table.path, [...paths, marker]);
    if (dirname(staging) !== table.path) await storage.removeIfEmpty(table.path);
    throw error;
  }
  await moveAll(table.path, staging);
  return false;
}

export async function clearAbandoned(storage: Storage, folder: string): Promise<void> {
  for (const { name, path } of await storage.list(folder)) {
    if (!isAbandoned(name)) continue;
    // Its writer may have committed before it died.
    await applyJournal(storage, folder);
    await storage.remove(path);
  }
}
