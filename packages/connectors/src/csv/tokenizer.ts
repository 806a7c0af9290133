// Finds the fields of CSV records. It copies nothing: a field is a span of the window.
import {
  BATCH_ROWS,
  type BytesColumn,
  bytesColumn,
  CARRIAGE_RETURN,
  DOUBLE_QUOTE,
  encodeText,
  hasBytesAt,
  LINE_FEED,
  NO_CHARACTER,
  SPACE,
  scratch,
} from "@sparquet/engine";
import { type Misfit, tolerates } from "../records/misfits.ts";
import type { Window } from "../records/window.ts";
import type { CsvOptions } from "./options.ts";

const MAX_BATCH_FIELDS = 1 << 17;
// With fewer, a wide file would spend its time going from column to column.
const MIN_BATCH_ROWS = 256;
/** In place of a position: the window ends before the record does. */
const INCOMPLETE = -1;

function endsLine(byte: number): boolean {
  return byte === LINE_FEED || byte === CARRIAGE_RETURN;
}

/** The next byte that is the separator's first, or no greater than a carriage return. It tests four at a time. */
function findStop(view: DataView, from: number, separatorFourTimes: number): number {
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true);
    const others = word ^ separatorFourTimes;
    // Subtracting borrows into a byte's top bit exactly when the byte is smaller; the lowest such byte is the first.
    const stops = (((others - 0x01010101) & ~others) | ((word - 0x0e0e0e0e) & ~word)) & 0x80808080;
    if (stops !== 0) return at + ((31 - Math.clz32(stops & -stops)) >> 3);
  }
}

export class Tokenizer {
  /** The records of the last batch. */
  rows = 0;
  sawQuotedBreak = false;
  /** The records left out so far for their number of fields. */
  dropped = 0;
  /** Reads a CRLF inside quotes as LF. */
  dropsReturns = false;
  /** Where each record of the batch starts in the window. */
  readonly recordStarts: Int32Array;
  /** By field, then by row. A missing or empty field is 0..0, which tells it from a quoted empty one. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  private readonly stride: number;
  private readonly separator: Uint8Array;
  private readonly quote: number;
  private readonly escape: number;
  private readonly comment: number;
  private readonly trimsStart: boolean;
  private readonly trimsEnd: boolean;
  private readonly nullValue: Uint8Array;
  /** The slots of this record whose text holds escapes. */
  private readonly escapedSlots: number[] = [];
  private hasUnclosedQuote = false;

  constructor(
    private readonly options: CsvOptions,
    private readonly width: number,
    private readonly capacity = Math.min(
      BATCH_ROWS,
      Math.max(MIN_BATCH_ROWS, Math.ceil(MAX_BATCH_FIELDS / Math.max(width, 1))),
    ),
  ) {
    // Columns that lie a power of two apart would compete for the same cache lines.
    this.stride = capacity === 1 ? 1 : capacity + 16;
    this.recordStarts = new Int32Array(capacity);
    // One more column takes whatever fields a record has too many.
    this.starts = new Int32Array((width + 1) * this.stride);
    this.ends = new Int32Array((width + 1) * this.stride);
    this.separator = encodeText(options.sep ?? ",");
    this.quote = options.quote ?? DOUBLE_QUOTE;
    this.escape = options.escape ?? DOUBLE_QUOTE;
    this.comment = options.comment ?? NO_CHARACTER;
    this.trimsStart = options.ignoreLeadingWhiteSpace ?? false;
    this.trimsEnd = options.ignoreTrailingWhiteSpace ?? false;
    this.nullValue = encodeText(options.nullValue ?? "");
  }

  /** Takes records until the batch is full or the window has no more, and stops at one that must fail the read. */
  readBatch(window: Window): Misfit | undefined {
    const { width, stride, options } = this;
    for (this.rows = 0; this.rows < this.capacity; ) {
      const count = this.readRecord(window);
      if (count === 0) break;
      if ((count !== width || this.hasUnclosedQuote) && !tolerates(options.mode)) return this.misfit(window, count);
      for (let field = count; field < width; field++)
        this.starts[field * stride + this.rows] = this.ends[field * stride + this.rows] = 0;
      if (count === width || options.mode === "PERMISSIVE") this.rows++;
      else this.dropped++;
    }
    return undefined;
  }

  /** Whether a record of the batch has nothing but separators. */
  hasOnlySeparators(): boolean {
    const { ends, stride, width, rows } = this;
    for (let row = 0; row < rows; row++) {
      let field = 0;
      while (field < width && ends[field * stride + row] === 0) field++;
      if (field === width) return true;
    }
    return false;
  }

  /** One field of the batch's records. Its validity is in scratch memory. */
  column({ bytes }: Window, field: number): BytesColumn {
    const { rows, nullValue } = this;
    const starts = this.starts.subarray(field * this.stride, field * this.stride + rows);
    const ends = this.ends.subarray(field * this.stride, field * this.stride + rows);
    const nullLength = nullValue.length;
    let validity: Uint8Array | null = null;
    for (let row = 0; row < rows; row++) {
      const end = ends[row];
      if (end === 0 || (end - starts[row] === nullLength && hasBytesAt(bytes, starts[row], end, nullValue))) {
        validity ??= scratch.bytes(rows).fill(1);
        validity[row] = 0;
      }
    }
    return bytesColumn(bytes, starts, ends, validity);
  }

