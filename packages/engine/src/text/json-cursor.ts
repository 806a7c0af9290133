// JSON's tokens, from bytes.
import { ByteBuffer, dataViewOf, decodeText, newSlice, pointSlice, type Slice } from "../columns/slice.ts";
import {
  BACKSLASH,
  CARRIAGE_RETURN,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DOT,
  DOUBLE_QUOTE,
  isDigit,
  LINE_FEED,
  MINUS,
  OPEN_BRACE,
  OPEN_BRACKET,
  PLUS,
  SINGLE_QUOTE,
  SPACE,
  TAB,
  ZERO,
} from "./ascii.ts";

/** What Spark's options allow beyond the standard. */
export interface JsonDialect {
  readonly allowComments?: boolean;
  readonly allowUnquotedFieldNames?: boolean;
  readonly allowSingleQuotes?: boolean;
  readonly allowNumericLeadingZeros?: boolean;
  readonly allowNonNumericNumbers?: boolean;
  readonly allowBackslashEscapingAnyCharacter?: boolean;
  readonly allowUnquotedControlChars?: boolean;
}

export type JsonToken =
  "null" | "true" | "false" | "integer" | "fraction" | "nonfinite" | "string" | "array" | "object";

/** Thrown for text that is not JSON. There is only one, since a bad row must not cost a stack trace. */
export const MALFORMED_JSON = new Error("The text is not JSON.");

export function unlessMalformed<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (error === MALFORMED_JSON) return null;
    throw error;
  }
}

const MAX_DEPTH = 1000;
const SLASH = 0x2f;
const STAR = 0x2a;
const ESCAPES = new Map(
  [..."\"\\/bfnrt'"].map((letter, i) => [letter.charCodeAt(0), "\"\\/\b\f\n\r\t'".charCodeAt(i)]),
);
const NONFINITE_WORDS = ["NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF"];

/** Passes text without a quote, backslash or control character, four bytes at a time. */
function skipPlainWords(view: DataView, from: number, end: number, quote: number): number {
  const quotes = Math.imul(quote, 0x01010101);
  let at = from;
  for (; at + 4 <= end; at += 4) {
    const word = view.getInt32(at, true);
    // Subtracting borrows into a byte's top bit when the byte is smaller; the lowest such byte is the first.
    const borrows = ((word ^ quotes) - 0x01010101) | ((word ^ 0x5c5c5c5c) - 0x01010101) | (word - 0x20202020);
    const stops = borrows & ~word & 0x80808080;
    if (stops !== 0) return at + ((31 - Math.clz32(stops & -stops)) >> 3);
  }
  return at;
}

export class JsonCursor {
  bytes: Uint8Array = new Uint8Array(0);
  at = 0;
  end = 0;
  /** Where the last token starts. */
  tokenStart = 0;
  /** The last string or key, without its escapes. */
  text: Slice = newSlice();
  private view = dataViewOf(this.bytes);
  private depth = 0;
  private readonly unescaped = new ByteBuffer();

  constructor(private readonly dialect: JsonDialect) {}

  point(bytes: Uint8Array, start: number, end: number): void {
    if (bytes !== this.bytes) this.view = dataViewOf(bytes);
    this.bytes = bytes;
    this.at = start;
    this.end = end;
    this.depth = 0;
  }

  /** The next byte that is not white space, or -1. */
  peek(): number {
    if (this.at >= this.end) return -1;
    const byte = this.bytes[this.at];
    return byte > SPACE && byte !== SLASH ? byte : this.skipSpace();
  }

