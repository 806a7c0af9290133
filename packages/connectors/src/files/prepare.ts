// Writing a plain folder, in each mode.

import { basename, dirname, relative } from "node:path/posix";
import { fail, type Plan } from "@sparquet/engine";
import type { ConnectorContext, Destination, PreparedWrite } from "../connector.ts";
import { oneOf, readOptions } from "../options.ts";
import { mapOn } from "../storage/concurrent.ts";
import { type Location, resolveLocation } from "../storage/open.ts";
import { withClaim } from "./claim.ts";
import { dataSetFiles, deltaTableAround, partitionFiles, partitioningOf } from "./data-set.ts";
import type { FileFormat } from "./format.ts";
import { applyJournal, carryOut, commitJournal, type Journal, settleAbove, stageSuccessMarker } from "./journal.ts";
import { checkPartitionsStayApart, checkStagedStayApart } from "./letter-case.ts";
import { filesRead } from "./open.ts";
import { isPartitionFolder } from "./partition-path.ts";
import { resolvePartitioning, schemaOf, totalRows, writeFiles } from "./sink.ts";
import { isOurs, newStaging, requireStaged } from "./staging.ts";
import { type FileSinkPayload, openFileWriter, type WrittenFile } from "./writer.ts";

export const WRITE_OPTIONS = { partitionOverwriteMode: oneOf("static", "dynamic") };
const UNFINISHED =
  "is committed, but other tools will see old and new files mixed until sparquet-local next reads or writes it.";
const OVERWRITE_MODE_CONFIG = "spark.sql.sources.partitionOverwriteMode";

export function overwritesDynamically({ options }: Destination, { configs }: ConnectorContext): boolean {
  const configured = WRITE_OPTIONS.partitionOverwriteMode(
    configs.get(OVERWRITE_MODE_CONFIG) ?? "static",
    OVERWRITE_MODE_CONFIG,
  );
  return (readOptions(options, WRITE_OPTIONS).partitionOverwriteMode ?? configured) === "dynamic";
}

/** A reader would pass over, or refuse, files that are partitioned in another way than their neighbours. */
async function checkPartitioning({ storage, path }: Location, wanted: readonly string[]): Promise<void> {
  const found = await partitioningOf(storage, path);
  if (!found || found.join("/").toLowerCase() === wanted.join("/").toLowerCase()) return;
  const describe = (names: readonly string[]): string =>
    names.length > 0 ? `partitioned by ${names.join(", ")}` : "not partitioned";
  fail(
    "CONFLICTING_PARTITION_COLUMN_NAMES",
    `${path} is ${describe(found)}, and the rows to add are ${describe(wanted)}.`,
    `Set \`partition_by\` to ${JSON.stringify(found)}, or overwrite the whole folder.`,
  );
}

