import { crc32 } from "node:zlib";
import { fail } from "@sparquet/engine";
import type { RowPositions } from "../files/row-positions.ts";
import type { Location } from "../storage/open.ts";
import type { DeletionVector } from "./actions.ts";
import { absolutePath } from "./log.ts";
import { decodeRoaring } from "./roaring.ts";

const Z85 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
const UUID_CHARACTERS = 20;
const MAGIC = 1681511377;

/** As the log would give a data file's. An inline vector has none. */
export function uriOfVector({ storageType, pathOrInlineDv }: DeletionVector): string | undefined {
  if (storageType === "i") return undefined;
  if (storageType === "p") return pathOrInlineDv;
  const prefix = pathOrInlineDv.slice(0, -UUID_CHARACTERS);
  const uuid = decodeZ85(pathOrInlineDv.slice(-UUID_CHARACTERS))
    .toString("hex")
    .replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  return `${prefix && `${encodeURI(prefix)}/`}deletion_vector_${uuid}.bin`;
}

export async function readDeletionVector(table: Location, vector: DeletionVector): Promise<RowPositions> {
  const uri = uriOfVector(vector);
  const damaged = (): never =>
    fail("FAILED_READ_FILE", `The deletion vector ${uri ?? "in the log"} of ${table.path} is damaged.`);
  let bytes: Buffer;
  if (uri === undefined) bytes = decodeZ85(vector.pathOrInlineDv).subarray(0, vector.sizeInBytes);
  else {
    // In a file, it stands between its size and its checksum.
    const framed = Buffer.alloc(vector.sizeInBytes + 8);
    await table.storage.read(absolutePath(table, uri), vector.offset ?? 1, framed);
    bytes = framed.subarray(4, -4);
    if (framed.readUInt32BE(0) !== bytes.length || framed.readUInt32BE(4 + bytes.length) !== crc32(bytes)) damaged();
  }
  try {
    return bytes.readUInt32LE(0) === MAGIC ? decodeRoaring(bytes.subarray(4), vector.cardinality) : damaged();
  } catch (error) {
    if (error instanceof RangeError) damaged();
    throw error;
  }
}

function decodeZ85(text: string): Buffer {
  const bytes = Buffer.alloc(Math.ceil(text.length / 5) * 4);
  for (let group = 0; group * 5 < text.length; group++) {
    const digits = [...text.slice(group * 5, group * 5 + 5)].map((character) => Z85.indexOf(character));
    const word = digits.reduce((sum, digit) => sum * 85 + digit, 0);
    if (digits.length < 5 || digits.includes(-1) || word >= 2 ** 32)
      fail("FAILED_READ_FILE", "A deletion vector in the log is not valid Z85.");
    bytes.writeUInt32BE(word, group * 4);
  }
  return bytes;
}
