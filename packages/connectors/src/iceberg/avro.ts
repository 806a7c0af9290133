// Avro's container files, whole and at once. Longs are exact.
import { randomBytes } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { type Exact, fail, notSupported, toExact } from "@sparquet/engine";
import avro from "avsc";
import { expand } from "../compression/codecs.ts";

const LONG = avro.types.LongType.__with({
  fromBuffer: (bytes: Buffer): Exact => toExact(bytes.readBigInt64LE()),
  toBuffer: (value: Exact): Buffer => Buffer.from(BigInt64Array.of(BigInt(value)).buffer),
  fromJSON: Number,
  toJSON: Number,
  isValid: (value: unknown): boolean => typeof value === "bigint" || Number.isSafeInteger(value),
  compare: (a: Exact, b: Exact): number => Number(a > b) - Number(a < b),
});

function typeOf(schema: unknown): avro.Type {
  const typeHook = (part: unknown) => (((part as { type?: unknown }).type ?? part) === "long" ? LONG : undefined);
  return avro.Type.forSchema(schema as avro.Schema, { typeHook, wrapUnions: false });
}

const fixed = (name: string, size: number) => ({ name, type: { type: "fixed", name, size } });
const HEADER = typeOf({
  type: "record",
  fields: [fixed("magic", 4), { name: "meta", type: { type: "map", values: "bytes" } }, fixed("sync", 16)],
});
const BLOCK = typeOf({
  type: "record",
  fields: [{ name: "count", type: "long" }, { name: "data", type: "bytes" }, fixed("sync", 16)],
});
const MAGIC = Buffer.from("Obj\x01");

/** Writers name partition fields with any letters, which Avro's own rules forbid. Those are read by position. */
function withPlainNames(key: string, value: unknown): unknown {
  if (key !== "fields" || !Array.isArray(value)) return value;
  const escaped = (character: string): string => `_x${character.charCodeAt(0).toString(16)}`;
  return value.map((field) => ({ ...field, name: field.name.replace(/^\d|\W/g, escaped) }));
}

const types = new Map<string, avro.Type>();

/** Compiling a schema takes longer than reading a manifest, and a table's manifests share a few. */
function compiled(schemaText: string): avro.Type {
  if (types.size > 100) types.clear();
  const type = types.get(schemaText) ?? typeOf(JSON.parse(schemaText, withPlainNames));
  types.set(schemaText, type);
  return type;
}

export async function readAvro<Row>(file: Uint8Array, path: string): Promise<Row[]> {
  const damaged = (): never => fail("FAILED_READ_FILE", `${path} is not a whole Avro file.`);
  const cursorOf = ({ buffer, byteOffset, length }: Uint8Array) => {
    const bytes = Buffer.from(buffer, byteOffset, length);
    let at = 0;
    const next = (type: avro.Type) => {
      const { value, offset } = type.decode(bytes, at);
      at = offset < 0 ? damaged() : offset;
      return value;
    };
    return { next, hasMore: (): boolean => at < length };
  };
  if (!MAGIC.equals(file.subarray(0, MAGIC.length))) damaged();
  const blocks = cursorOf(file);
  const { meta, sync } = blocks.next(HEADER);
  const type = compiled(String(meta["avro.schema"]));
  const rows: Row[] = [];
  while (blocks.hasMore()) {
    const block = blocks.next(BLOCK);
    if (!sync.equals(block.sync)) damaged();
    const records = cursorOf(await expandBlock(String(meta["avro.codec"] ?? "null"), block.data));
    for (let left = block.count; left > 0; left--) rows.push(records.next(type));
  }
  return rows;
}

async function expandBlock(codec: string, data: Buffer): Promise<Uint8Array> {
  if (codec === "null") return data;
  if (codec === "deflate") return inflateRawSync(data);
  // A checksum follows.
  if (codec === "snappy") return expand("snappy", data.subarray(0, -4));
  return codec === "zstandard" ? expand("zstd", data) : notSupported(`The Avro codec ${codec}`);
}

export function writeAvro(schema: object, properties: Record<string, string>, rows: readonly object[]): Buffer {
  const schemaText = JSON.stringify(schema);
  const type = compiled(schemaText);
  const texts = Object.entries({ ...properties, "avro.schema": schemaText, "avro.codec": "deflate" });
  const meta = Object.fromEntries(texts.map(([name, text]) => [name, Buffer.from(text)]));
  const sync = randomBytes(16);
  const data = deflateRawSync(Buffer.concat(rows.map((row) => type.toBuffer(row))));
  const blocks = rows.length > 0 ? [BLOCK.toBuffer({ count: rows.length, data, sync })] : [];
  return Buffer.concat([HEADER.toBuffer({ magic: MAGIC, meta, sync }), ...blocks]);
}
