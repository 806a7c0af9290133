import { dataViewOf } from "@sparquet/engine";
import lz4 from "lz4js";
import { corrupt } from "../constants.ts";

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
