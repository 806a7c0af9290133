// Snappy's raw format. It works in place on our buffers, where a WebAssembly one copies each page in and out.
import { type ByteBuffer, dataViewOf } from "@sparquet/engine";
import { corrupt } from "../constants.ts";
import { PADDING, paddedView } from "../hybrid.ts";
import { appendVarint, ByteCursor } from "../varint.ts";

const BLOCK_BYTES = 1 << 15;
const WORTHWHILE_RATIO = 0.875;
const HASH_BITS = 13;
const LONG_COPY = 96;

/** Both arrays have `PADDING` behind them, which short copies run over into. */
export function snappyDecompress(input: Uint8Array, output: Uint8Array): void {
  const header = new ByteCursor(input);
  if (
    header.varint() !== output.length ||
    !expand(input, paddedView(input), header.position, output, paddedView(output))
  ) {
    corrupt("a Snappy page cannot be decompressed");
  }
}

/** A turn takes a literal and the copy after it, which is how they mostly come. */
function expand(input: Uint8Array, from: DataView, start: number, output: Uint8Array, to: DataView): boolean {
  const inputEnd = input.length | 0;
  const outputEnd = output.length | 0;
  let read = start | 0;
  let written = 0;
  while (read < inputEnd) {
    let word = from.getInt32(read, true);
    if ((word & 3) === 0) {
      let length = ((word >> 2) & 63) + 1;
      read = (read + 1) | 0;
      if (length > 60) {
        const lengthBytes = length - 60;
        length = ((from.getInt32(read, true) & (-1 >>> (32 - 8 * lengthBytes))) + 1) | 0;
        read = (read + lengthBytes) | 0;
        if (length <= 0) return false;
      }
      if (length > ((inputEnd - read) | 0) || length > ((outputEnd - written) | 0)) return false;
      to.setInt32(written, from.getInt32(read, true), true);
      if (length > LONG_COPY) {
        output.set(input.subarray(read, read + length), written);
      } else {
        for (let i = 4; i < length; i = (i + 8) | 0) {
          to.setInt32((written + i) | 0, from.getInt32((read + i) | 0, true), true);
          to.setInt32((written + i + 4) | 0, from.getInt32((read + i + 4) | 0, true), true);
        }
      }
      read = (read + length) | 0;
      written = (written + length) | 0;
      word = from.getInt32(read, true);
      if (read === inputEnd || (word & 3) === 0) continue;
    }
    // Copies with offsets of one byte and of two are mixed at random, so they are told apart without a branch.
    const kind = word & 3;
    const isShort = (kind - 2) >> 31;
    const length = ((word >> 2) & (63 ^ (isShort & 56))) + 1 + (isShort & 3);
    let offset = ((word >> 8) & (0xffff ^ (isShort & 0xff00))) | ((word << 3) & isShort & 0x700);
    if (kind === 3) {
      offset = from.getInt32(read + 1, true);
      read = (read + 1) | 0;
    }
    read = (read + 1 + kind) | 0;
    const source = (written - offset) | 0;
    if (source < 0 || length > ((outputEnd - written) | 0)) return false;
    if (offset >= 4) {
      to.setInt32(written, to.getInt32(source, true), true);
      to.setInt32((written + 4) | 0, to.getInt32((source + 4) | 0, true), true);
      for (let i = 8; i < length; i = (i + 8) | 0) {
        to.setInt32((written + i) | 0, to.getInt32((source + i) | 0, true), true);
        to.setInt32((written + i + 4) | 0, to.getInt32((source + i + 4) | 0, true), true);
      }
    } else {
      if (offset <= 0) return false;
      for (let i = 0; i < length; i++) to.setUint8(written + i, to.getUint8(source + i));
    }
    written = (written + length) | 0;
  }
  return read === inputEnd && written === outputEnd;
}

const positions = new Uint16Array(1 << HASH_BITS);

/** The input has `PADDING` behind it. */
export function snappyCompress(input: Uint8Array, output: ByteBuffer): void {
  appendVarint(output, input.length);
  const target = output.reserve(input.length + Math.ceil(input.length / 6) + 2 * PADDING);
  const from = paddedView(input);
  const to = dataViewOf(target);
  let compresses = true;
  for (let start = 0; start < input.length; start += BLOCK_BYTES) {
    const end = Math.min(input.length, start + BLOCK_BYTES);
    const at = output.end;
    output.end = (compresses ? compressBlock : emitLiteral)(input, from, start, end, target, to, at);
    // Saving little costs the writer and every reader much time, so the rest of such a page is left as it is.
    compresses &&= output.end - at < (end - start) * WORTHWHILE_RATIO;
  }
}

function compressBlock(
  input: Uint8Array,
  from: DataView,
  start: number,
  end: number,
  output: Uint8Array,
  to: DataView,
  at: number,
): number {
  const table = positions.fill(0);
  const limit = (end - 8) | 0;
  let written = at | 0;
  let literalStart = start | 0;
  let read = (start + 1) | 0;
  // The longer nothing matches, the longer the steps: data that does not compress costs little more than a copy.
  let misses = 32;
  while (read < limit) {
    const word = from.getInt32(read, true);
    const slot = Math.imul(word, 0x1e35a7bd) >>> (32 - HASH_BITS);
    const candidate = (start + table[slot]) | 0;
    table[slot] = read - start;
    if (from.getInt32(candidate, true) !== word) {
      const step = misses >> 5;
      read = (read + step) | 0;
      misses = (misses + step) | 0;
      continue;
    }
    if (literalStart < read) written = emitLiteral(input, from, literalStart, read, output, to, written);
    const offset = (read - candidate) | 0;
    let matchEnd = (read + 4) | 0;
    while (matchEnd < limit) {
      const difference = from.getInt32(matchEnd, true) ^ from.getInt32((matchEnd - offset) | 0, true);
      if (difference !== 0) {
        matchEnd = (matchEnd + ((31 - Math.clz32(difference & -difference)) >> 3)) | 0;
        break;
      }
      matchEnd = (matchEnd + 4) | 0;
    }
    written = emitCopy(offset, (matchEnd - read) | 0, to, written);
    literalStart = read = matchEnd;
    misses = 32;
  }
  return literalStart < end ? emitLiteral(input, from, literalStart, end, output, to, written) : written;
}

function emitLiteral(
  input: Uint8Array,
  from: DataView,
  start: number,
  end: number,
  output: Uint8Array,
  to: DataView,
  at: number,
): number {
  const length = (end - start) | 0;
  if (length > 60) {
    to.setInt32(at, (61 << 2) | ((length - 1) << 8), true);
    output.set(input.subarray(start, end), at + 3);
    return (at + 3 + length) | 0;
  }
  to.setUint8(at, (length - 1) << 2);
  for (let i = 0; i < length; i = (i + 4) | 0)
    to.setInt32((at + 1 + i) | 0, from.getInt32((start + i) | 0, true), true);
  return (at + 1 + length) | 0;
}

function emitCopy(offset: number, length: number, to: DataView, at: number): number {
  if (length < 12 && offset < 2048) {
    to.setUint16(at, 1 | ((length - 4) << 2) | ((offset >> 8) << 5) | ((offset & 0xff) << 8), true);
    return (at + 2) | 0;
  }
  let written = at;
  for (let left = length; left > 0; left = (left - 64) | 0, written = (written + 3) | 0) {
    to.setInt32(written, 2 | ((Math.min(left, 64) - 1) << 2) | (offset << 8), true);
  }
  return written;
}
