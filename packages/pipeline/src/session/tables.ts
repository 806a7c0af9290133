import {
  type ConnectorContext,
  type HistoryEntry,
  type HistoryOptions,
  loadDeltaMaintenance,
  type OptimizeResult,
  type VacuumOptions,
  type VacuumResult,
} from "@sparquet/connectors";

/** A failure is thrown, with an `errorClass`. */
export interface DeltaTable {
  /** The commits that the log still has, the latest first. */
  history(options?: HistoryOptions): Promise<HistoryEntry[]>;
  /** Deletes the data files that no version within the retention needs. */
  vacuum(options?: VacuumOptions): Promise<VacuumResult>;
  /** Packs small files into large ones. */
  optimize(): Promise<OptimizeResult>;
}

type InSession = <Result>(work: (context: ConnectorContext) => Promise<Result>) => Promise<Result>;

export function deltaTableAt(pathOrName: string, inSession: InSession): DeltaTable {
  return {
    history: (options = {}) =>
      inSession(async (context) => (await loadDeltaMaintenance()).history(pathOrName, options, context)),
    vacuum: (options = {}) =>
      inSession(async (context) => (await loadDeltaMaintenance()).vacuum(pathOrName, options, context)),
    optimize: () => inSession(async (context) => (await loadDeltaMaintenance()).optimize(pathOrName, context)),
  };
}
