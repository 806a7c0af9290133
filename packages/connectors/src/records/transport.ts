// What lies between a file's bytes and UTF-8 text: compression and encoding.
import { decodeText, encodeText, fail, isSparquetError, notSupported } from "@sparquet/engine";
import { invalidOption, type OptionParser, type OptionValues, oneOf, text } from "../options.ts";

const EXTENSIONS = { none: "", uncompressed: "", gzip: ".gz" };

/** Gives `undefined` for UTF-8. */
const encodingName: OptionParser<string | undefined> = (value, name) => {
  const label = text(value, name).toLowerCase();
  // The web's label for ISO-8859-1 means Windows-1252, and Java's does not.
  if (/^(iso[-_]?8859[-_]1|latin-?1)$/.test(label)) return "latin1";
  if (/^utf-?8$/.test(label)) return undefined;
  try {
    new TextDecoder(label);
    return label;
  } catch {
    return invalidOption(name, value, "an encoding such as UTF-8, ISO-8859-1 or windows-1252");
  }
};
const codecName = oneOf("none", "uncompressed", "gzip", "deflate", "bzip2", "lz4", "snappy", "zstd");
const separator: OptionParser<string> = (value, name) =>
  text(value, name) || invalidOption(name, value, "at least one character");

export const TRANSPORT_OPTIONS = {
  encoding: encodingName,
  charset: encodingName,
  compression: codecName,
  codec: codecName,
  lineSep: separator,
};

export interface Transport {
  readonly encoding?: string;
  /** For writing. A file that is read tells by its extension. */
  readonly compression?: string;
  readonly lineSep?: string;
}

export function transportOf(options: OptionValues<typeof TRANSPORT_OPTIONS>): Transport {
  return {
    encoding: options.encoding ?? options.charset,
    compression: options.compression ?? options.codec,
    lineSep: options.lineSep,
  };
}

export function isCompressed(path: string): boolean {
  const refused = /\.(bz2|lz4|snappy|zst)$/.exec(path);
  if (refused) notSupported(`Text compressed as ${refused[0]}`, "Use gzip.");
  return /\.(gz|deflate)$/.test(path);
}

export function invalidEncoding(encoding: string): never {
  return fail(
    "MALFORMED_CHARACTER_CODING",
    `The file is not valid ${encoding}.`,
    "Set the option `encoding`, for example to windows-1252, or to UTF-16 for a file saved as Unicode text.",
  );
}

export async function* decompress(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  const [{ createUnzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  try {
    // A failure reaches us through the iteration, so the callback has nothing to do.
    yield* pipeline(chunks, createUnzip({ chunkSize: 1 << 18 }), () => {});
  } catch (error) {
    if (isSparquetError(error)) throw error;
    fail("FAILED_READ_FILE", `The file cannot be decompressed: ${(error as Error).message}.`);
  }
}

export async function* toUtf8(chunks: AsyncIterable<Uint8Array>, encoding: string): AsyncIterable<Uint8Array> {
  if (encoding === "latin1") {
    for await (const chunk of chunks) yield encodeText(Buffer.from(chunk).toString("latin1"));
    return;
  }
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  const decode = (chunk?: Uint8Array): Uint8Array => {
    // Plain UTF-16 is big-endian unless its byte order mark says otherwise.
    decoder ??= new TextDecoder(encoding === "utf-16" && chunk?.[0] !== 0xff ? "utf-16be" : encoding, { fatal: true });
    try {
      return encodeText(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      return invalidEncoding(encoding);
    }
  };
  for await (const chunk of chunks) yield decode(chunk);
  yield decode();
}

/** Checks that the transport can be written. */
export function extensionOf(format: string, { compression = "none", encoding }: Transport): string {
  if (encoding) encoderOf(encoding);
  return `.${format}${EXTENSIONS[compression as keyof typeof EXTENSIONS] ?? notSupported(`Text compressed with ${compression}`, "Use gzip.")}`;
}

/** Gives what turns a block of whole records into the file's bytes. */
export async function packerOf({ compression, encoding }: Transport): Promise<(block: Uint8Array) => Uint8Array> {
  const encode = encoding ? encoderOf(encoding) : (block: Uint8Array) => block;
  if (compression !== "gzip") return encode;
  const { gzipSync } = await import("node:zlib");
  // A gzip file may be a series of members.
  return (block) => gzipSync(encode(block));
}

function encoderOf(encoding: string): (block: Uint8Array) => Uint8Array {
  if (encoding === "utf-16le") return (block) => Buffer.from(decodeText(block), "utf16le");
  if (encoding === "utf-16be") return (block) => Buffer.from(decodeText(block), "utf16le").swap16();
  if (!/^(latin1|iso-8859-|windows-125|cp125|koi8|(us-)?ascii)/.test(encoding)) notSupported(`Writing in ${encoding}`);
  const everyByte = Buffer.from(Array.from({ length: encoding.endsWith("ascii") ? 128 : 256 }, (_, byte) => byte));
  const characters =
    encoding === "latin1"
      ? everyByte.toString("latin1")
      : new TextDecoder(encoding).decode(everyByte, { stream: true });
  const bytesByCharacter = new Map([...characters].map((character, byte) => [character, byte]));
  const byteOf = (character: string): number =>
    bytesByCharacter.get(character) ??
    fail("MALFORMED_CHARACTER_CODING", `The \`encoding\` ${encoding} has no character ${character}.`);
  return (block) => Uint8Array.from(decodeText(block), byteOf);
}
