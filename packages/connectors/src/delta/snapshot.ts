// A table's state at one version, by replaying its log.

import { type Execution, fail, isSparquetError, type JsonStruct, schemaFromJson } from "@sparquet/engine";
import { mapOn } from "../storage/concurrent.ts";
import type { Location } from "../storage/open.ts";
import { type Action, type AddFile, identityOfFile, type Metadata, type Protocol } from "./actions.ts";
import type { Detail } from "./checkpoint.ts";
import { checkReadable } from "./features.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { commitOf, type Log, listLog, readCommit } from "./log.ts";

const COMMITS_AT_ONCE = 16;

export interface Snapshot extends Layout {
  readonly version: number;
  readonly protocol: Protocol;
  readonly metadata: Metadata;
  readonly files: readonly AddFile[];
}

/** The last checkpoint up to a version, and then each commit. */
async function* actionsUpTo(
  table: Location,
  log: Log,
  version: number,
  detail: Detail,
  execution: Execution,
  known?: Snapshot,
): AsyncIterable<readonly Action[]> {
  const checkpoint = log.checkpoints.findLast((candidate) => candidate.version <= version);
  let reached = checkpoint?.version ?? -1;
  if (known && known.version >= reached && known.version <= version) {
    reached = known.version;
    yield [{ protocol: known.protocol }, { metaData: known.metadata }, ...known.files.map((add) => ({ add }))];
  } else if (checkpoint) {
    yield await (await import("./checkpoint.ts")).readCheckpoint(table, checkpoint.parts, detail, execution);
  }
  for (; reached < version; reached += COMMITS_AT_ONCE) {
    const versions = Array.from({ length: Math.min(COMMITS_AT_ONCE, version - reached) }, (_, i) => reached + 1 + i);
    yield* await mapOn(table.storage, versions, (each) => readCommit(table, commitOf(table, log, each, version)));
  }
}

/** `known` is an earlier version of the same table, which saves reading the log up to it. */
export async function loadSnapshot(
  table: Location,
  log: Log,
  version: number,
  execution: Execution,
  known?: Snapshot,
): Promise<Snapshot> {
  if (version > log.latest) {
    fail(
      "DELTA_VERSION_NOT_FOUND",
      `Cannot time travel to version ${version} of ${table.path}: the latest is ${log.latest}.`,
    );
  }
  if (version === known?.version) return known;
  let protocol: Protocol | undefined;
  let metadata: Metadata | undefined;
  const active = new Map<string, AddFile>();
  for await (const actions of actionsUpTo(table, log, version, "files", execution, known)) {
    for (const { remove } of actions) if (remove) active.delete(identityOfFile(remove));
    for (const action of actions) {
      if (action.add) active.set(identityOfFile(action.add), action.add);
      protocol = action.protocol ?? protocol;
      metadata = action.metaData ?? metadata;
    }
  }
  if (!protocol || !metadata) {
    fail("DELTA_STATE_RECOVER_ERROR", `The log of ${table.path} has no ${protocol ? "metadata" : "protocol"}.`);
  }
  const configuration = metadata.configuration ?? {};
  checkReadable(protocol, configuration);
  const layout = layoutOf(parseSchemaString(metadata, table), metadata.partitionColumns, configuration);
  return { ...layout, version, protocol, metadata, files: [...active.values()] };
}

/** Absent when there is no table. */
export async function latestSnapshot(
  table: Location,
  execution: Execution,
  known?: Snapshot,
): Promise<Snapshot | undefined> {
  const log = await listLog(table);
  return log.latest < 0 ? undefined : loadSnapshot(table, log, log.latest, execution, known);
}

/** The latest action about each thing, as a checkpoint holds them: with tombstones, transactions and domains. */
export async function reconciledActions(
  table: Location,
  log: Log,
  version: number,
  execution: Execution,
): Promise<Action[]> {
  const latest = new Map<string, Action>();
  for await (const actions of actionsUpTo(table, log, version, "all", execution)) {
    for (const { remove } of actions) {
      if (remove) latest.set(`file ${identityOfFile(remove)}`, { remove: { ...remove, dataChange: false } });
    }
    for (const { add, protocol, metaData, txn, domainMetadata } of actions) {
      if (add) latest.set(`file ${identityOfFile(add)}`, { add: { ...add, dataChange: false } });
      if (protocol) latest.set("protocol", { protocol });
      if (metaData) latest.set("metaData", { metaData });
      if (txn) latest.set(`txn ${txn.appId}`, { txn });
      if (domainMetadata) latest.set(`domain ${domainMetadata.domain}`, { domainMetadata });
    }
  }
  return [...latest.values()].filter(({ domainMetadata }) => !domainMetadata?.removed);
}

function parseSchemaString({ schemaString }: Metadata, { path }: Location): JsonStruct {
  try {
    const json: JsonStruct = JSON.parse(schemaString);
    if (schemaFromJson(json)) return json;
  } catch (error) {
    // An unknown type has a better message. The rest are reported below.
    if (isSparquetError(error)) throw error;
  }
  return fail("DELTA_SCHEMA_NOT_SET", `The log of ${path} has no valid schema.`);
}
