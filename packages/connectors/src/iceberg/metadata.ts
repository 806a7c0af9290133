// A table's `metadata.json`, and which one is current.
import { basename, dirname } from "node:path/posix";
import { gunzipSync } from "node:zlib";
import { type DataType, decodeText, type Exact, encodeText, fail, notSupported, toExact } from "@sparquet/engine";
import { type Location, resolveRecorded } from "../storage/open.ts";
import { findField, type IcebergSchema, type NameMapping, sparkType } from "./schema.ts";
import { resultType } from "./transforms.ts";

export interface PartitionField {
  readonly "source-id": number;
  readonly "field-id": number;
  readonly name: string;
  readonly transform: string;
}

interface PartitionSpec {
  readonly "spec-id": number;
  readonly fields: readonly PartitionField[];
}

export interface Snapshot {
  readonly "snapshot-id": Exact;
  readonly "schema-id"?: number;
  readonly "manifest-list"?: string;
  /** In place of the list, in the oldest tables. */
  readonly manifests?: readonly string[];
}

/** What is not named here is carried over to the next version as it is. */
export interface Metadata {
  readonly "format-version": number;
  readonly location: string;
  readonly "last-sequence-number": number;
  readonly "last-updated-ms": number;
  readonly "last-column-id": number;
  readonly "last-partition-id": number;
  readonly schemas: readonly IcebergSchema[];
  readonly "current-schema-id": number;
  readonly "partition-specs": readonly PartitionSpec[];
  readonly "default-spec-id": number;
  readonly "default-sort-order-id"?: number;
  readonly "sort-orders"?: readonly { readonly "order-id": number; readonly fields: readonly object[] }[];
  readonly properties?: Readonly<Record<string, string>>;
  readonly "current-snapshot-id"?: Exact | null;
  readonly snapshots?: readonly Snapshot[];
  readonly "snapshot-log"?: readonly { readonly "snapshot-id": Exact; readonly "timestamp-ms": number }[];
  readonly "metadata-log"?: readonly object[];
  readonly refs?: Readonly<Record<string, object>>;
}

/** One version of a table. */
export interface TableState {
  readonly root: Location;
  readonly workingDirectory: string;
  readonly metadata: Metadata;
  /** Its file's name, and its number in a Hadoop catalog. */
  readonly fileName: string;
  readonly version: number;
  /** Why it is not ours to write. */
  readonly readOnly?: string;
}

const HADOOP_NAME = /^v(\d+)(?:\.gz)?\.metadata\.json(?:\.gz)?$/;
const CATALOG_NAME = /^\d+-.*\.metadata\.json(?:\.gz)?$/;
const STRING_OR_LONG = /"(?:[^"\\]|\\.)*"|(?<![\d.])-?\d{16,}(?![\d.eE])/g;
// JSON.parse would round a snapshot's id, so a long passes through it as marked text.
const LONG_MARK = crypto.randomUUID();

export async function latestState(location: Location, workingDirectory: string): Promise<TableState | undefined> {
  const { storage, path } = location;
  if (/\.metadata\.json(\.gz)?$/.test(path)) {
    const metadata = await readMetadata(location);
    const isInPlace = basename(dirname(path)) === "metadata";
    const root = isInPlace
      ? { storage, path: dirname(dirname(path)) }
      : { storage, path: resolveRecorded(metadata.location, location, workingDirectory) };
    const readOnly = "a metadata file is one version, and only its table can be written";
    return { root, workingDirectory, metadata, fileName: basename(path), version: 0, readOnly };
  }
  const names = (await storage.list(`${path}/metadata`)).map(({ name }) => name);
  const foreign = names.findLast((name) => CATALOG_NAME.test(name));
  const readOnly =
    foreign && `its metadata, such as ${foreign}, belongs to another catalog, which would not see the write`;
  const versionOf = (name: string): number => Number(HADOOP_NAME.exec(name)?.[1] ?? -1);
  const [fileName] = names.filter((name) => versionOf(name) >= 0).sort((a, b) => versionOf(b) - versionOf(a));
  const read = (name: string): Promise<Metadata> => readMetadata({ storage, path: `${path}/metadata/${name}` });
  const metadata = fileName === undefined ? undefined : await read(fileName);
  // A catalog that has taken a table over leaves the Hadoop versions behind.
  if (foreign && (!metadata || (await read(foreign))["last-updated-ms"] > metadata["last-updated-ms"])) {
    fail(
      "ICEBERG_FOREIGN_CATALOG",
      `The metadata of ${path} belongs to another catalog, and only that knows which version is current.`,
      `To read it, give the path of a version, such as metadata/${foreign}.`,
    );
  }
  if (!metadata) return undefined;
  return { root: location, workingDirectory, metadata, fileName, version: versionOf(fileName), readOnly };
}

