// A table's files that are written but in no version yet. On a disk they wait in a hidden folder. On an object store,
// where a move is a copy, they are written in their final places: no reader knows them until the commit.
import { dirname } from "node:path/posix";
import { removeEmptyFolders } from "../files/journal.ts";
import { clearAbandoned, newStaging, requireStaged } from "../files/staging.ts";
import { mapOn } from "../storage/concurrent.ts";
import type { Location } from "../storage/open.ts";

interface StagedCommit {
  /** Relative to the table. */
  readonly paths: readonly string[];
  /** The file in the table whose making is the commit. */
  readonly marker: string;
  readonly isFirst: boolean;
}

export class TableStaging {
  private folder: string | undefined;
  /** The files that no version may need, relative to the folder. */
  private readonly unused = new Set<string>();
  /** The ids of writes that failed, and so never told their files' names. */
  private readonly unfinished = new Set<string>();

  constructor(private readonly table: Location) {}

  /** The files lie here as they will in the table. */
  async location(): Promise<Location> {
    const { storage, path } = this.table;
    if (!this.folder) {
      await storage.checkExclusivePuts(path);
      this.folder = storage.isObjectStore ? path : await newStaging(this.table);
    }
    return { storage, path: this.folder };
  }

  /** `work` puts the id in the name of each file, and gives their paths relative to the folder. */
  async write<File extends { readonly path: string }>(
    work: (folder: Location, writeId: string) => Promise<File[]>,
  ): Promise<File[]> {
    const [folder, writeId] = [await this.location(), crypto.randomUUID()];
    this.unfinished.add(writeId);
    const files = await work(folder, writeId);
    for (const { path } of files) this.unused.add(path);
    this.unfinished.delete(writeId);
    return files;
  }

  /** The name must be unlike any other writer's. */
  async put(path: string, bytes: Uint8Array): Promise<void> {
    this.unused.add(path);
    await this.table.storage.putIfAbsent(`${(await this.location()).path}/${path}`, bytes);
  }

  /** `put` makes the marker. If another writer has, the files stay staged. */
  async commit(commit: StagedCommit, put: () => Promise<boolean>): Promise<boolean> {
    const { storage, path: folder } = await this.location();
    await requireStaged(storage, folder, commit.paths);
    if (!storage.isObjectStore) return this.moveAndCommit(folder, commit, put);
    // A put that fails may still arrive, so its files stay unless the race is known to be lost.
    for (const path of commit.paths) this.unused.delete(path);
    if (await put()) return true;
    for (const path of commit.paths) this.unused.add(path);
    return false;
  }

  /** What cannot be removed now is left to a later run or a vacuum, and must not fail a write that is committed. */
  async dispose(): Promise<void> {
    const { storage } = this.table;
    if (this.folder) await (storage.isObjectStore ? this.removeUnused() : storage.remove(this.folder)).catch(() => {});
  }

  private async moveAndCommit(staging: string, commit: StagedCommit, put: () => Promise<boolean>): Promise<boolean> {
    const { paths, marker } = commit;
    const { storage, path: table } = this.table;
    const moveAll = async (from: string, to: string): Promise<void> => {
      for (const path of paths) await storage.move(`${from}/${path}`, `${to}/${path}`);
    };
    // A first writer that died had its staging beside the table. That folder may not be ours to list.
    if (commit.isFirst) await clearAbandoned(storage, dirname(table)).catch(() => {});
    // One that died while making its marker left a temporary file there.
    await clearAbandoned(storage, dirname(`${table}/${marker}`));
    try {
      await moveAll(staging, table);
      if (await put()) return true;
    } catch (error) {
      // If the marker is there, the commit may be ours, and the files must stay.
      if (await storage.stat(`${table}/${marker}`)) throw error;
      await moveAll(table, staging);
      await removeEmptyFolders(storage, table, [...paths, marker]);
      if (dirname(staging) !== table) await storage.removeIfEmpty(table);
      throw error;
    }
    await moveAll(table, staging);
    return false;
  }

  private async removeUnused(): Promise<void> {
    const { storage, path: table } = this.table;
    const paths = [...this.unused].map((path) => `${table}/${path}`);
    for (const writeId of this.unfinished) {
      for (const { path } of await storage.glob(`${table}/**/part-*-${writeId}-*`)) paths.push(path);
    }
    await mapOn(storage, paths, (path) => storage.remove(path));
  }
}
