// Integers that lie close together can stand for themselves as positions in an array.
import type { IntegerColumn } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";

// Far enough inside the safe integers that a range may be widened.
const MAX_BOUND = 2 ** 52;

/** Nothing when the column is all null, or its values are too large. */
export function integerBounds({
  words,
  width,
  validity,
  length,
}: IntegerColumn): { min: number; max: number } | undefined {
  if (width === 4) return undefined;
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row < length; row++) {
    if (validity !== null && validity[row] === 0) continue;
    const value = width === 1 ? words[row] : words[2 * row + 1] * 2 ** 32 + (words[2 * row] >>> 0);
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return Math.abs(min) < MAX_BOUND && Math.abs(max) < MAX_BOUND ? { min, max } : undefined;
}

/** Each value less `min`, or -1 where that is not below `size`. */
export function offsetsFrom(min: number, size: number, { words, width, length }: IntegerColumn): Int32Array {
  const offsets = scratch.int32(length);
  const minHigh = Math.floor(min / 2 ** 32) | 0;
  const minLow = min | 0;
  const limit = size >>> 0;
  if (min === minLow && min + size < 2 ** 31) {
    if (width === 1) return narrowOffsets(words, minLow, size | 0, offsets);
    if (min >= 0) return smallOffsets(words, minLow, size | 0, offsets);
  }
  for (let row = 0; row < length; row++) {
    const low = words[row * width];
    const high = width === 1 ? low >> 31 : words[2 * row + 1];
    const offset = (low - minLow) | 0;
    const borrow = ((~low & minLow) | (~(low ^ minLow) & offset)) >>> 31;
    offsets[row] = ((high - borrow) | 0) === minHigh && offset >>> 0 < limit ? offset : -1;
  }
  return offsets;
}

function narrowOffsets(words: Int32Array, min: number, size: number, offsets: Int32Array): Int32Array {
  const last = (size - 1) | 0;
  for (let row = 0; row < offsets.length; row++) {
    const offset = (words[row] - min) | 0;
    offsets[row] = offset | ((offset | (last - offset)) >> 31);
  }
  return offsets;
}

/** For 64-bit values and a range whose high words are zero. */
function smallOffsets(words: Int32Array, min: number, size: number, offsets: Int32Array): Int32Array {
  const last = (size - 1) | 0;
  for (let row = 0; row < offsets.length; row++) {
    const offset = (words[row << 1] - min) | 0;
    offsets[row] = words[(row << 1) | 1] === 0 ? offset | ((offset | (last - offset)) >> 31) : -1;
  }
  return offsets;
}
