// A folder cannot be swapped atomically. So a write commits by making one journal file appear, and whoever finds a
// journal, reader or writer, carries it out first. Carrying it out twice is harmless: file names are never reused.
import { dirname } from "node:path/posix";
import { decodeText, encodeText, fail } from "@sparquet/engine";
import type { Storage } from "../storage/storage.ts";

export const JOURNAL = ".sparquet-journal";
const SUCCESS = "_SUCCESS";

/** Its paths are relative to the folder that it is in. */
export interface Journal {
  readonly staging: string;
  /** Each moves from the staging folder to the same path in the data set. */
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

/** False when another writer's journal is in the way. */
export function commitJournal(storage: Storage, folder: string, journal: Journal): Promise<boolean> {
  return storage.putIfAbsent(`${folder}/${JOURNAL}`, encodeText(JSON.stringify(journal)));
}

/** Says whether there was one. */
export async function applyJournal(storage: Storage, folder: string): Promise<boolean> {
  const path = `${folder}/${JOURNAL}`;
  const bytes = await storage.readAll(path);
  if (!bytes) return false;
  const { staging, added, removed } = parseJournal(path, bytes);

  for (const file of added) await storage.move(`${folder}/${staging}/${file}`, `${folder}/${file}`);
  for (const file of removed) if (file !== SUCCESS) await storage.remove(`${folder}/${file}`);
  for (const emptied of new Set(removed.map((file) => dirname(file)))) {
    for (let at = emptied; at !== "."; at = dirname(at)) await storage.removeIfEmpty(`${folder}/${at}`);
  }
  await storage.move(`${folder}/${staging}/${SUCCESS}`, `${folder}/${SUCCESS}`);
  await storage.remove(`${folder}/${staging}`);

  // Someone else may have finished this journal meanwhile, and committed the next.
  const current = await storage.readAll(path);
  if (current && Buffer.compare(current, bytes) === 0) await storage.remove(path);
  return true;
}

/** Adds the marker that `applyJournal` moves last. */
export async function stageSuccessMarker(storage: Storage, staging: string): Promise<void> {
  await storage.create(`${staging}/${SUCCESS}`).close();
}

function parseJournal(path: string, bytes: Uint8Array): Journal {
  try {
    const journal: Journal = JSON.parse(decodeText(bytes));
    const parts = [journal.staging, ...journal.added, ...journal.removed].flatMap((file) => file.split(/[/\\]/));
    if (parts.every((part) => !/^\.{0,2}$/.test(part))) return journal;
  } catch {
    // Reported below, like one whose paths leave the folder.
  }
  return fail("FAILED_READ_FILE", `The journal ${path} is damaged.`, "Remove it, and write the data set again.");
}
