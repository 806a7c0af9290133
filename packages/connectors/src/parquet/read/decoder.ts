// The thread's side of a scan: one row group at a time.

import { BATCH_ROWS, type Batch, type ScanPredicate } from "@sparquet/engine";
import type { FileDecoder } from "../../files/format.ts";
import { mapOn } from "../../storage/concurrent.ts";
import type { Storage } from "../../storage/storage.ts";
import { loadDecompressor, maxExpansionOf } from "../codecs/load.ts";
import { asDamage } from "../constants.ts";
import { readStruct, type Struct } from "../thrift.ts";
import { ByteCursor } from "../varint.ts";
import { assemblerOf } from "./assemble.ts";
import type { ChunkRange, Extent, PageIndex } from "./footer.ts";
import { LeafReader } from "./leaf-reader.ts";
import { PageReader, ReusedBuffer } from "./pages.ts";
import type { Projection } from "./projection.ts";
import { type ColumnEvidence, indexedPages, type RowRange, rangesToRead } from "./skipping.ts";

export interface RowGroupPart {
  readonly rows: number;
  readonly projection: Projection;
  /** One for each of the projection's leaves. */
  readonly chunks: readonly ChunkRange[];
  /** With it, rows that cannot match may be left out. */
  readonly filter?: RowFilter;
}

interface RowFilter {
  readonly predicates: readonly ScanPredicate[];
  /** Each of the predicates' columns that is one of the projection's leaves. */
  readonly tested: readonly { readonly column: number; readonly leaf: number; readonly index: PageIndex | undefined }[];
}

type LeafBuffers = { readonly chunk: ReusedBuffer; readonly page: ReusedBuffer }[];

export function parquetDecoder(storage: Storage): FileDecoder<RowGroupPart> {
  const idle: LeafBuffers[] = [];
  return {
    async *read({ path }, part) {
      const { rows, filter, chunks, projection } = part;
      const buffers = idle.pop() ?? [];
      const opened: PageReader[] = [];
      const pagesOf = async (leaf: number): Promise<PageReader> => {
        if (opened[leaf]) return opened[leaf];
        const { start, size, codec } = chunks[leaf];
        buffers[leaf] ??= { chunk: new ReusedBuffer(), page: new ReusedBuffer() };
        const bytes = buffers[leaf].chunk.ofSize(size);
        await storage.read(path, start, bytes);
        const maxPageBytes = Math.min(chunks[leaf].uncompressedSize, size * maxExpansionOf(codec));
        const decompress = await loadDecompressor(codec);
        opened[leaf] = new PageReader(bytes, projection.leaves[leaf], decompress, buffers[leaf].page, maxPageBytes);
        return opened[leaf];
      };
      const structAt = async ({ start, size }: Extent): Promise<Struct> => {
        const bytes = new Uint8Array(size);
        await storage.read(path, start, bytes);
        return readStruct(new ByteCursor(bytes));
      };
      const narrow = async ({ predicates, tested }: RowFilter): Promise<RowRange[]> => {
        const evidence = new Map<number, ColumnEvidence>();
        for (const { column, leaf, index } of tested) {
          const pages =
            index &&
            indexedPages(await structAt(index.bounds), await structAt(index.offsets), projection.leaves[leaf], rows);
          evidence.set(column, { pages, dictionary: (await pagesOf(leaf)).wholeDictionary(chunks[leaf].values) });
        }
        return rangesToRead(predicates, evidence, rows);
      };

      const ranges = filter ? await narrow(filter).catch(asDamage) : [{ start: 0, end: rows }];
      if (ranges.length > 0) {
        const readers = await mapOn(
          storage,
          projection.leaves,
          async (leaf, i) => new LeafReader(await pagesOf(i), leaf, chunks[i].values),
        );
        yield batchesOf(projection, readers, ranges);
      }
      idle.push(buffers);
    },
  };
}

function* batchesOf(
  projection: Projection,
  readers: readonly LeafReader[],
  ranges: readonly RowRange[],
): Iterable<Batch> {
  const assemblers = projection.columns.map((shape) => assemblerOf(shape, projection.leaves));
  let next = 0;
  const batchAt = (row: number, length: number): Batch => {
    try {
      if (row > next) for (const reader of readers) reader.skip(row - next);
      next = row + length;
      const runs = readers.map((reader) => reader.read(length));
      return { length, columns: assemblers.map((assemble) => assemble(runs, length)) };
    } catch (error) {
      return asDamage(error);
    }
  };
  for (const { start, end } of ranges) {
    for (let row = start; row < end; row += BATCH_ROWS) yield batchAt(row, Math.min(end - row, BATCH_ROWS));
  }
}
