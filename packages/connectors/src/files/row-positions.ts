// Rows by their position in a file, which is how table formats delete them without rewriting it.
import { type Batch, firstIndexWhere, integerColumn, rowRange, scratch, takeBatch } from "@sparquet/engine";

/** Positions in one file, from 0: ascending, and each once. */
export type RowPositions = Int32Array;

export function unionOfPositions(...lists: readonly ArrayLike<number>[]): RowPositions {
  const all = new Int32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let end = 0;
  for (const list of lists) {
    all.set(list, end);
    end += list.length;
  }
  all.sort();
  let kept = 0;
  for (let i = 0; i < end; i++) if (kept === 0 || all[i] !== all[kept - 1]) all[kept++] = all[i];
  return all.subarray(0, kept);
}

export function positionsBetween(positions: RowPositions, from: number, to: number): RowPositions {
  const indexOf = (row: number): number => firstIndexWhere(positions.length, (index) => positions[index] >= row);
  return positions.subarray(indexOf(from), indexOf(to));
}

export function positionColumn(firstRow: number, length: number): Batch["columns"][number] {
  return integerColumn(1, rowRange(firstRow, firstRow + length));
}

/** `firstRow` is the position of the batch's first row. */
export function withoutRows(batch: Batch, firstRow: number, deleted: RowPositions): Batch {
  const own = positionsBetween(deleted, firstRow, firstRow + batch.length);
  if (own.length === 0) return batch;
  const kept = scratch.int32(batch.length - own.length);
  let count = 0;
  let row = 0;
  for (let i = 0; i <= own.length; i++, row++) {
    const end = i < own.length ? own[i] - firstRow : batch.length;
    while (row < end) kept[count++] = row++;
  }
  return takeBatch(batch, kept);
}
