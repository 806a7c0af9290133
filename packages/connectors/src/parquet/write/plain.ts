import { type ByteBuffer, type BytesColumn, dataViewOf, type ScalarColumn, scratch } from "@sparquet/engine";
import { Physical } from "../constants.ts";
import { decimalBytes, type LeafLayout } from "./schema.ts";

const LONG_VALUE_BYTES = 128;

/** Booleans take a byte each here, until `packBooleans`. */
export function appendPlain(output: ByteBuffer, column: ScalarColumn, { physical, type }: LeafLayout): void {
  if (column.kind === "bytes") {
    appendByteArrays(output, column);
  } else if (column.kind === "float") {
    output.append(physical === Physical.double ? bytesOf(column.values) : singles(column.values));
  } else if (physical === Physical.boolean) {
    output.reserve(column.length).set(column.words, output.end);
    output.end += column.length;
  } else if (type.kind === "decimal" && physical === Physical.fixed) {
    output.append(bigEndian128(column.words, decimalBytes(type)));
  } else {
    output.append(bytesOf(physical === Physical.int32 && column.width === 2 ? lowWords(column.words) : column.words));
  }
}

/** Turns each byte into a bit. */
export function packBooleans(output: ByteBuffer): void {
  const bytes = output.reserve(8).fill(0, output.end, output.end + 8);
  const view = dataViewOf(bytes);
  let written = 0;
  for (let at = 0; at < output.end; at += 8) {
    // The multiplication gathers the low bits of four bytes in the top one.
    const low = Math.imul(view.getInt32(at, true), 0x01020408) >>> 24;
    const high = Math.imul(view.getInt32(at + 4, true), 0x01020408) >>> 24;
    bytes[written++] = low | (high << 4);
  }
  output.end = written;
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function singles(values: Float64Array): Uint8Array {
  const bytes = scratch.bytes(values.length * 4);
  new Float32Array(bytes.buffer, bytes.byteOffset, values.length).set(values);
  return bytes;
}

function lowWords(words: Int32Array): Int32Array {
  const low = scratch.int32(words.length >> 1);
  for (let i = 0; i < low.length; i++) low[i] = words[i << 1];
  return low;
}

/** The last `size` bytes of each value. It goes backwards, so that a value overwrites the spare bytes of the next. */
function bigEndian128(words: Int32Array, size: number): Uint8Array {
  const bytes = scratch.bytes((words.length >> 2) * size + 16 - size);
  const view = dataViewOf(bytes);
  const values = bytes.subarray(16 - size);
  for (let i = words.length - 4, at = bytes.length - 16; i >= 0; i -= 4, at -= size) {
    view.setInt32(at, words[i + 3]);
    view.setInt32(at + 4, words[i + 2]);
    view.setInt32(at + 8, words[i + 1]);
    view.setInt32(at + 12, words[i]);
  }
  return values;
}

function appendByteArrays(output: ByteBuffer, { bytes, starts, ends, length }: BytesColumn): void {
  let size = 4 * length;
  for (let row = 0; row < length; row++) size += ends[row] - starts[row];
  const target = output.reserve(size + 4);
  const from = dataViewOf(bytes);
  const to = dataViewOf(target);
  const lastWord = bytes.length - 4;
  let at = output.end | 0;
  for (let row = 0; row < length; row++) {
    const start = starts[row];
    const count = (ends[row] - start) | 0;
    to.setInt32(at, count, true);
    at = (at + 4) | 0;
    if (count > LONG_VALUE_BYTES || ends[row] > lastWord) target.set(bytes.subarray(start, start + count), at);
    else
      for (let i = 0; i < count; i = (i + 4) | 0) to.setInt32((at + i) | 0, from.getInt32((start + i) | 0, true), true);
    at = (at + count) | 0;
  }
  output.end = at;
}
