import { dirname } from "node:path/posix";
import { fail } from "@sparquet/engine";
import { mapOn } from "../storage/concurrent.ts";
import type { Location } from "../storage/open.ts";
import type { Entry, Storage } from "../storage/storage.ts";
import { deltaTableAround } from "./data-set.ts";
import { settleAbove, settledEntries } from "./journal.ts";

export interface ListedFile extends Entry {
  /** The folder below which its `k=v` folders count. */
  readonly base: string;
}

/** The data files of a file, folder or glob, in order. */
export async function listDataFiles({ storage, path }: Location): Promise<ListedFile[]> {
  await settleAbove(storage, path);
  const exact = await storage.stat(path);
  const roots = exact ? [exact] : await matchesOf(storage, path);
  if (roots.length === 0) {
    const hint = storage.isObjectStore ? undefined : "A relative path starts at the working directory.";
    fail("PATH_NOT_FOUND", `Path does not exist: ${path}.`, hint);
  }
  const listed = await mapOn(storage, roots, async (root): Promise<ListedFile[]> => {
    const table = root.isFolder && (await deltaTableAround(storage, root.path));
    if (table) {
      const message = `${table} is a Delta table. Read as plain files, it would give its deleted and replaced rows too.`;
      fail("DELTA_INVALID_FORMAT", message, "Use the format delta.");
    }
    if (!root.isFolder) return [{ ...root, base: dirname(root.path) }];
    return (await filesBelow(storage, root.path)).map((file) => ({ ...file, base: root.path }));
  });
  // `**` matches a folder and what is in it.
  return [...new Map(listed.flat().map((file) => [file.path, file])).values()];
}

async function matchesOf(storage: Storage, pattern: string): Promise<Entry[]> {
  if (!/[*?[{]/.test(pattern)) return [];
  const matches = (await storage.glob(pattern)).filter(isVisible);
  let changed = false;
  for (const path of new Map(matches.map(({ path }) => [dirname(path), path])).values()) {
    changed = (await settleAbove(storage, path)) || changed;
  }
  return changed ? matchesOf(storage, pattern) : matches;
}

async function filesBelow(storage: Storage, folder: string): Promise<Entry[]> {
  const entries = await settledEntries(storage, folder);
  const files = await mapOn(storage, entries.filter(isVisible), async (entry) =>
    entry.isFolder ? filesBelow(storage, entry.path) : [entry],
  );
  return files.flat();
}

function isVisible({ name, isFolder }: Entry): boolean {
  const isBeingCopied = name.endsWith("._COPYING_") && !(isFolder && name.includes("="));
  return !(name.startsWith(".") || (name.startsWith("_") && !name.includes("=")) || isBeingCopied);
}
