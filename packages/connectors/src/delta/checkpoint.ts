// Checkpoints in Parquet, as lists of actions.
import { basename } from "node:path/posix";
import {
  batchOf,
  bindSqlExpression,
  columnValues,
  type DataType,
  type Execution,
  encodeText,
  fail,
  field,
  named,
  parseSchema,
  project,
  type Schema,
  scanOf,
  structType,
  type Value,
} from "@sparquet/engine";
import { fileTable } from "../files/table.ts";
import { Codec } from "../parquet/constants.ts";
import { ParquetFiles } from "../parquet/read/file-set.ts";
import type { Location } from "../storage/open.ts";
import type { StoredFile } from "../storage/storage.ts";
import { type Action, decodePath } from "./actions.ts";
import { logPath, readCommit } from "./log.ts";

const TEXTS = "map<string, string>";
const FILE = `path: string, partitionValues: ${TEXTS}, size: bigint,
  deletionVector: struct<storageType: string, pathOrInlineDv: string, offset: int, sizeInBytes: int, cardinality: bigint>`;
const TABLE = `
  metaData struct<id: string, name: string, description: string, format: struct<provider: string, options: ${TEXTS}>,
    schemaString: string, partitionColumns: array<string>, configuration: ${TEXTS}, createdTime: bigint>,
  protocol struct<minReaderVersion: int, minWriterVersion: int, readerFeatures: array<string>, writerFeatures: array<string>>`;
const COLUMNS = {
  /** What a query needs. */
  files: `add struct<${FILE}, stats: string>, ${TABLE}`,
  /** What the next checkpoint must carry on. */
  all: `add struct<${FILE}, modificationTime: bigint, dataChange: boolean, stats: string, tags: ${TEXTS}>,
    remove struct<${FILE}, deletionTimestamp: bigint, dataChange: boolean, extendedFileMetadata: boolean>,
    txn struct<appId: string, version: bigint, lastUpdated: bigint>,
    domainMetadata struct<domain: string, configuration: string, removed: boolean>, ${TABLE}`,
};

export type Detail = keyof typeof COLUMNS;

/** In any form: one file or several, or a V2 checkpoint with its sidecars. */
export async function readCheckpoint(
  table: Location,
  parts: readonly StoredFile[],
  detail: Detail,
  execution: Execution,
): Promise<Action[]> {
  const schema = parseSchema(`${COLUMNS[detail]}, sidecar struct<path: string>`);
  const lists: Action[][] = [];
  for (const part of parts) {
    const actions = part.path.endsWith(".json")
      ? await readCommit(table, part)
      : await readPart(table, part, schema, execution);
    lists.push(actions);
    for (const { sidecar } of actions) {
      if (!sidecar) continue;
      const path = `${table.path}/_delta_log/_sidecars/${basename(decodePath(sidecar.path))}`;
      const file =
        (await table.storage.stat(path)) ?? fail("FAILED_READ_FILE", `The checkpoint's sidecar ${path} is gone.`);
      lists.push(await readPart(table, file, schema, execution));
    }
  }
  return lists.flat();
}

async function readPart(
  { storage }: Location,
  part: StoredFile,
  wanted: Schema,
  execution: Execution,
): Promise<Action[]> {
  const files = new ParquetFiles(storage, [part], { caseSensitive: true });
  // Some writers keep statistics only as a struct.
  const storedAdd = (await files.inferSchema(false)).find(({ name }) => name === "add")?.type;
  const parsed =
    storedAdd?.kind === "struct" ? storedAdd.fields.find(({ name }) => name === "stats_parsed") : undefined;
  const add = wanted[0].type;
  const schema =
    parsed && add.kind === "struct" ? wanted.with(0, field("add", structType([...add.fields, parsed]))) : wanted;
  const scan = scanOf(
    fileTable({
      label: "delta checkpoint",
      format: "parquet",
      storage,
      schema,
      origins: schema.map((_, decoded) => ({ decoded })),
      files: [{ path: part.path, size: part.size, constants: [] }],
      content: await files.read(schema),
    }),
  );
  const selected = [
    ...wanted.map(({ name }) => name),
    ...(parsed ? ["CASE WHEN add.stats IS NULL THEN to_json(add.stats_parsed) END"] : []),
  ];
  const columns = selected.map((sql) => named(sql, bindSqlExpression(sql, { T: scan.output }, execution.settings)));
  const readers = wanted.map(({ type }) => jsonReader(type));

  const actions: Action[] = [];
  for (const batch of await execution.collect(project(scan, columns))) {
    const values = batch.columns.map((column, i) => columnValues(columns[i].attribute.type, column));
    for (const [i, { name }] of wanted.entries()) {
      for (let row = 0; row < batch.length; row++) {
        if (values[i][row] === null) continue;
        const content = readers[i](values[i][row]) as Record<string, unknown>;
        if (parsed && name === "add") content.stats ??= values[wanted.length][row];
        actions.push({ [name]: content });
      }
    }
  }
  return actions;
}

/** A null field is left out, as it is in a commit. */
function jsonReader(type: DataType): (value: Value) => unknown {
  if (type.kind === "map") return (entries) => Object.fromEntries(entries as [string, Value][]);
  if (type.kind !== "struct") return (value) => value;
  const names = type.fields.map(({ name }) => name);
  const readers = type.fields.map((own) => jsonReader(own.type));
  return (struct) => {
    const object: Record<string, unknown> = {};
    for (let i = 0; i < names.length; i++) {
      const value = (struct as Value[])[i];
      if (value !== null) object[names[i]] = readers[i](value);
    }
    return object;
  };
}

function fromJson(type: DataType, json: unknown): Value {
  if (json === null || json === undefined) return null;
  if (type.kind === "map")
    return Object.entries(json).map(([key, value]) => [key, value === null ? null : String(value)]);
  if (type.kind !== "struct") return json as Value;
  return type.fields.map(({ name, type }) => fromJson(type, (json as Record<string, unknown>)[name]));
}

/** In the classic form, which every reader knows and every table allows. */
export async function writeCheckpoint(table: Location, version: number, actions: readonly Action[]): Promise<void> {
  const { storage } = table;
  const schema = parseSchema(COLUMNS.all);
  const { parquetEncoder } = await import("../parquet/write/encoder.ts");
  const blocks: Buffer[] = [];
  const encoder = (await parquetEncoder({ schema, codec: Codec.snappy }))({
    write: (bytes) => void blocks.push(Buffer.from(bytes)),
    drain: () => undefined,
    close: async () => 0,
  });
  const rows = actions.map((action) => fromJson(structType(schema), action) as Value[]);
  encoder.write(
    batchOf(
      schema.map(({ type }) => type),
      rows,
    ),
  );
  await encoder.finish();
  if (!(await storage.putIfAbsent(logPath(table, version, "checkpoint.parquet"), Buffer.concat(blocks)))) return;

  const hint = `${table.path}/_delta_log/.sparquet-${crypto.randomUUID()}.tmp`;
  await storage.putIfAbsent(hint, encodeText(JSON.stringify({ version, size: actions.length })));
  await storage.move(hint, `${table.path}/_delta_log/_last_checkpoint`);
}
