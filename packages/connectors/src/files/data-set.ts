import { basename, dirname } from "node:path/posix";
import { fail } from "@sparquet/engine";
import { mapOn } from "../storage/concurrent.ts";
import type { Storage } from "../storage/storage.ts";
import { settledEntries } from "./journal.ts";
import { isPartitionFolder, parsePartitionFolder } from "./partition-path.ts";
import { isOurs } from "./staging.ts";

/** As Spark, Hadoop and Arrow name them. A user's `part-numbers.csv` or `part-1.docx` is none. */
const PART_FILE = /^part-([mr]-)?(\d{5,}(-[\w.-]+)?|\d+(-\d+)?)(\.\w+)*$/;
const DATA_EXTENSION = /^[^.]*$|\.(parquet|csv|tsv|json|jsonl|txt|orc|avro|gz|bz2|zst|lz4|snappy|deflate)$/;
const SIDE_FILE = /^(_SUCCESS|_(committed|started)_.*|_(common_)?metadata|\..*\.crc|\.DS_Store)$/;

function isDataSetFile(name: string): boolean {
  return SIDE_FILE.test(name) || (PART_FILE.test(name) && DATA_EXTENSION.test(name));
}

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
  const entries = (await settledEntries(storage, folder)).filter(({ name }) => !isOurs(name));
  const files = await mapOn(storage, entries, async ({ name, path, isFolder, isLink }) => {
    if (isFolder ? isLink || !isPartitionFolder(name) : !isDataSetFile(name)) refuseOverwrite(path);
    return isFolder ? dataSetFiles(storage, path) : [path];
  });
  return files.flat();
}

/** As `dataSetFiles`, for one partition, whose path is relative to the folder. */
export async function partitionFiles(storage: Storage, folder: string, partition: string): Promise<string[]> {
  for (let at = partition; at !== "."; at = dirname(at)) {
    if ((await storage.stat(`${folder}/${at}`))?.isLink) refuseOverwrite(`${folder}/${at}`);
  }
  return dataSetFiles(storage, `${folder}/${partition}`);
}

function refuseOverwrite(stranger: string): never {
  return fail(
    "UNSAFE_OVERWRITE",
    `Will not overwrite ${dirname(stranger)}: it holds ${basename(stranger)}, which is not part of a data set.`,
    "Write to a folder of its own, or remove what is there.",
  );
}
