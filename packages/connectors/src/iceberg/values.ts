// Single values as Iceberg stores them: in bounds, and for hashing into buckets.
import { type DataType, dataViewOf, decodeText, type Exact, encodeText, toExact, type Value } from "@sparquet/engine";
import { type NumberedType, uuidText } from "../schema/field-ids.ts";

/** Text may be given as its bytes. */
export function encodeValue({ kind }: DataType, value: Value): Buffer {
  if (typeof value === "string") return Buffer.from(encodeText(value));
  if (ArrayBuffer.isView(value)) return Buffer.from(value);
  if (kind === "decimal") return signedBytes(value as Exact);
  if (kind === "boolean") return Buffer.of(Number(value));
  if (kind === "float") return Buffer.from(Float32Array.of(value as number).buffer);
  if (kind === "double") return Buffer.from(Float64Array.of(value as number).buffer);
  if (kind === "int" || kind === "date") return Buffer.from(Int32Array.of(value as number).buffer);
  return Buffer.from(BigInt64Array.of(BigInt(value as Exact)).buffer);
}

/** The length tells whether the column has been widened since. */
export function decodeValue({ kind, isUuid }: NumberedType, bytes: Uint8Array): Value {
  if (isUuid) return uuidText(bytes);
  if (kind === "binary") return new Uint8Array(bytes);
  if (kind === "string") return decodeText(bytes);
  if (kind === "boolean") return bytes[0] !== 0;
  if (kind === "decimal") {
    return toExact(BigInt.asIntN(bytes.length * 8, BigInt(`0x0${Buffer.from(bytes).toString("hex")}`)));
  }
  const view = dataViewOf(bytes);
  const isShort = bytes.length === 4;
  if (kind === "float" || kind === "double") return isShort ? view.getFloat32(0, true) : view.getFloat64(0, true);
  return isShort ? view.getInt32(0, true) : toExact(view.getBigInt64(0, true));
}

/** Nothing where the bound is not to be trusted. */
export function decodeBound(type: NumberedType, bytes: Uint8Array | null | undefined): Value | undefined {
  // Writers differ on the order of uuids.
  if (type.isUuid) return undefined;
  // Version 3 lets a date become a timestamp, and its older bounds still count days.
  if (!bytes || (type.kind.startsWith("timestamp") && bytes.length !== 8)) return undefined;
  const value = decodeValue(type, bytes);
  // Some writers cut text within a character, and some let NaN into a bound.
  return Number.isNaN(value) || (typeof value === "string" && value.includes("\uFFFD")) ? undefined : value;
}

/** Big-endian two's complement, in the fewest bytes unless told how many. */
export function signedBytes(value: Exact, length?: number): Buffer {
  const big = BigInt(value);
  let size = length ?? 1;
  while (BigInt.asIntN(size * 8, big) !== big) size++;
  return Buffer.from(
    BigInt.asUintN(size * 8, big)
      .toString(16)
      .padStart(size * 2, "0"),
    "hex",
  );
}
