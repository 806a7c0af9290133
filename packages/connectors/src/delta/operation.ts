// What each mode does to a table's files, given the version that it is applied to.
import {
  type Execution,
  identityOf,
  type Plan,
  type PlanRunner,
  type Schema,
  type StoredTable,
  scanOf,
} from "@sparquet/engine";
import type { Options } from "../connector.ts";
import { bindMerge } from "../merge/clauses.ts";
import { runMerge } from "../merge/merge.ts";
import { bindReplaceWhere } from "../merge/replace-where.ts";
import type { Rewrite } from "../merge/target.ts";
import { conformTo } from "../schema/conform.ts";
import type { Location } from "../storage/open.ts";
import type { AddFile } from "./actions.ts";
import type { FileChanges } from "./commit.ts";
import { sameLayout } from "./layout.ts";
import type { Layout } from "./snapshot.ts";
import type { StagedFiles } from "./staged-files.ts";
import { recordCount } from "./statistics.ts";
import { type DeltaFiles, deltaTable, NAME_RULES, partitionReader, targetFiles } from "./table.ts";

export interface Operation {
  /** As in `PreparedWrite`. */
  readonly plan: Plan;
  stage(runner: PlanRunner, plan: Plan): Promise<number>;
  /** `table` has the layout that the commit will have. It is called again after a lost race. */
  changesTo(table: DeltaFiles): Promise<FileChanges>;
  release?(): void;
}

export interface OperationContext {
  readonly location: Location;
  readonly staged: StagedFiles;
  readonly execution: Execution;
}

/** Which of the table's rows the written ones replace. */
export type Replaces = "nothing" | "everything" | "partitions" | { readonly where: string };

export function writeOperation(rows: Plan, layout: Layout, replaces: Replaces, context: OperationContext): Operation {
  const { location, staged, execution } = context;
  const settings = { ...execution.settings, ...NAME_RULES };
  if (typeof replaces === "object") bindReplaceWhere(replaces.where, layout.schema, settings);
  let written: DeltaFiles = { ...layout, files: [] };
  return {
    plan: conformTo(layout.schema, rows, settings),

    async stage(runner, plan) {
      written = { ...layout, files: await staged.write(runner, plan, layout) };
      return written.files.reduce((sum, file) => sum + (recordCount(file.stats) ?? 0), 0);
    },

    async changesTo(table) {
      if (!sameLayout(written, table)) {
        // A commit since staging, such as an earlier destination's, changed the table's columns or partitions.
        const stagedRows = scanOf(await deltaTable(await staged.location(), written, execution));
        written = {
          ...table,
          files: await staged.write(execution, conformTo(table.schema, stagedRows, settings), table),
        };
      }
      const added = written.files;
      if (replaces === "nothing") return { added, removed: [] };
      if (replaces === "everything") return { added, removed: table.files };
      if (replaces === "partitions") {
        const partitionsOf = partitionReader(table, settings);
        const replaced = new Set(added.map((file) => identityOf(partitionsOf(file))));
        return { added, removed: table.files.filter((file) => replaced.has(identityOf(partitionsOf(file)))) };
      }
      const replaceWhere = bindReplaceWhere(replaces.where, table.schema, settings);
      await replaceWhere.check(targetFiles(await staged.location(), written, execution), execution);
      const rewrite = await replaceWhere.deleteFrom(targetFiles(location, table, execution), execution);
      const rest = await writeRewrite(rewrite, table, context);
      return { added: [...rest.added, ...added], removed: rest.removed };
    },
  };
}

export function mergeOperation(
  rows: Plan,
  incoming: Schema,
  layout: Layout,
  options: Options,
  context: OperationContext,
): Operation {
  const { location, execution } = context;
  bindMerge(options, layout.schema, incoming, execution.settings);
  let source: StoredTable | undefined;
  return {
    plan: rows,
    async stage(runner, plan) {
      source = await runner.store(plan);
      return source.rowCount;
    },
    changesTo(table) {
      if (!source) throw new Error("Nothing was staged.");
      const merge = bindMerge(options, table.schema, incoming, execution.settings);
      return runMerge(merge, targetFiles(location, table, execution), source, execution, (rewrite) =>
        writeRewrite(rewrite, table, context),
      );
    },
    release: () => source?.release(),
  };
}

async function writeRewrite(
  rewrite: Rewrite,
  table: DeltaFiles,
  { staged, execution }: OperationContext,
): Promise<FileChanges> {
  const added: AddFile[][] = [];
  for (const rows of rewrite.addedRows) added.push(await staged.write(execution, rows, table));
  return { added: added.flat(), removed: rewrite.removedFiles.map((number) => table.files[number]) };
}
