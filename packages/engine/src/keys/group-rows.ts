import { scratch } from "../columns/scratch.ts";

/** The rows of group `g` are `rows[offsets[g]..offsets[g + 1]]`, in their input order. */
interface GroupedRows {
  readonly rows: Int32Array;
  readonly offsets: Int32Array;
}

export function groupRows(groups: Int32Array, groupCount: number): GroupedRows {
  // Counting two places on leaves each group's start in the right place once the rows are dealt.
  const offsets = scratch.int32(groupCount + 2).fill(0);
  countInto(offsets, groups);
  accumulate(offsets);
  return { rows: deal(offsets, groups, scratch.int32(groups.length)), offsets: offsets.subarray(0, groupCount + 1) };
}

function countInto(offsets: Int32Array, groups: Int32Array): void {
  for (let i = 0; i < groups.length; i++) offsets[groups[i] + 2]++;
}

function accumulate(offsets: Int32Array): void {
  for (let group = 2; group < offsets.length; group++) offsets[group] += offsets[group - 1];
}

function deal(offsets: Int32Array, groups: Int32Array, rows: Int32Array): Int32Array {
  for (let i = 0; i < groups.length; i++) rows[offsets[groups[i] + 1]++] = i;
  return rows;
}
