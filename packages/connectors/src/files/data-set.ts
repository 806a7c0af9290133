import { basename, dirname } from "node:path/posix";
import { fail } from "@sparquet/engine";
import type { Storage } from "../storage/storage.ts";
import { isPartitionFolder, parsePartitionFolder } from "./partition-path.ts";
import { isOurs } from "./staging.ts";

const DATA_SET_FILE = /^(part-.*|_SUCCESS|_(committed|started)_.*|_(common_)?metadata|\..*\.crc|\.DS_Store)$/;

/** The Delta table that the folder is, or is a partition of. Only its log knows which of its files count. */
export async function deltaTableAround(storage: Storage, folder: string): Promise<string | undefined> {
  if (await storage.stat(`${folder}/_delta_log`)) return folder;
  return isPartitionFolder(basename(folder)) ? deltaTableAround(storage, dirname(folder)) : undefined;
}

/** The partition columns of the folder's first data file. Nothing when it has no data. */
export async function partitioningOf(storage: Storage, folder: string): Promise<string[] | undefined> {
  const entries = await storage.list(folder);
  for (const { name, path, isFolder } of entries) {
    const inner = isFolder && isPartitionFolder(name) && !name.startsWith(".") && (await partitioningOf(storage, path));
    if (inner) return [parsePartitionFolder(name).column, ...inner];
  }
  return entries.some(({ name, isFolder }) => !isFolder && !/^[._]/.test(name)) ? [] : undefined;
}

/** The paths of all the files that an overwrite of the folder removes. Refuses a folder that holds anything else. */
export async function dataSetFiles(storage: Storage, folder: string): Promise<string[]> {
  const files: string[][] = [];
  for (const { name, path, isFolder, isLink } of await storage.list(folder)) {
    if (isOurs(name)) continue;
    if (isFolder ? isLink || !isPartitionFolder(name) : !DATA_SET_FILE.test(name)) {
      fail(
        "UNSAFE_OVERWRITE",
        `Will not overwrite ${folder}: it holds ${name}, which is not part of a data set.`,
        "Write to a folder of its own, or remove what is there.",
      );
    }
    files.push(isFolder ? await dataSetFiles(storage, path) : [path]);
  }
  return files.flat();
}
