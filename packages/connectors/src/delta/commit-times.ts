// When each commit happened: by its own record where the table keeps one, and otherwise by its file.
import { fail } from "@sparquet/engine";
import type { Location } from "../storage/open.ts";
import type { Entry } from "../storage/storage.ts";
import { type Log, readCommit } from "./log.ts";
import { isEnabled } from "./properties.ts";
import type { Snapshot } from "./snapshot.ts";

interface TimedCommit {
  readonly version: number;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly file: Entry;
}

export async function inCommitTimestamp(table: Location, file: Entry): Promise<number> {
  const actions = await readCommit(table, file);
  return (
    actions.find((action) => action.commitInfo)?.commitInfo?.inCommitTimestamp ??
    fail("DELTA_MISSING_COMMIT_TIMESTAMP", `The commit ${file.path} lacks its inCommitTimestamp.`)
  );
}

export async function* commitsFromLatest(table: Location, log: Log, latest: Snapshot): AsyncIterable<TimedCommit> {
  const recordedFrom = isEnabled(latest, "enableInCommitTimestamps")
    ? Number(latest.configuration["delta.inCommitTimestampEnablementVersion"] ?? 0)
    : Infinity;
  let time = -Infinity;
  const commits = [...log.commits].map(([version, file]) => {
    // As in Spark, a commit counts as later than the one before it, whatever its file says.
    time = Math.max(file.modified, time + 1);
    return { version, time, file };
  });
  for (const commit of commits.reverse()) {
    yield commit.version < recordedFrom ? commit : { ...commit, time: await inCommitTimestamp(table, commit.file) };
  }
}

export async function versionAt(table: Location, log: Log, latest: Snapshot, wanted: number): Promise<number> {
  for await (const { version, time } of commitsFromLatest(table, log, latest)) {
    if (version === latest.version && wanted > time) {
      fail(
        "DELTA_TIMESTAMP_GREATER_THAN_COMMIT",
        `\`timestampAsOf\` is after the table's latest commit, at ${new Date(time).toISOString()}.`,
      );
    }
    if (time <= wanted) return version;
  }
  return fail(
    "DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION",
    "`timestampAsOf` is before the table's earliest commit.",
  );
}
