import { basename, dirname, normalize } from "node:path/posix";
import { fail } from "@sparquet/engine";
import type { ConnectorContext } from "../../connector.ts";
import { totalSize } from "../../files/table.ts";
import type { Location } from "../../storage/open.ts";
import type { Entry } from "../../storage/storage.ts";
import { decodePath, type FileAction, isAbsoluteUri } from "../actions.ts";
import { commitsFromLatest } from "../commit-times.ts";
import { uriOfVector } from "../deletion-vectors.ts";
import { checkWritable } from "../features.ts";
import { listLog, readCommit } from "../log.ts";
import { findTable } from "../open.ts";
import { HOUR_MS, retentionMs } from "../properties.ts";
import { loadSnapshot, reconciledActions } from "../snapshot.ts";

const DATA_FILE = /^[^._].*\.parquet$|^deletion_vector_.*\.bin$/;

export interface VacuumOptions {
  /** The default is the table's own retention, which is 7 days unless it sets one. */
  readonly retainHours?: number;
  /** Allows a retention below the table's own. */
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

export interface VacuumResult {
  /** Relative to the table. */
  readonly files: readonly string[];
  readonly bytes: number;
}

/** Deletes the data files that no version within the retention needs. */
export async function vacuum(
  pathOrName: string,
  { retainHours, force, dryRun }: VacuumOptions,
  context: ConnectorContext,
): Promise<VacuumResult> {
  if (retainHours !== undefined && !(retainHours >= 0))
    fail("INVALID_OPTION_VALUE", "The hours to retain must be 0 or more.");
  const { location } = await findTable(pathOrName, context);
  const { storage, path: root } = location;
  const started = Date.now();
  // The files are listed before the log, so that a commit in between cannot make one of them look unused.
  const candidates = await dataFilesUnder(location);
  const log = await listLog(location);
  const latest = await loadSnapshot(location, log, log.latest, context.execution);
  checkWritable(latest.protocol);
  const retention = retainHours === undefined ? retentionMs(latest) : retainHours * HOUR_MS;
  if (retention < retentionMs(latest) && !force) {
    fail(
      "DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT",
      `The table keeps removed files for ${retentionMs(latest) / HOUR_MS} hours. Less may break a reader or writer that is running.`,
      "If none is, add --force.",
    );
  }
  const cutoff = started - retention;

  const needed = new Set<string>();
  // The table's folder may have several spellings, so an absolute path protects every file of its name.
  const keyOf = (path: string): string => normalize(path).normalize().toLowerCase();
  const keep = (file: FileAction | null | undefined): void => {
    for (const uri of [file?.path, file?.deletionVector && uriOfVector(file.deletionVector)]) {
      if (uri) needed.add(keyOf(isAbsoluteUri(uri) ? `/${basename(decodePath(uri))}` : decodePath(uri)));
    }
  };
  for (const { add, remove } of await reconciledActions(location, log, log.latest, context.execution)) {
    keep(add ?? ((remove?.deletionTimestamp ?? 0) > cutoff ? remove : undefined));
  }
  // A checkpoint has no change files, and may have dropped tombstones that a long retention still covers.
  for await (const { time, file } of commitsFromLatest(location, log, latest)) {
    if (time <= cutoff) break;
    for (const { remove, cdc } of await readCommit(location, file)) keep(remove ?? cdc);
  }

  const relative = ({ path }: Entry): string => path.slice(root.length + 1);
  const unused = candidates.filter(
    (file) => file.modified <= cutoff && !needed.has(keyOf(relative(file))) && !needed.has(keyOf(`/${file.name}`)),
  );
  for (const { path } of dryRun ? [] : unused) {
    await storage.remove(path);
    await storage.remove(`${dirname(path)}/.${basename(path)}.crc`);
    for (let folder = dirname(path); folder !== root; folder = dirname(folder)) await storage.removeIfEmpty(folder);
  }
  return { files: unused.map(relative), bytes: totalSize(unused) };
}

/** Hidden folders, links and tables inside the table are not its own. */
async function dataFilesUnder({ storage, path: root }: Location): Promise<Entry[]> {
  const files: Entry[] = [];
  const folders = [root];
  for (const folder of folders) {
    const entries = await storage.list(folder);
    if (folder !== root && entries.some(({ name }) => name === "_delta_log")) continue;
    for (const entry of entries) {
      if (entry.isLink) continue;
      if (entry.isFolder && /^[^._]|^_change_data$|^_.*=/.test(entry.name)) folders.push(entry.path);
      if (!entry.isFolder && DATA_FILE.test(entry.name)) files.push(entry);
    }
  }
  return files;
}
