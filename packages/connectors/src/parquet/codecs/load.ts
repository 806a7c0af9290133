import * as zlib from "node:zlib";
import { type ByteBuffer, notSupported } from "@sparquet/engine";
import { Codec, corrupt } from "../constants.ts";
import { snappyCompress, snappyDecompress } from "./snappy.ts";

/** Fills `output` exactly, or fails. */
export type Decompressor = (input: Uint8Array, output: Uint8Array) => void;
/** Appends to `output`. */
export type Compressor = (input: Uint8Array, output: ByteBuffer) => void;

const ZSTD_LEVEL = 3;
const BROTLI_OPTIONS = { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 4 } };
const MAX_EXPANSIONS: Readonly<Record<number, number | undefined>> = {
  [Codec.snappy]: 22,
  [Codec.lz4]: 255,
  [Codec.lz4Raw]: 255,
  [Codec.gzip]: 1032,
  [Codec.zstd]: 32_768,
};

/** `undefined` for pages that are not compressed. */
export async function loadDecompressor(codec: number): Promise<Decompressor | undefined> {
  switch (codec) {
    case Codec.none:
      return undefined;
    case Codec.snappy:
      return snappyDecompress;
    case Codec.gzip:
      return checked("gzip", (input, maxOutputLength) => zlib.gunzipSync(input, { maxOutputLength }));
    case Codec.brotli:
      return checked("Brotli", (input, maxOutputLength) => zlib.brotliDecompressSync(input, { maxOutputLength }));
    case Codec.zstd: {
      const { decompress } = await loadZstd();
      return checked("Zstandard", (input, defaultHeapSize) => decompress(input, { defaultHeapSize }));
    }
    case Codec.lz4:
      return (await import("./lz4.ts")).lz4Decompress;
    case Codec.lz4Raw:
      return (await import("./lz4.ts")).lz4RawDecompress;
    default:
      return notSupported(`The Parquet codec ${codec === Codec.lzo ? "LZO" : codec}`);
  }
}

export async function loadCompressor(codec: number): Promise<Compressor> {
  switch (codec) {
    case Codec.snappy:
      return snappyCompress;
    case Codec.gzip:
      return (input, output) => output.append(zlib.gzipSync(input));
    case Codec.brotli:
      return (input, output) => output.append(zlib.brotliCompressSync(input, BROTLI_OPTIONS));
    case Codec.zstd: {
      const { compress } = await loadZstd();
      return (input, output) => output.append(compress(input, ZSTD_LEVEL));
    }
    case Codec.lz4:
      return (await import("./lz4.ts")).lz4Compress;
    case Codec.lz4Raw:
      return (await import("./lz4.ts")).lz4RawCompress;
    default:
      return (input, output) => output.append(input);
  }
}

/** The most bytes that one compressed byte can stand for. Brotli has no useful limit. */
export function maxExpansionOf(codec: number): number {
  return MAX_EXPANSIONS[codec] ?? Infinity;
}

type Zstd = typeof import("@bokuweb/zstd-wasm");
let zstd: Promise<Zstd> | undefined;

export function loadZstd(): Promise<Zstd> {
  zstd ??= import("@bokuweb/zstd-wasm").then(async (library) => {
    await library.init();
    return library;
  });
  return zstd;
}

function checked(name: string, expand: (input: Uint8Array, size: number) => Uint8Array): Decompressor {
  return (input, output) => {
    let expanded: Uint8Array;
    try {
      expanded = expand(input, output.length);
    } catch {
      corrupt(`a ${name} page cannot be decompressed`);
    }
    if (expanded.length !== output.length) corrupt(`a ${name} page has the wrong size`);
    output.set(expanded);
  };
}
