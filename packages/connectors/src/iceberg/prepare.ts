// A write is checked against the table when it is prepared, and worked out again on each version that it tries to follow.

import { fail, notSupported, type Plan, type PlanRunner, type StoredTable, scanOf, type Table } from "@sparquet/engine";
import type { ConnectorContext, Destination, PreparedWrite } from "../connector.ts";
import { isOurs } from "../files/staging.ts";
import { bindMerge } from "../merge/clauses.ts";
import { runMerge } from "../merge/merge.ts";
import { bindReplaceWhere } from "../merge/replace-where.ts";
import type { Rewrite, TargetFiles } from "../merge/target.ts";
import { parquet } from "../parquet/format.ts";
import { conformTo } from "../schema/conform.ts";
import { asNullable } from "../schema/merge.ts";
import { TABLE_NAME_RULES } from "../schema/names.ts";
import type { Location } from "../storage/open.ts";
import { resolveTable } from "../storage/table-name.ts";
import { type Intent, intentOf } from "../tables/intent.ts";
import { TableStaging } from "../tables/staging.ts";
import { commit, type Draft } from "./commit.ts";
import { writeDataFiles } from "./data-files.ts";
import { liveRows, partitionKey } from "./deletes.ts";
import { emptyMetadata, metadataAfter, sameLayout } from "./evolution.ts";
import { type Entry, entriesOf, readManifests } from "./manifests.ts";
import {
  latestState,
  type Metadata,
  nameMappingOf,
  schemaOf,
  snapshotOf,
  specOf,
  type TableState,
} from "./metadata.ts";
import { tablesRead } from "./open.ts";
import { columnsOf } from "./schema.ts";
import { icebergTable } from "./table.ts";
import { totalRecords } from "./write-manifests.ts";

/** Each lost race is another writer's progress. */
const MAX_LOST_RACES = 100;

type FileChanges = Pick<Draft, "added" | "removed">;

export async function prepareIceberg(
  destination: Destination,
  rows: Plan,
  context: ConnectorContext,
): Promise<PreparedWrite> {
  const table = await resolveTable(destination.path, context);
  const known = await latestState(table, context.workingDirectory);
  if (!known) await checkCreatable(table);
  return new IcebergWrite(destination, intentOf(destination, rows, context), table, context, rows, known);
}

class IcebergWrite implements PreparedWrite {
  readonly plan: Plan;
  private readonly staging: TableStaging;
  /** The staged files, and the metadata whose layout they have. */
  private written: { readonly metadata: Metadata; readonly entries: readonly Entry[] };
  private source: StoredTable | undefined;

  constructor(
    private readonly destination: Destination,
    private readonly intent: Intent,
    private readonly table: Location,
    private readonly context: ConnectorContext,
    rows: Plan,
    known: TableState | undefined,
  ) {
    this.staging = new TableStaging(table);
    const { mode, options } = destination;
    const metadata = this.metadataOn(mode === "error" || mode === "ignore" ? undefined : known);
    const columns = plainColumns(metadata);
    parquet.planWrite(columns, options, context);
    if (intent.merge) bindMerge(intent.merge, columns, this.settings);
    if (typeof intent.replaces === "object") bindReplaceWhere(intent.replaces.where, columns, this.settings);
    this.plan = intent.merge ? rows : conformTo(columns, rows, this.settings);
    this.written = { metadata, entries: [] };
  }

  stage = async (runner: PlanRunner, plan: Plan): Promise<number> => {
    if (this.intent.merge) {
      this.source = await runner.store(plan);
      return this.source.rowCount;
    }
    const { metadata } = this.written;
    this.written = { metadata, entries: await this.write(plan, metadata, runner) };
    return totalRecords(this.written.entries);
  };

  publish = async (): Promise<void> => {
    const { destination, table, context } = this;
    const read = tablesRead(context).get(table.path);
    const giveUp = (reason: string): never =>
      fail("ICEBERG_CONCURRENT_WRITE", reason, "Nothing was written to it. Run it again.");
    for (let races = 0; races < MAX_LOST_RACES; races++) {
      const base = await latestState(table, context.workingDirectory);
      if (base && destination.mode === "ignore") return;
      if (base && destination.mode === "error") {
        fail("TABLE_OR_VIEW_ALREADY_EXISTS", `The table ${destination.path} already exists.`, "Set another mode.");
      }
      if (read && read.expectedVersion !== base?.version)
        giveUp(`A concurrent commit changed ${table.path} after this run read it.`);
      if (!base && this.intent.merge) context.differs("merge-creates-table", `The merge creates ${destination.path}.`);

      const metadata = this.metadataOn(base);
      const state = this.stateAt(table, metadata);
      const manifests = await readManifests(state, snapshotOf(metadata));
      const { added, removed } = await this.changesTo(state, entriesOf(manifests));
      if (this.intent.merge && metadata === base?.metadata && added.length + removed.length === 0) return;
      if (!(await commit({ base, metadata, manifests, added, removed }, table, this.staging))) continue;
      if (read) read.expectedVersion++;
      return;
    }
    giveUp(`Concurrent writers kept committing to ${table.path} first.`);
  };

