// The one place where rows wait: between phases, and in checkpoints and views. Any thread can read any chunk.
import type { Batch, ScalarColumn } from "../columns/column.ts";
import { concatFlat } from "../columns/copy.ts";
import { scratch, withScratch } from "../columns/scratch.ts";
import { flatten } from "../columns/take.ts";
import { BLOCK_BYTES, BLOCK_HEADER_BYTES, type BlockPool, releaseBlock } from "./block-pool.ts";
import type { Budget } from "./budget.ts";
import { pack, packedSize, unpack } from "./packing.ts";
import { closeSpillFile, openSpillFile, readSpill, writeSpill } from "./spill-file.ts";

const MAX_KEPT_ENTRIES = 1 << 16;
// A small result gets a block of its own size, so that small runs stay small.
const SMALL_RESULT_BYTES = 128 << 10;

/** A packed batch. Plain data, which is cheap to send. */
export interface Chunk {
  readonly piece: number;
  readonly partition: number;
  /** Its writer's own mark. */
  readonly tag: number;
  readonly rows: number;
  /** A shared block, or the descriptor of a spill file. */
  readonly home: SharedArrayBuffer | number;
  readonly offset: number;
  readonly size: number;
  readonly dictionaries: readonly Chunk[];
}

export class ChunkWriter {
  readonly chunks: Chunk[] = [];
  /** Those of the write in progress, which no chunk would give back if it failed. */
  private readonly newHomes: Chunk["home"][] = [];
  private storedEntries = new WeakMap<ScalarColumn, Chunk>();
  private block: SharedArrayBuffer | undefined;
  private blockUsed = 0;
  private totalBytes = 0;
  private spillFile: number | undefined;
  private spilledBytes = 0;

  constructor(private readonly pool: BlockPool) {}

  write(batch: Batch, piece: number, partition = 0, tag = 0): void {
    if (batch.length === 0) return;
    try {
      this.chunks.push(withScratch(() => this.store(batch, piece, partition, tag)));
    } catch (error) {
      this.releaseUnowned();
      throw error;
    } finally {
      this.newHomes.length = 0;
    }
  }

  private releaseUnowned(): void {
    for (const home of this.newHomes) releaseHome(home, this.pool.budget);
    if (this.newHomes.includes(this.spillFile as number)) this.spillFile = undefined;
    this.block = undefined;
    this.storedEntries = new WeakMap();
  }

  private store({ length, columns }: Batch, piece: number, partition: number, tag: number): Chunk {
    const dictionaries: Chunk[] = [];
    const kept = columns.map((column) => {
      if (column.kind !== "dictionary" || column.entries.length > MAX_KEPT_ENTRIES) return flatten(column);
      const { entries } = column;
      const stored =
        this.storedEntries.get(entries) ?? this.store({ length: entries.length, columns: [entries] }, 0, 0, 0);
      this.storedEntries.set(entries, stored);
      dictionaries.push(stored);
      return column;
    });
    const batch = { length, columns: kept };
    const size = packedSize(batch);
    const [home, offset] = this.place(size);
    const bytes = typeof home === "number" ? scratch.bytes(size) : new Uint8Array(home, offset, size);
    pack(batch, bytes);
    if (typeof home === "number") writeSpill(home, bytes, offset);
    return { piece, partition, tag, rows: length, home, offset, size, dictionaries };
  }

  private place(size: number): [home: Chunk["home"], offset: number] {
    this.totalBytes += size;
    if (!this.block || this.blockUsed + size > this.block.byteLength) {
      const exact = BLOCK_HEADER_BYTES + size;
      this.block = this.pool.acquire(this.totalBytes <= SMALL_RESULT_BYTES ? exact : Math.max(exact, BLOCK_BYTES));
      this.blockUsed = BLOCK_HEADER_BYTES;
      if (this.block) this.newHomes.push(this.block);
    }
    if (this.block) {
      this.blockUsed += size;
      return [this.block, this.blockUsed - size];
    }
    if (this.spillFile === undefined) {
      this.spillFile = openSpillFile();
      this.newHomes.push(this.spillFile);
    }
    this.spilledBytes += size;
    return [this.spillFile, this.spilledBytes - size];
  }
}

const readEntries = new WeakMap<Chunk, ScalarColumn>();

/** The batch lasts until the chunk is released or the scratch scope ends. */
export function readChunk({ home, offset, size, dictionaries }: Chunk): Batch {
  const bytes =
    typeof home === "number" ? readSpill(home, scratch.bytes(size), offset) : new Uint8Array(home, offset, size);
  return unpack(bytes, dictionaries.map(entriesOf));
}

/** A copy, since whoever holds a dictionary's entries may do so for as long as it likes. */
function entriesOf(chunk: Chunk): ScalarColumn {
  const entries = readEntries.get(chunk) ?? concatFlat(readChunk(chunk).columns as ScalarColumn[]);
  readEntries.set(chunk, entries);
  return entries;
}

/** Takes all the chunks of each writer at once, since they share their homes. */
export function releaseChunks(chunks: readonly Chunk[], budget: Budget): void {
  const homes = new Set(chunks.flatMap((chunk) => [chunk, ...chunk.dictionaries]).map((chunk) => chunk.home));
  for (const home of homes) releaseHome(home, budget);
}

function releaseHome(home: Chunk["home"], budget: Budget): void {
  if (typeof home === "number") closeSpillFile(home);
  else releaseBlock(home, budget);
}

export function countRows(chunks: readonly Chunk[]): number {
  return chunks.reduce((sum, chunk) => sum + chunk.rows, 0);
}

export function countBytes(chunks: readonly Chunk[]): number {
  return chunks.reduce((sum, chunk) => sum + chunk.size, 0);
}
