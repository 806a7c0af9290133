// Thrift's compact protocol, without generated classes: a struct is a record by field id.
import { type ByteBuffer, encodeText } from "@sparquet/engine";
import { corrupt } from "./constants.ts";
import { appendVarint, type ByteCursor } from "./varint.ts";

const Wire = {
  true: 1,
  false: 2,
  i8: 3,
  i16: 4,
  i32: 5,
  i64: 6,
  double: 7,
  binary: 8,
  list: 9,
  set: 10,
  map: 11,
  struct: 12,
};
const MAX_DEPTH = 32;

type Decoded = boolean | number | Uint8Array | Struct | Decoded[];

/** A field of another type than the one asked for counts as absent. */
export class Struct {
  readonly fields: Decoded[] = [];

  number(id: number): number | undefined {
    const value = this.fields[id];
    return typeof value === "number" ? value : undefined;
  }

  /** A size, count or position that the format requires. */
  count(id: number): number {
    const value = this.number(id) ?? -1;
    return value >= 0 ? value : corrupt("its metadata lacks a size");
  }

  flag(id: number): boolean | undefined {
    const value = this.fields[id];
    return typeof value === "boolean" ? value : undefined;
  }

  bytes(id: number): Uint8Array | undefined {
    const value = this.fields[id];
    return ArrayBuffer.isView(value) ? value : undefined;
  }

  struct(id: number): Struct | undefined {
    const value = this.fields[id];
    return value instanceof Struct ? value : undefined;
  }

  list(id: number): readonly Decoded[] {
    const value = this.fields[id];
    return Array.isArray(value) ? value : [];
  }

  structs(id: number): Struct[] {
    return this.list(id).filter((item) => item instanceof Struct);
  }

  /** The id of a union's one field. */
  choice(): number {
    return this.fields.length - 1;
  }
}

export function readStruct(input: ByteCursor, depth = 0): Struct {
  const struct = new Struct();
  for (let id = 0, header = input.byte(); header !== 0; header = input.byte()) {
    const wire = header & 15;
    id = header >> 4 === 0 ? input.zigzag() : id + (header >> 4);
    struct.fields[id] = wire <= Wire.false ? wire === Wire.true : readValue(input, wire, depth + 1);
  }
  return struct;
}

function readValue(input: ByteCursor, wire: number, depth: number): Decoded {
  if (depth > MAX_DEPTH) corrupt("its metadata is nested too deeply");
  switch (wire) {
    case Wire.true:
    case Wire.false:
      return input.byte() === Wire.true;
    case Wire.i8:
      return input.byte();
    case Wire.i16:
    case Wire.i32:
    case Wire.i64:
      return input.zigzag();
    case Wire.double:
      return input.take(8);
    case Wire.binary:
      return input.take(input.varint());
    case Wire.list:
    case Wire.set: {
      const header = input.byte();
      const items: Decoded[] = [];
      for (let left = header >> 4 === 15 ? input.varint() : header >> 4; left > 0; left--) {
        items.push(readValue(input, header & 15, depth + 1));
      }
      return items;
    }
    case Wire.struct:
      return readStruct(input, depth);
    default:
      return corrupt("its metadata cannot be parsed");
  }
}

/** A bare number is an `i32`. */
type Encodable = boolean | number | string | Uint8Array | SizedInteger | Fields | readonly Encodable[];
export type Fields = { readonly [id: number]: Encodable | undefined };

class SizedInteger {
  constructor(
    readonly wire: number,
    readonly value: number,
  ) {}
}

export const i8 = (value: number): Encodable => new SizedInteger(Wire.i8, value);
export const i64 = (value: number): Encodable => new SizedInteger(Wire.i64, value);

export function writeStruct(output: ByteBuffer, fields: Fields): void {
  let lastId = 0;
  for (const key in fields) {
    const id = Number(key);
    const value = fields[id];
    if (value === undefined) continue;
    const isNear = id - lastId <= 15;
    output.appendByte((isNear ? (id - lastId) << 4 : 0) | wireOf(value));
    if (!isNear) appendVarint(output, id * 2);
    if (typeof value !== "boolean") writeValue(output, value);
    lastId = id;
  }
  output.appendByte(0);
}

function wireOf(value: Encodable): number {
  if (typeof value === "boolean") return value ? Wire.true : Wire.false;
  if (typeof value === "number") return Wire.i32;
  if (typeof value === "string" || ArrayBuffer.isView(value)) return Wire.binary;
  if (value instanceof SizedInteger) return value.wire;
  return Array.isArray(value) ? Wire.list : Wire.struct;
}

function writeValue(output: ByteBuffer, value: Encodable): void {
  if (typeof value === "boolean") {
    output.appendByte(wireOf(value));
  } else if (typeof value === "number") {
    appendVarint(output, value < 0 ? -2 * value - 1 : 2 * value);
  } else if (value instanceof SizedInteger) {
    if (value.wire === Wire.i8) output.appendByte(value.value);
    else writeValue(output, value.value);
  } else if (typeof value === "string") {
    writeValue(output, encodeText(value));
  } else if (ArrayBuffer.isView(value)) {
    appendVarint(output, value.byteLength);
    output.append(value as Uint8Array);
  } else if (Array.isArray(value)) {
    const itemWire = typeof value[0] === "boolean" ? Wire.true : wireOf(value[0] ?? {});
    output.appendByte((Math.min(value.length, 15) << 4) | itemWire);
    if (value.length >= 15) appendVarint(output, value.length);
    for (const item of value) writeValue(output, item);
  } else {
    writeStruct(output, value);
  }
}