  /** Reads a record into the next row, and gives its number of fields: 0 when the window has no whole record. */
  readRecord(window: Window): number {
    const opening = window.bytes[window.start];
    const startsHere = opening > SPACE && opening !== this.comment && window.start < window.limit;
    if (!startsHere && !this.skipToRecord(window)) return 0;
    const { bytes, view, end } = window;
    const { starts, ends, stride, width, quote, separator, trimsStart, trimsEnd } = this;
    const first = separator[0];
    const firstFourTimes = Math.imul(first, 0x01010101);
    const separatorLength = separator.length;
    let at = window.start;
    let slot = this.rows;
    let count = 0;
    this.recordStarts[slot] = at;
    this.hasUnclosedQuote = false;
    for (;;) {
      if (trimsStart) at = this.skipSpaces(bytes, at);
      const start = at;
      let byte = bytes[at];
      if (byte === quote) {
        at = this.readQuoted(window, at, slot);
        if (at === INCOMPLETE) return this.abandonRecord();
      } else {
        at = findStop(view, at, firstFourTimes);
        byte = bytes[at];
        if (byte !== LINE_FEED && (byte !== first || separatorLength > 1)) at = this.findFieldEnd(bytes, at);
        let last = at;
        if (trimsEnd) while (last > start && bytes[last - 1] <= SPACE) last--;
        starts[slot] = last === start ? 0 : start;
        ends[slot] = last === start ? 0 : last;
      }
      if (count++ < width) slot += stride;
      if (bytes[at] !== first) break;
      at += separatorLength;
    }
    if (bytes[at] === CARRIAGE_RETURN && bytes[at + 1] === LINE_FEED) at++;
    if (at >= end && !window.isLast) return this.abandonRecord();
    window.start = Math.min(at + 1, end);
    // Escapes are undone in place, so only once the record is known to be whole.
    while (this.escapedSlots.length > 0) this.unescape(bytes, this.escapedSlots.pop() as number);
    return count;
  }

  private abandonRecord(): number {
    this.escapedSlots.length = 0;
    return 0;
  }

  /** Passes blank lines and comments. */
  private skipToRecord(window: Window): boolean {
    const { bytes, end } = window;
    while (window.start < window.limit) {
      let at = window.start;
      if (bytes[at] === this.comment) while (!endsLine(bytes[at])) at++;
      while (bytes[at] <= SPACE && !endsLine(bytes[at])) at++;
      if (!endsLine(bytes[at])) return true;
      if (at >= end && !window.isLast) return false;
      window.start = Math.min(at + 1, end);
    }
    return false;
  }

  private skipSpaces(bytes: Uint8Array, from: number): number {
    let at = from;
    while (bytes[at] <= SPACE && !this.endsField(bytes, at)) at++;
    return at;
  }

  private endsField(bytes: Uint8Array, at: number): boolean {
    return endsLine(bytes[at]) || hasBytesAt(bytes, at, bytes.length, this.separator);
  }

  private findFieldEnd(bytes: Uint8Array, from: number): number {
    let at = from;
    while (!this.endsField(bytes, at)) at++;
    return at;
  }

  /** Gives the position of the separator or line break after the field. */
  private readQuoted(window: Window, open: number, slot: number, mayBreak = this.options.multiLine !== false): number {
    const { bytes, end } = window;
    const { quote, escape: escapeByte, options } = this;
    let hasBreak = false;
    let hasEscapes = false;
    let at = open + 1;
    for (; at < end; at++) {
      const byte = bytes[at];
      if (byte === escapeByte && (bytes[at + 1] === quote || bytes[at + 1] === escapeByte)) {
        hasEscapes = true;
        at++;
      } else if (byte === quote) {
        break;
      } else if (byte <= CARRIAGE_RETURN && endsLine(byte)) {
        if (!mayBreak) break;
        hasBreak = true;
      }
    }
    if (at >= end && !window.isLast) return INCOMPLETE;
    const isClosed = bytes[at] === quote;
    const after = isClosed ? this.skipSpaces(bytes, at + 1) : at;
    const fieldEnd = this.findFieldEnd(bytes, after);
    if (fieldEnd >= end && !window.isLast) return INCOMPLETE;
    const isProper = isClosed && fieldEnd === after;
    // A stray quote must not swallow the lines after it.
    if (hasBreak && !isProper && options.multiLine === undefined) return this.readQuoted(window, open, slot, false);

    this.sawQuotedBreak ||= hasBreak;
    this.hasUnclosedQuote ||= !isClosed;
    // With text after the closing quote, Spark keeps the field as it was written.
    const keepsQuotes = isClosed && !isProper;
    this.starts[slot] = keepsQuotes ? open : open + 1;
    this.ends[slot] = keepsQuotes ? fieldEnd : at;
    if ((hasEscapes || (hasBreak && this.dropsReturns)) && !keepsQuotes) this.escapedSlots.push(slot);
    return fieldEnd;
  }

  private unescape(bytes: Uint8Array, slot: number): void {
    const { quote, escape: escapeByte } = this;
    const end = this.ends[slot];
    let to = this.starts[slot];
    for (let at = to; at < end; at++) {
      if (bytes[at] === escapeByte && (bytes[at + 1] === quote || bytes[at + 1] === escapeByte)) at++;
      else if (this.dropsReturns && bytes[at] === CARRIAGE_RETURN && bytes[at + 1] === LINE_FEED) at++;
      bytes[to++] = bytes[at];
    }
    this.ends[slot] = to;
  }

  private misfit({ offset }: Window, count: number): Misfit {
    const position = offset + this.recordStarts[this.rows];
    if (this.hasUnclosedQuote)
      return {
        position,
        problem: "has a quote that is never closed",
        hint: "Check the options `quote` and `escape`. ",
      };
    const hint = "Set `skipRows` if a title stands above the header, or `sep` for another separator. ";
    return { position, problem: `has ${count} ${count === 1 ? "field" : "fields"}, not ${this.width}`, hint };
  }
}