export async function prepareFolder(
  format: FileFormat,
  destination: Destination,
  rows: Plan,
  context: ConnectorContext,
): Promise<PreparedWrite> {
  const { mode } = destination;
  const { settings } = context.execution;
  if (mode === "merge")
    fail("UNSUPPORTED_SAVE_MODE", `The format ${format.name} cannot merge.`, "Use the format delta.");
  const schema = schemaOf(rows);
  const partitionColumns = resolvePartitioning(schema, destination.partitionBy, settings);
  const dataSchema = schema.filter((_, column) => !partitionColumns.includes(column));
  const writePlan = format.planWrite(dataSchema, destination.options, context);
  const isDynamic = overwritesDynamically(destination, context) && partitionColumns.length > 0;

  const location = await resolveLocation(destination.path, context);
  const { storage, path } = location;
  if (isPartitionFolder(path)) await settleAbove(storage, path);
  await applyJournal(storage, path);
  const existing = await storage.stat(path);
  const entries = await storage.list(path);
  // A folder that holds only a dead writer's staging was never published.
  const existed = existing !== undefined && !(entries.length > 0 && entries.every(({ name }) => isOurs(name)));
  const exists = async (): Promise<boolean> => existed || (await storage.list(path)).some(({ name }) => !isOurs(name));

  if (mode === "overwrite" || mode === "append") {
    if (existing && !existing.isFolder) {
      const hint = "A destination is a folder of part files. Choose another path, or remove the file.";
      fail("UNSAFE_OVERWRITE", `Will not ${mode === "append" ? "append to" : mode} ${path}: it is a file.`, hint);
    }
  }
  const table = await deltaTableAround(storage, path);
  if (table && (mode === "overwrite" || mode === "append" || !existed)) {
    fail(
      "UNSAFE_OVERWRITE",
      `Will not write ${format.name} files into the Delta table ${table}.`,
      "Use the format delta.",
    );
  }
  if (existed && (mode === "append" || (mode === "overwrite" && isDynamic))) {
    const wanted = partitionColumns.map((column) => schema[column].name);
    await checkPartitioning(location, wanted);
  }
  if (mode === "overwrite" && !isDynamic) {
    const read = filesRead(context);
    if ((await dataSetFiles(storage, path)).some((file) => read.has(file))) {
      context.differs("overwrite-of-input", `The run reads and overwrites ${destination.path}.`);
    }
  }

  let staging: string | undefined;
  let files: WrittenFile[] = [];
  const stagedPaths = (): string[] => files.map((file) => file.path);

  const replacedFiles = async (): Promise<string[]> => {
    if (mode !== "overwrite") return [];
    const partitions = isDynamic ? new Set(stagedPaths().map(dirname)) : [];
    const found = isDynamic
      ? await mapOn(storage, [...partitions], (partition) => partitionFiles(storage, path, partition))
      : [await dataSetFiles(storage, path)];
    return found.flat().map((file) => relative(path, file));
  };

  /** Nothing when the mode says to leave the folder alone. */
  const commit = async (staged: string): Promise<Journal | undefined> => {
    await applyJournal(storage, path);
    if ((mode === "error" || mode === "ignore") && (await exists())) {
      if (mode === "ignore") return undefined;
      fail("PATH_ALREADY_EXISTS", `Path ${path} already exists.`, "Set the mode to overwrite or append.");
    }
    await checkPartitionsStayApart(storage, path, stagedPaths());
    const journal = {
      staging: basename(staged),
      added: stagedPaths(),
      removed: await replacedFiles(),
    };
    const inside = `${path}/${journal.staging}`;
    await storage.move(staged, inside);
    staging = inside;
    await requireStaged(storage, inside, journal.added);
    // A put that fails may still reach an object store, and a journal without its files would only remove.
    if (storage.isObjectStore) staging = undefined;
    if (await commitJournal(storage, path, journal)) return journal;
    staging = inside;
    return commit(inside);
  };

  return {
    plan: rows,

    async stage(runner, plan) {
      staging = await newStaging(
        existing?.isFolder || storage.isObjectStore ? location : { storage, path: dirname(path) },
      );
      const payload: FileSinkPayload = {
        ...writePlan,
        format: format.name,
        storage: storage.spec,
        folder: staging,
        writeId: crypto.randomUUID(),
        schema,
        partitionColumns,
        dropsSummaries: true,
      };
      files = await writeFiles(runner, plan, payload);
      // As in Spark, a file of no rows keeps the schema or the header.
      if (files.length === 0) files = await (await openFileWriter(format, payload, settings)).open(0).close();
      await checkStagedStayApart(storage, staging, stagedPaths());
      await stageSuccessMarker(storage, staging);
      return totalRows(files);
    },

    async publish() {
      if (!staging) throw new Error("Nothing was staged.");
      const staged = staging;
      if (!existing && !storage.isObjectStore) {
        await requireStaged(storage, staged, stagedPaths());
        if (await storage.moveIfAbsent(staged, path)) {
          staging = undefined;
          return;
        }
      }
      // A file can hold no claim. Only the modes that write nothing get this far with one.
      if (existing && !existing.isFolder) return void (await commit(staged));
      await withClaim(location, async () => {
        const journal = await commit(staged);
        if (!journal) return;
        // The write now stands. Calling it failed would invite a second append of the same rows.
        staging = undefined;
        const finish = (): Promise<void> => carryOut(storage, path, journal);
        await finish()
          .catch(finish)
          .catch(({ message }: Error) => context.warn(`The write to ${destination.path} ${UNFINISHED} ${message}`));
      });
    },

    async dispose() {
      if (staging) await storage.remove(staging);
    },
  };
}
