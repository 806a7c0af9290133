// DELTA_BINARY_PACKED. Differences wrap around in the width of their type, and 64-bit ones are two 32-bit halves.
import { type ByteBuffer, dataViewOf } from "@sparquet/engine";
import { bitWidthOf, packBits } from "../hybrid.ts";
import { appendVarint } from "../varint.ts";

/** A block is one miniblock. */
const BLOCK = 256;
const MAX_BLOCK_BYTES = 16 + 8 * BLOCK;

const lows = new Int32Array(BLOCK);
const highs = new Int32Array(BLOCK);

export function appendDeltas(output: ByteBuffer, words: Int32Array, width: 1 | 2): void {
  const count = words.length / width;
  const view = dataViewOf(output.reserve((Math.ceil(count / BLOCK) + 1) * MAX_BLOCK_BYTES));
  for (const value of [BLOCK, 1, count]) appendVarint(output, value);
  appendZigzag(output, words[0], width === 1 ? words[0] >> 31 : words[1]);
  for (let row = 1; row < count; row += BLOCK) {
    const length = Math.min(BLOCK, count - row);
    if (width === 1) subtract32(words, row, length, lows);
    const isNarrow = width === 1 || subtract64(words, row, length, lows, highs) === 0;
    // The last block is filled up with a difference that widens nothing.
    if (length < BLOCK) for (const halves of [lows, highs]) halves.fill(halves[0], length);
    if (isNarrow) appendNarrowBlock(output, view);
    else appendWideBlock(output, view);
  }
}

function appendNarrowBlock(output: ByteBuffer, view: DataView): void {
  const min = leastOf(lows);
  const bits = bitWidthOf(rebase32(lows, min));
  appendZigzag(output, min, min >> 31);
  output.appendByte(bits);
  if (bits > 0) packBits(view, output.end, lows, 0, BLOCK, bits);
  output.end += (BLOCK >> 3) * bits;
}

function appendWideBlock(output: ByteBuffer, view: DataView): void {
  const least = leastRow(lows, highs);
  appendZigzag(output, lows[least], highs[least]);
  const highBits = bitWidthOf(rebase64(lows, highs, lows[least], highs[least]));
  const bits = highBits > 0 ? 32 + highBits : bitWidthOf(rebase32(lows, 0));
  output.appendByte(bits);
  if (highBits > 0) packHalves(view, output.end, lows, highs, highBits);
  else if (bits > 0) packBits(view, output.end, lows, 0, BLOCK, bits);
  output.end += (BLOCK >> 3) * bits;
}

function subtract32(words: Int32Array, row: number, length: number, lows: Int32Array): void {
  for (let i = 0, at = row | 0; i < length; i++, at++) lows[i] = words[at] - words[at - 1];
}

function borrowOf(from: number, less: number, difference: number): number {
  return ((~from & less) | ((~from | less) & difference)) >>> 31;
}

/** Gives 0 when every difference fits in its low half. */
function subtract64(words: Int32Array, row: number, length: number, lows: Int32Array, highs: Int32Array): number {
  let excess = 0;
  let lastLow = words[2 * row - 2];
  let lastHigh = words[2 * row - 1];
  for (let i = 0, at = row << 1; i < length; i++, at = (at + 2) | 0) {
    const nextLow = words[at];
    const nextHigh = words[at | 1];
    const low = (nextLow - lastLow) | 0;
    const high = (nextHigh - lastHigh - borrowOf(nextLow, lastLow, low)) | 0;
    lows[i] = low;
    highs[i] = high;
    excess |= high ^ (low >> 31);
    lastLow = nextLow;
    lastHigh = nextHigh;
  }
  return excess;
}

function leastOf(values: Int32Array): number {
  let min = values[0];
  for (let i = 1; i < BLOCK; i++) if (values[i] < min) min = values[i];
  return min;
}

function leastRow(lows: Int32Array, highs: Int32Array): number {
  let least = 0;
  for (let i = 1, high = highs[0]; i < BLOCK; i++) {
    if (highs[i] > high || (highs[i] === high && lows[i] >>> 0 >= lows[least] >>> 0)) continue;
    least = i;
    high = highs[i];
  }
  return least;
}

/** Subtracts `min`, and gives all the bits that are then in use. */
function rebase32(values: Int32Array, min: number): number {
  let used = 0;
  for (let i = 0; i < BLOCK; i++) {
    const value = (values[i] - min) | 0;
    values[i] = value;
    used |= value;
  }
  return used;
}

/** As `rebase32`, with the bits of the high halves. */
function rebase64(lows: Int32Array, highs: Int32Array, minLow: number, minHigh: number): number {
  let used = 0;
  for (let i = 0; i < BLOCK; i++) {
    const low = (lows[i] - minLow) | 0;
    const high = (highs[i] - minHigh - borrowOf(lows[i], minLow, low)) | 0;
    lows[i] = low;
    highs[i] = high;
    used |= high;
  }
  return used;
}

function packHalves(view: DataView, start: number, lows: Int32Array, highs: Int32Array, highBits: number): void {
  for (let i = 0, at = start | 0, word = 0, bits = 0; i < BLOCK; i++) {
    const low = lows[i];
    const high = highs[i];
    view.setInt32(at, word | (low << bits), true);
    at = (at + 4) | 0;
    // Two shifts, since one of 32 would shift by nothing.
    word = ((low >>> 1) >>> (31 - bits)) | (high << bits);
    const carried = (high >>> 1) >>> (31 - bits);
    bits = (bits + highBits) | 0;
    if (bits >= 32) {
      view.setInt32(at, word, true);
      at = (at + 4) | 0;
      bits = (bits - 32) | 0;
      word = carried;
    }
  }
}

function appendZigzag(output: ByteBuffer, valueLow: number, valueHigh: number): void {
  const sign = valueHigh >> 31;
  let low = (valueLow << 1) ^ sign;
  let high = ((valueHigh << 1) | (valueLow >>> 31)) ^ sign;
  for (; high !== 0 || low >>> 7 !== 0; high >>>= 7) {
    output.appendByte((low & 0x7f) | 0x80);
    low = (low >>> 7) | (high << 25);
  }
  output.appendByte(low);
}
