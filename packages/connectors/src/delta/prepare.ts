// A write is checked against the table when it is prepared, and again against the latest version when it commits.
import { fail, type Plan } from "@sparquet/engine";
import type { ConnectorContext, Destination, PreparedWrite } from "../connector.ts";
import { isOurs } from "../files/staging.ts";
import type { Location } from "../storage/open.ts";
import { resolveTable } from "../storage/table-name.ts";
import { intentOf, type Replaces } from "../tables/intent.ts";
import { Reads } from "./conflicts.ts";
import { bindConstraints } from "./constraints.ts";
import { layoutAfter } from "./evolution.ts";
import { checkColumnsWritable, checkRemovable, checkWritable } from "./features.ts";
import { type Layout, sameLayout } from "./layout.ts";
import { tablesRead } from "./open.ts";
import { mergeOperation, writeOperation } from "./operation.ts";
import { latestSnapshot, type Snapshot } from "./snapshot.ts";
import { StagedFiles } from "./staged-files.ts";
import { type Draft, runTransaction } from "./transaction.ts";

const SPARK_MODES = { overwrite: "Overwrite", append: "Append", error: "ErrorIfExists", ignore: "Ignore" };

export async function prepareDelta(
  destination: Destination,
  rows: Plan,
  context: ConnectorContext,
): Promise<PreparedWrite> {
  const { mode } = destination;
  const { execution } = context;
  const location = await resolveTable(destination.path, context);
  const { request, replaces, merge } = intentOf(destination, rows, context);
  const checkedLayout = (base: Snapshot | undefined): Layout => {
    if (base) checkWritable(base.protocol);
    if (base && replaces !== "nothing") checkRemovable(base);
    const after = layoutAfter(request, base);
    checkColumnsWritable(after);
    bindConstraints(after, execution.settings);
    return after;
  };

  const known = await latestSnapshot(location, execution, tablesRead(context).get(location.path)?.snapshot);
  if (!known) await checkCreatable(location);
  const layout = checkedLayout(mode === "error" || mode === "ignore" ? undefined : known);
  const staged = new StagedFiles(location, destination.options, context);
  staged.planWrite(layout);
  const operationContext = { location, staged, execution };
  const operation = merge
    ? mergeOperation(rows, merge, layout, operationContext)
    : writeOperation(rows, layout, replaces, operationContext);

  const draftOn = async (base: Snapshot | undefined): Promise<Draft | undefined> => {
    if (base && mode === "ignore") return undefined;
    if (base && mode === "error")
      fail("DELTA_PATH_EXISTS", `The table ${destination.path} already exists.`, "Set another mode.");
    if (!base && merge) context.differs("merge-creates-table", `The merge creates ${destination.path}.`);
    const checked = checkedLayout(base);
    // New columns keep the physical names that their staged files have.
    const after = base && known && sameLayout(base, known) ? layout : checked;
    const reads = base && operation.readsRows ? new Reads(base) : undefined;
    const changes = await operation.changesTo({ ...after, files: base?.files ?? [] }, reads);
    if (merge && base && changes.added.length + changes.removed.length === 0 && sameLayout(base, after))
      return undefined;
    return {
      ...changes,
      reads,
      layout: after,
      operation: merge ? "MERGE" : "WRITE",
      operationParameters: parametersOf(destination, after, replaces),
      isBlindAppend: !merge && replaces === "nothing" && !tablesRead(context).has(location.path),
    };
  };

  return {
    plan: operation.plan,
    stage: operation.stage,
    publish: async () => void (await runTransaction({ location, staged, context, known, draftOn })),
    async dispose() {
      operation.release?.();
      await staged.dispose();
    },
  };
}

function parametersOf(
  { mode, options }: Destination,
  layout: Layout,
  replaces: Replaces,
): Draft["operationParameters"] {
  if (mode === "merge")
    return { predicate: JSON.stringify([options.get("on") ?? options.get("merge_keys") ?? []].flat()) };
  const predicate = typeof replaces === "object" ? replaces.where : undefined;
  return { mode: SPARK_MODES[mode], partitionBy: JSON.stringify(layout.partitionColumns), predicate };
}

/** A log would hide a plain data set's rows from readers, and leave its files for a vacuum to delete. */
async function checkCreatable({ storage, path }: Location): Promise<void> {
  const isFile = (await storage.stat(path))?.isFolder === false;
  // Part files and partition folders alone may be a concurrent or interrupted first write.
  const foreign = (await storage.list(path)).find(
    ({ name }) => !isOurs(name) && !/^(part-|_delta_log$|\.)|=/.test(name),
  );
  if (!isFile && !foreign) return;
  const reason = foreign ? `it holds ${foreign.name}` : "it is a file";
  fail(
    "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION",
    `Will not create a Delta table at ${path}: ${reason}.`,
    "Choose an empty folder.",
  );
}
