// The DELTA encodings. `limit` is the most values that the page can hold.
import { type BytesColumn, bytesColumn, copyBytes } from "@sparquet/engine";
import { corrupt } from "../constants.ts";
import { bitsAt, paddedView } from "../hybrid.ts";
import type { ByteCursor } from "../varint.ts";

export class DeltaDecoder {
  /** The values not yet read. */
  left: number;
  private readonly view: DataView;
  private readonly miniblocks: number;
  private readonly miniblockSize: number;
  /** The halves of the last value, then those of the block's least difference. */
  private readonly state = new Int32Array(4);
  private isAtFirst = true;
  private nextWidthAt = 0;
  private widthsEnd = 0;
  private leftInMiniblock = 0;
  private bits = 0;
  private byte = 0;
  private bit = 0;

  constructor(
    private readonly input: ByteCursor,
    private readonly width: 1 | 2,
    limit: number,
  ) {
    const blockSize = input.varint();
    this.miniblocks = input.varint();
    this.left = input.varint();
    this.miniblockSize = blockSize / this.miniblocks;
    // Each miniblock takes at least the byte of its width.
    const fits = this.left <= Math.min(limit, 1 + input.bytes.length * this.miniblockSize);
    if (!fits || !(this.miniblockSize > 0 && this.miniblockSize % 8 === 0)) corrupt("a delta header is impossible");
    this.view = paddedView(input.bytes);
    readZigzag(input, this.state, 0);
  }

  read(words: Int32Array): Int32Array {
    const { view, state, width } = this;
    if (words.length > this.left * width) corrupt("a page has too few values");
    let at = 0;
    if (this.isAtFirst && words.length > 0) {
      for (; at < width; at++) words[at] = state[at];
      this.isAtFirst = false;
      this.left--;
    }
    while (at < words.length) {
      if (this.leftInMiniblock === 0) this.startMiniblock();
      const { bits, byte, bit } = this;
      const count = Math.min(this.leftInMiniblock, (words.length - at) >> (width - 1));
      const end = at + count * width;
      const add = width === 1 ? addDeltas32 : bits <= 25 ? addNarrowDeltas64 : addDeltas64;
      add(view, byte, bit, bits, state, words, at, end);
      for (let half = 0; half < width; half++) state[half] = words[end - width + half];
      this.byte += (bit + count * bits) >> 3;
      this.bit = (bit + count * bits) & 7;
      this.leftInMiniblock -= count;
      this.left -= count;
      at = end;
    }
    return words;
  }

  private startMiniblock(): void {
    const { input, miniblockSize } = this;
    if (this.nextWidthAt === this.widthsEnd) {
      readZigzag(input, this.state, 2);
      this.nextWidthAt = input.position;
      this.widthsEnd = input.position += this.miniblocks;
    }
    const bits = input.bytes[this.nextWidthAt++];
    this.leftInMiniblock = Math.min(miniblockSize, this.left);
    // Some writers leave out the last miniblock's padding.
    const end = input.position + (this.leftInMiniblock * bits) / 8;
    if (!(bits <= 64 && end <= input.bytes.length)) corrupt("data ends early");
    this.bits = bits;
    this.byte = input.position;
    this.bit = 0;
    input.position += (miniblockSize / 8) * bits;
  }
}

function addDeltas32(
  view: DataView,
  byte: number,
  firstBit: number,
  bits: number,
  state: Int32Array,
  words: Int32Array,
  from: number,
  to: number,
): void {
  const lowBits = Math.min(bits, 32);
  const min = state[2];
  for (let at = from | 0, bit = firstBit | 0, value = state[0]; at < to; at++, bit = (bit + bits) | 0) {
    value = (value + min + bitsAt(view, (byte + (bit >> 3)) | 0, bit & 7, lowBits)) | 0;
    words[at] = value;
  }
}

function carryOf(a: number, b: number, sum: number): number {
  return ((a & b) | ((a | b) & ~sum)) >>> 31;
}

