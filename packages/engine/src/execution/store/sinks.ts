import type { Batch } from "../../columns/column.ts";
import { withScratch } from "../../columns/scratch.ts";
import { sliceBatch, takeBatch } from "../../columns/take.ts";
import type { Position } from "../../expressions/implementation.ts";
import { groupRows } from "../../keys/group-rows.ts";
import { hashRows } from "../../keys/hash.ts";
import type { Budget } from "../../memory/budget.ts";
import type { ChunkWriter } from "../../memory/chunks.ts";
import type { Sink, SinkKind } from "../parts.ts";
import { BatchBuffer } from "./batch-buffer.ts";

const SMALL_INPUT_ROWS = 1 << 16;
const ROWS_FOR_EACH_PARTITION = 1 << 17;
const MIN_PARTITIONS = 8;
const MAX_PARTITIONS = 512;
const ASSUMED_ROW_BYTES = 256;
// Each thread holds a partition, and about as much again to work on it.
const PARTITION_SHARE = 1 / 16;
const BUFFERED_ROWS = 1 << 17;
const BUFFERED_BYTES = 16 << 20;

/** Keeps the rows as they come, or as many as a limit could use. */
export const storeSink: SinkKind<{ readonly limit: number }> = {
  name: "store",
  open({ limit }, { store }, { position }) {
    // A thread meets its pieces in order, so no row after its first `limit` can be among the first of all.
    let room = limit;
    return {
      push(batch) {
        const count = Math.min(room, batch.length);
        store.write(sliceBatch(batch, 0, count), position.piece);
        room -= count;
      },
      isSatisfied: () => room === 0,
    };
  },
};

/** A power of two. It comes from the input and the memory limit alone, so the order of rows does not depend on the threads. */
export function partitionCountFor(rows: number, { limitBytes }: Budget, knownBytes?: number): number {
  if (rows <= SMALL_INPUT_ROWS && (knownBytes ?? 0) <= limitBytes * PARTITION_SHARE) return 1;
  const bytes = knownBytes ?? rows * ASSUMED_ROW_BYTES;
  const wanted = Math.max(MIN_PARTITIONS, rows / ROWS_FOR_EACH_PARTITION, bytes / (limitBytes * PARTITION_SHARE));
  return Math.min(MAX_PARTITIONS, 2 ** Math.ceil(Math.log2(wanted)));
}

interface Partitioning {
  readonly count: number;
  partitionsOf(batch: Batch): Int32Array;
}

export function hashPartitioning(keys: readonly number[], count: number): Partitioning {
  return {
    count,
    partitionsOf({ columns, length }) {
      const hashes = hashRows(
        keys.map((position) => columns[position]),
        length,
      );
      // Hash tables take their slots from the top bits, so partitions come from the low ones.
      for (let i = 0; i < length; i++) hashes[i] = Math.imul(hashes[i] & 0xffff, count) >>> 16;
      return hashes;
    },
  };
}

export function writePartitioned(
  store: ChunkWriter,
  batch: Batch,
  piece: number,
  { count, partitionsOf }: Partitioning,
  tag = 0,
): void {
  if (count === 1) {
    store.write(batch, piece, 0, tag);
    return;
  }
  withScratch(() => {
    const { rows, offsets } = groupRows(partitionsOf(batch), count);
    for (let partition = 0; partition < count; partition++) {
      const own = rows.subarray(offsets[partition], offsets[partition + 1]);
      if (own.length > 0) withScratch(() => store.write(takeBatch(batch, own), piece, partition, tag));
    }
  });
}

/** Deals rows out to partitions. It gathers many batches first, so that each partition's chunk is worth having. */
export function partitioningSink(store: ChunkWriter, position: Readonly<Position>, partitioning: Partitioning): Sink {
  const waiting = new BatchBuffer();
  const flush = (): void => {
    if (waiting.rows > 0) withScratch(() => writePartitioned(store, waiting.drain(), position.piece, partitioning));
  };
  return {
    push(batch) {
      waiting.add(batch);
      if (waiting.rows >= BUFFERED_ROWS || waiting.bytes >= BUFFERED_BYTES) flush();
    },
    endPiece: flush,
  };
}

export const hashingSink: SinkKind<{ readonly keys: readonly number[]; readonly count: number }> = {
  name: "hash",
  open: ({ keys, count }, { store }, { position }) => partitioningSink(store, position, hashPartitioning(keys, count)),
};
