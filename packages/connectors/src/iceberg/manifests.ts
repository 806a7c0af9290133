// The files of a snapshot, from its manifest list and manifests.

import { type DataType, type Exact, fail, notSupported, type Value } from "@sparquet/engine";
import { mapOn } from "../storage/concurrent.ts";
import { readAvro } from "./avro.ts";
import { locateFile, partitionTypes, type Snapshot, specOf, type TableState } from "./metadata.ts";
import { decodeValue } from "./values.ts";

export const Content = { data: 0, positionDeletes: 1, equalityDeletes: 2 } as const;
export const Status = { existing: 0, added: 1, deleted: 2 } as const;

/** By field id. */
type Metric<T> = readonly { readonly key: number; readonly value: T }[] | null;

export interface ContentFile {
  readonly content: number;
  readonly file_path: string;
  readonly file_format: string;
  readonly record_count: number;
  readonly file_size_in_bytes: number;
  readonly column_sizes?: Metric<number>;
  readonly value_counts?: Metric<number>;
  readonly null_value_counts?: Metric<number>;
  readonly nan_value_counts?: Metric<number>;
  readonly lower_bounds?: Metric<Uint8Array>;
  readonly upper_bounds?: Metric<Uint8Array>;
  readonly equality_ids?: readonly number[] | null;
}

export interface Entry {
  readonly file: ContentFile;
  readonly specId: number;
  readonly partition: readonly Value[];
  /** These are absent until the file is committed. */
  readonly snapshotId?: Exact;
  readonly sequence?: number;
  readonly fileSequence?: number;
}

/** A row of a manifest list. */
export interface ManifestFile {
  readonly manifest_path: string;
  readonly partition_spec_id: number;
  readonly content: number;
  readonly sequence_number: number;
  readonly added_snapshot_id?: Exact;
  readonly added_files_count?: number | null;
  readonly existing_files_count?: number | null;
  readonly added_rows_count?: number | null;
  readonly existing_rows_count?: number | null;
  /** One for each field of the partition spec. */
  readonly partitions?: readonly PartitionSummary[] | null;
}

export interface PartitionSummary {
  readonly contains_null: boolean;
  readonly contains_nan?: boolean | null;
  readonly lower_bound?: Uint8Array | null;
  readonly upper_bound?: Uint8Array | null;
}

export interface Manifest {
  readonly listed: ManifestFile;
  /** Without those that it records as deleted. */
  readonly entries: readonly Entry[];
}

interface StoredEntry {
  readonly status: number;
  readonly snapshot_id: Exact | null;
  readonly sequence_number?: number | null;
  readonly file_sequence_number?: number | null;
  readonly data_file: ContentFile & { readonly partition: Readonly<Record<string, Value>> };
}

async function readRows<Row>(state: TableState, stored: string): Promise<Row[]> {
  const path = locateFile(state, stored);
  const bytes = await state.root.storage.readAll(path);
  return readAvro(bytes ?? fail("FAILED_READ_FILE", `The Iceberg table's file ${path} is missing.`), path);
}

export async function readManifestList(state: TableState, snapshot: Snapshot | undefined): Promise<ManifestFile[]> {
  if (!snapshot) return [];
  const list = snapshot["manifest-list"] ?? notSupported("An Iceberg snapshot without a manifest list");
  const rows = await readRows<ManifestFile>(state, list);
  // Version 1 has neither.
  return rows.map((row) => ({
    ...row,
    content: row.content ?? Content.data,
    sequence_number: row.sequence_number ?? 0,
  }));
}

export async function readManifests(state: TableState, snapshot: Snapshot | undefined): Promise<Manifest[]> {
  return mapOn(state.root.storage, await readManifestList(state, snapshot), (listed) => readManifest(state, listed));
}

export async function readManifest(state: TableState, listed: ManifestFile): Promise<Manifest> {
  const specId = listed.partition_spec_id;
  const types = partitionTypes(state.metadata, specOf(state.metadata, specId));
  const stored = await readRows<StoredEntry>(state, listed.manifest_path);
  const entries = stored
    .filter(({ status }) => status !== Status.deleted)
    .map(({ data_file: file, ...entry }): Entry => {
      if (file.file_format.toUpperCase() !== "PARQUET") {
        notSupported(
          /puffin/i.test(file.file_format)
            ? "An Iceberg deletion vector"
            : `An Iceberg data file in ${file.file_format}`,
        );
      }
      return {
        file: { ...file, content: file.content ?? Content.data },
        specId,
        partition: Object.values(file.partition).map((value, at) => partitionValue(types[at], value)),
        snapshotId: entry.snapshot_id ?? listed.added_snapshot_id,
        sequence: entry.sequence_number ?? listed.sequence_number,
        fileSequence: entry.file_sequence_number ?? listed.sequence_number,
      };
    });
  return { listed, entries };
}

function partitionValue(type: DataType, stored: Value): Value {
  return ArrayBuffer.isView(stored) ? decodeValue(type, stored) : stored;
}

export function entriesOf(manifests: readonly Manifest[]): Entry[] {
  return manifests.flatMap(({ entries }) => entries);
}

export function metricOf<T>(metric: Metric<T> | undefined, fieldId: number | undefined): T | undefined {
  return metric?.find(({ key }) => key === fieldId)?.value;
}
