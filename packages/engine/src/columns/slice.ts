import { fail } from "../errors/sparquet-error.ts";
import { grown } from "./allocator.ts";

/** `bytes[start..end]`: how kernels pass text and binary without making a string. Its owner moves it for each row. */
export interface Slice {
  bytes: Uint8Array;
  start: number;
  end: number;
}

/** Positions in bytes are 32-bit integers. */
export const MAX_SPAN_END = 2 ** 31 - 1;
// Below this length, a loop beats a call into the runtime.
const SHORT_BYTES = 48;
const NO_BYTES = new Uint8Array(0);
const encoder = new TextEncoder();

/** A slice that can be written to: it owns its bytes, and grows. */
export class ByteBuffer implements Slice {
  bytes: Uint8Array;
  start = 0;
  end = 0;

  constructor(capacity = 64) {
    this.bytes = capacity === 0 ? NO_BYTES : new Uint8Array(capacity);
  }

  clear(): this {
    this.end = 0;
    return this;
  }

  /** Makes room for more bytes, and gives the array to write them to from `end` on. */
  reserve(count: number): Uint8Array {
    if (this.end + count > this.bytes.length) this.grow(this.end + count);
    return this.bytes;
  }

  private grow(length: number): void {
    if (length > MAX_SPAN_END) fail("COLUMN_TOO_LARGE", "One value, or one column of a batch, is larger than 2 GiB.");
    const bytes = grown(this.bytes, length);
    this.bytes = bytes.length > MAX_SPAN_END ? bytes.subarray(0, MAX_SPAN_END) : bytes;
  }

  appendByte(byte: number): void {
    this.reserve(1)[this.end++] = byte;
  }

  append(bytes: Uint8Array, start = 0, end = bytes.length): void {
    copyBytes(bytes, start, end, this.reserve(end - start), this.end);
    this.end += end - start;
  }

  appendSlice(slice: Slice): void {
    this.append(slice.bytes, slice.start, slice.end);
  }

  appendText(text: string): void {
    const bytes = this.reserve(text.length * 3);
    let ascii = 0;
    if (text.length < SHORT_BYTES) {
      for (; ascii < text.length && text.charCodeAt(ascii) < 0x80; ascii++)
        bytes[this.end + ascii] = text.charCodeAt(ascii);
    }
    this.end += ascii === text.length ? ascii : encoder.encodeInto(text, bytes.subarray(this.end)).written;
  }

  /** What was written, valid until the next write. */
  view(): Uint8Array {
    return this.bytes.subarray(0, this.end);
  }
}

/** A slice to point at others' bytes. It has the hidden class of a buffer, so code that reads both stays fast. */
export function newSlice(bytes: Uint8Array = NO_BYTES, start = 0, end = bytes.length): Slice {
  return pointSlice(new ByteBuffer(0), bytes, start, end);
}

export function pointSlice(slice: Slice, bytes: Uint8Array, start: number, end: number): Slice {
  slice.bytes = bytes;
  slice.start = start;
  slice.end = end;
  return slice;
}

export function copyBytes(from: Uint8Array, start: number, end: number, to: Uint8Array, at: number): void {
  if (end - start > SHORT_BYTES) to.set(from.subarray(start, end), at);
  else for (let i = start, j = at; i < end; i++, j++) to[j] = from[i];
}

/** As `copyBytes`, for a caller that has views. The last word overlaps the one before, in place of a loop over bytes. */
export function copyWords(from: DataView, start: number, end: number, to: DataView, at: number): void {
  const length = (end - start) | 0;
  if (length < 4) {
    for (let i = 0; i < length; i++) to.setUint8(at + i, from.getUint8(start + i));
    return;
  }
  let i = 0;
  for (; i < length - 8; i = (i + 8) | 0) {
    to.setInt32((at + i) | 0, from.getInt32((start + i) | 0, true), true);
    to.setInt32((at + i + 4) | 0, from.getInt32((start + i + 4) | 0, true), true);
  }
  if (i < length - 4) to.setInt32((at + i) | 0, from.getInt32((start + i) | 0, true), true);
  to.setInt32((at + length - 4) | 0, from.getInt32((end - 4) | 0, true), true);
}

/** Unsigned byte order, which for UTF-8 is the order of code points. */
export function compareBytes(
  a: Uint8Array,
  aStart: number,
  aEnd: number,
  b: Uint8Array,
  bStart: number,
  bEnd: number,
): number {
  for (let i = aStart, j = bStart; i < aEnd && j < bEnd; i++, j++) if (a[i] !== b[j]) return a[i] - b[j];
  return aEnd - aStart - (bEnd - bStart);
}

/** As `compareBytes`, for a caller that has views. */
export function compareViews(
  a: DataView,
  aStart: number,
  aEnd: number,
  b: DataView,
  bStart: number,
  bEnd: number,
): number {
  const length = Math.min(aEnd - aStart, bEnd - bStart) | 0;
  let i = 0;
  for (; i <= length - 4; i = (i + 4) | 0) {
    const left = a.getInt32((aStart + i) | 0);
    const right = b.getInt32((bStart + i) | 0);
    if (left !== right) return left >>> 0 < right >>> 0 ? -1 : 1;
  }
  for (; i < length; i++) {
    const difference = a.getUint8(aStart + i) - b.getUint8(bStart + i);
    if (difference !== 0) return difference;
  }
  return aEnd - aStart - (bEnd - bStart);
}

export function compareSlices(a: Slice, b: Slice): number {
  return compareBytes(a.bytes, a.start, a.end, b.bytes, b.start, b.end);
}

export function slicesEqual(a: Slice, b: Slice): boolean {
  return a.end - a.start === b.end - b.start && compareSlices(a, b) === 0;
}

export function encodeText(text: string): Uint8Array {
  return encoder.encode(text);
}

export function decodeText(bytes: Uint8Array, start = 0, end = bytes.length): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset + start, end - start).toString();
}

export function sliceText(slice: Slice): string {
  return decodeText(slice.bytes, slice.start, slice.end);
}

export function dataViewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
