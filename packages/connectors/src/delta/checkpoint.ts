// Checkpoints in Parquet, as lists of actions.
import { basename } from "node:path/posix";
import {
  type Batch,
  batchOf,
  bindSqlExpression,
  columnValues,
  type DataType,
  type Execution,
  encodeText,
  fail,
  field,
  locate,
  named,
  parseSchema,
  project,
  type Schema,
  scanOf,
  structType,
  type Value,
  valueReader,
  withScratch,
} from "@sparquet/engine";
import { fileTable } from "../files/table.ts";
import { Codec } from "../parquet/constants.ts";
import { parquet } from "../parquet/format.ts";
import { ParquetFiles } from "../parquet/read/file-set.ts";
import type { Location } from "../storage/open.ts";
import type { Storage, StoredFile } from "../storage/storage.ts";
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
  const read = (part: StoredFile): Promise<Action[]> =>
    readPart(table, part, schema, execution).catch((error) => {
      throw locate(error, { origin: part.path });
    });
  const lists: Action[][] = [];
  for (const part of parts) {
    const actions = part.path.endsWith(".json") ? await readCommit(table, part) : await read(part);
    lists.push(actions);
    for (const { sidecar } of actions) {
      if (!sidecar) continue;
      const path = `${table.path}/_delta_log/_sidecars/${basename(decodePath(sidecar.path))}`;
      const file =
        (await table.storage.stat(path)) ?? fail("FAILED_READ_FILE", `The checkpoint's sidecar ${path} is gone.`);
      lists.push(await read(file));
    }
  }
  return lists.flat();
}

async function readPart(
  { storage }: Location,
  part: StoredFile,
  schema: Schema,
  execution: Execution,
): Promise<Action[]> {
  const files = new ParquetFiles(storage, [part], { caseSensitive: true });
  const { splits } = await (await files.read(schema)).planScan([0], { columns: [...schema.keys()], predicates: [] });
  const parsedStatistics = await statisticsFromStruct(storage, part, files, execution);
  const readers = schema.map(({ type }) => jsonReader(type));
  const actions: Action[] = [];
  let firstRow = 0;
  const take = ({ done, value: batch }: IteratorResult<Batch>): boolean => {
    if (done) return false;
    for (const [i, { name, type }] of schema.entries()) {
      const valueAt = valueReader(type, batch.columns[i]);
      for (let row = 0; row < batch.length; row++) {
        const value = valueAt(row);
        if (value === null) continue;
        const content = readers[i](value) as Record<string, unknown>;
        if (name === "add") content.stats ??= parsedStatistics[firstRow + row];
        actions.push({ [name]: content });
      }
    }
    firstRow += batch.length;
    return true;
  };
  // The rows are decoded here, since a query would first copy all their statistics.
  const decoder = await parquet.openDecoder(null, storage, execution.settings);
  for (const split of splits) {
    for await (const batches of decoder.read(part, split.part)) {
      const iterator = batches[Symbol.iterator]();
      while (withScratch(() => take(iterator.next())));
    }
  }
  return actions;
}

/** Some writers keep statistics only as a struct. This gives them as JSON, by row. */
async function statisticsFromStruct(
  storage: Storage,
  part: StoredFile,
  files: ParquetFiles,
  execution: Execution,
): Promise<Value[]> {
  const add = (await files.inferSchema(false)).find(({ name }) => name === "add")?.type;
  const parsed = add?.kind === "struct" && add.fields.find(({ name }) => name === "stats_parsed");
  if (!parsed) return [];
  const schema = [field("add", structType([parsed]))];
  const scan = scanOf(
    fileTable({
      label: "delta checkpoint",
      format: "parquet",
      storage,
      schema,
      origins: [{ decoded: 0 }],
      files: [{ path: part.path, size: part.size, constants: [] }],
      content: await files.read(schema),
    }),
  );
  const json = bindSqlExpression(
    "to_json(add.stats_parsed)",
    { T: scan.output },
    { ...execution.settings, timeZone: "UTC" },
  );
  const batches = await execution.collect(project(scan, [named("stats", json)]));
  return batches.flatMap(({ columns }) => columnValues(json.type, columns[0]));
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
