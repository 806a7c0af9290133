// The partitions, peers and frames of rows that are already sorted.
import type { Column } from "../../columns/column.ts";
import { scratch } from "../../columns/scratch.ts";
import { sliceColumn } from "../../columns/take.ts";
import type { RowRanges } from "../../functions/window-layout.ts";
import { clearUnequal, orderComparator, type RowComparator, type SortOrder } from "../../keys/compare-rows.ts";
import type { DataType } from "../../types/data-type.ts";

/** The runs of rows that are equal in all the columns. */
export function runsOf(types: readonly DataType[], columns: readonly Column[], length: number): RowRanges {
  const continues = scratch.bytes(length).fill(1);
  for (const [index, column] of columns.entries()) {
    clearUnequal(
      types[index],
      sliceColumn(column, 0, length - 1),
      sliceColumn(column, 1, length),
      continues.subarray(1),
    );
  }
  return { starts: runStarts(continues), ends: runEnds(continues) };
}

function runStarts(continues: Uint8Array): Int32Array {
  const starts = scratch.int32(continues.length);
  for (let row = 0, start = 0; row < starts.length; row++) starts[row] = start = continues[row] === 1 ? start : row;
  return starts;
}

function runEnds(continues: Uint8Array): Int32Array {
  const ends = scratch.int32(continues.length);
  for (let row = ends.length - 1, end = ends.length; row >= 0; row--) {
    ends[row] = end;
    if (continues[row] === 0) end = row;
  }
  return ends;
}

/** Each row's number plus `offset`, kept within its partition. */
export function edgeByRows({ starts, ends }: RowRanges, offset: number): Int32Array {
  if (!Number.isFinite(offset)) return offset < 0 ? starts : ends;
  const edges = scratch.int32(starts.length);
  for (let row = 0; row < edges.length; row++) edges[row] = Math.max(starts[row], Math.min(ends[row], row + offset));
  return edges;
}

/** The first row of each row's partition whose key reaches that row's limit, or for an end, passes it. */
export function edgeByValue(
  partitions: RowRanges,
  order: SortOrder,
  keys: Column,
  limits: Column,
  isEnd: boolean,
): Int32Array {
  return sweep(partitions, orderComparator([keys], [limits], [order]), isEnd ? 1 : 0);
}

function sweep({ starts, ends }: RowRanges, compare: RowComparator, least: number): Int32Array {
  const edges = scratch.int32(starts.length);
  for (let row = 0, edge = 0; row < edges.length; row++) {
    edge = Math.max(edge, starts[row]);
    while (edge < ends[row] && compare(edge, row) < least) edge++;
    edges[row] = edge;
  }
  return edges;
}
