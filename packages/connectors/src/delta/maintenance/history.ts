import type { ConnectorContext } from "../../connector.ts";
import { commitsFromLatest } from "../commit-times.ts";
import { readCommit } from "../log.ts";
import { findTable } from "../open.ts";
import { loadSnapshot } from "../snapshot.ts";

export interface HistoryEntry {
  readonly version: number;
  /** In ISO 8601. `timestampAsOf` takes it. */
  readonly timestamp: string;
  readonly operation?: string;
  readonly operationParameters?: Readonly<Record<string, unknown>>;
  readonly operationMetrics?: Readonly<Record<string, unknown>>;
  readonly engineInfo?: string;
}

export interface HistoryOptions {
  readonly limit?: number;
}

/** The latest first. */
export async function history(
  pathOrName: string,
  { limit = Infinity }: HistoryOptions,
  context: ConnectorContext,
): Promise<HistoryEntry[]> {
  const { location, log } = await findTable(pathOrName, context);
  const latest = await loadSnapshot(location, log, log.latest, context.execution);
  const entries: HistoryEntry[] = [];
  for await (const { version, time, file } of commitsFromLatest(location, log, latest)) {
    if (entries.length >= limit) break;
    const info = (await readCommit(location, file)).find((action) => action.commitInfo)?.commitInfo;
    const { operation, operationParameters, operationMetrics, engineInfo } = info ?? {};
    entries.push({
      version,
      timestamp: new Date(time).toISOString(),
      operation,
      operationParameters,
      operationMetrics,
      engineInfo,
    });
  }
  return entries;
}
