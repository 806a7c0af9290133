import { type Execution, fail, isSparquetError, parserOf, type Table, TIMESTAMP } from "@sparquet/engine";
import type { ConnectorContext, Source } from "../connector.ts";
import { invalidOption, readOptions, text, wholeNumber } from "../options.ts";
import { perRun } from "../run-state.ts";
import type { Location } from "../storage/open.ts";
import { FILE_NOT_EXIST } from "../storage/storage.ts";
import { resolveTable } from "../storage/table-name.ts";
import { versionAt } from "./commit-times.ts";
import { Reads } from "./conflicts.ts";
import { type Log, listLog } from "./log.ts";
import { loadSnapshot, type Snapshot } from "./snapshot.ts";
import { deltaTable } from "./table.ts";

export const READ_OPTIONS = { versionAsOf: wholeNumber, timestampAsOf: text };

/** By path. A run reads each table at one version. */
export const tablesRead = perRun(() => new Map<string, Reads>());

export async function findTable(
  pathOrName: string,
  context: ConnectorContext,
): Promise<{ location: Location; log: Log }> {
  const location = await resolveTable(pathOrName, context);
  const log = await listLog(location);
  if (log.latest >= 0) return { location, log };
  const errorClass = (await location.storage.stat(location.path))
    ? "DELTA_MISSING_DELTA_TABLE"
    : "DELTA_TABLE_NOT_FOUND";
  return fail(errorClass, `${pathOrName} is not a Delta table: there is no commit in ${location.path}/_delta_log.`);
}

export async function openDelta(source: Source, context: ConnectorContext): Promise<Table> {
  const { execution } = context;
  const { versionAsOf, timestampAsOf } = readOptions(source.options, READ_OPTIONS);
  if (versionAsOf !== undefined && timestampAsOf !== undefined) {
    fail("INVALID_OPTION_VALUE", "Give either `versionAsOf` or `timestampAsOf`, not both.");
  }
  const { location, log } = await findTable(source.path, context);
  const load = (version: number, known?: Snapshot): Promise<Snapshot> =>
    loadSnapshot(location, log, version, execution, known);
  if (versionAsOf !== undefined) return tableAsOf(location, await load(versionAsOf), execution);

  if (timestampAsOf !== undefined) {
    const micros =
      parserOf(TIMESTAMP, execution.settings)(timestampAsOf) ??
      invalidOption("timestampAsOf", timestampAsOf, "a timestamp");
    const latest = await load(log.latest);
    const version = await versionAt(location, log, latest, Math.floor(Number(micros) / 1000));
    return tableAsOf(location, await load(version, latest), execution);
  }

  const reads = tablesRead(context).get(location.path) ?? new Reads(await load(log.latest));
  tablesRead(context).set(location.path, reads);
  return reads.watch(await deltaTable(location, reads.snapshot, execution));
}

/** The log outlives a version's files. They are not looked for ahead, since a scan may need only those that remain. */
async function tableAsOf(location: Location, snapshot: Snapshot, execution: Execution): Promise<Table> {
  const explain = (error: unknown): never => {
    if (!isSparquetError(error) || error.errorClass !== FILE_NOT_EXIST) throw error;
    return fail(
      FILE_NOT_EXIST,
      `Version ${snapshot.version} of ${location.path} can no longer be read. ${error.details.message}`,
      "A vacuum deletes the files that only old versions need. Read a later version.",
    );
  };
  const table = await deltaTable(location, snapshot, execution).catch(explain);
  return { ...table, planScan: (request) => table.planScan(request).catch(explain) };
}
