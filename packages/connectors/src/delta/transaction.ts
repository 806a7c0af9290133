// Getting a commit into the log, against other writers.
import { fail, isSparquetError } from "@sparquet/engine";
import type { ConnectorContext } from "../connector.ts";
import type { Location } from "../storage/open.ts";
import { identityOfFile } from "./actions.ts";
import { actionsOf, type Commit } from "./commit.ts";
import { inCommitTimestamp } from "./commit-times.ts";
import type { Reads } from "./conflicts.ts";
import { commitOf, type Log, listLog } from "./log.ts";
import { tablesRead } from "./open.ts";
import { checkpointInterval, isEnabled, retentionMs } from "./properties.ts";
import { loadSnapshot, reconciledActions, type Snapshot } from "./snapshot.ts";
import type { StagedFiles } from "./staged-files.ts";

// Each lost race is another writer's progress, and costs little. After a real conflict, rows must be rewritten.
const MAX_LOST_RACES = 1000;
const MAX_CONFLICTS = 10;

export interface Draft extends Commit {
  /** Set when it was costly to make: it then stands on later versions too, until one touches these. */
  readonly reads?: Reads;
}

interface Transaction {
  readonly location: Location;
  readonly staged: StagedFiles;
  readonly context: ConnectorContext;
  /** The last version that the writer saw. */
  readonly known: Snapshot | undefined;
  /** The commit to make on a version, or on no table. Nothing, when there is nothing to do. */
  draftOn(base: Snapshot | undefined): Promise<Draft | undefined>;
}

/** Gives what it committed. */
export async function runTransaction({
  location,
  staged,
  context,
  known,
  draftOn,
}: Transaction): Promise<Commit | undefined> {
  const { execution } = context;
  const runReads = tablesRead(context).get(location.path);
  let base = known;
  let draft: Draft | undefined;
  for (let races = 0, conflicts = 0; races < MAX_LOST_RACES; races++) {
    const log = await listLog(location);
    base = log.latest < 0 ? undefined : await loadSnapshot(location, log, log.latest, execution, base);
    const conflict = await runReads?.firstConflict(location, log, execution.settings);
    if (conflict !== undefined) {
      fail(
        "DELTA_CONCURRENT_WRITE",
        `A concurrent commit, version ${conflict}, conflicts with what this run read of ${location.path}.`,
        "Nothing was written to it. Run it again.",
      );
    }
    if (
      draft?.reads &&
      ((await draft.reads.firstConflict(location, log, execution.settings)) !== undefined || removesTwice(draft, base))
    ) {
      if (++conflicts === MAX_CONFLICTS) break;
      draft = undefined;
    }
    if (!draft?.reads) draft = await draftOn(base);
    if (!draft) return undefined;

    const version = log.latest + 1;
    const actions = actionsOf(draft, base, await nextInCommitTimestamp(location, log, base));
    if (!(await staged.commit([...draft.added, ...(draft.changeFiles ?? [])], version, actions))) continue;
    runReads?.ownVersions.add(version);
    if (version > 0 && version % checkpointInterval(draft.layout) === 0)
      await checkpoint(location, version, draft, context);
    return draft;
  }
  return fail(
    "DELTA_CONCURRENT_WRITE",
    `Concurrent writers kept making conflicting commits to ${location.path}.`,
    "Nothing was written to it. Run it again.",
  );
}

/** A compaction changes no row, but takes away the files that the draft would replace. */
function removesTwice({ removed }: Commit, base: Snapshot | undefined): boolean {
  const active = new Set(base?.files.map(identityOfFile));
  return removed.some((file) => !active.has(identityOfFile(file)));
}

async function nextInCommitTimestamp(
  table: Location,
  log: Log,
  base: Snapshot | undefined,
): Promise<number | undefined> {
  if (!base || !isEnabled(base, "enableInCommitTimestamps")) return undefined;
  return Math.max(Date.now(), (await inCommitTimestamp(table, commitOf(table, log, base.version, base.version))) + 1);
}

async function checkpoint(
  table: Location,
  version: number,
  { layout }: Commit,
  context: ConnectorContext,
): Promise<void> {
  try {
    const expired = Date.now() - retentionMs(layout);
    const actions = await reconciledActions(table, await listLog(table), version, context.execution);
    const kept = actions.filter(({ remove }) => !remove || (remove.deletionTimestamp ?? 0) > expired);
    await (await import("./checkpoint.ts")).writeCheckpoint(table, version, kept);
  } catch (error) {
    // The commit stands, so the write has not failed.
    context.warn(
      `Version ${version} of ${table.path} has no checkpoint: ${isSparquetError(error) ? error.details.message : error}`,
    );
  }
}
