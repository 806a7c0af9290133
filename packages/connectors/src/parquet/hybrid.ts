// The hybrid of run-length and bit-packed runs, in which levels and dictionary codes are stored.
import { type ByteBuffer, dataViewOf } from "@sparquet/engine";
import { corrupt } from "./constants.ts";
import { appendVarint, ByteCursor } from "./varint.ts";

/** Bytes that every buffer of pages has to spare, so that a word can be loaded at any position. */
export const PADDING = 16;
const MIN_RUN = 16;

export function paddedView(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length + PADDING);
}

export function bitWidthOf(max: number): number {
  return 32 - Math.clz32(max);
}

export class HybridDecoder {
  private readonly input: ByteCursor;
  private readonly view: DataView;
  private left = 0;
  private isPacked = false;
  private repeated = 0;
  private packedByte = 0;
  private packedBit = 0;

  /** No value may be above `max`. */
  constructor(
    bytes: Uint8Array,
    private readonly bitWidth: number,
    private readonly max: number,
  ) {
    if (bitWidth > 32) corrupt("a bit width is above 32");
    this.input = new ByteCursor(bytes);
    this.view = paddedView(bytes);
  }

  /** Moves past the next `count` values if they are one run of `value`. */
  skipRun(value: number, count: number): boolean {
    if (this.left === 0) this.startRun();
    if (this.isPacked || this.repeated !== value || this.left < count) return false;
    this.left -= count;
    return true;
  }

  /** As `read`, into a new array, once the runs are known to hold so many. For a decoder that has not been used. */
  readAll(count: number): Int32Array {
    for (let found = 0; found < count; found += this.left) this.startRun();
    this.input.position = this.left = 0;
    return this.read(new Int32Array(count));
  }

  read(target: Int32Array): Int32Array {
    for (let at = 0; at < target.length; ) {
      if (this.left === 0) this.startRun();
      const end = at + Math.min(this.left, target.length - at);
      if (this.isPacked) this.unpack(target, at, end);
      else if (end - at > 64) target.fill(this.repeated, at, end);
      else for (let i = at, value = this.repeated; i < end; i++) target[i] = value;
      this.left -= end - at;
      at = end;
    }
    return target;
  }

  private startRun(): void {
    const { input, bitWidth } = this;
    const header = input.varint() >>> 0;
    this.isPacked = (header & 1) === 1;
    if (this.isPacked) {
      // Some writers leave out the last group's padding.
      const size = Math.min((header >>> 1) * bitWidth, input.bytes.length - input.position);
      this.left = (bitWidth === 0 ? (header >>> 1) * 8 : (size * 8) / bitWidth) & 0x7fffffff;
      this.packedByte = input.position;
      this.packedBit = 0;
      input.position += size;
    } else {
      let value = 0;
      for (let shift = 0; shift < bitWidth; shift += 8) value |= input.byte() << shift;
      if (value < 0 || value > this.max) corrupt("a level or dictionary code is out of range");
      this.left = header >>> 1;
      this.repeated = value;
    }
  }

  private unpack(target: Int32Array, from: number, to: number): void {
    const { view, bitWidth, packedByte, packedBit } = this;
    const unpack = bitWidth <= 25 ? unpackNarrow : unpackWide;
    if (unpack(view, packedByte, packedBit, bitWidth, this.max, target, from, to) < 0) {
      corrupt("a level or dictionary code is out of range");
    }
    const bits = packedBit + (to - from) * bitWidth;
    this.packedByte += bits >>> 3;
    this.packedBit = bits & 7;
  }
}

