// On the usual disks of macOS and Windows, `k=a` and `k=A` are one folder, whose rows would all be read with one value.

import { basename, dirname } from "node:path/posix";
import { fail } from "@sparquet/engine";
import type { Storage } from "../storage/storage.ts";

/** Refuses files whose partition the disk takes for another that the folder holds. Their paths are relative to it. */
export async function checkPartitionsStayApart(
  storage: Storage,
  folder: string,
  files: readonly string[],
): Promise<void> {
  if (storage.isObjectStore) return;
  const listings = new Map<string, { exact: Set<string>; byFolded: Map<string, string> }>();
  for (const partition of partitionsOf(files)) {
    const parent = dirname(`${folder}/${partition}`);
    let listing = listings.get(parent);
    if (!listing) {
      const names = (await storage.list(parent)).map(({ name }) => name);
      listing = { exact: new Set(names.map(valueIn)), byFolded: new Map(names.map((name) => [folded(name), name])) };
      listings.set(parent, listing);
    }
    const name = basename(partition);
    const twin = listing.byFolded.get(folded(name));
    if (!twin || listing.exact.has(valueIn(name)) || !(await storage.stat(`${parent}/${name}`))) continue;
    fail(
      "STORAGE_ERROR",
      `This disk cannot tell the partition ${name} from ${twin}, so their rows would get one value.`,
      "Give the values one spelling, as with lower(), or write to a case-sensitive disk or a Delta table.",
    );
  }
}

/** The same among a write's own partitions. The disk is asked only when two of them are alike. */
export async function checkStagedStayApart(storage: Storage, staging: string, files: readonly string[]): Promise<void> {
  const partitions = [...partitionsOf(files)];
  if (new Set(partitions.map(folded)).size < partitions.length) await checkPartitionsStayApart(storage, staging, files);
}

function partitionsOf(files: readonly string[]): Set<string> {
  const partitions = new Set(files.map((file) => dirname(file)));
  for (const partition of partitions) partitions.add(dirname(partition));
  partitions.delete(".");
  return partitions;
}

function folded(name: string): string {
  return name.normalize().toUpperCase().toLowerCase();
}

/** The column's name may differ in case without harm. */
function valueIn(name: string): string {
  return name.slice(name.indexOf("=") + 1);
}
