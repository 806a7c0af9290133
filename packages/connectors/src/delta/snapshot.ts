// A table's state at one version, by replaying its log.
import { type Execution, fail, type JsonStruct, notSupported, type Schema, schemaFromJson } from "@sparquet/engine";
import type { Location } from "../storage/open.ts";
import { type Action, type AddFile, identityOfFile, type Metadata, type Protocol } from "./actions.ts";
import { checkReadable } from "./features.ts";
import { type Log, readCommit } from "./log.ts";

/** What decides how a table's files are written. */
export interface Layout {
  readonly schema: Schema;
  readonly partitionColumns: readonly string[];
}

export interface Snapshot extends Layout {
  readonly version: number;
  readonly protocol: Protocol;
  readonly metadata: Metadata;
  readonly jsonSchema: JsonStruct;
  readonly files: readonly AddFile[];
}

export async function loadSnapshot(
  location: Location,
  log: Log,
  version: number,
  execution: Execution,
): Promise<Snapshot> {
  if (version > log.latest) {
    fail(
      "DELTA_VERSION_NOT_FOUND",
      `Cannot time travel to version ${version} of ${location.path}: the latest is ${log.latest}.`,
    );
  }
  let protocol: Protocol | undefined;
  let metadata: Metadata | undefined;
  const active = new Map<string, AddFile>();
  const replay = (actions: readonly Action[]): void => {
    for (const { remove } of actions) if (remove) active.delete(identityOfFile(remove));
    for (const action of actions) {
      if (action.add) active.set(identityOfFile(action.add), action.add);
      protocol = action.protocol ?? protocol;
      metadata = action.metaData ?? metadata;
    }
  };

  const checkpoint = log.checkpoints.findLast((candidate) => candidate.version <= version);
  if (checkpoint) {
    const { readCheckpoint } = await import("./checkpoint.ts");
    replay(await readCheckpoint(location.storage, checkpoint.parts, execution));
  }
  for (let next = (checkpoint?.version ?? -1) + 1; next <= version; next++) {
    const commit = log.commits.get(next);
    if (!commit && log.hasV2Checkpoint) notSupported("The Delta reader feature v2Checkpoint");
    if (!commit) {
      fail(
        "DELTA_TRUNCATED_TRANSACTION_LOG",
        `Version ${version} of ${location.path} cannot be rebuilt: commit ${next} is missing.`,
      );
    }
    replay(await readCommit(location, commit));
  }
  if (!protocol || !metadata) {
    fail("DELTA_STATE_RECOVER_ERROR", `The log of ${location.path} has no ${protocol ? "metadata" : "protocol"}.`);
  }

  const files = [...active.values()];
  checkReadable(protocol, metadata, files);
  const jsonSchema = parseSchemaString(metadata, location);
  const { partitionColumns } = metadata;
  return { version, protocol, metadata, jsonSchema, schema: schemaFromJson(jsonSchema), partitionColumns, files };
}

function parseSchemaString({ schemaString }: Metadata, { path }: Location): JsonStruct {
  try {
    const json: JsonStruct = JSON.parse(schemaString);
    if (Array.isArray(json.fields)) return json;
  } catch {
    // Reported below.
  }
  return fail("DELTA_SCHEMA_NOT_SET", `The log of ${path} has no valid schema.`);
}
