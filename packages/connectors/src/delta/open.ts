import { type Exact, fail, notSupported, parserOf, type Table, TIMESTAMP } from "@sparquet/engine";
import type { ConnectorContext, Source } from "../connector.ts";
import { invalidOption, readOptions, text, wholeNumber } from "../options.ts";
import { perRun } from "../run-state.ts";
import { resolveTable } from "../storage/table-name.ts";
import { setting } from "./features.ts";
import { type Log, listLog } from "./log.ts";
import { loadSnapshot, type Snapshot } from "./snapshot.ts";
import { deltaTable } from "./table.ts";

export const READ_OPTIONS = { versionAsOf: wholeNumber, timestampAsOf: text };

export interface TableRead {
  readonly snapshot: Snapshot;
  /** The latest version that holds no one else's change since the snapshot. */
  undisturbedUntil: number;
}

/** By path. A run reads each table at one version. */
export const tablesRead = perRun(() => new Map<string, TableRead>());

export async function openDelta(source: Source, context: ConnectorContext): Promise<Table> {
  const { execution } = context;
  const { versionAsOf, timestampAsOf } = readOptions(source.options, READ_OPTIONS);
  if (versionAsOf !== undefined && timestampAsOf !== undefined) {
    fail("INVALID_OPTION_VALUE", "Give either `versionAsOf` or `timestampAsOf`, not both.");
  }
  const location = await resolveTable(source.path, context);
  const log = await listLog(location);
  if (log.latest < 0) {
    const errorClass = (await location.storage.stat(location.path))
      ? "DELTA_MISSING_DELTA_TABLE"
      : "DELTA_TABLE_NOT_FOUND";
    fail(errorClass, `${source.path} is not a Delta table: there is no commit in ${location.path}/_delta_log.`);
  }
  const load = (version: number): Promise<Snapshot> => loadSnapshot(location, log, version, execution);
  if (versionAsOf !== undefined) return deltaTable(location, await load(versionAsOf), execution);

  if (timestampAsOf !== undefined) {
    const micros =
      parserOf(TIMESTAMP, execution.settings)(timestampAsOf) ??
      invalidOption("timestampAsOf", timestampAsOf, "a timestamp");
    if (setting((await load(log.latest)).metadata, "delta.enableInCommitTimestamps") === "true") {
      notSupported("Time travel by time in a Delta table with inCommitTimestamp", "Use `versionAsOf`.");
    }
    return deltaTable(location, await load(versionAt(log, micros as Exact)), execution);
  }

  const read = tablesRead(context).get(location.path) ?? {
    snapshot: await load(log.latest),
    undisturbedUntil: log.latest,
  };
  tablesRead(context).set(location.path, read);
  return deltaTable(location, read.snapshot, execution);
}

function versionAt({ commits }: Log, micros: Exact): number {
  const wanted = Number(micros) / 1000;
  let found: number | undefined;
  let time = -Infinity;
  for (const [version, { modified }] of commits) {
    // As in Spark, a commit counts as later than the one before it, whatever its file says.
    time = Math.max(modified, time + 1);
    if (time <= wanted) found = version;
  }
  if (wanted > time) fail("DELTA_TIMESTAMP_GREATER_THAN_COMMIT", "`timestampAsOf` is after the table's latest commit.");
  return (
    found ??
    fail("DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION", "`timestampAsOf` is before the table's earliest commit.")
  );
}
