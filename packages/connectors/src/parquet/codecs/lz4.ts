import { type ByteBuffer, dataViewOf } from "@sparquet/engine";
import lz4 from "lz4js";
import { corrupt } from "../constants.ts";

// Hadoop's reader has a buffer of twice this.
const FRAME_BYTES = 128 << 10;
// The format wants no match to start in a block's last 12 bytes, and the library keeps only the last 5 free.
const HELD_BACK_BYTES = 7;
const LONG_LENGTH = 15;

const hashTable = new Uint32Array(1 << 16);

export function lz4RawCompress(input: Uint8Array, output: ByteBuffer): void {
  const block = output.reserve(lz4.compressBound(input.length)).subarray(output.end);
  const size = lz4.compressBlock(input, block, 0, Math.max(0, input.length - HELD_BACK_BYTES), hashTable.fill(0));
  const { start, literals } = lastSequence(block.subarray(0, size));
  const rest = size === 0 ? input : input.subarray(-literals - HELD_BACK_BYTES);
  output.end += start;
  output.appendByte(Math.min(rest.length, LONG_LENGTH) << 4);
  for (let left = rest.length - LONG_LENGTH; left >= 0; left -= 255) output.appendByte(Math.min(left, 255));
  output.append(rest);
}

function lastSequence(block: Uint8Array): { start: number; literals: number } {
  let at = 0;
  const lengthFrom = (nibble: number): number => {
    let length = nibble;
    for (let more = nibble === LONG_LENGTH; more; more = block[at++] === 255) length += block[at];
    return length;
  };
  for (;;) {
    const start = at++;
    const literals = lengthFrom(block[start] >> 4);
    at += literals + 2;
    if (at > block.length) return { start, literals };
    lengthFrom(block[start] & LONG_LENGTH);
  }
}

export function lz4Compress(input: Uint8Array, output: ByteBuffer): void {
  for (let from = 0; from < input.length; from += FRAME_BYTES) {
    const frame = input.subarray(from, from + FRAME_BYTES);
    const start = output.end;
    output.append(new Uint8Array(8));
    lz4RawCompress(frame, output);
    const view = dataViewOf(output.bytes);
    view.setUint32(start, frame.length);
    view.setUint32(start + 4, output.end - start - 8);
  }
}

export function lz4RawDecompress(input: Uint8Array, output: Uint8Array): void {
  if (!expandsTo(input, output)) corrupt("an LZ4 page cannot be decompressed");
}

/** The old codec's pages come in Hadoop's frames from Java, and raw from early C++ writers. */
export function lz4Decompress(input: Uint8Array, output: Uint8Array): void {
  if (!expandFrames(input, output)) lz4RawDecompress(input, output);
}

function expandFrames(input: Uint8Array, output: Uint8Array): boolean {
  const view = dataViewOf(input);
  let read = 0;
  let written = 0;
  while (read + 8 <= input.length) {
    const size = view.getUint32(read);
    const end = read + 8 + view.getUint32(read + 4);
    if (end > input.length || written + size > output.length) return false;
    if (!expandsTo(input.subarray(read + 8, end), output.subarray(written, written + size))) return false;
    read = end;
    written += size;
  }
  return read === input.length && written === output.length;
}

function expandsTo(input: Uint8Array, output: Uint8Array): boolean {
  return lz4.decompressBlock(input, output, 0, input.length, 0) === output.length;
}