/** Both unpackers give a negative number when a value is above `max`. This one needs a single load for a value. */
function unpackNarrow(
  view: DataView,
  byte: number,
  firstBit: number,
  width: number,
  max: number,
  target: Int32Array,
  from: number,
  to: number,
): number {
  const mask = (1 << width) - 1;
  const end = to | 0;
  let room = 0;
  let bit = firstBit | 0;
  let i = from | 0;
  if (width <= 12) {
    for (; i < end - 1; i = (i + 2) | 0, bit = (bit + width + width) | 0) {
      const word = view.getInt32((byte + (bit >> 3)) | 0, true) >> (bit & 7);
      const first = word & mask;
      const second = (word >> width) & mask;
      target[i] = first;
      target[(i + 1) | 0] = second;
      room |= (max - first) | (max - second);
    }
  }
  for (; i < end; i = (i + 1) | 0, bit = (bit + width) | 0) {
    const value = (view.getInt32((byte + (bit >> 3)) | 0, true) >> (bit & 7)) & mask;
    target[i] = value;
    room |= max - value;
  }
  return room;
}

function unpackWide(
  view: DataView,
  byte: number,
  firstBit: number,
  width: number,
  max: number,
  target: Int32Array,
  from: number,
  to: number,
): number {
  let room = 0;
  for (let i = from, bit = firstBit; i < to; i++, bit += width) {
    const value = bitsAt(view, byte + (bit >> 3), bit & 7, width);
    target[i] = value;
    room |= (max - value) | value;
  }
  return room;
}

/** Up to 32 bits, from a bit of a byte on. */
export function bitsAt(view: DataView, byte: number, shift: number, width: number): number {
  let word = view.getInt32(byte, true) >>> shift;
  if (shift + width > 32) word |= view.getUint8(byte + 4) << (32 - shift);
  return width === 32 ? word | 0 : word & ~(-1 << width);
}

export function appendRun(output: ByteBuffer, value: number, count: number, bitWidth: number): void {
  appendVarint(output, count * 2);
  for (let shift = 0; shift < bitWidth; shift += 8) output.appendByte(value >> shift);
}

export function appendHybrid(output: ByteBuffer, values: Int32Array, bitWidth: number): void {
  const { length } = values;
  const view = dataViewOf(output.reserve(Math.ceil((length * (bitWidth + 2)) / 8) + 64));
  let packedFrom = 0;
  // A packed run holds whole groups of eight, so only a group's start can begin a repeated run.
  for (let at = 0; at + MIN_RUN <= length; ) {
    const value = values[at];
    let end = at + 1;
    if (values[at + MIN_RUN - 1] === value) while (end < length && values[end] === value) end++;
    if (end - at < MIN_RUN) {
      at += 8;
      continue;
    }
    appendPacked(output, view, values, packedFrom, at, bitWidth);
    appendRun(output, value, end - at, bitWidth);
    packedFrom = at = end;
  }
  appendPacked(output, view, values, packedFrom, length, bitWidth);
}

function appendPacked(
  output: ByteBuffer,
  view: DataView,
  values: Int32Array,
  from: number,
  to: number,
  width: number,
): void {
  if (from === to) return;
  const groups = (to - from + 7) >> 3;
  appendVarint(output, groups * 2 + 1);
  const end = output.end + groups * width;
  for (let at = packBits(view, output.end, values, from, to, width); at < end; at += 4) view.setInt32(at, 0, true);
  output.end = end;
}

/** Packs values of 1 to 32 bits, and gives the position after the last word written, which may be one too many. */
export function packBits(
  view: DataView,
  start: number,
  values: Int32Array,
  from: number,
  to: number,
  width: number,
): number {
  let at = start | 0;
  let word = 0;
  let bits = 0;
  for (let i = from | 0; i < to; i++) {
    const value = values[i];
    word |= value << bits;
    bits = (bits + width) | 0;
    if (bits >= 32) {
      view.setInt32(at, word, true);
      at = (at + 4) | 0;
      bits = (bits - 32) | 0;
      // Two shifts, since one of 32 would shift by nothing.
      word = (value >>> 1) >>> (width - bits - 1);
    }
  }
  view.setInt32(at, word, true);
  return at + 4;
}
