import { ByteBuffer, dataViewOf, grown } from "@sparquet/engine";
import type { Compressor } from "../codecs/load.ts";
import { appendHybrid, appendRun, bitWidthOf, PADDING } from "../hybrid.ts";
import { type Fields, writeStruct } from "../thrift.ts";

/** A page's levels or dictionary codes, until it is full. */
export class IntegerBuffer {
  private values: Int32Array = new Int32Array(0);
  length = 0;

  append(values: Int32Array | Uint8Array): void {
    this.extend(values.length).set(values);
  }

  /** Adds room for `count` values, and gives it. */
  extend(count: number): Int32Array {
    this.length += count;
    if (this.length > this.values.length) this.values = grown(this.values, this.length);
    return this.values.subarray(this.length - count, this.length);
  }

  /** Empties the buffer. What it gives is valid until the next write. */
  drain(): Int32Array {
    const values = this.values.subarray(0, this.length);
    this.length = 0;
    return values;
  }
}

/** Puts pages together and compresses them. A thread's columns share one, since they finish one page at a time. */
export class PageOutput {
  readonly body = new ByteBuffer();
  private readonly compressed = new ByteBuffer();

  constructor(private readonly compress: Compressor) {}

  /** No levels at all stand for `count` levels of `max`. */
  appendLevels(levels: Int32Array, count: number, max: number): void {
    const { body } = this;
    body.reserve(4);
    body.end += 4;
    const start = body.end;
    if (levels.length === 0) appendRun(body, max, count, bitWidthOf(max));
    else appendHybrid(body, levels, bitWidthOf(max));
    dataViewOf(body.bytes).setInt32(start - 4, body.end - start, true);
  }

  /** Moves the body to `chunk` behind its header, and gives the size that the two would have uncompressed. */
  finish(type: number, details: Fields, chunk: ByteBuffer): number {
    const { body, compressed } = this;
    body.reserve(PADDING);
    this.compress(body.view(), compressed.clear());
    const start = chunk.end;
    writeStruct(chunk, { 1: type, 2: body.end, 3: compressed.end, ...details });
    const size = chunk.end - start + body.end;
    chunk.appendSlice(compressed);
    body.clear();
    return size;
  }
}
