import { batchRows, type DataType, type Execution, parseSchema, scanOf, type Value } from "@sparquet/engine";
import { fileTable } from "../files/table.ts";
import { ParquetFiles } from "../parquet/read/file-set.ts";
import type { Storage, StoredFile } from "../storage/storage.ts";
import type { Action } from "./actions.ts";

const STATE_COLUMNS = `
  add struct<path: string, partitionValues: map<string, string>, size: bigint, stats: string,
    deletionVector: struct<storageType: string, pathOrInlineDv: string, offset: int>>,
  metaData struct<id: string, name: string, description: string,
    format: struct<provider: string, options: map<string, string>>, schemaString: string,
    partitionColumns: array<string>, configuration: map<string, string>, createdTime: bigint>,
  protocol struct<minReaderVersion: int, minWriterVersion: int,
    readerFeatures: array<string>, writerFeatures: array<string>>`;

/** The actions that make up the table's state. Tombstones are left out: no file of the checkpoint has one. */
export async function readCheckpoint(
  storage: Storage,
  parts: readonly StoredFile[],
  execution: Execution,
): Promise<Action[]> {
  const schema = parseSchema(STATE_COLUMNS);
  const table = fileTable({
    label: "delta checkpoint",
    format: "parquet",
    storage,
    schema,
    origins: schema.map((_, decoded) => ({ decoded })),
    files: parts.map(({ path, size }) => ({ path, size, constants: [] })),
    content: await new ParquetFiles(storage, parts, { caseSensitive: true }).read(schema),
  });
  const types = schema.map(({ type }) => type);
  const rows = (await execution.collect(scanOf(table))).flatMap((batch) => batchRows(types, batch));
  return rows.map((row) => toJson({ kind: "struct", fields: schema }, row) as Action);
}

function toJson(type: DataType, value: Value): unknown {
  if (!Array.isArray(value)) return value;
  if (type.kind === "struct")
    return Object.fromEntries(type.fields.map((own, i) => [own.name, toJson(own.type, value[i])]));
  return type.kind === "map" ? Object.fromEntries(value) : value;
}