  dispose = async (): Promise<void> => {
    this.source?.release();
    await this.staging.dispose();
  };

  private get settings() {
    return { ...this.context.execution.settings, ...TABLE_NAME_RULES };
  }

  private metadataOn(base: TableState | undefined): Metadata {
    if (base?.readOnly) fail("ICEBERG_FOREIGN_CATALOG", `Will not write ${this.destination.path}: ${base.readOnly}.`);
    const version = base?.metadata["format-version"] ?? 2;
    if (version !== 2) notSupported(`Writing an Iceberg table of format version ${version}`);
    return metadataAfter(this.intent.request, base?.metadata ?? emptyMetadata(this.table.url ?? this.table.path));
  }

  private async changesTo(state: TableState, all: readonly Entry[]): Promise<FileChanges> {
    const { metadata } = state;
    const { execution } = this.context;
    const { merge, replaces } = this.intent;
    const columns = plainColumns(metadata);
    if (merge) {
      const { files, rewrite } = await this.target(state, all);
      const bound = bindMerge(merge, columns, this.settings);
      return runMerge(bound, { files, hasChangeFeed: false }, this.source as StoredTable, execution, rewrite);
    }
    if (!sameLayout(this.written.metadata, metadata)) {
      // A commit since staging, such as an earlier destination's, made or changed the table.
      const rows = conformTo(columns, scanOf(await this.stagedTable()), this.settings);
      this.written = { metadata, entries: await this.write(rows, metadata) };
    }
    const added = this.written.entries;
    if (replaces === "nothing") return { added, removed: [] };
    if (replaces === "everything") return { added, removed: all };
    if (replaces === "partitions") {
      if (all.some(({ specId }) => specId !== specOf(metadata)["spec-id"])) {
        notSupported("A dynamic overwrite of a table with files of an earlier partitioning", "Use `replaceWhere`.");
      }
      const replaced = new Set(added.map(partitionKey));
      return { added, removed: all.filter((entry) => replaced.has(partitionKey(entry))) };
    }
    const { files, rewrite } = await this.target(state, all);
    const incoming: TargetFiles = (numbers = [...added.keys()]) => this.stagedTable(numbers);
    const kept = await rewrite(
      await bindReplaceWhere(replaces.where, columns, this.settings)(files, incoming, execution),
    );
    return { added: [...kept.added, ...added], removed: kept.removed };
  }

  /** Rows change by rewriting their files. What delete files took out of those is then left out for good. */
  private async target(state: TableState, all: readonly Entry[]) {
    const { metadata } = state;
    const { execution } = this.context;
    const { entries, deleted } = await liveRows(state, all, execution);
    const columns = columnsOf(schemaOf(metadata), nameMappingOf(metadata));
    const files: TargetFiles = (fileNumbers = [...entries.keys()], alsoDeleted = undefined) =>
      icebergTable(state, { columns, entries, fileNumbers, deleted: [deleted, alsoDeleted] }, execution);
    const rewrite = async ({ removedFiles, keptRows, newRows }: Rewrite): Promise<FileChanges> => {
      const fresh = newRows ? await this.write(newRows, metadata) : [];
      const kept = removedFiles.length > 0 ? await this.write(keptRows, metadata) : [];
      return { added: [...kept, ...fresh], removed: removedFiles.map((number) => entries[number]) };
    };
    return { files, rewrite };
  }

  private async write(rows: Plan, metadata: Metadata, runner: PlanRunner = this.context.execution): Promise<Entry[]> {
    const { options } = this.destination;
    return writeDataFiles(runner, rows, { metadata, staging: this.staging, options }, this.context);
  }

  private async stagedTable(fileNumbers?: readonly number[]): Promise<Table> {
    const { metadata, entries } = this.written;
    const state = this.stateAt(await this.staging.location(), metadata);
    return icebergTable(
      state,
      { columns: columnsOf(schemaOf(metadata)), entries, fileNumbers },
      this.context.execution,
    );
  }

  private stateAt(root: Location, metadata: Metadata): TableState {
    return { root, metadata, workingDirectory: this.context.workingDirectory, fileName: "", version: 0 };
  }
}

function plainColumns(metadata: Metadata) {
  return asNullable(columnsOf(schemaOf(metadata)));
}

/** Metadata would hide another format's rows from readers. */
async function checkCreatable({ storage, path }: Location): Promise<void> {
  const isFile = (await storage.stat(path))?.isFolder === false;
  const foreign = (await storage.list(path)).find(({ name }) => !isOurs(name) && !/^(data$|metadata$|\.)/.test(name));
  if (!isFile && !foreign) return;
  const reason = foreign ? `it holds ${foreign.name}` : "it is a file";
  fail("LOCATION_ALREADY_EXISTS", `Will not create an Iceberg table at ${path}: ${reason}.`, "Choose an empty folder.");
}
