import { bytesColumn, floatColumn, integerColumn, type ScalarColumn, scratch } from "@sparquet/engine";
import { corrupt, Physical } from "../constants.ts";
import { paddedView } from "../hybrid.ts";
import { ByteCursor } from "../varint.ts";
import type { LeafType } from "./leaf-type.ts";

/** Gives the next values of a page, in their physical type. They point into the page or lie in scratch memory. */
export type PhysicalDecoder = (count: number) => ScalarColumn;

export function plainDecoder(bytes: Uint8Array, { physical, size }: LeafType): PhysicalDecoder {
  if (physical === Physical.boolean) return booleanDecoder(bytes);
  if (physical === Physical.bytes) return byteArrayDecoder(bytes);
  const input = new ByteCursor(bytes);
  return (count) => fixedWidthColumn(input.take(count * size), count, physical, size);
}

export function fixedWidthColumn(bytes: Uint8Array, count: number, physical: number, size: number): ScalarColumn {
  if (physical === Physical.fixed || physical === Physical.int96) {
    const offsets = scratch.int32(count + 1);
    for (let i = 0; i <= count; i++) offsets[i] = i * size;
    return bytesColumn(bytes, offsets.subarray(0, count), offsets.subarray(1));
  }
  const { buffer, byteOffset } = aligned(bytes, size);
  if (physical === Physical.double) return floatColumn(new Float64Array(buffer, byteOffset, count));
  if (physical === Physical.float) {
    const values = scratch.float64(count);
    values.set(new Float32Array(buffer, byteOffset, count));
    return floatColumn(values);
  }
  return integerColumn(size === 4 ? 1 : 2, new Int32Array(buffer, byteOffset, bytes.length >> 2));
}

function aligned(bytes: Uint8Array, size: number): Uint8Array {
  if (bytes.byteOffset % size === 0) return bytes;
  const copy = scratch.bytes(bytes.length);
  copy.set(bytes);
  return copy;
}

function booleanDecoder(bytes: Uint8Array): PhysicalDecoder {
  let next = 0;
  return (count) => {
    const first = next;
    next += count;
    if (next > bytes.length * 8) corrupt("data ends early");
    const words = scratch.int32(count);
    for (let i = 0, bit = first; i < count; i++, bit++) words[i] = (bytes[bit >> 3] >> (bit & 7)) & 1;
    return integerColumn(1, words);
  };
}

function byteArrayDecoder(bytes: Uint8Array): PhysicalDecoder {
  const view = paddedView(bytes);
  let position = 0;
  return (count) => {
    if (count * 4 > bytes.length - position) corrupt("data ends early");
    const starts = scratch.int32(count);
    const ends = scratch.int32(count);
    position = findSpans(view, position, bytes.length, starts, ends);
    return bytesColumn(bytes, starts, ends);
  };
}

function findSpans(view: DataView, from: number, limit: number, starts: Int32Array, ends: Int32Array): number {
  let at = from | 0;
  for (let i = 0; i < starts.length; i++) {
    const length = view.getInt32(at, true);
    at = (at + 4) | 0;
    if (length < 0 || length > limit - at) corrupt("a value runs past its page");
    starts[i] = at;
    at = (at + length) | 0;
    ends[i] = at;
  }
  return at;
}
