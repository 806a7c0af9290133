// Manifests and manifest lists of format version 2.
import {
  comparatorOf,
  type DataType,
  type Exact,
  fail,
  isFloating,
  notSupported,
  typeText,
  type Value,
} from "@sparquet/engine";
import { decimalBytes } from "../parquet/write/schema.ts";
import type { NumberedType } from "../schema/field-ids.ts";
import { writeAvro } from "./avro.ts";
import { Content, type Entry, type Manifest, type ManifestFile, type PartitionSummary, Status } from "./manifests.ts";
import { type Metadata, partitionTypes, schemaOf, specOf } from "./metadata.ts";
import { encodeValue, signedBytes } from "./values.ts";

const required = (id: number, name: string, type: unknown) => ({ name, type, "field-id": id });
const optional = (id: number, name: string, type: unknown) => ({
  ...required(id, name, ["null", type]),
  default: null,
});
const record = (name: string, fields: readonly object[]) => ({ type: "record", name, fields });
const list = (id: number, items: unknown) => ({ type: "array", items, "element-id": id });

function metric(id: number, name: string, keyId: number, valueType: string): object {
  const items = record(`k${keyId}_v${keyId + 1}`, [
    required(keyId, "key", "int"),
    required(keyId + 1, "value", valueType),
  ]);
  return optional(id, name, { type: "array", logicalType: "map", items });
}

function entrySchema(partitionFields: readonly object[]): object {
  const dataFile = record("r2", [
    required(134, "content", "int"),
    required(100, "file_path", "string"),
    required(101, "file_format", "string"),
    required(102, "partition", record("r102", partitionFields)),
    required(103, "record_count", "long"),
    required(104, "file_size_in_bytes", "long"),
    metric(108, "column_sizes", 117, "long"),
    metric(109, "value_counts", 119, "long"),
    metric(110, "null_value_counts", 121, "long"),
    metric(137, "nan_value_counts", 138, "long"),
    metric(125, "lower_bounds", 126, "bytes"),
    metric(128, "upper_bounds", 129, "bytes"),
    optional(131, "key_metadata", "bytes"),
    optional(132, "split_offsets", list(133, "long")),
    optional(135, "equality_ids", list(136, "int")),
    optional(140, "sort_order_id", "int"),
  ]);
  return record("manifest_entry", [
    required(0, "status", "int"),
    optional(1, "snapshot_id", "long"),
    optional(3, "sequence_number", "long"),
    optional(4, "file_sequence_number", "long"),
    required(2, "data_file", dataFile),
  ]);
}

const STATUS_NAMES = ["added", "existing", "deleted"] as const;
const PARTITION_SUMMARY = record("r508", [
  required(509, "contains_null", "boolean"),
  optional(518, "contains_nan", "boolean"),
  optional(510, "lower_bound", "bytes"),
  optional(511, "upper_bound", "bytes"),
]);
const LIST_SCHEMA = record("manifest_file", [
  required(500, "manifest_path", "string"),
  required(501, "manifest_length", "long"),
  required(502, "partition_spec_id", "int"),
  required(517, "content", "int"),
  required(515, "sequence_number", "long"),
  required(516, "min_sequence_number", "long"),
  required(503, "added_snapshot_id", "long"),
  ...STATUS_NAMES.map((name, at) => required(504 + at, `${name}_files_count`, "int")),
  ...STATUS_NAMES.map((name, at) => required(512 + at, `${name}_rows_count`, "long")),
  optional(507, "partitions", list(508, PARTITION_SUMMARY)),
  optional(519, "key_metadata", "bytes"),
]);

/** The snapshot that is being made. */
export interface NewSnapshot {
  readonly metadata: Metadata;
  readonly id: Exact;
  readonly sequence: number;
}

export type Changes = Partial<Record<(typeof STATUS_NAMES)[number], readonly Entry[]>>;

