// Kafka's record batch, version 2.
import { ByteBuffer, decodeText, encodeText, notSupported } from "@sparquet/engine";
import { CODECS, type CodecName, compress, expand } from "../compression/codecs.ts";
import { crc32c } from "./kafkajs.ts";

export type Header = readonly [key: string, value: Uint8Array | null];

export interface Message {
  readonly key: Uint8Array | null;
  readonly value: Uint8Array | null;
  /** In milliseconds. */
  readonly timestamp: number;
  readonly headers: readonly Header[];
}

export interface RecordBatch {
  readonly messages: readonly (Message & { readonly offset: number })[];
  /** 0 where the producer set the timestamps, and 1 where the broker did. */
  readonly timestampType: number;
  /** Past the whole batch, whatever compaction has left of it. */
  readonly nextOffset: number;
}

/** Where each field of a batch's header begins. */
const AT = {
  length: 8,
  leaderEpoch: 12,
  magic: 16,
  crc: 17,
  attributes: 21,
  lastOffsetDelta: 23,
  firstTimestamp: 27,
  maxTimestamp: 35,
  producer: 43,
  count: 57,
  records: 61,
};
const MAGIC = 2;
const CODEC_BITS = 7;
const LOG_APPEND_TIME = 8;
const CONTROL = 32;

export async function encodeBatch(messages: readonly Message[], codec: CodecName): Promise<Buffer> {
  const firstTimestamp = messages[0].timestamp;
  let maxTimestamp = firstTimestamp;
  const [records, record] = [new ByteBuffer(1 << 16), new ByteBuffer()];
  messages.forEach(({ key, value, timestamp, headers }, index) => {
    maxTimestamp = Math.max(maxTimestamp, timestamp);
    record.clear().appendByte(0);
    appendNumber(record, timestamp - firstTimestamp);
    appendNumber(record, index);
    appendBytes(record, key);
    appendBytes(record, value);
    appendNumber(record, headers.length);
    for (const [name, content] of headers) {
      appendBytes(record, encodeText(name));
      appendBytes(record, content);
    }
    appendNumber(records, record.end);
    records.appendSlice(record);
  });
  const batch = Buffer.concat([Buffer.alloc(AT.records), await compress(codec, records.view())]);
  batch.writeInt32BE(batch.length - AT.leaderEpoch, AT.length);
  batch.writeInt32BE(-1, AT.leaderEpoch);
  batch.writeInt8(MAGIC, AT.magic);
  batch.writeInt16BE(CODECS.indexOf(codec), AT.attributes);
  batch.writeInt32BE(messages.length - 1, AT.lastOffsetDelta);
  batch.writeBigInt64BE(BigInt(firstTimestamp), AT.firstTimestamp);
  batch.writeBigInt64BE(BigInt(maxTimestamp), AT.maxTimestamp);
  // No producer id, epoch or sequence.
  batch.fill(0xff, AT.producer, AT.count);
  batch.writeInt32BE(messages.length, AT.count);
  batch.writeUInt32BE(crc32c(batch.subarray(AT.attributes)), AT.crc);
  return batch;
}

/** Leaves out a last batch that is cut short. */
export async function* decodeBatches(bytes: Buffer): AsyncIterable<RecordBatch> {
  for (let start = 0; start + AT.leaderEpoch <= bytes.length; ) {
    const end = start + AT.leaderEpoch + bytes.readUInt32BE(start + AT.length);
    if (end > bytes.length) return;
    yield decodeBatch(bytes.subarray(start, end));
    start = end;
  }
}

async function decodeBatch(batch: Buffer): Promise<RecordBatch> {
  if (batch[AT.magic] !== MAGIC) notSupported("The message format of Kafka before 0.11");
  if (crc32c(batch.subarray(AT.attributes)) !== batch.readUInt32BE(AT.crc)) throw new Error("its checksum is wrong");
  const longAt = (at: number): number => Number(batch.readBigInt64BE(at));
  const [firstOffset, firstTimestamp, maxTimestamp] = [0, AT.firstTimestamp, AT.maxTimestamp].map(longAt);
  const attributes = batch.readInt16BE(AT.attributes);
  const timestampType = attributes & LOG_APPEND_TIME ? 1 : 0;
  const nextOffset = firstOffset + batch.readInt32BE(AT.lastOffsetDelta) + 1;
  const count = attributes & CONTROL ? 0 : batch.readInt32BE(AT.count);
  if (count === 0) return { messages: [], timestampType, nextOffset };

  const records = new RecordReader(await expand(CODECS[attributes & CODEC_BITS], batch.subarray(AT.records)));
  const messages = [];
  while (messages.length < count) {
    // Its length and its attributes.
    records.number();
    records.at++;
    const created = firstTimestamp + records.number();
    const offset = firstOffset + records.number();
    const [key, value] = [records.bytes(), records.bytes()];
    const headers: Header[] = [];
    for (let left = records.number(); left > 0; left--) {
      headers.push([decodeText(records.bytes() ?? new Uint8Array()), records.bytes()]);
    }
    messages.push({ offset, key, value, headers, timestamp: timestampType ? maxTimestamp : created });
  }
  return { messages, timestampType, nextOffset };
}

/** As a zigzag varint. Arithmetic, not shifts: a difference of timestamps can pass 32 bits. */
function appendNumber(output: ByteBuffer, value: number): void {
  let rest = value < 0 ? -2 * value - 1 : 2 * value;
  for (; rest > 127; rest = Math.floor(rest / 128)) output.appendByte((rest & 127) | 128);
  output.appendByte(rest);
}

function appendBytes(output: ByteBuffer, bytes: Uint8Array | null): void {
  appendNumber(output, bytes ? bytes.length : -1);
  if (bytes) output.append(bytes);
}

class RecordReader {
  at = 0;
  private readonly records: Uint8Array;

  constructor({ buffer, byteOffset, length }: Uint8Array) {
    // A Buffer's subarray is several times slower.
    this.records = new Uint8Array(buffer, byteOffset, length);
  }

  number(): number {
    let zigzag = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      const byte = this.records[this.claim(1)];
      zigzag += (byte & 127) * scale;
      more = byte > 127;
    }
    return zigzag & 1 ? -(zigzag + 1) / 2 : zigzag / 2;
  }

  bytes(): Uint8Array | null {
    const length = this.number();
    return length < 0 ? null : this.records.subarray(this.claim(length), this.at);
  }

  private claim(length: number): number {
    this.at += length;
    if (this.at > this.records.length) throw new Error("its records are cut short");
    return this.at - length;
  }
}
