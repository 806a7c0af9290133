// What each mode does to a table's files, given the version that it is applied to.
import { type Execution, identityOf, type Plan, type PlanRunner, type StoredTable, scanOf } from "@sparquet/engine";
import { totalSize } from "../files/table.ts";
import { bindMerge, type MergeRequest } from "../merge/clauses.ts";
import { bindReplaceWhere } from "../merge/replace-where.ts";
import type { Rewrite, TargetFiles } from "../merge/target.ts";
import { conformTo } from "../schema/conform.ts";
import { TABLE_NAME_RULES } from "../schema/names.ts";
import type { Location } from "../storage/open.ts";
import type { Replaces } from "../tables/intent.ts";
import type { AddFile } from "./actions.ts";
import type { FileChanges } from "./commit.ts";
import type { Reads } from "./conflicts.ts";
import { checkRemovable } from "./features.ts";
import { type Layout, sameLayout } from "./layout.ts";
import { isEnabled } from "./properties.ts";
import type { StagedFiles } from "./staged-files.ts";
import { totalRows } from "./statistics.ts";
import { type DeltaFiles, deltaTable, partitionReader, targetFiles } from "./table.ts";

interface Operation {
  /** As in `PreparedWrite`. */
  readonly plan: Plan;
  /** Whether it looks at the table's rows. */
  readonly readsRows: boolean;
  stage(runner: PlanRunner, plan: Plan): Promise<number>;
  /** `table` has the layout that the commit will have. It is called again after a lost race. */
  changesTo(table: DeltaFiles, reads: Reads | undefined): Promise<FileChanges>;
  release?(): void;
}

interface OperationContext {
  readonly location: Location;
  readonly staged: StagedFiles;
  readonly execution: Execution;
}

export function writeOperation(rows: Plan, layout: Layout, replaces: Replaces, context: OperationContext): Operation {
  const { staged, execution } = context;
  const settings = { ...execution.settings, ...TABLE_NAME_RULES };
  if (typeof replaces === "object") bindReplaceWhere(replaces.where, layout.schema, settings);
  let written: DeltaFiles = { ...layout, files: [] };

  const replaceIn = async (table: DeltaFiles, reads: Reads | undefined): Promise<Omit<FileChanges, "metrics">> => {
    if (replaces === "nothing") return { added: [], removed: [] };
    if (replaces === "everything") return { added: [], removed: table.files };
    if (replaces === "partitions") {
      const partitionsOf = partitionReader(table, settings);
      const replaced = new Set(written.files.map((file) => identityOf(partitionsOf(file))));
      return { added: [], removed: table.files.filter((file) => replaced.has(identityOf(partitionsOf(file)))) };
    }
    const incoming = targetFiles(await staged.location(), written, execution);
    const replaceWhere = bindReplaceWhere(replaces.where, table.schema, settings);
    return writeRewrite(await replaceWhere(watchedFiles(table, reads, context), incoming, execution), table, context);
  };

  return {
    plan: conformTo(layout.schema, rows, settings),
    readsRows: typeof replaces === "object",

    async stage(runner, plan) {
      written = { ...layout, files: await staged.writeChecked(runner, plan, layout) };
      return totalRows(written.files);
    },

    async changesTo(table, reads) {
      if (!sameLayout(written, table)) {
        // A commit since staging, such as an earlier destination's, changed the table's columns, partitions or rules.
        const stagedRows = scanOf(await deltaTable(await staged.location(), written, execution));
        written = {
          ...table,
          files: await staged.writeChecked(execution, conformTo(table.schema, stagedRows, settings), table),
        };
      }
      const replaced = await replaceIn(table, reads);
      const added = [...replaced.added, ...written.files];
      const metrics = {
        numFiles: added.length,
        numOutputRows: totalRows(added),
        numOutputBytes: totalSize(added),
        ...(replaces !== "nothing" && {
          numRemovedFiles: replaced.removed.length,
          numRemovedBytes: totalSize(replaced.removed),
        }),
      };
      return { ...replaced, added, metrics };
    },
  };
}

export function mergeOperation(
  rows: Plan,
  request: MergeRequest,
  layout: Layout,
  context: OperationContext,
): Operation {
  const { execution } = context;
  const settings = { ...execution.settings, ...TABLE_NAME_RULES };
  bindMerge(request, layout.schema, settings);
  let source: StoredTable | undefined;
  return {
    plan: rows,
    readsRows: true,
    async stage(runner, plan) {
      source = await runner.store(plan);
      return source.rowCount;
    },
    async changesTo(table, reads) {
      if (!source) throw new Error("Nothing was staged.");
      const numSourceRows = source.rowCount;
      const { runMerge } = await import("../merge/merge.ts");
      const target = {
        files: watchedFiles(table, reads, context),
        hasChangeFeed: isEnabled(table, "enableChangeDataFeed"),
      };
      return runMerge(bindMerge(request, table.schema, settings), target, source, execution, async (result) => {
        const changes = await writeRewrite(result, table, context);
        const { inserted, updated, deleted } = result.counts;
        const numOutputRows = totalRows(changes.added);
        const metrics = {
          numSourceRows,
          numTargetRowsInserted: inserted,
          numTargetRowsUpdated: updated,
          numTargetRowsDeleted: deleted,
          numTargetRowsCopied: numOutputRows - inserted - updated,
          numOutputRows,
          numTargetFilesAdded: changes.added.length,
          numTargetFilesRemoved: changes.removed.length,
        };
        return { ...changes, metrics };
      });
    },
    release: () => source?.release(),
  };
}

/** Only a search through all the files counts as a read: the later ones are of the files that it found. */
function watchedFiles(
  table: DeltaFiles,
  reads: Reads | undefined,
  { location, execution }: OperationContext,
): TargetFiles {
  const files = targetFiles(location, table, execution);
  return async (numbers, deleted) => (numbers || !reads ? files(numbers, deleted) : reads.watch(await files()));
}

async function writeRewrite(
  rewrite: Rewrite,
  table: DeltaFiles,
  { staged, execution }: OperationContext,
): Promise<Omit<FileChanges, "metrics">> {
  const removed = rewrite.removedFiles.map((number) => table.files[number]);
  if (removed.length > 0) checkRemovable(table);
  const fresh = rewrite.newRows ? await staged.writeChecked(execution, rewrite.newRows, table) : [];
  // Readers derive the feed from files that are only added, but not from rewritten ones.
  if (removed.length === 0) return { added: fresh, removed };
  const kept = await staged.write(execution, rewrite.keptRows, table);
  const changeFiles: AddFile[][] = [];
  if (isEnabled(table, "enableChangeDataFeed")) {
    for (const rows of rewrite.changeFeed) changeFiles.push(await staged.writeChanges(rows, table));
  }
  return { added: [...kept, ...fresh], removed, changeFiles: changeFiles.flat() };
}
