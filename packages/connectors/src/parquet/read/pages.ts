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
    private readonly maxPageBytes: number,
  ) {
    this.input = new ByteCursor(chunk);
    this.convert = conversionOf(leaf);
  }

  next(): DataPage {
    const { header, body } = this.nextDataPage();
    verifyChecksum(header, body);
    const size = header.count(2);
    if (header.number(1) === PageType.data) return this.dataPage(detailsOf(header), this.expand(body, size));
    return this.dataPageV2(detailsOf(header), body, size);
  }

  /** Passes the whole pages that lie within the next `entries`, unopened, and gives how many they held. */
  skipPages(entries: number): number {
    let skipped = 0;
    while (skipped < entries) {
      const { header, start } = this.nextDataPage();
      const count = detailsOf(header).count(1);
      if (skipped + count > entries) {
        this.input.position = start;
        break;
      }
      skipped += count;
    }
    return skipped;
  }

  /** The dictionary, if all the chunk's pages use it. To be called before any page is read. */
  wholeDictionary(entries: number): ScalarColumn | undefined {
    let first: number | undefined;
    let isWhole = true;
    for (let left = entries; left > 0 && isWhole; ) {
      const { header, start } = this.nextDataPage();
      first ??= start;
      left -= detailsOf(header).count(1);
      isWhole = isCoded(detailsOf(header).count(header.number(1) === PageType.data ? 2 : 4));
    }
    this.input.position = first ?? 0;
    return isWhole ? this.dictionary : undefined;
  }

  private nextDataPage(): { header: Struct; body: Uint8Array; start: number } {
    for (;;) {
      const start = this.input.position;
      const header = readStruct(this.input);
      const body = this.input.take(header.count(3));
      const type = header.number(1);
      if (type === PageType.data || type === PageType.dataV2) return { header, body, start };
      verifyChecksum(header, body);
      if (type === PageType.dictionary)
        this.readDictionary(detailsOf(header).count(1), this.expand(body, header.count(2)));
    }
  }

  private expand(body: Uint8Array, size: number): Uint8Array {
    if (!this.decompress || (body.length === 0 && size === 0)) return body;
    if (size > this.maxPageBytes) corrupt("a page claims more bytes than its column can hold");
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
      if (isCoded(encoding)) return dictionaryDecoder(bytes, this.dictionary);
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

function isCoded(encoding: number): boolean {
  return encoding === Encoding.rleDictionary || encoding === Encoding.plainDictionary;
}

function detailsOf(header: Struct): Struct {
  const type = header.number(1);
  const id = type === PageType.data ? 5 : type === PageType.dictionary ? 7 : 8;
  return header.struct(id) ?? corrupt("a page header is incomplete");
}

function verifyChecksum(header: Struct, body: Uint8Array): void {
  const checksum = header.number(4);
  if (checksum !== undefined && crc32(body) !== checksum >>> 0) corrupt("a page fails its checksum");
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
