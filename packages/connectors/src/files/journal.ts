// A folder cannot be swapped atomically. So a write commits by making one journal file appear, and whoever finds a
// journal, reader or writer, carries it out first. Carrying it out twice is harmless: file names are never reused.

import { dirname } from "node:path/posix";
import { decodeText, encodeText, fail, isSparquetError } from "@sparquet/engine";
import { mapOn } from "../storage/concurrent.ts";
import { parentOf } from "../storage/open.ts";
import type { Entry, Storage } from "../storage/storage.ts";
import { isPartitionFolder } from "./partition-path.ts";

const JOURNAL = ".sparquet-journal";
const SUCCESS = "_SUCCESS";

/** Its paths are relative to the folder that it is in. */
export interface Journal {
  readonly staging: string;
  /** Each moves from the staging folder to the same path in the data set. */
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

/** False when another writer's journal is in the way. */
export async function commitJournal(storage: Storage, folder: string, journal: Journal): Promise<boolean> {
  // There is no way back from a commit, so a partition that would refuse its changes has to be found first.
  const partitions = new Set([...journal.added, ...journal.removed].map((file) => dirname(file)));
  for (const at of partitions) {
    if (at === ".") continue;
    partitions.add(dirname(at));
    await storage.checkMovable(folder, `${folder}/${at}`);
  }
  // The data files are not flushed either: see docs/guarantees.md.
  return storage.putIfAbsent(`${folder}/${JOURNAL}`, encodeText(JSON.stringify(journal)), { flush: false });
}

/** Says whether there was one. */
export async function applyJournal(storage: Storage, folder: string): Promise<boolean> {
  const journal = await readJournal(storage, folder);
  if (journal) await carryOut(storage, folder, journal);
  return journal !== undefined;
}

/** Finishes an interrupted write to the data set that a file or partition belongs to. */
export async function settleAbove(storage: Storage, path: string): Promise<boolean> {
  const folder = parentOf(path);
  // A bucket's policy may open nothing above the path.
  const journal = await readJournal(storage, folder).catch((error) => {
    if (!isSparquetError(error) || error.details.errorClass !== "STORAGE_ACCESS_DENIED") throw error;
  });
  if (journal) await carryOut(storage, folder, journal);
  return journal !== undefined || (isPartitionFolder(folder) && settleAbove(storage, folder));
}

/** What a folder holds once an interrupted write to it is finished. */
export async function settledEntries(storage: Storage, folder: string): Promise<Entry[]> {
  const entries = await storage.list(folder);
  const changed = entries.some(({ name }) => name === JOURNAL) && (await applyJournal(storage, folder));
  return changed ? settledEntries(storage, folder) : entries;
}

export async function carryOut(storage: Storage, folder: string, { staging, added, removed }: Journal): Promise<void> {
  await mapOn(storage, added, (file) => storage.move(`${folder}/${staging}/${file}`, `${folder}/${file}`));
  const old = removed.filter((file) => file !== SUCCESS);
  await mapOn(storage, old, (file) => storage.remove(`${folder}/${file}`));
  await removeEmptyFolders(storage, folder, removed);
  await storage.move(`${folder}/${staging}/${SUCCESS}`, `${folder}/${SUCCESS}`);
  await storage.remove(`${folder}/${staging}`);

  // Someone else may have finished this journal meanwhile, and committed the next.
  if ((await readJournal(storage, folder))?.staging === staging) await storage.remove(`${folder}/${JOURNAL}`);
}

/** The folders that held these files, up to `folder`. */
export async function removeEmptyFolders(storage: Storage, folder: string, files: readonly string[]): Promise<void> {
  for (const emptied of new Set(files.map((file) => dirname(file)))) {
    for (let at = emptied; at !== "."; at = dirname(at)) await storage.removeIfEmpty(`${folder}/${at}`);
  }
}

/** Adds the marker that `carryOut` moves last. */
export async function stageSuccessMarker(storage: Storage, staging: string): Promise<void> {
  await storage.create(`${staging}/${SUCCESS}`).close();
}

async function readJournal(storage: Storage, folder: string): Promise<Journal | undefined> {
  const path = `${folder}/${JOURNAL}`;
  const bytes = await storage.readAll(path);
  if (!bytes) return undefined;
  try {
    const journal: Journal = JSON.parse(decodeText(bytes));
    const parts = [journal.staging, ...journal.added, ...journal.removed].flatMap((file) => file.split(/[/\\]/));
    if (parts.every((part) => !/^\.{0,2}$/.test(part))) return journal;
  } catch {
    // Reported below, like one whose paths leave the folder.
  }
  return fail("FAILED_READ_FILE", `The journal ${path} is damaged.`, "Remove it, and write the data set again.");
}
