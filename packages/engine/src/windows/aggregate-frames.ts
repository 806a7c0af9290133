// Any aggregate over any frames, with nothing but its accumulator.
import { BATCH_ROWS, type Column } from "../columns/column.ts";
import { scratch, withScratch } from "../columns/scratch.ts";
import { rowRange, rowsWhere, take, takeInt32 } from "../columns/take.ts";
import type { Accumulator } from "../functions/definition.ts";
import type { RowRanges } from "../functions/window-layout.ts";

// Up to this many rows for each frame, or in all, every frame adds its rows one by one, exactly as Spark does.
const NARROW_FRAME_ROWS = 16;
const FEW_ROWS = 1 << 16;

interface FrameInput {
  readonly args: readonly Column[];
  /** Where present, only the flagged rows count. */
  readonly counted?: Uint8Array;
  newAccumulator(): Accumulator;
}

export function aggregateFrames(input: FrameInput, frames: RowRanges): Column {
  const { distinct, frameOfRow } = distinctFrames(frames);
  const { starts, ends } = distinct;
  const accumulator = input.newAccumulator();
  let total = 0;
  let onlyGrows = true;
  for (let frame = 0; frame < starts.length; frame++) {
    total += Math.max(0, ends[frame] - starts[frame]);
    if (frame > 0 && starts[frame] !== starts[frame - 1] && starts[frame] < ends[frame - 1]) onlyGrows = false;
  }
  if (onlyGrows && accumulator.accumulate) addGrowing(accumulator, input, distinct);
  else if (total <= Math.max(FEW_ROWS, frameOfRow.length * NARROW_FRAME_ROWS)) addEachRow(accumulator, input, distinct);
  else addByHalves(accumulator, input, distinct, frameOfRow.length);
  return take(accumulator.result(starts.length), frameOfRow);
}

function distinctFrames({ starts, ends }: RowRanges): { distinct: RowRanges; frameOfRow: Int32Array } {
  const frameOfRow = scratch.int32(starts.length);
  const firstRows = scratch.int32(starts.length);
  let count = 0;
  for (let row = 0; row < starts.length; row++) {
    if (row === 0 || starts[row] !== starts[row - 1] || ends[row] !== ends[row - 1]) firstRows[count++] = row;
    frameOfRow[row] = count - 1;
  }
  const rows = firstRows.subarray(0, count);
  return { distinct: { starts: takeInt32(starts, rows), ends: takeInt32(ends, rows) }, frameOfRow };
}

function addEachRow(accumulator: Accumulator, { args, counted }: FrameInput, { starts, ends }: RowRanges): void {
  let frame = 0;
  let row = starts[0];
  const addSome = (): void => {
    const [groups, rows] = [scratch.int32(BATCH_ROWS), scratch.int32(BATCH_ROWS)];
    let count = 0;
    while (frame < starts.length && count < BATCH_ROWS) {
      if (row >= ends[frame]) {
        if (++frame < starts.length) row = starts[frame];
        continue;
      }
      groups[count] = frame;
      rows[count] = row;
      count += counted ? counted[row] : 1;
      row++;
    }
    accumulator.add(
      groups.subarray(0, count),
      starts.length,
      args.map((arg) => take(arg, rows.subarray(0, count))),
    );
  };
  while (frame < starts.length) withScratch(addSome);
}

/** A frame that extends the one before adds only its new rows, and then takes that one's state. */
function addGrowing(accumulator: Accumulator, input: FrameInput, { starts, ends }: RowRanges): void {
  const continues = scratch.bytes(starts.length);
  const newFrom = scratch.int32(starts.length);
  for (let frame = 0; frame < starts.length; frame++) {
    continues[frame] = Number(frame > 0 && starts[frame] === starts[frame - 1]);
    newFrom[frame] = continues[frame] ? Math.max(starts[frame], ends[frame - 1]) : starts[frame];
  }
  addEachRow(accumulator, input, { starts: newFrom, ends });
  accumulator.accumulate?.(continues);
}

/** Merges each frame from the states of aligned runs of 1, 2, 4... rows, in order: a segment tree, a level at a time. */
function addByHalves(accumulator: Accumulator, input: FrameInput, frames: RowRanges, length: number): void {
  const [low, high] = [frames.starts.slice(), frames.ends.slice()];
  const rows = input.counted ? rowsWhere(input.counted, 1) : rowRange(0, length);
  const leaves = input.newAccumulator();
  leaves.add(
    rows,
    length,
    input.args.map((arg) => take(arg, rows)),
  );
  const merge = (state: readonly Column[], groups: number[], runs: number[]): void => {
    const picked = Int32Array.from(runs);
    withScratch(() =>
      accumulator.merge(
        Int32Array.from(groups),
        low.length,
        state.map((column) => take(column, picked)),
      ),
    );
  };
  const rightSides: (() => void)[] = [];
  for (let level = leaves, size = length; low.some((from, frame) => from < high[frame]); size = (size + 1) >> 1) {
    const state = level.state(size);
    const [leftFrames, leftRuns, rightFrames, rightRuns]: number[][] = [[], [], [], []];
    for (let frame = 0; frame < low.length; frame++) {
      if (low[frame] < high[frame] && low[frame] & 1) {
        leftFrames.push(frame);
        leftRuns.push(low[frame]++);
      }
      if (low[frame] < high[frame] && high[frame] & 1) {
        rightFrames.push(frame);
        rightRuns.push(--high[frame]);
      }
      low[frame] >>= 1;
      high[frame] >>= 1;
    }
    merge(state, leftFrames, leftRuns);
    rightSides.unshift(() => merge(state, rightFrames, rightRuns));
    level = input.newAccumulator();
    level.merge(
      rowRange(0, size).map((run) => run >> 1),
      (size + 1) >> 1,
      state,
    );
  }
  for (const mergeRight of rightSides) mergeRight();
}
