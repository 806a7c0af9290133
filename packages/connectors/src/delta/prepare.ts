// A write is checked against the table when it is prepared, and again against the latest version when it commits.
import { fail, type Plan } from "@sparquet/engine";
import type { ConnectorContext, Destination, PreparedWrite } from "../connector.ts";
import { overwritesDynamically } from "../files/prepare.ts";
import { schemaOf } from "../files/sink.ts";
import { isOurs } from "../files/staging.ts";
import { flag, readOptions, text } from "../options.ts";
import { rejectRepeatedNames } from "../schema/names.ts";
import type { Location } from "../storage/open.ts";
import { resolveTable } from "../storage/table-name.ts";
import { actionsOf } from "./commit.ts";
import { type Change, checkWritable } from "./features.ts";
import { type LayoutRequest, layoutAfter } from "./layout.ts";
import { listLog, writeCommit } from "./log.ts";
import { tablesRead } from "./open.ts";
import { mergeOperation, type Replaces, writeOperation } from "./operation.ts";
import { loadSnapshot, type Snapshot } from "./snapshot.ts";
import { StagedFiles } from "./staged-files.ts";
import { NAME_RULES } from "./table.ts";

export const WRITE_OPTIONS = { mergeSchema: flag, overwriteSchema: flag, replaceWhere: text };
const AUTO_MERGE_CONFIG = "spark.databricks.delta.schema.autoMerge.enabled";

// Each lost race is another writer's progress. Trying again is cheap unless rows must be rewritten.
const MAX_ATTEMPTS: Record<Change, number> = { append: 1000, "replace-files": 1000, "rewrite-rows": 10 };
const SPARK_MODES = { overwrite: "Overwrite", append: "Append", error: "ErrorIfExists", ignore: "Ignore" };

export async function prepareDelta(
  destination: Destination,
  rows: Plan,
  context: ConnectorContext,
): Promise<PreparedWrite> {
  const { mode } = destination;
  const { execution } = context;
  const location = await resolveTable(destination.path, context);
  const latest = async (known?: Snapshot): Promise<Snapshot | undefined> => {
    const log = await listLog(location);
    if (log.latest < 0) return undefined;
    return log.latest === known?.version ? known : loadSnapshot(location, log, log.latest, execution);
  };

  const { request, replaces, change } = intentOf(destination, rows, context);
  const onlyCreates = mode === "error" || mode === "ignore";
  let base = await latest(tablesRead(context).get(location.path)?.snapshot);
  if (base && !onlyCreates) checkWritable(base, change);
  if (!base) await checkCreatable(location);
  const layout = layoutAfter(request, onlyCreates ? undefined : base);

  const staged = new StagedFiles(location, destination.options, context);
  staged.planWrite(layout);
  const operationContext = { location, staged, execution };
  const operation =
    mode === "merge"
      ? mergeOperation(rows, request.incoming, layout, destination.options, operationContext)
      : writeOperation(rows, layout, replaces, operationContext);

  const tryToCommit = async (): Promise<boolean> => {
    base = await latest(base);
    if (base && mode === "ignore") return true;
    if (base && mode === "error")
      fail("DELTA_PATH_EXISTS", `The table ${destination.path} already exists.`, "Set another mode.");
    if (base) checkWritable(base, change);
    if (!base && mode === "merge") {
      context.differs("merge-creates-table", `The merge creates ${destination.path}.`);
    }
    const version = (base?.version ?? -1) + 1;
    const read = tablesRead(context).get(location.path);
    if (read && read.undisturbedUntil !== version - 1) {
      fail(
        "DELTA_CONCURRENT_WRITE",
        `A concurrent commit changed ${destination.path} after this run read it.`,
        "Run it again.",
      );
    }

    const { schema, partitionColumns } = layoutAfter(request, base);
    const table = { schema, partitionColumns, files: base?.files ?? [] };
    const changes = await operation.changesTo(table);
    const actions = actionsOf({
      ...changes,
      base,
      layout: table,
      operation: mode === "merge" ? "MERGE" : "WRITE",
      operationParameters:
        mode === "merge" ? {} : { mode: SPARK_MODES[mode], partitionBy: JSON.stringify(partitionColumns) },
      isBlindAppend: change === "append" && !read,
      replacesSchema: request.schemaChange === "replace",
    });
    const committed = await staged.commit(changes.added, () => writeCommit(location, version, actions));
    if (committed && read) read.undisturbedUntil = version;
    return committed;
  };

  return {
    plan: operation.plan,
    stage: operation.stage,
    async publish() {
      for (let attempt = 0; attempt < MAX_ATTEMPTS[change]; attempt++) if (await tryToCommit()) return;
      fail(
        "DELTA_CONCURRENT_WRITE",
        `Concurrent writers kept committing to ${destination.path} first.`,
        "Run it again.",
      );
    },
    async dispose() {
      operation.release?.();
      await staged.dispose();
    },
  };
}

function intentOf(
  destination: Destination,
  rows: Plan,
  context: ConnectorContext,
): { request: LayoutRequest; replaces: Replaces; change: Change } {
  const { mode, partitionBy } = destination;
  const options = readOptions(destination.options, WRITE_OPTIONS);
  const incoming = schemaOf(rows);
  rejectRepeatedNames(incoming, NAME_RULES);

  let replaces: Replaces = "nothing";
  if (mode === "overwrite" && options.replaceWhere !== undefined) replaces = { where: options.replaceWhere };
  else if (mode === "overwrite") replaces = overwritesDynamically(destination, context) ? "partitions" : "everything";
  const replacesSchema = mode === "overwrite" && options.overwriteSchema;
  if (replacesSchema && replaces !== "everything") {
    fail(
      "INVALID_OPTION_VALUE",
      "`overwriteSchema` needs all rows replaced: no `replaceWhere`, and no dynamic overwrite.",
    );
  }
  const mergesSchema =
    options.mergeSchema ?? flag(context.configs.get(AUTO_MERGE_CONFIG) ?? "false", AUTO_MERGE_CONFIG);
  const schemaChange = replacesSchema ? "replace" : mergesSchema ? "merge" : "none";
  const rewrites = mode === "merge" || typeof replaces === "object";
  return {
    request: { incoming, partitionBy, schemaChange, castsValues: mode === "merge" },
    replaces,
    change: rewrites ? "rewrite-rows" : mode === "overwrite" ? "replace-files" : "append",
  };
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
