// Writes rows as data files, and describes them for a manifest.
import {
  fail,
  field,
  isFloating,
  notSupported,
  type Plan,
  type PlanRunner,
  quoteName,
  type Value,
} from "@sparquet/engine";
import type { ConnectorContext, Options } from "../connector.ts";
import type { WrittenFile } from "../files/writer.ts";
import { parquet } from "../parquet/format.ts";
import type { LeafSummary } from "../parquet/write/encoder.ts";
import type { NumberedField } from "../schema/field-ids.ts";
import type { TableStaging } from "../tables/staging.ts";
import { Content, type ContentFile, type Entry } from "./manifests.ts";
import { type Metadata, partitionTypes, schemaOf, specOf, storedPath } from "./metadata.ts";
import type { IcebergSinkPayload } from "./partitioning-writer.ts";
import { columnsOf } from "./schema.ts";
import { encodeValue } from "./values.ts";

const MAX_BOUND_BYTES = 64;

/** The rows have the current schema's columns. Their files go under `staging`, as they will lie under the table. */
export async function writeDataFiles(
  runner: PlanRunner,
  rows: Plan,
  { metadata, staging, options }: { metadata: Metadata; staging: TableStaging; options: Options },
  context: ConnectorContext,
): Promise<Entry[]> {
  const columns = columnsOf(schemaOf(metadata));
  const spec = specOf(metadata);
  const types = partitionTypes(metadata, spec);
  const layout: Omit<IcebergSinkPayload, "storage" | "folder" | "writeId"> = {
    ...parquet.planWrite(columns, options, context),
    format: parquet.name,
    schema: [...columns, ...spec.fields.map(({ name }, at) => field(name, types[at]))],
    partitionColumns: types.map((_, at) => columns.length + at),
    partitionTimeZone: "UTC",
    filePerKey: true,
    transforms: spec.fields.map(({ transform, name, "source-id": id }) => {
      const source = columns.findIndex(({ fieldId }) => fieldId === id);
      if (source < 0) notSupported(`Writing the partition ${quoteName(name)}, whose source is not a column,`);
      return { transform, source };
    }),
  };
  const files = await staging.write(async ({ storage, path }, writeId) => {
    const payload: IcebergSinkPayload = { ...layout, storage: storage.spec, folder: `${path}/data`, writeId };
    const { results } = await runner.write<WrittenFile[]>(rows, { writer: "iceberg", payload });
    return results.flat().map((file) => ({ ...file, path: `data/${file.path}` }));
  });
  return files.map(({ path, size, rows, partitionKey, summary }) => ({
    specId: spec["spec-id"],
    partition: partitionKey,
    file: {
      content: Content.data,
      file_path: storedPath(metadata, path),
      file_format: "PARQUET",
      record_count: rows,
      file_size_in_bytes: size,
      ...metricsOf(columns, summary as LeafSummary[], rows),
    },
  }));
}

function metricsOf(
  columns: readonly NumberedField[],
  summaries: readonly LeafSummary[],
  rows: number,
): Partial<ContentFile> {
  const byName = new Map(columns.map((column) => [column.name, column]));
  const flat = summaries.filter(({ leaf }) => leaf.path.length === 1);
  const columnOf = ({ leaf }: LeafSummary): NumberedField => byName.get(leaf.path[0]) as NumberedField;
  for (const summary of flat) {
    const { name, nullable } = columnOf(summary);
    if (!nullable && summary.nulls > 0)
      fail("NOT_NULL_CONSTRAINT_VIOLATION", `The column ${quoteName(name)} is required, and a row has null.`);
  }
  const metric = <T>(measure: (summary: LeafSummary) => T | undefined) =>
    flat.flatMap((summary) => {
      const value = measure(summary);
      return value === undefined ? [] : [{ key: columnOf(summary).fieldId as number, value }];
    });
  const bound = (end: "min" | "max", zero: number) =>
    metric(({ leaf: { type }, bounds }) => {
      if (!bounds || Number.isNaN(bounds.max)) return undefined;
      const value: Value = isFloating(type) && bounds[end] === 0 ? zero : bounds[end];
      const bytes = encodeValue(type, value);
      return bytes.length > MAX_BOUND_BYTES ? undefined : bytes;
    });
  return {
    value_counts: metric(() => rows),
    null_value_counts: metric(({ nulls }) => nulls),
    nan_value_counts: metric(({ leaf, bounds }) =>
      isFloating(leaf.type) && !Number.isNaN(bounds?.max) ? 0 : undefined,
    ),
    lower_bounds: bound("min", -0),
    upper_bounds: bound("max", 0),
  };
}
