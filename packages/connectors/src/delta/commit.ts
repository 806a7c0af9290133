// The actions of one commit.
import type { AddFile, Metadata } from "./actions.ts";
import { protocolFor } from "./features.ts";
import { type Layout, sameLayout } from "./layout.ts";
import type { Snapshot } from "./snapshot.ts";

export interface FileChanges {
  readonly added: readonly AddFile[];
  readonly removed: readonly AddFile[];
  /** The files of the change data feed. */
  readonly changeFiles?: readonly AddFile[];
  readonly metrics: Readonly<Record<string, number>>;
}

export interface Commit extends FileChanges {
  readonly layout: Layout;
  readonly operation: "WRITE" | "MERGE" | "OPTIMIZE";
  readonly operationParameters: Readonly<Record<string, string | undefined>>;
  readonly isBlindAppend: boolean;
}

/** `base` is absent for a new table. */
export function actionsOf(commit: Commit, base: Snapshot | undefined, inCommitTimestamp: number | undefined): object[] {
  const { layout, operation, operationParameters, isBlindAppend } = commit;
  const timestamp = inCommitTimestamp ?? Date.now();
  const dataChange = operation !== "OPTIMIZE";
  const protocol = protocolFor(layout.schema, base?.protocol);
  const operationMetrics = Object.fromEntries(
    Object.entries(commit.metrics).map(([name, count]) => [name, String(count)]),
  );
  return [
    {
      commitInfo: {
        inCommitTimestamp,
        timestamp,
        operation,
        operationParameters,
        readVersion: base?.version,
        isBlindAppend,
        operationMetrics,
        engineInfo: "sparquet-local",
      },
    },
    ...(protocol ? [{ protocol }] : []),
    ...(base && sameLayout(base, layout) ? [] : [{ metaData: metadataOf(layout, base, timestamp) }]),
    ...commit.removed.map(({ path, partitionValues, size, deletionVector }) => ({
      remove: {
        path,
        deletionTimestamp: timestamp,
        dataChange,
        extendedFileMetadata: true,
        partitionValues,
        size,
        deletionVector: deletionVector ?? undefined,
      },
    })),
    ...commit.added.map((file) => ({ add: { ...file, modificationTime: timestamp, dataChange } })),
    ...(commit.changeFiles ?? []).map(({ path, partitionValues, size }) => ({
      cdc: { path, partitionValues, size, dataChange: false },
    })),
  ];
}

function metadataOf(layout: Layout, base: Snapshot | undefined, createdTime: number): Metadata {
  return {
    ...(base?.metadata ?? { id: crypto.randomUUID(), createdTime }),
    format: { provider: "parquet", options: {} },
    configuration: layout.configuration,
    schemaString: JSON.stringify(layout.jsonSchema),
    partitionColumns: layout.partitionColumns,
  };
}
