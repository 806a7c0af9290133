import {
  BATCH_ROWS,
  ByteBuffer,
  dataViewOf,
  type Schema,
  schemaToJson,
  sliceBatch,
  withScratch,
} from "@sparquet/engine";
import type { FileEncoder } from "../../files/format.ts";
import { asNullable } from "../../schema/merge.ts";
import type { OutputFile } from "../../storage/storage.ts";
import { loadCompressor } from "../codecs/load.ts";
import { MAGIC, SPARK_SCHEMA_KEY } from "../constants.ts";
import { type Fields, i64, writeStruct } from "../thrift.ts";
import { type Bounds, mergeBounds } from "./bounds.ts";
import { ChunkWriter, type FinishedChunk } from "./chunk-writer.ts";
import { PageOutput } from "./page-output.ts";
import { type LeafLayout, layoutOfSchema } from "./schema.ts";
import { shred } from "./shred.ts";

// Small enough that a file of millions of rows is later read by many threads.
const ROW_GROUP_ROWS = 1 << 18;
const ROW_GROUP_BYTES = 64 << 20;
const MAX_IDLE_FILES = 16;
const SMALL_WRITE_BYTES = 64 << 10;

export interface ParquetEncoding {
  readonly schema: Schema;
  readonly codec: number;
  /** Keeps to the encodings of the format's first version, for old readers. */
  readonly isVersion1?: boolean;
}

/** A leaf's statistics for a whole file. An encoder's `finish` gives one for each leaf. */
export interface LeafSummary {
  readonly leaf: LeafLayout;
  bounds: Bounds | undefined;
  nulls: number;
}

interface WrittenGroup {
  /** The `RowGroup`, but for its chunks. */
  readonly fields: Fields;
  readonly chunks: readonly Omit<FinishedChunk, "parts">[];
}

export async function parquetEncoder({
  schema,
  codec,
  isVersion1,
}: ParquetEncoding): Promise<(output: OutputFile) => FileEncoder> {
  const { elements, leaves } = layoutOfSchema(schema);
  const pages = new PageOutput(await loadCompressor(codec));
  const fileFields: Fields = {
    1: 1,
    2: elements,
    5: [{ 1: SPARK_SCHEMA_KEY, 2: JSON.stringify(schemaToJson(asNullable(schema))) }],
    6: "sparquet-local version 0.1.0",
    7: leaves.map(() => ({ 1: {} })),
  };
  // A finished file hands its writers, with their grown buffers, to the next.
  const idle: ChunkWriter[][] = [];

  return (output) => {
    const writers = idle.pop() ?? leaves.map((leaf) => new ChunkWriter(leaf, pages, !isVersion1));
    const summaries = leaves.map((leaf): LeafSummary => ({ leaf, bounds: undefined, nulls: 0 }));
    const groups: WrittenGroup[] = [];
    const pending = new ByteBuffer();
    pending.appendText(MAGIC);
    let position = pending.end;
    let fileRows = 0;
    let groupRows = 0;

    const emit = (bytes: Uint8Array): void => {
      position += bytes.length;
      if (pending.end + bytes.length < SMALL_WRITE_BYTES) {
        pending.append(bytes);
        return;
      }
      if (pending.end > 0) output.write(pending.view());
      pending.clear();
      output.write(bytes);
    };

    const finishRowGroup = (): void => {
      const start = position;
      let uncompressedSize = 0;
      const chunks = writers.map((writer, i) => {
        const { parts, ...chunk } = withScratch(() => writer.finish(position, codec));
        parts.forEach(emit);
        uncompressedSize += chunk.uncompressedSize;
        summaries[i].nulls += chunk.nulls;
        summaries[i].bounds = mergeBounds(leaves[i].type, summaries[i].bounds, chunk.bounds);
        return chunk;
      });
      groups.push({
        chunks,
        fields: { 2: i64(uncompressedSize), 3: i64(groupRows), 5: i64(start), 6: i64(position - start) },
      });
      fileRows += groupRows;
      groupRows = 0;
    };

    return {
      write(batch) {
        for (let from = 0; from < batch.length; from += BATCH_ROWS) {
          const { length, columns } = sliceBatch(batch, from, Math.min(batch.length, from + BATCH_ROWS));
          let leaf = 0;
          for (const [i, column] of columns.entries()) {
            withScratch(() => shred(schema[i].type, column, (entries) => writers[leaf++].write(entries, length)));
          }
          groupRows += length;
          const bytes = writers.reduce((sum, writer) => sum + writer.bufferedBytes(), 0);
          if (groupRows >= ROW_GROUP_ROWS || bytes >= ROW_GROUP_BYTES) finishRowGroup();
        }
      },

      finish(): LeafSummary[] {
        if (groupRows > 0) finishRowGroup();
        if (idle.length < MAX_IDLE_FILES) idle.push(writers);
        const rowGroups = appendPageIndex(pending, position - pending.end, groups);
        const start = pending.end;
        writeStruct(pending, { ...fileFields, 3: i64(fileRows), 4: rowGroups });
        dataViewOf(pending.reserve(4)).setInt32(pending.end, pending.end - start, true);
        pending.end += 4;
        pending.appendText(MAGIC);
        output.write(pending.view());
        return summaries;
      },
    };
  };
}

/** Gives the `RowGroup`s, which point to it. `output` begins at `position` in the file. */
function appendPageIndex(output: ByteBuffer, position: number, groups: readonly WrittenGroup[]): Fields[] {
  const append = (index: Fields | undefined, offsetId: number): Fields => {
    if (!index) return {};
    const start = output.end;
    writeStruct(output, index);
    return { [offsetId]: i64(position + start), [offsetId + 1]: output.end - start };
  };
  const columnIndexes = groups.map(({ chunks }) => chunks.map((chunk) => append(chunk.columnIndex, 6)));
  return groups.map(({ fields, chunks }, group) => ({
    ...fields,
    1: chunks.map(({ metadata, offsetIndex }, leaf) => ({
      2: i64(0),
      3: metadata,
      ...append(offsetIndex, 4),
      ...columnIndexes[group][leaf],
    })),
  }));
}
