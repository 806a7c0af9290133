// Whole buffers in the frames that Kafka's clients and Avro use. The block codecs are Parquet's.
import { gunzipSync, gzipSync } from "node:zlib";
import { ByteBuffer, dataViewOf, notSupported } from "@sparquet/engine";
import lz4 from "lz4js";
import { loadZstd } from "../parquet/codecs/load.ts";
import { lz4RawCompress } from "../parquet/codecs/lz4.ts";
import { snappyCompress, snappyDecompress } from "../parquet/codecs/snappy.ts";
import { PADDING } from "../parquet/hybrid.ts";

/** A codec's position is its number in a batch's attributes. */
export const CODECS = ["none", "gzip", "snappy", "lz4", "zstd"] as const;
export type CodecName = (typeof CODECS)[number];

const MAX_BATCH_BYTES = 512 << 20;
const JAVA_SNAPPY_MAGIC = 0x82534e41;
const JAVA_SNAPPY_HEADER_BYTES = 16;
/** Independent blocks of 64 KB with no checksums, which is all that Java's client reads. */
const LZ4_HEADER = Uint8Array.of(0x04, 0x22, 0x4d, 0x18, 0x60, 0x40, 0x82);
const LZ4_BLOCK_BYTES = 1 << 16;
const LZ4_STORED = 1 << 31;

export async function compress(codec: CodecName, input: Uint8Array): Promise<Uint8Array> {
  switch (codec) {
    case "none":
      return input;
    case "gzip":
      return gzipSync(input);
    case "zstd":
      return (await loadZstd()).compress(input, 3);
    case "lz4":
      return lz4Frame(input);
    case "snappy": {
      const output = new ByteBuffer();
      snappyCompress(padded(input), output);
      return output.view();
    }
  }
}

export async function expand(codec: CodecName | undefined, input: Uint8Array): Promise<Uint8Array> {
  switch (codec) {
    case "none":
      return input;
    case "gzip":
      return gunzipSync(input, { maxOutputLength: MAX_BATCH_BYTES });
    case "zstd":
      return expandZstd(input);
    case "lz4":
      return lz4.decompress(input);
    case "snappy":
      return expandSnappy(input);
    default:
      return notSupported("The codec of a Kafka record batch");
  }
}

function lz4Frame(input: Uint8Array): Uint8Array {
  const packed = new ByteBuffer();
  const parts: Uint8Array[] = [LZ4_HEADER];
  for (let from = 0; from < input.length; from += LZ4_BLOCK_BYTES) {
    const block = input.subarray(from, from + LZ4_BLOCK_BYTES);
    lz4RawCompress(block, packed.clear());
    const shrank = packed.end < block.length;
    const size = Buffer.alloc(4);
    size.writeInt32LE(shrank ? packed.end : block.length | LZ4_STORED);
    parts.push(size, shrank ? packed.view().slice() : block);
  }
  return Buffer.concat([...parts, Buffer.alloc(4)]);
}

/** A streaming writer does not say how large its frame is. */
async function expandZstd(input: Uint8Array): Promise<Uint8Array> {
  const { decompress } = await loadZstd();
  for (let size = 1 << 21; ; size *= 4) {
    try {
      return decompress(input, { defaultHeapSize: size });
    } catch (error) {
      if (size >= MAX_BATCH_BYTES) throw error;
    }
  }
}

/** Java writes a header and then blocks with their sizes; librdkafka writes one bare block. */
function expandSnappy(input: Uint8Array): Uint8Array {
  const view = dataViewOf(input);
  if (input.length < JAVA_SNAPPY_HEADER_BYTES || view.getUint32(0) !== JAVA_SNAPPY_MAGIC) return snappyBlock(input);
  const blocks: Uint8Array[] = [];
  for (let at = JAVA_SNAPPY_HEADER_BYTES; at < input.length; at += 4 + view.getUint32(at)) {
    blocks.push(snappyBlock(input.subarray(at + 4, at + 4 + view.getUint32(at))));
  }
  return Buffer.concat(blocks);
}

function snappyBlock(input: Uint8Array): Uint8Array {
  let size = 0;
  for (let at = 0, more = true; more; more = input[at++] > 127) size += (input[at] & 127) * 128 ** at;
  if (size > MAX_BATCH_BYTES) throw new RangeError("its Snappy block is too large");
  const output = new Uint8Array(size + PADDING).subarray(0, size);
  snappyDecompress(padded(input), output);
  return output;
}

function padded(bytes: Uint8Array): Uint8Array {
  return Buffer.concat([bytes], bytes.length + PADDING).subarray(0, bytes.length);
}
