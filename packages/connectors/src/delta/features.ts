// Which table features we honour. Every other is refused by name.
import { allJsonFields, containsType, fail, notSupported, type Schema } from "@sparquet/engine";
import type { Configuration, Protocol } from "./actions.ts";
import type { Layout } from "./layout.ts";
import { isEnabled, mappingMode } from "./properties.ts";

const READER_FEATURES = [
  "columnMapping",
  "deletionVectors",
  "timestampNtz",
  "typeWidening",
  "typeWidening-preview",
  "v2Checkpoint",
  "vacuumProtocolCheck",
];
/** By the writer version that first implied them, from 2. */
const LEGACY_WRITER_FEATURES = [
  ["appendOnly", "invariants"],
  ["checkConstraints"],
  ["changeDataFeed", "generatedColumns"],
  ["columnMapping"],
  // A table may list it without using it, so its use is looked for below.
  ["identityColumns"],
];
const WRITER_FEATURES = [...READER_FEATURES, ...LEGACY_WRITER_FEATURES.flat(), "domainMetadata", "inCommitTimestamp"];
const FEATURES_VERSION = { reader: 3, writer: 7 };

export function checkReadable(protocol: Protocol, configuration: Configuration): void {
  if (protocol.minReaderVersion > FEATURES_VERSION.reader)
    notSupported(`Delta's reader version ${protocol.minReaderVersion}`);
  const unknown = (protocol.readerFeatures ?? []).filter((feature) => !READER_FEATURES.includes(feature));
  if (unknown.length > 0) notSupported(`The Delta reader feature ${unknown.join(", ")}`);
  const mode = mappingMode({ configuration });
  if (!["none", "name", "id"].includes(mode)) notSupported(`Delta's columnMapping in the mode ${mode}`);
}

function refuse(feature: string): never {
  return notSupported(`Writing to a Delta table with ${feature}`);
}

/** For any change to the table's files, even one that changes no row. */
export function checkWritable({ minWriterVersion, writerFeatures }: Protocol): void {
  if (minWriterVersion > FEATURES_VERSION.writer) refuse(`writer version ${minWriterVersion}`);
  const unknown = (writerFeatures ?? []).filter((feature) => !WRITER_FEATURES.includes(feature));
  if (unknown.length > 0) refuse(unknown.join(", "));
}

export function checkColumnsWritable({ jsonSchema }: Layout): void {
  if (allJsonFields(jsonSchema).some(({ metadata }) => metadata?.["delta.identity.start"] !== undefined))
    refuse("identityColumns");
}

export function checkRemovable(table: Layout): void {
  if (isEnabled(table, "appendOnly"))
    fail("DELTA_CANNOT_MODIFY_APPEND_ONLY", "The table only allows appends (delta.appendOnly).");
}

/** The protocol to record for a schema, unless the current one will do. */
export function protocolFor(schema: Schema, current: Protocol | undefined): Protocol | undefined {
  const needsNtz = schema.some(({ type }) => containsType(type, ({ kind }) => kind === "timestamp_ntz"));
  if (!needsNtz) return current ? undefined : { minReaderVersion: 1, minWriterVersion: 2 };
  if (current?.readerFeatures?.includes("timestampNtz")) return undefined;
  const readerFeatures = current?.readerFeatures ?? (current?.minReaderVersion === 2 ? ["columnMapping"] : []);
  const writerFeatures =
    current?.writerFeatures ?? LEGACY_WRITER_FEATURES.slice(0, (current?.minWriterVersion ?? 1) - 1).flat();
  return {
    minReaderVersion: FEATURES_VERSION.reader,
    minWriterVersion: FEATURES_VERSION.writer,
    readerFeatures: [...readerFeatures, "timestampNtz"],
    writerFeatures: [...writerFeatures, "timestampNtz"],
  };
}
