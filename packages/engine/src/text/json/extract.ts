// Hive's JSON paths, as Spark evaluates them in one pass over the text.

import { ByteBuffer, decodeText, encodeText, newSlice, type Slice, slicesEqual } from "../../columns/slice.ts";
import { CLOSE_BRACE, CLOSE_BRACKET, COLON, COMMA, MINUS, OPEN_BRACE, OPEN_BRACKET, ZERO } from "../ascii.ts";
import { type JsonCursor, type JsonToken, unlessMalformed } from "../json-cursor.ts";
import { writeDouble } from "../numbers/format-number.ts";
import { parseDouble } from "../numbers/parse-number.ts";
import { writeJsonString } from "./write.ts";

/** A key, an index, or `[*]`. */
type Step = Slice | number | "all";
/** How a match is written: a string without quotes, as JSON, or an array without brackets. */
type Style = "raw" | "quoted" | "flat";

/** Null for a path that matches nothing. */
export function parseJsonPath(text: string): Step[] | null {
  const steps = [...text.slice(1).matchAll(/\.\s*([^.[]+)|\['\s*([^']+)'\]|\[(\d+|\*)\]/gy)];
  if (`$${steps.map(([written]) => written).join("")}` !== text) return null;
  if (steps.some(([written]) => written.startsWith(".*") || written === "['*']")) return null;
  return steps.map(([, dotted, quoted, index]) =>
    index === undefined ? newSlice(encodeText(dotted ?? quoted)) : index === "*" ? "all" : Number(index),
  );
}

export class JsonExtractor {
  private readonly out = new ByteBuffer();
  private path: readonly Step[] = [];
  /** Jackson escapes characters beyond the BMP when it writes bytes, and not when it buffers a wildcard's matches. */
  private buffers = 0;

  constructor(private readonly cursor: JsonCursor) {}

  /** The value that the token began, without white space and with its numbers respelt. */
  rewrite(token: JsonToken): Slice {
    this.out.clear();
    this.copy(token);
    return this.out;
  }

  extract(json: Slice, path: readonly Step[]): Slice | null {
    this.path = path;
    this.start(json);
    return unlessMalformed(this.matchRoot);
  }

  /** The last value of a key that is not null. */
  member(json: Slice, key: Slice): Slice | null {
    const { cursor, out } = this;
    this.path = [];
    this.start(json);
    return unlessMalformed(() => {
      if (cursor.next() !== "object") return null;
      let found = false;
      for (let first = true; cursor.hasKey(first); first = false) {
        const isWanted = slicesEqual(cursor.text, key);
        const token = cursor.next();
        if (isWanted && token !== "null") {
          out.clear();
          found = this.match(token, 0, "raw");
        } else cursor.finish(token);
      }
      return found ? out : null;
    });
  }

  private readonly matchRoot = (): Slice | null => (this.match(this.cursor.next(), 0, "raw") ? this.out : null);

  private start({ bytes, start, end }: Slice): void {
    this.cursor.point(bytes, start, end);
    this.out.clear();
    this.buffers = 0;
  }

  /** Reads the rest of the value that the token began, and tells whether anything in it matched. */
  private match(token: JsonToken, depth: number, style: Style): boolean {
    const { cursor, path } = this;
    if (depth === path.length) {
      if (token === "array" && style === "flat") return this.matchItems(depth, style) > 0;
      if (token === "string" && style === "raw") this.out.appendSlice(cursor.text);
      else this.copy(token);
      return true;
    }
    const step = path[depth];
    let found = false;
    if (token === "object" && typeof step === "object") {
      for (let first = true; cursor.hasKey(first); first = false) {
        const isWanted: boolean = !found && slicesEqual(cursor.text, step);
        const value = cursor.next();
        if (isWanted && value !== "null") found = this.match(value, depth + 1, style);
        else cursor.finish(value);
      }
    } else if (token === "array" && typeof step === "number") {
      for (let index = 0; cursor.hasItem(index === 0); index++) {
        if (index === step) found = this.match(cursor.next(), depth + 1, path[depth + 1] === "all" ? "quoted" : style);
        else cursor.finish(cursor.next());
      }
    } else if (token === "array" && step === "all") {
      found = this.matchAll(depth, style);
    } else {
      cursor.finish(token);
    }
    return found;
  }

  private matchAll(depth: number, style: Style): boolean {
    const { out } = this;
    const flattens = this.path[depth + 1] === "all";
    // Only the outermost wildcard leaves the brackets off a single match.
    const unwraps = !flattens && style !== "quoted";
    const before = out.end;
    this.separate();
    const bracket = out.end;
    out.appendByte(OPEN_BRACKET);
    this.buffers += Number(unwraps);
    const count = this.matchItems(depth + (flattens ? 2 : 1), flattens || style === "flat" ? "flat" : "quoted");
    this.buffers -= Number(unwraps);
    if (!unwraps || count > 1) out.appendByte(CLOSE_BRACKET);
    else if (count === 0) out.end = before;
    else out.bytes.copyWithin(bracket, bracket + 1, out.end--);
    return count > 0;
  }

  private matchItems(depth: number, style: Style): number {
    let count = 0;
    for (let first = true; this.cursor.hasItem(first); first = false)
      count += Number(this.match(this.cursor.next(), depth, style));
    return count;
  }

  private separate(): void {
    const { out } = this;
    const last = out.end === 0 ? COLON : out.bytes[out.end - 1];
    if (last !== OPEN_BRACKET && last !== OPEN_BRACE && last !== COLON) out.appendByte(COMMA);
  }

  private copy(token: JsonToken): void {
    const { cursor, out } = this;
    const { bytes, tokenStart, at } = cursor;
    this.separate();
    if (token === "string") {
      this.copyString();
    } else if (token === "fraction" || token === "nonfinite") {
      const value =
        parseDouble(bytes, tokenStart, at) ?? Number(decodeText(bytes, tokenStart, at).replace("INF", "Infinity"));
      if (Number.isFinite(value)) writeDouble(out, value);
      else out.appendText(`"${value}"`);
    } else if (token === "array") {
      out.appendByte(OPEN_BRACKET);
      for (let first = true; cursor.hasItem(first); first = false) this.copy(cursor.next());
      out.appendByte(CLOSE_BRACKET);
    } else if (token === "object") {
      out.appendByte(OPEN_BRACE);
      for (let first = true; cursor.hasKey(first); first = false) {
        this.copy("string");
        out.appendByte(COLON);
        this.copy(cursor.next());
      }
      out.appendByte(CLOSE_BRACE);
    } else {
      const isMinusZero = bytes[tokenStart] === MINUS && bytes[tokenStart + 1] === ZERO;
      out.append(bytes, tokenStart + Number(isMinusZero), at);
    }
  }

  private copyString(): void {
    const { out } = this;
    const { bytes, start, end } = this.cursor.text;
    const from = out.end;
    writeJsonString(out, bytes, start, end);
    let at = start;
    while (at < end && bytes[at] < 0xf0) at++;
    if (at === end || this.buffers > 0) return;
    const written = decodeText(out.bytes, from, out.end);
    out.end = from;
    out.appendText(
      written.replace(/[\ud800-\udfff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase()}`),
    );
  }
}
