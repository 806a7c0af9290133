// A moving window on a file's text, from which a reader takes whole records.
import { isUtf8 } from "node:buffer";
import { dataViewOf, fail, grown, hasBytesAt, isContinuation, LINE_FEED, locate } from "@sparquet/engine";
import type { Storage, StoredFile } from "../storage/storage.ts";
import { decompress, invalidEncoding, isCompressed, type Transport, toUtf8 } from "./transport.ts";

/** The records that start in it are its own, even if they end later. */
export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

export interface TextSource {
  readonly storage: Storage;
  readonly file: StoredFile;
  readonly transport: Transport;
}

export const WHOLE_FILE: ByteRange = { start: 0, end: Infinity };

const FIRST_READ_BYTES = 1 << 16;
/** A request costs as much as megabytes do. */
const OBJECT_READ_BYTES = 8 << 20;
const READ_BYTES = 1 << 20;
const MAX_RECORD_BYTES = 1 << 30;
const PADDING_BYTES = 4;
const BYTE_ORDER_MARK = Uint8Array.of(0xef, 0xbb, 0xbf);

export class Window {
  /** A line feed follows `end`, so that a scan for one needs no other test. The reader may write to its records. */
  bytes: Uint8Array = new Uint8Array(PADDING_BYTES);
  /** The same bytes, for reading four at a time from anywhere up to `end`. */
  view: DataView = dataViewOf(this.bytes);
  /** The reader moves this past each record that it takes. */
  start = 0;
  end = 0;
  /** No record of the range starts here or later. */
  limit = 0;
  /** The text ends at `end`. */
  isLast = false;

  /** `offset` is the position of `bytes[0]` in the text. */
  constructor(public offset: number) {}

  get position(): number {
    return this.offset + this.start;
  }

  /** Drops what was taken, and gives the place for more bytes. */
  makeRoom(count: number): Uint8Array {
    this.bytes.copyWithin(0, this.start, this.end);
    this.offset += this.start;
    this.end -= this.start;
    this.start = 0;
    if (this.end > MAX_RECORD_BYTES) fail("FAILED_READ_FILE", "A record is longer than 1 GB.");
    if (this.end + count + PADDING_BYTES > this.bytes.length) {
      // The spare eighth takes the part of a record that each later read starts with.
      this.bytes = grown(this.bytes, this.end + count + (count >> 3) + PADDING_BYTES);
      this.view = dataViewOf(this.bytes);
    }
    this.end += count;
    return this.bytes.subarray(this.end - count, this.end);
  }
}

/** Positions in such a file's text are not positions in the file, so it is read from its start. */
export function isStreamed(file: StoredFile, transport: Transport): boolean {
  return isCompressed(file.path) || transport.encoding !== undefined;
}

/** Gives the same window again, with more text each time, until the range's records have been taken. */
export async function* windowsOf(source: TextSource, range: ByteRange): AsyncIterable<Window> {
  const streamed = isStreamed(source.file, source.transport);
  const window = new Window(streamed ? 0 : range.start);
  let checked = window.offset;
  try {
    for await (const _ of streamed ? fillFromStream(window, source) : fillFromFile(window, source, range)) {
      const { bytes, offset, end } = window;
      bytes[end] = LINE_FEED;
      if (window.position === 0 && hasBytesAt(bytes, 0, end, BYTE_ORDER_MARK)) window.start = BYTE_ORDER_MARK.length;
      window.start = Math.min(end, Math.max(window.start, range.start - offset));
      window.limit = Math.min(end, range.end - offset);

      // The last character may be cut short.
      let whole = end;
      if (!window.isLast && bytes[whole - 1] >= 0x80)
        for (whole--; whole > end - 4 && isContinuation(bytes[whole]); ) whole--;
      if (!isUtf8(bytes.subarray(Math.max(checked - offset, 0), whole))) invalidEncoding("UTF-8");
      checked = offset + whole;

      yield window;
      if (window.position >= range.end) return;
    }
  } catch (error) {
    throw locate(error, { origin: source.file.path });
  }
}

function readBytesOn(storage: Storage): number {
  return storage.isObjectStore ? OBJECT_READ_BYTES : READ_BYTES;
}

async function* fillFromFile(window: Window, { storage, file }: TextSource, range: ByteRange): AsyncIterable<void> {
  for (let size = FIRST_READ_BYTES; !window.isLast; size = readBytesOn(storage)) {
    const position = window.offset + window.end;
    // A long record doubles the window, so that scanning it again and again takes linear time.
    const wanted = Math.max(Math.min(size, range.end - position + 1), FIRST_READ_BYTES, window.end - window.start);
    const count = Math.min(wanted, file.size - position);
    await storage.read(file.path, position, window.makeRoom(count));
    window.isLast = position + count === file.size;
    yield;
  }
}

async function* fillFromStream(window: Window, { storage, file, transport }: TextSource): AsyncIterable<void> {
  let chunks = chunksOf(storage, file);
  if (isCompressed(file.path)) chunks = decompress(chunks);
  if (transport.encoding) chunks = toUtf8(chunks, transport.encoding);
  let left = 0;
  for await (const chunk of chunks) {
    window.makeRoom(chunk.length).set(chunk);
    if (window.end < Math.max(2 * left, FIRST_READ_BYTES)) continue;
    yield;
    left = window.end - window.start;
  }
  window.isLast = true;
  yield;
}

async function* chunksOf(storage: Storage, { path, size }: StoredFile): AsyncIterable<Uint8Array> {
  for (let position = 0; position < size; position += readBytesOn(storage)) {
    const chunk = new Uint8Array(Math.min(readBytesOn(storage), size - position));
    await storage.read(path, position, chunk);
    yield chunk;
  }
}