/** There is an entry at least, and all share a partition spec and are all data or all deletes. */
export function encodeManifest(
  path: string,
  changes: Changes,
  snapshot: NewSnapshot,
): { bytes: Buffer; listed: ManifestFile } {
  const { metadata, id, sequence } = snapshot;
  const entries = Object.values(changes).flat();
  const [first] = entries;
  const spec = specOf(metadata, first.specId);
  const types = partitionTypes(metadata, spec);
  // Readers find these by id, and Avro allows few characters in a name.
  const names = spec.fields.map(({ name, "field-id": fieldId }) => (/^[a-z_]\w*$/i.test(name) ? name : `_${fieldId}`));
  const rows = STATUS_NAMES.flatMap((name) =>
    (changes[name] ?? []).map((entry) => ({
      status: Status[name],
      snapshot_id: name === "existing" ? entry.snapshotId : id,
      sequence_number: entry.sequence ?? null,
      file_sequence_number: entry.fileSequence ?? null,
      data_file: {
        ...entry.file,
        partition: Object.fromEntries(names.map((name, at) => [name, avroValue(types[at], entry.partition[at])])),
      },
    })),
  );
  const holdsData = first.file.content === Content.data;
  const schema = entrySchema(
    spec.fields.map(({ "field-id": id }, at) => optional(id, names[at], avroType(types[at], id))),
  );
  const properties = {
    schema: JSON.stringify(schemaOf(metadata)),
    "schema-id": `${metadata["current-schema-id"]}`,
    "partition-spec": JSON.stringify(spec.fields),
    "partition-spec-id": `${first.specId}`,
    "format-version": "2",
    content: holdsData ? "data" : "deletes",
  };
  const bytes = writeAvro(schema, properties, rows);
  const listed = {
    manifest_path: path,
    manifest_length: bytes.length,
    partition_spec_id: first.specId,
    content: holdsData ? 0 : 1,
    sequence_number: sequence,
    min_sequence_number: (changes.existing ?? []).reduce(
      (least, entry) => Math.min(least, entry.sequence ?? 0),
      sequence,
    ),
    added_snapshot_id: id,
    ...countsOf(changes),
    partitions: types.map((type, at) =>
      summaryOf(
        type,
        entries.map(({ partition }) => partition[at]),
      ),
    ),
  };
  return { bytes, listed };
}

/** Earlier writers name a list's counts otherwise, or leave them out. */
export function carriedOver({ listed, entries }: Manifest): ManifestFile {
  const added = entries.filter(({ snapshotId }) => snapshotId === listed.added_snapshot_id);
  const existing = entries.filter(({ snapshotId }) => snapshotId !== listed.added_snapshot_id);
  const given = Object.entries(listed).filter(([, value]) => value !== null);
  return {
    min_sequence_number: 0,
    ...countsOf({ added, existing }),
    ...Object.fromEntries(given),
  } as unknown as ManifestFile;
}

export function encodeList(manifests: readonly ManifestFile[], { id, sequence }: NewSnapshot): Buffer {
  return writeAvro(
    LIST_SCHEMA,
    { "snapshot-id": `${id}`, "sequence-number": `${sequence}`, "format-version": "2" },
    manifests,
  );
}

export function totalRecords(entries: readonly Entry[]): number {
  return entries.reduce((sum, { file }) => sum + file.record_count, 0);
}

function countsOf(changes: Changes): object {
  return Object.fromEntries(
    STATUS_NAMES.flatMap((name) => [
      [`${name}_files_count`, changes[name]?.length ?? 0],
      [`${name}_rows_count`, totalRecords(changes[name] ?? [])],
    ]),
  );
}

function summaryOf(type: DataType, values: readonly Value[]): PartitionSummary {
  const ordered = values.filter((value) => value !== null && !Number.isNaN(value)).sort(comparatorOf(type));
  const bound = (value: Value | undefined, zero: number): Buffer | null =>
    value === undefined ? null : encodeValue(type, isFloating(type) && value === 0 ? zero : value);
  return {
    contains_null: values.includes(null),
    contains_nan: values.includes(NaN),
    lower_bound: bound(ordered.at(0), -0),
    upper_bound: bound(ordered.at(-1), 0),
  };
}

function avroType(type: NumberedType, fieldId: number): unknown {
  if (type.isUuid) notSupported("Writing an Iceberg table that was partitioned by a uuid");
  if (type.kind === "decimal") {
    const { precision, scale } = type;
    return {
      type: "fixed",
      name: `decimal_${fieldId}`,
      size: decimalBytes(type),
      logicalType: "decimal",
      precision,
      scale,
    };
  }
  if (type.kind === "date") return { type: "int", logicalType: "date" };
  if (type.kind.startsWith("timestamp")) {
    return { type: "long", logicalType: "timestamp-micros", "adjust-to-utc": type.kind === "timestamp" };
  }
  return type.kind === "binary" ? "bytes" : type.kind;
}

function avroValue(type: DataType, value: Value): unknown {
  if (value !== null && type.kind === "decimal") {
    const bytes = signedBytes(value as Exact, decimalBytes(type));
    if (bytes.length === decimalBytes(type)) return bytes;
    fail(
      "NUMERIC_VALUE_OUT_OF_RANGE",
      `A truncated partition value does not fit ${typeText(type)}.`,
      "Use a smaller width.",
    );
  }
  return ArrayBuffer.isView(value) ? Buffer.from(value) : value;
}
