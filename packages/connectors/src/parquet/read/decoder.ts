// The thread's side of a scan: one row group at a time.
import { BATCH_ROWS, type Batch } from "@sparquet/engine";
import type { FileDecoder } from "../../files/format.ts";
import type { Storage } from "../../storage/storage.ts";
import { loadDecompressor } from "../codecs/load.ts";
import { asDamage } from "../constants.ts";
import { assemblerOf } from "./assemble.ts";
import type { ChunkRange } from "./footer.ts";
import { LeafReader } from "./leaf-reader.ts";
import { PageReader, ReusedBuffer } from "./pages.ts";
import type { Projection } from "./projection.ts";

export interface RowGroupPart {
  readonly rows: number;
  readonly projection: Projection;
  /** One for each of the projection's leaves. */
  readonly chunks: readonly ChunkRange[];
}

type LeafBuffers = { readonly chunk: ReusedBuffer; readonly page: ReusedBuffer }[];

export function parquetDecoder(storage: Storage): FileDecoder<RowGroupPart> {
  const idle: LeafBuffers[] = [];
  return {
    async *read({ path }, part) {
      const buffers = idle.pop() ?? [];
      const readers: LeafReader[] = [];
      for (const [i, { start, size, codec, values }] of part.chunks.entries()) {
        buffers[i] ??= { chunk: new ReusedBuffer(), page: new ReusedBuffer() };
        const leaf = part.projection.leaves[i];
        const bytes = buffers[i].chunk.ofSize(size);
        await storage.read(path, start, bytes);
        readers.push(
          new LeafReader(new PageReader(bytes, leaf, await loadDecompressor(codec), buffers[i].page), leaf, values),
        );
      }
      yield batchesOf(part, readers);
      idle.push(buffers);
    },
  };
}

function* batchesOf({ rows, projection }: RowGroupPart, readers: readonly LeafReader[]): Iterable<Batch> {
  const assemblers = projection.columns.map((shape) => assemblerOf(shape, projection.leaves));
  const nextBatch = (length: number): Batch => {
    try {
      const runs = readers.map((reader) => reader.read(length));
      return { length, columns: assemblers.map((assemble) => assemble(runs, length)) };
    } catch (error) {
      return asDamage(error);
    }
  };
  for (let left = rows; left > 0; left -= BATCH_ROWS) yield nextBatch(Math.min(left, BATCH_ROWS));
}