async function readMetadata({ storage, path }: Location): Promise<Metadata> {
  const bytes = (await storage.readAll(path)) ?? fail("PATH_NOT_FOUND", `There is no file ${path}.`);
  let stored: Metadata & { schema?: IcebergSchema; "partition-spec"?: PartitionField[] };
  try {
    const marked = decodeText(basename(path).includes(".gz") ? gunzipSync(bytes) : bytes).replace(
      STRING_OR_LONG,
      (token) => (token[0] === '"' ? token : `"${LONG_MARK}${token}"`),
    );
    stored = JSON.parse(marked, (_, value) =>
      typeof value === "string" && value.startsWith(LONG_MARK) ? toExact(BigInt(value.slice(LONG_MARK.length))) : value,
    );
  } catch {
    return fail("FAILED_READ_FILE", `${path} is not JSON.`);
  }
  const version = stored["format-version"];
  if (![1, 2, 3].includes(version)) notSupported(`Iceberg's format version ${version}`);
  // Version 1 may have only the current schema and partitioning.
  const only = { "schema-id": 0, ...stored.schema };
  return {
    ...(version === 1 && {
      schemas: [only],
      "current-schema-id": only["schema-id"],
      "partition-specs": [{ "spec-id": 0, fields: stored["partition-spec"] ?? [] }],
      "default-spec-id": 0,
    }),
    ...stored,
  };
}

export function metadataBytes(metadata: Metadata): Uint8Array {
  const marked = JSON.stringify(metadata, (_, value) => (typeof value === "bigint" ? LONG_MARK + value : value));
  return encodeText(marked.replace(new RegExp(`"${LONG_MARK}(-?\\d+)"`, "g"), "$1"));
}

/** A path under the table's own location follows the table when that is moved or copied. */
export function locateFile({ root, metadata, workingDirectory }: TableState, stored: string): string {
  const own = storedPath(metadata, "");
  if (stored.startsWith(own)) return `${root.path}/${stored.slice(own.length)}`;
  return resolveRecorded(stored, root, workingDirectory);
}

export function storedPath({ location }: Metadata, relative: string): string {
  return `${location.replace(/\/+$/, "")}/${relative}`;
}

export function schemaOf(metadata: Metadata, id = metadata["current-schema-id"]): IcebergSchema {
  return metadata.schemas.find((schema) => schema["schema-id"] === id) ?? lacks(`schema ${id}`);
}

export function specOf(metadata: Metadata, id = metadata["default-spec-id"]): PartitionSpec {
  return metadata["partition-specs"].find((spec) => spec["spec-id"] === id) ?? lacks(`partition spec ${id}`);
}

export function snapshotOf(metadata: Metadata, id = metadata["current-snapshot-id"]): Snapshot | undefined {
  if (id == null || id === -1) return undefined;
  return metadata.snapshots?.find((snapshot) => snapshot["snapshot-id"] === id) ?? lacks(`snapshot ${id}`);
}

/** The latest type of a field, which may have been dropped since. */
function typeOfField(metadata: Metadata, id: number): DataType {
  const schemas = [schemaOf(metadata), ...metadata.schemas.toReversed()];
  const [field] = schemas.flatMap((schema) => findField(schema, id) ?? []);
  return field ? sparkType(field.type) : lacks(`field ${id}`);
}

export function partitionTypes(metadata: Metadata, { fields }: PartitionSpec): DataType[] {
  return fields.map((field) => resultType(field.transform, typeOfField(metadata, field["source-id"])));
}

interface MappedField {
  readonly "field-id": number;
  readonly names: readonly string[];
  readonly fields?: readonly MappedField[];
}

export function nameMappingOf({ properties }: Metadata): NameMapping | undefined {
  const json = properties?.["schema.name-mapping.default"];
  const all = (field: MappedField): MappedField[] => [field, ...(field.fields ?? []).flatMap(all)];
  if (json === undefined) return undefined;
  return new Map((JSON.parse(json) as MappedField[]).flatMap(all).map((field) => [field["field-id"], field.names]));
}

function lacks(what: string): never {
  return fail("ICEBERG_METADATA_MISSING", `The Iceberg table has no ${what}.`);
}