  /** Reads a whole scalar, or the bracket that opens an array or an object. */
  next(): JsonToken {
    const byte = this.peek();
    this.tokenStart = this.at;
    if (byte === DOUBLE_QUOTE) return this.readString(byte);
    if (isDigit(byte) || (byte === MINUS && isDigit(this.bytes[this.at + 1]))) return this.readNumber();
    if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
      if (++this.depth > MAX_DEPTH) throw MALFORMED_JSON;
      this.at++;
      return byte === OPEN_BRACE ? "object" : "array";
    }
    if (this.skipWord("null")) return "null";
    if (this.skipWord("true")) return "true";
    if (this.skipWord("false")) return "false";
    if (byte === SINGLE_QUOTE && this.dialect.allowSingleQuotes !== false) return this.readString(byte);
    if (this.dialect.allowNonNumericNumbers !== false && NONFINITE_WORDS.some((word) => this.skipWord(word)))
      return "nonfinite";
    throw MALFORMED_JSON;
  }

  /** Inside an array: moves to its next item, or past its end. */
  hasItem(isFirst: boolean): boolean {
    return this.continues(isFirst, CLOSE_BRACKET);
  }

  /** Inside an object: reads the next key into `text` and moves to its value, or moves past the object's end. */
  hasKey(isFirst: boolean): boolean {
    if (!this.continues(isFirst, CLOSE_BRACE)) return false;
    const byte = this.peek();
    if (byte === DOUBLE_QUOTE || (byte === SINGLE_QUOTE && this.dialect.allowSingleQuotes !== false))
      this.readString(byte);
    else this.readBareKey();
    if (this.peek() !== COLON) throw MALFORMED_JSON;
    this.at++;
    return true;
  }

  /** Moves past the next `length` bytes if they are those that `wordsSince` gave. */
  skipWords(words: Int32Array, length: number): boolean {
    const { view, at } = this;
    if (at + length > this.end) return false;
    const last = words.length - 1;
    for (let i = 0; i < last; i++) if (view.getInt32(at + 4 * i, true) !== words[i]) return false;
    if (view.getInt32(at + length - 4, true) !== words[last]) return false;
    this.at = at + length;
    return true;
  }

  /** The bytes from `start` to here, at least four. The last word overlaps the one before it. */
  wordsSince(start: number): Int32Array {
    const words = new Int32Array((this.at - start + 3) >> 2);
    for (let i = 0; i < words.length; i++) words[i] = this.view.getInt32(Math.min(start + 4 * i, this.at - 4), true);
    return words;
  }

  /** Moves past the rest of the value that a token began. */
  finish(token: JsonToken): void {
    if (token === "array") for (let first = true; this.hasItem(first); first = false) this.finish(this.next());
    else if (token === "object") for (let first = true; this.hasKey(first); first = false) this.finish(this.next());
  }

  private continues(isFirst: boolean, closer: number): boolean {
    const byte = this.peek();
    if (byte === closer) {
      this.at++;
      this.depth--;
      return false;
    }
    if (isFirst) return true;
    if (byte !== COMMA) throw MALFORMED_JSON;
    this.at++;
    return true;
  }

  private skipSpace(): number {
    for (; this.at < this.end; this.at++) {
      const byte = this.bytes[this.at];
      if (byte === SLASH && this.dialect.allowComments) this.skipComment();
      else if (byte !== SPACE && byte !== LINE_FEED && byte !== CARRIAGE_RETURN && byte !== TAB) return byte;
    }
    return -1;
  }

  /** Stops on the comment's last byte. */
  private skipComment(): void {
    const { bytes, end } = this;
    const kind = bytes[++this.at];
    if (kind === SLASH) {
      while (this.at + 1 < end && bytes[this.at] !== LINE_FEED) this.at++;
      return;
    }
    this.at += 2;
    while (this.at < end && (bytes[this.at] !== SLASH || bytes[this.at - 1] !== STAR)) this.at++;
    if (kind !== STAR || this.at >= end) throw MALFORMED_JSON;
  }

  private skipWord(word: string): boolean {
    if (this.at + word.length > this.end) return false;
    for (let i = 0; i < word.length; i++) if (this.bytes[this.at + i] !== word.charCodeAt(i)) return false;
    this.at += word.length;
    return true;
  }

  private skipDigits(from: number): number {
    const { bytes, end } = this;
    let at = from;
    while (at < end && isDigit(bytes[at])) at++;
    if (at === from) throw MALFORMED_JSON;
    return at;
  }

  private readNumber(): JsonToken {
    const { bytes, end } = this;
    const first = bytes[this.at] === MINUS ? this.at + 1 : this.at;
    const wholeEnd = this.skipDigits(first);
    if (bytes[first] === ZERO && wholeEnd > first + 1 && !this.dialect.allowNumericLeadingZeros) throw MALFORMED_JSON;
    let at = wholeEnd;
    if (at < end && bytes[at] === DOT) at = this.skipDigits(at + 1);
    if (at < end && (bytes[at] | 0x20) === 0x65) {
      at = this.skipDigits(bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? at + 2 : at + 1);
    }
    this.at = at;
    return at === wholeEnd ? "integer" : "fraction";
  }

  private readBareKey(): void {
    const start = this.at;
    const isNameByte = (byte: number): boolean => byte >= 0x80 || /[\w$@#*+-]/.test(String.fromCharCode(byte));
    while (this.at < this.end && isNameByte(this.bytes[this.at])) this.at++;
    if (this.at === start || !this.dialect.allowUnquotedFieldNames) throw MALFORMED_JSON;
    pointSlice(this.text, this.bytes, start, this.at);
  }

  private readString(quote: number): JsonToken {
    const { bytes, end } = this;
    const start = this.at + 1;
    for (let at = skipPlainWords(this.view, start, end, quote); at < end; at++) {
      const byte = bytes[at];
      if (byte === quote) {
        pointSlice(this.text, bytes, start, at);
        this.at = at + 1;
        return "string";
      }
      if (byte === BACKSLASH || byte < SPACE) break;
    }
    return this.readEscapedString(quote, start);
  }

  private readEscapedString(quote: number, start: number): JsonToken {
    const { bytes, end, dialect } = this;
    const out = this.unescaped.clear();
    for (this.at = start; this.at < end; ) {
      const byte = bytes[this.at++];
      if (byte === quote) {
        pointSlice(this.text, out.bytes, 0, out.end);
        return "string";
      }
      if (byte < SPACE && !dialect.allowUnquotedControlChars) break;
      if (byte !== BACKSLASH) {
        out.appendByte(byte);
      } else if (this.skipWord("u")) {
        // The halves of a surrogate pair must be encoded together.
        let units = this.readCodeUnit();
        while (this.skipWord("\\u")) units += this.readCodeUnit();
        out.appendText(units.replace(/\p{Surrogate}/gu, "?"));
      } else {
        const letter = bytes[this.at++];
        const escaped = ESCAPES.get(letter) ?? (dialect.allowBackslashEscapingAnyCharacter ? letter : undefined);
        if (escaped === undefined) break;
        out.appendByte(escaped);
      }
    }
    throw MALFORMED_JSON;
  }

  private readCodeUnit(): string {
    const digits = decodeText(this.bytes, this.at, Math.min(this.at + 4, this.end));
    if (!/^[\da-f]{4}$/i.test(digits)) throw MALFORMED_JSON;
    this.at += 4;
    return String.fromCharCode(Number.parseInt(digits, 16));
  }
}