/** For differences that one load gives. */
function addNarrowDeltas64(
  view: DataView,
  byte: number,
  firstBit: number,
  bits: number,
  state: Int32Array,
  words: Int32Array,
  from: number,
  to: number,
): void {
  const mask = (1 << bits) - 1;
  const minLow = state[2];
  const minHigh = state[3];
  let low = state[0];
  let high = state[1];
  for (let at = from | 0, bit = firstBit | 0; at < to; at = (at + 2) | 0, bit = (bit + bits) | 0) {
    const step = (minLow + ((view.getInt32((byte + (bit >> 3)) | 0, true) >> (bit & 7)) & mask)) | 0;
    const sum = (low + step) | 0;
    high = (high + minHigh + ((minLow & ~step) >>> 31) + carryOf(low, step, sum)) | 0;
    low = sum;
    words[at] = low;
    words[at | 1] = high;
  }
}

function addDeltas64(
  view: DataView,
  byte: number,
  firstBit: number,
  bits: number,
  state: Int32Array,
  words: Int32Array,
  from: number,
  to: number,
): void {
  const lowMask = bits >= 32 ? -1 : ~(-1 << bits);
  const highMask = bits === 64 ? -1 : bits <= 32 ? 0 : ~(-1 << (bits - 32));
  const minLow = state[2];
  const minHigh = state[3];
  let low = state[0];
  let high = state[1];
  for (let at = from | 0, bit = firstBit | 0; at < to; at = (at + 2) | 0, bit = (bit + bits) | 0) {
    const first = (byte + (bit >> 3)) | 0;
    const shift = bit & 7;
    const middle = view.getInt32((first + 4) | 0, true);
    // Two shifts, since one of 32 would shift by nothing.
    const deltaLow = ((view.getInt32(first, true) >>> shift) | ((middle << 1) << (31 - shift))) & lowMask;
    const deltaHigh = ((middle >>> shift) | ((view.getUint8((first + 8) | 0) << 1) << (31 - shift))) & highMask;
    const step = (minLow + deltaLow) | 0;
    const sum = (low + step) | 0;
    high = (high + minHigh + deltaHigh + carryOf(minLow, deltaLow, step) + carryOf(low, step, sum)) | 0;
    low = sum;
    words[at] = low;
    words[at | 1] = high;
  }
}

function readZigzag(input: ByteCursor, halves: Int32Array, at: number): void {
  let low = 0;
  let high = 0;
  for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
    byte = input.byte();
    const group = byte & 0x7f;
    if (shift < 32) low |= group << shift;
    if (shift >= 28) high |= shift === 28 ? group >> 4 : group << (shift - 32);
  }
  const sign = -(low & 1);
  halves[at] = ((low >>> 1) | (high << 31)) ^ sign;
  halves[at + 1] = (high >>> 1) ^ sign;
}

function readLengths(input: ByteCursor, limit: number): Int32Array {
  const decoder = new DeltaDecoder(input, 1, limit);
  return decoder.read(new Int32Array(decoder.left));
}

export function deltaLengthByteArrays(input: ByteCursor, limit: number): BytesColumn {
  const offsets = offsetsOf(readLengths(input, limit));
  return bytesColumn(input.take(offsets[offsets.length - 1]), offsets.subarray(0, -1), offsets.subarray(1));
}

/** Each value is a prefix of the one before it, and a suffix. */
export function deltaByteArrays(input: ByteCursor, limit: number): BytesColumn {
  const prefixes = readLengths(input, limit);
  const { bytes: suffixes, starts, ends, length } = deltaLengthByteArrays(input, limit);
  if (prefixes.length !== length) corrupt("a page has more prefixes than suffixes, or fewer");
  const lengths = prefixes.map((prefix, row) => prefix + ends[row] - starts[row]);
  if (prefixes.some((prefix, row) => prefix < 0 || prefix > (lengths[row - 1] ?? 0))) corrupt("a prefix is too long");
  const offsets = offsetsOf(lengths);
  const bytes = new Uint8Array(offsets[length]);
  for (let row = 0, previous = 0; row < length; previous = offsets[row++]) {
    copyBytes(bytes, previous, previous + prefixes[row], bytes, offsets[row]);
    copyBytes(suffixes, starts[row], ends[row], bytes, offsets[row] + prefixes[row]);
  }
  return bytesColumn(bytes, offsets.subarray(0, length), offsets.subarray(1));
}

function offsetsOf(lengths: Int32Array): Int32Array {
  const offsets = new Int32Array(lengths.length + 1);
  for (let row = 0; row < lengths.length; row++) {
    offsets[row + 1] = offsets[row] + lengths[row];
    if ((lengths[row] | offsets[row + 1]) < 0) corrupt("a length is out of range");
  }
  return offsets;
}
