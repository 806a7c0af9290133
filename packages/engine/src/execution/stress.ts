// For tests: sends a query over a few literal rows down the paths that large scans take.
import { type Column, dictionaryColumn, isScalarColumn } from "../columns/column.ts";
import { columnOf } from "../columns/values.ts";
import type { ScanPlan } from "../io/source.ts";
import type { DataType } from "../types/data-type.ts";
import type { Value } from "../types/value.ts";
import { scanPlanOf } from "./parts.ts";
import { heldScanner } from "./store/tables.ts";

const ROWS_PER_BATCH = 2;
const BATCHES_PER_PIECE = 2;

/** The batches of a piece share dictionaries, as those of a row group do. One thread gets one piece. */
export function stressedScan(
  types: readonly DataType[],
  rows: readonly (readonly Value[])[],
  threads: number,
): ScanPlan {
  const pieces = cut(rows, threads > 1 ? ROWS_PER_BATCH * BATCHES_PER_PIECE : rows.length + 1).map((piece) => {
    const encoders = types.map((type, at) =>
      encoder(
        type,
        rows.map((row) => row[at]),
      ),
    );
    return cut(piece, ROWS_PER_BATCH).map((batch) => ({
      length: batch.length,
      columns: encoders.map((encode, at) => encode(batch.map((row) => row[at]))),
    }));
  });
  return scanPlanOf(heldScanner, { pieces }, pieces.length);
}

/** The dictionary holds the values of all rows, so some entries repeat and some are of no row of the batch. */
function encoder(type: DataType, all: readonly Value[]): (values: readonly Value[]) => Column {
  const present = all.filter((value) => value !== null).reverse();
  const entries = columnOf(type, present);
  if (!isScalarColumn(entries) || present.length === 0) return (values) => columnOf(type, values);
  return (values) =>
    dictionaryColumn(
      entries,
      Int32Array.from(values, (value) =>
        Math.max(
          0,
          present.findIndex((entry) => Object.is(entry, value)),
        ),
      ),
      values.includes(null) ? Uint8Array.from(values, (value) => Number(value !== null)) : null,
    );
}

function cut<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
