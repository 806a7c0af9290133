// Hidden folders for files that are not yet published.

import { fail } from "@sparquet/engine";
import { mapOn } from "../storage/concurrent.ts";
import { type Location, parentOf } from "../storage/open.ts";
import { isAbandoned, ownedName } from "../storage/owner.ts";
import type { Storage } from "../storage/storage.ts";
import { applyJournal } from "./journal.ts";

/** Whether a name is that of a staging folder, a journal or a temporary file of ours. */
export function isOurs(name: string): boolean {
  return name.startsWith(".sparquet-");
}

/**
 * A path for staging on the destination's file system: inside it, or while it does not exist in the nearest folder
 * above, so that a failed run leaves nothing. An object store needs no folder to exist. Clears what dead writers left.
 */
export async function newStaging({ storage, path }: Location): Promise<string> {
  let folder = path;
  while (!storage.isObjectStore && folder !== parentOf(folder) && !(await storage.stat(folder)))
    folder = parentOf(folder);
  await clearAbandoned(storage, folder);
  return `${folder}/${ownedName("staging")}`;
}

/** Moves pass over what is gone, so without this a write whose staging was deleted would commit files that are not there. */
export async function requireStaged(storage: Storage, staging: string, paths: readonly string[]): Promise<void> {
  await mapOn(storage, paths, async (path) => {
    if (await storage.stat(`${staging}/${path}`)) return;
    fail("STORAGE_ERROR", `The staged file ${staging}/${path} was removed during the run.`, "Run it again.");
  });
}

export async function clearAbandoned(storage: Storage, folder: string): Promise<void> {
  for (const { name, path } of await storage.list(folder)) {
    if (!isAbandoned(name)) continue;
    // Its writer may have committed before it died.
    await applyJournal(storage, folder);
    await storage.remove(path);
  }
}
