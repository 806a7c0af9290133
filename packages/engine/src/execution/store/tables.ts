// Tables over rows that are already in memory or in the store.
import type { Batch } from "../../columns/column.ts";
import { totalLength } from "../../columns/copy.ts";
import { inBatches } from "../../columns/take.ts";
import type { Scanner, ScanPlan, Table } from "../../io/source.ts";
import { type Chunk, countRows, readChunk } from "../../memory/chunks.ts";
import type { StoredTable } from "../../plan/execution.ts";
import type { Schema } from "../../types/data-type.ts";
import { pick } from "../operators.ts";
import { type ScannerKind, scanPlanOf } from "../parts.ts";

const MIN_PIECE_ROWS = 1 << 17;
const USUAL_MOST_PIECES = 64;

interface Held {
  readonly pieces: readonly (readonly (Batch | Chunk)[])[];
  /** All of them when absent. */
  readonly columns?: readonly number[];
}

export const heldScanner: ScannerKind<Held> = {
  name: "held",
  open: ({ pieces, columns }): Scanner => ({
    *read(piece) {
      for (const item of pieces[piece]) {
        const batch = "home" in item ? readChunk(item) : item;
        yield inBatches(columns ? pick(batch, columns) : batch);
      }
    },
  }),
};

export function heldScan(items: readonly (Batch | Chunk)[], columns?: readonly number[]): ScanPlan {
  const rowsOf = (item: Batch | Chunk): number => ("home" in item ? item.rows : item.length);
  const pieceRows = Math.max(MIN_PIECE_ROWS, items.reduce((sum, item) => sum + rowsOf(item), 0) / USUAL_MOST_PIECES);
  const pieces: (Batch | Chunk)[][] = [];
  let room = 0;
  for (const item of items) {
    if (room <= 0) {
      pieces.push([]);
      room = pieceRows;
    }
    pieces[pieces.length - 1].push(item);
    room -= rowsOf(item);
  }
  return scanPlanOf(heldScanner, { pieces, columns }, pieces.length);
}

/** The batches must not change while the table is in use. */
export function memoryTable(label: string, schema: Schema, batches: readonly Batch[]): Table {
  const rowCount = totalLength(batches);
  const slices = batches.flatMap((batch) => [...inBatches(batch, MIN_PIECE_ROWS)]);
  return {
    label,
    schema,
    rowCount,
    estimatedRows: rowCount,
    planScan: async ({ columns }) => heldScan(slices.map((batch) => pick(batch, columns))),
  };
}

export function storedTable(schema: Schema, chunks: readonly Chunk[], release: () => void): StoredTable {
  const rowCount = countRows(chunks);
  return {
    label: "stored rows",
    schema,
    rowCount,
    estimatedRows: rowCount,
    planScan: async ({ columns }) => heldScan(chunks, columns),
    *batches() {
      for (const chunk of chunks) yield readChunk(chunk);
    },
    release,
  };
}

/** The chunks of each partition that has any. */
export function byPartition(chunks: readonly Chunk[]): Chunk[][] {
  const partitions: Chunk[][] = [];
  for (const [index, chunk] of chunks.entries()) {
    if (chunk.partition !== chunks[index - 1]?.partition) partitions.push([]);
    partitions[partitions.length - 1].push(chunk);
  }
  return partitions;
}
