import { schemaToJson } from "@sparquet/engine";
import type { AddFile, Metadata } from "./actions.ts";
import { protocolFor } from "./features.ts";
import { sameLayout } from "./layout.ts";
import type { Layout, Snapshot } from "./snapshot.ts";

export interface FileChanges {
  readonly added: readonly AddFile[];
  readonly removed: readonly AddFile[];
}

export interface Commit extends FileChanges {
  /** Absent for a new table. */
  readonly base: Snapshot | undefined;
  readonly layout: Layout;
  readonly operation: string;
  readonly operationParameters: Readonly<Record<string, string>>;
  readonly isBlindAppend: boolean;
  /** Set when no column's comment or other metadata carries over. */
  readonly replacesSchema: boolean;
}

export function actionsOf(commit: Commit): object[] {
  const { base, layout, operation, operationParameters, isBlindAppend } = commit;
  const timestamp = Date.now();
  const protocol = protocolFor(layout.schema, base?.protocol);
  const keepsMetadata = base && !commit.replacesSchema && sameLayout(base, layout);
  const readVersion = base?.version;
  return [
    {
      commitInfo: {
        timestamp,
        operation,
        operationParameters,
        readVersion,
        isBlindAppend,
        engineInfo: "sparquet-local",
      },
    },
    ...(protocol ? [{ protocol }] : []),
    ...(keepsMetadata ? [] : [{ metaData: metadataOf(commit, timestamp) }]),
    ...commit.removed.map(({ path, partitionValues, size }) => ({
      remove: {
        path,
        deletionTimestamp: timestamp,
        dataChange: true,
        extendedFileMetadata: true,
        partitionValues,
        size,
      },
    })),
    ...commit.added.map((file) => ({ add: { ...file, modificationTime: timestamp, dataChange: true } })),
  ];
}

function metadataOf({ base, layout, replacesSchema }: Commit, createdTime: number): Metadata {
  return {
    ...(base?.metadata ?? { id: crypto.randomUUID(), createdTime }),
    format: { provider: "parquet", options: {} },
    configuration: base?.metadata.configuration ?? {},
    schemaString: JSON.stringify(schemaToJson(layout.schema, replacesSchema ? undefined : base?.jsonSchema)),
    partitionColumns: layout.partitionColumns,
  };
}
