// The pages of one column chunk, decompressed one at a time.
import { crc32 } from "node:zlib";
import { ByteBuffer, concatFlat, type ScalarColumn, withScratch } from "@sparquet/engine";
import type { Decompressor } from "../codecs/load.ts";
import { corrupt, Encoding, PageType } from "../constants.ts";
import { appendHybrid, bitWidthOf, HybridDecoder, PADDING } from "../hybrid.ts";
import { readStruct, type Struct } from "../thrift.ts";
import { ByteCursor } from "../varint.ts";
import { type Conversion, conversionOf } from "./convert.ts";
import { plainDecoder } from "./plain.ts";
import type { LeafRead } from "./projection.ts";
import { dictionaryDecoder, physicalDecoder, type ValueDecoder } from "./values.ts";

/** Valid until the next page is read. */
export interface DataPage {
  /** Nulls and empty lists count too. */
  readonly count: number;
  readonly repetitions: HybridDecoder | undefined;
  readonly definitions: HybridDecoder | undefined;
  readonly values: ValueDecoder;
}

/** Memory for one thing at a time, followed by `PADDING`. */
export class ReusedBuffer {
  private bytes = new Uint8Array(0);

  ofSize(size: number): Uint8Array {
    if (this.bytes.length < size + PADDING) this.bytes = new Uint8Array(size + (size >>> 3) + PADDING);
    return this.bytes.subarray(0, size);
  }
}

export class PageReader {
  private readonly input: ByteCursor;
  private readonly convert: Conversion;
  private dictionary: ScalarColumn | undefined;

  constructor(
    chunk: Uint8Array,
    private readonly leaf: LeafRead,
    private readonly decompress: Decompressor | undefined,
    private readonly buffer: ReusedBuffer,
  ) {
    this.input = new ByteCursor(chunk);
    this.convert = conversionOf(leaf);
  }

  next(): DataPage {
    for (;;) {
      const header = readStruct(this.input);
      const body = this.input.take(header.count(3));
      const checksum = header.number(4);
      if (checksum !== undefined && crc32(body) !== checksum >>> 0) corrupt("a page fails its checksum");
      const size = header.count(2);
      const details = (id: number): Struct => header.struct(id) ?? corrupt("a page header is incomplete");
      const type = header.number(1);
      if (type === PageType.data) return this.dataPage(details(5), this.expand(body, size));
      if (type === PageType.dataV2) return this.dataPageV2(details(8), body, size);
      if (type === PageType.dictionary) this.readDictionary(details(7).count(1), this.expand(body, size));
    }
  }

  private expand(body: Uint8Array, size: number): Uint8Array {
    if (!this.decompress || (body.length === 0 && size === 0)) return body;
    const output = this.buffer.ofSize(size);
    if (size > 0) this.decompress(body, output);
    return output;
  }

  private readDictionary(count: number, bytes: Uint8Array): void {
    const decode = plainDecoder(bytes, this.leaf.node.stored);
    this.dictionary = withScratch(() => concatFlat([this.convert(decode(count))]));
  }

  private dataPage(header: Struct, bytes: Uint8Array): DataPage {
    const { maxRepetition, definedAt } = this.leaf.node;
    const count = header.count(1);
    const input = new ByteCursor(bytes);
    const levels = (max: number, encoding: number | undefined): HybridDecoder | undefined => {
      if (max === 0) return undefined;
      const runs = encoding === Encoding.bitPacked ? repack(input, count, bitWidthOf(max)) : input.take(input.int32());
      return levelDecoder(runs, max);
    };
    const repetitions = levels(maxRepetition, header.number(4));
    const definitions = levels(definedAt, header.number(3));
    return { count, repetitions, definitions, values: this.valueDecoder(header.count(2), input.rest(), count) };
  }

  private dataPageV2(header: Struct, body: Uint8Array, size: number): DataPage {
    const { maxRepetition, definedAt } = this.leaf.node;
    const count = header.count(1);
    const input = new ByteCursor(body);
    const repetitions = levelDecoder(input.take(header.count(6)), maxRepetition);
    const definitions = levelDecoder(input.take(header.count(5)), definedAt);
    if (size < input.position) corrupt("a page is smaller than its levels");
    const values = header.flag(7) === false ? input.rest() : this.expand(input.rest(), size - input.position);
    return { count, repetitions, definitions, values: this.valueDecoder(header.count(4), values, count) };
  }

  /** Made on first use, since a page of nulls may have no values at all. */
  private valueDecoder(encoding: number, bytes: Uint8Array, limit: number): ValueDecoder {
    const open = (): ValueDecoder => {
      if (encoding === Encoding.rleDictionary || encoding === Encoding.plainDictionary) {
        return dictionaryDecoder(bytes, this.dictionary);
      }
      const decode = physicalDecoder(encoding, bytes, this.leaf.node.stored, limit);
      return (count) => this.convert(decode(count));
    };
    let decoder: ValueDecoder | undefined;
    return (count) => {
      decoder ??= open();
      return decoder(count);
    };
  }
}

function levelDecoder(runs: Uint8Array, max: number): HybridDecoder | undefined {
  return max === 0 ? undefined : new HybridDecoder(runs, bitWidthOf(max), max);
}

/** Turns levels in the deprecated BIT_PACKED encoding, whose bits come highest first, into hybrid runs. */
function repack(input: ByteCursor, count: number, bitWidth: number): Uint8Array {
  const bytes = input.take(Math.ceil((count * bitWidth) / 8));
  const levels = new Int32Array(count);
  for (let bit = 0; bit < count * bitWidth; bit++) {
    const level = Math.floor(bit / bitWidth);
    levels[level] = (levels[level] << 1) | ((bytes[bit >> 3] >> (7 - (bit & 7))) & 1);
  }
  const runs = new ByteBuffer();
  appendHybrid(runs, levels, bitWidth);
  runs.reserve(PADDING);
  return runs.view();
}
