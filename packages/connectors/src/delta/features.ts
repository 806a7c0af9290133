// Which table features we honour. Every other is refused by name.
import { allJsonFields, containsType, fail, type JsonStruct, notSupported, type Schema } from "@sparquet/engine";
import type { AddFile, Metadata, Protocol } from "./actions.ts";

// A table may list a feature without using it. The uses that we cannot honour are looked for below.
const READER_FEATURES = [
  "columnMapping",
  "deletionVectors",
  "timestampNtz",
  "typeWidening",
  "typeWidening-preview",
  "vacuumProtocolCheck",
];
/** By the writer version that first implied them, from 2. */
const LEGACY_WRITER_FEATURES = [
  ["appendOnly", "invariants"],
  ["checkConstraints"],
  ["changeDataFeed", "generatedColumns"],
  ["columnMapping"],
  ["identityColumns"],
];
const WRITER_FEATURES = [...READER_FEATURES, ...LEGACY_WRITER_FEATURES.flat(), "domainMetadata"];
const COLUMN_FEATURES = [
  ["delta.invariants", "invariants"],
  ["delta.generationExpression", "generatedColumns"],
  ["delta.identity.start", "identityColumns"],
  ["__CHAR_VARCHAR_TYPE_STRING", "CHAR and VARCHAR lengths"],
];
const FEATURES_VERSION = { reader: 3, writer: 7 };

export type Change = "append" | "replace-files" | "rewrite-rows";

export function checkReadable(protocol: Protocol, metadata: Metadata, files: readonly AddFile[]): void {
  const refuse = (feature: string): never => notSupported(`The Delta reader feature ${feature}`);
  if (protocol.minReaderVersion > FEATURES_VERSION.reader)
    notSupported(`Delta's reader version ${protocol.minReaderVersion}`);
  const unknown = (protocol.readerFeatures ?? []).filter((feature) => !READER_FEATURES.includes(feature));
  if (unknown.length > 0) refuse(unknown.join(", "));
  if ((setting(metadata, "delta.columnMapping.mode") ?? "none") !== "none") refuse("columnMapping");
  if (files.some((file) => file.deletionVector)) refuse("deletionVectors");
}

export function checkWritable(
  table: { protocol: Protocol; metadata: Metadata; jsonSchema: JsonStruct },
  change: Change,
): void {
  const { protocol, metadata } = table;
  const refuse = (feature: string): never => notSupported(`Writing to a Delta table with ${feature}`);
  if (protocol.minWriterVersion > FEATURES_VERSION.writer) refuse(`writer version ${protocol.minWriterVersion}`);
  const unknown = (protocol.writerFeatures ?? []).filter((feature) => !WRITER_FEATURES.includes(feature));
  if (unknown.length > 0) refuse(unknown.join(", "));
  if (Object.keys(metadata.configuration ?? {}).some((key) => key.startsWith("delta.constraints.")))
    refuse("checkConstraints");
  const topLevel = new Set(table.jsonSchema.fields);
  for (const field of allJsonFields(table.jsonSchema)) {
    for (const [key, feature] of COLUMN_FEATURES) if (field.metadata?.[key] !== undefined) refuse(feature);
    if (!field.nullable && !(topLevel.has(field) && typeof field.type === "string"))
      refuse("NOT NULL on a nested column");
  }
  // Readers derive the feed from whole files that are added or removed, but not from rewritten ones.
  if (change === "rewrite-rows" && setting(metadata, "delta.enableChangeDataFeed") === "true") refuse("changeDataFeed");
  if (change !== "append" && setting(metadata, "delta.appendOnly") === "true") {
    fail("DELTA_CANNOT_MODIFY_APPEND_ONLY", "The table only allows appends (delta.appendOnly).");
  }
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

export function setting(metadata: Metadata, key: string): string | undefined {
  return metadata.configuration?.[key]?.toLowerCase();
}
