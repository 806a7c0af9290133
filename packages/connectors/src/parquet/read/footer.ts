import { dataViewOf, decodeText, fail, notSupported, type Schema, schemaFromJson } from "@sparquet/engine";
import { asNullable } from "../../schema/merge.ts";
import type { Storage, StoredFile } from "../../storage/storage.ts";
import { corrupt, MAGIC, SPARK_SCHEMA_KEY } from "../constants.ts";
import { readStruct, type Struct } from "../thrift.ts";
import { ByteCursor } from "../varint.ts";
import { type GroupNode, schemaTree, structFieldsOf } from "./schema.ts";

const FIRST_READ_BYTES = 64 << 10;
const TRAILER_BYTES = 8;

export interface Footer {
  readonly root: GroupNode;
  readonly rowGroups: readonly RowGroup[];
  readonly rows: number;
  readonly properties: ReadonlyMap<string, string>;
}

interface RowGroup {
  readonly rows: number;
  /** A `ColumnChunk` for each leaf. */
  readonly chunks: readonly Struct[];
}

export interface Extent {
  readonly start: number;
  readonly size: number;
}

export interface PageIndex {
  /** The `ColumnIndex`. */
  readonly bounds: Extent;
  /** The `OffsetIndex`. */
  readonly offsets: Extent;
}

export interface ChunkRange extends Extent {
  readonly uncompressedSize: number;
  readonly codec: number;
  /** Nulls and list elements count too. */
  readonly values: number;
}

export async function readFooter(storage: Storage, { path, size }: StoredFile): Promise<Footer> {
  const readTail = async (length: number): Promise<Uint8Array> => {
    const tail = new Uint8Array(length);
    await storage.read(path, size - length, tail);
    return tail;
  };
  let tail = await readTail(Math.min(size, FIRST_READ_BYTES));
  const magic = decodeText(tail.subarray(-MAGIC.length));
  if (magic === "PARE") notSupported("An encrypted Parquet file");
  if (magic !== MAGIC || size < MAGIC.length + TRAILER_BYTES) {
    fail("FAILED_READ_FILE", "This is not a Parquet file, or it is cut short.", "Check the `format` and the `path`.");
  }
  const length = dataViewOf(tail).getUint32(tail.length - TRAILER_BYTES, true) + TRAILER_BYTES;
  if (length > size) corrupt("its footer is longer than the file");
  if (length > tail.length) tail = await readTail(length);

  const metadata = readStruct(new ByteCursor(tail.subarray(-length, -TRAILER_BYTES)));
  const rowGroups = metadata.structs(4).map((group) => ({ rows: group.count(3), chunks: group.structs(1) }));
  if (rowGroups.some(({ rows, chunks }) => rows > (chunks[0]?.struct(3)?.number(5) ?? rows))) {
    corrupt("a row group has more rows than values");
  }
  const textAt = (pair: Struct, id: number): string => decodeText(pair.bytes(id) ?? new Uint8Array());
  return {
    root: schemaTree(metadata.structs(2)),
    rowGroups,
    rows: rowGroups.reduce((sum, group) => sum + group.rows, 0),
    properties: new Map(metadata.structs(5).map((pair) => [textAt(pair, 1), textAt(pair, 2)])),
  };
}

/** Spark's own record of the schema comes first: it knows intervals and `void`, which Parquet's types do not. */
export function schemaOfFooter({ root, properties }: Footer): Schema {
  const own = structFieldsOf(root);
  try {
    const recorded = asNullable(schemaFromJson(JSON.parse(properties.get(SPARK_SCHEMA_KEY) ?? "")));
    // Tools that rewrite a file may carry over a record that no longer describes it.
    if (recorded.length === own.length && recorded.every(({ name }, i) => name === own[i].name)) return recorded;
  } catch {
    // As in Spark, a record that is absent or cannot be parsed is passed over.
  }
  return own;
}

export function chunkMetadata(group: RowGroup, leaf: number): Struct {
  const chunk = group.chunks[leaf];
  if (chunk?.struct(8)) notSupported("An encrypted Parquet column");
  if (chunk?.bytes(1)?.length) notSupported("A Parquet column that is stored in another file");
  return chunk?.struct(3) ?? corrupt("a row group lacks a column");
}

export function chunkRange(chunk: Struct, fileSize: number): ChunkRange {
  // Writers that have no dictionary page may give its offset as 0.
  const start = Math.min(chunk.count(9), chunk.number(11) || Infinity);
  const size = chunk.count(7);
  if (start < 0 || start + size > fileSize) corrupt("a column lies outside the file");
  return { start, size, uncompressedSize: chunk.number(6) || Infinity, codec: chunk.count(4), values: chunk.count(5) };
}

export function pageIndexOf(group: RowGroup, leaf: number, fileSize: number): PageIndex | undefined {
  const [offsets, bounds] = [4, 6].map((id) => ({
    start: group.chunks[leaf].number(id) ?? 0,
    size: group.chunks[leaf].number(id + 1) ?? 0,
  }));
  const isInFile = ({ start, size }: Extent): boolean => start > 0 && size > 0 && start + size <= fileSize;
  return isInFile(bounds) && isInFile(offsets) ? { bounds, offsets } : undefined;
}
