// The schema and partitioning that a table has after a write.
import { type DataType, fail, isNested, notSupported, quoteName, type Schema } from "@sparquet/engine";
import { resolvePartitioning } from "../files/sink.ts";
import { mergeSchemas, type Reconcile } from "../schema/merge.ts";
import { requireColumn, TABLE_NAME_RULES } from "../schema/names.ts";
import type { SchemaRequest } from "../tables/intent.ts";
import { type Metadata, type PartitionField, schemaOf, specOf } from "./metadata.ts";
import { columnsOf, type IcebergStruct, numbered, sparkType } from "./schema.ts";
import { transformer } from "./transforms.ts";

const WIDER = [
  ["byte", "short", "int", "long"],
  ["float", "double"],
];
const TRANSFORM =
  /^\s*(?:(bucket|truncate)\s*\(\s*([1-9]\d{0,8})\s*,|(year|month|day|hour)s?\s*\()\s*`?(.+?)`?\s*\)\s*$/i;

function widens(from: DataType, to: DataType): boolean {
  if (from.kind === "decimal" && to.kind === "decimal")
    return from.scale === to.scale && from.precision <= to.precision;
  return (
    from.kind === "null" ||
    WIDER.some((kinds) => kinds.includes(from.kind) && kinds.indexOf(from.kind) <= kinds.indexOf(to.kind))
  );
}

const promote: Reconcile = (table, incoming) =>
  widens(incoming, table) ? table : widens(table, incoming) ? incoming : undefined;

export function emptyMetadata(location: string): Metadata {
  const metadata = {
    "format-version": 2,
    "table-uuid": crypto.randomUUID(),
    location,
    "last-sequence-number": 0,
    "last-updated-ms": 0,
    "last-column-id": 0,
    "last-partition-id": 999,
    schemas: [],
    "current-schema-id": -1,
    "partition-specs": [],
    "default-spec-id": -1,
    properties: {},
  };
  return metadata;
}

export function metadataAfter(
  { incoming, partitionBy, schemaChange, merged }: SchemaRequest,
  base: Metadata,
): Metadata {
  const previous = base.schemas.length > 0 ? schemaOf(base) : undefined;
  const current = schemaChange === "replace" ? undefined : previous;
  resolvePartitioning(incoming, [], TABLE_NAME_RULES);
  const columns: Schema = current
    ? mergeSchemas(columnsOf(current), merged ?? incoming, merged ? (table) => table : promote, TABLE_NAME_RULES)
    : incoming;
  let lastId = base["last-column-id"];
  const schema = numbered(columns, current ?? keptFields(previous, columns), () => ++lastId);
  const changed = schema.fields.filter((field, at) => JSON.stringify(field) !== JSON.stringify(current?.fields[at]));
  if (current && changed.length > 0 && schemaChange === "none") {
    fail(
      "ICEBERG_METADATA_MISMATCH",
      `A schema mismatch: the table lacks ${changed.map(({ name }) => quoteName(name)).join(", ")}, or holds less in it.`,
      "Drop what it lacks, or set the option `mergeSchema` (or `overwriteSchema`, when overwriting).",
    );
  }
  checkWritable(schema);
  const schemaId = Math.max(-1, ...base.schemas.map((own) => own["schema-id"])) + 1;
  const evolved =
    JSON.stringify(schema.fields) === JSON.stringify(previous?.fields)
      ? base
      : {
          ...base,
          schemas: [...base.schemas, { ...schema, "schema-id": schemaId }],
          "current-schema-id": schemaId,
          "last-column-id": lastId,
        };

  const describe = (own: readonly Omit<PartitionField, "field-id">[]): string =>
    own.map((field) => `${field.transform} ${field["source-id"]}`).join();
  const specs = base["partition-specs"];
  let lastPartitionId = base["last-partition-id"];
  // The specification has a field that an earlier spec had keep its id.
  const fields = partitionBy.map((text): PartitionField => {
    const field = partitionField(text, schema);
    const earlier = specs.flatMap((spec) => spec.fields).find((own) => describe([own]) === describe([field]));
    return { ...field, "field-id": earlier?.["field-id"] ?? ++lastPartitionId };
  });
  if (current) {
    const existing = specOf(base).fields.filter(({ transform }) => transform !== "void");
    if (fields.length === 0 || describe(fields) === describe(existing)) return evolved;
    const message = `The table is partitioned by ${existing.map(({ name }) => name).join(", ") || "nothing"}, not by ${partitionBy.join(", ")}.`;
    fail("ICEBERG_METADATA_MISMATCH", message, "Leave out `partition_by`, or overwrite with `overwriteSchema`.");
  }
  if (new Set(fields.map(({ name }) => name)).size < fields.length) {
    fail("COLUMN_ALREADY_EXISTS", `The partitioning ${partitionBy.join(", ")} repeats itself.`);
  }
  const same = specs.find((spec) => describe(spec.fields) === describe(fields));
  const specId = same?.["spec-id"] ?? Math.max(-1, ...specs.map((spec) => spec["spec-id"])) + 1;
  return {
    ...evolved,
    "partition-specs": same ? specs : [...specs, { "spec-id": specId, fields }],
    "default-spec-id": specId,
    "last-partition-id": lastPartitionId,
    // An earlier order would name fields that are gone.
    "default-sort-order-id": 0,
    "sort-orders": [
      { "order-id": 0, fields: [] },
      ...(base["sort-orders"] ?? []).filter((order) => order["order-id"] !== 0),
    ],
  };
}

/** A replaced schema's columns that keep name and type keep their ids, by which earlier partition specs name them. */
function keptFields(previous: IcebergStruct | undefined, columns: Schema): IcebergStruct {
  const wanted = numbered(columns, undefined, () => 0).fields;
  const fields = (previous?.fields ?? [])
    .filter((field) => wanted.some(({ name, type }) => name === field.name && type === field.type))
    .map(({ id, name, type }) => ({ id, name, required: false, type }));
  return { type: "struct", fields };
}

export function sameLayout(a: Metadata, b: Metadata): boolean {
  const textOf = (own: Metadata): string => JSON.stringify([own.location, schemaOf(own), specOf(own)]);
  return textOf(a) === textOf(b);
}

function partitionField(text: string, { fields }: IcebergStruct): Omit<PartitionField, "field-id"> {
  const [, sized, size, unit, column = text] = TRANSFORM.exec(text) ?? [];
  const source = fields[requireColumn(columnsOf({ type: "struct", fields }), column, "partitioning", TABLE_NAME_RULES)];
  const kind = (sized ?? unit)?.toLowerCase();
  const transform = size ? `${kind}[${size}]` : (kind ?? "identity");
  // Refuses a type that it cannot take.
  transformer(transform, sparkType(source.type));
  let name = kind ? `${source.name}_${kind === "truncate" ? "trunc" : kind}` : source.name;
  while (kind && fields.some((field) => field.name === name)) name += "_";
  return { "source-id": source.id, name, transform };
}

/** What we would not check of the rows, we do not write. */
function checkWritable({ fields }: IcebergStruct): void {
  for (const { name, type, required } of fields) {
    const text = JSON.stringify(type);
    if (/(?<!"name":)"fixed\[/.test(text)) notSupported(`Writing the fixed-length Iceberg column ${quoteName(name)}`);
    if (/(?<!"name":)"uuid"/.test(text)) notSupported(`Writing the Iceberg uuid column ${quoteName(name)}`);
    if (/required":true/.test(text) || (required && isNested(sparkType(type)))) {
      notSupported(`Writing the nested Iceberg column ${quoteName(name)}, which has required parts,`);
    }
  }
}
