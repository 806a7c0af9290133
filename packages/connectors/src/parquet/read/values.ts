// Choosing the decoder for a page's values.
import {
  type Column,
  dictionaryColumn,
  integerColumn,
  notSupported,
  type ScalarColumn,
  scratch,
  sliceColumn,
} from "@sparquet/engine";
import { corrupt, Encoding, Physical } from "../constants.ts";
import { HybridDecoder } from "../hybrid.ts";
import { ByteCursor } from "../varint.ts";
import { DeltaDecoder, deltaByteArrays, deltaLengthByteArrays } from "./delta.ts";
import type { LeafType } from "./leaf-type.ts";
import { type PhysicalDecoder, plainDecoder } from "./plain.ts";

/** Gives the next values of a page, none of them null, in Spark's type. `count` is never 0. */
export type ValueDecoder = (count: number) => Column;

export function dictionaryDecoder(bytes: Uint8Array, entries: ScalarColumn | undefined): ValueDecoder {
  if (!entries) corrupt("a dictionary page is missing");
  const input = new ByteCursor(bytes);
  const bitWidth = input.byte();
  const codes = new HybridDecoder(input.rest(), bitWidth, entries.length - 1);
  return (count) => dictionaryColumn(entries, codes.read(scratch.int32(count)));
}

/** `limit` is the most values that the page can hold. */
export function physicalDecoder(encoding: number, bytes: Uint8Array, stored: LeafType, limit: number): PhysicalDecoder {
  const { physical, size } = stored;
  const input = new ByteCursor(bytes);
  if (encoding === Encoding.plain) return plainDecoder(bytes, stored);
  if (encoding === Encoding.rle && physical === Physical.boolean) {
    const bits = new HybridDecoder(input.take(input.int32()), 1, 1);
    return (count) => integerColumn(1, bits.read(scratch.int32(count)));
  }
  if (encoding === Encoding.deltaBinaryPacked && (physical === Physical.int32 || physical === Physical.int64)) {
    const width = physical === Physical.int32 ? 1 : 2;
    const deltas = new DeltaDecoder(input, width, limit);
    return (count) => integerColumn(width, deltas.read(scratch.int32(count * width)));
  }
  if (encoding === Encoding.deltaLengthByteArray && physical === Physical.bytes) {
    return inSlices(deltaLengthByteArrays(input, limit));
  }
  if (encoding === Encoding.deltaByteArray && physical >= Physical.bytes)
    return inSlices(deltaByteArrays(input, limit));
  if (encoding === Encoding.byteStreamSplit && size > 0) return plainDecoder(joinStreams(bytes, size), stored);
  return notSupported(`The Parquet encoding ${encoding} for the physical type ${physical}`);
}

function inSlices(column: ScalarColumn): PhysicalDecoder {
  let next = 0;
  return (count) => {
    next += count;
    if (next > column.length) corrupt("a page has too few values");
    return sliceColumn(column, next - count, next) as ScalarColumn;
  };
}

function joinStreams(streams: Uint8Array, size: number): Uint8Array {
  if (streams.length % size !== 0) corrupt("a page's byte streams differ in length");
  const joined = new Uint8Array(streams.length);
  for (let stream = 0, read = 0; stream < size; stream++) {
    for (let at = stream; at < joined.length; at += size) joined[at] = streams[read++];
  }
  return joined;
}
