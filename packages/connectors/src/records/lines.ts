import { CARRIAGE_RETURN, encodeText, LINE_FEED } from "@sparquet/engine";
import type { Window } from "./window.ts";

/** Takes lines from a window. Without a separator, a line ends at LF, CR or CRLF. */
export class LineReader {
  /** The last line, without its ending. */
  start = 0;
  end = 0;
  private readonly separator: Uint8Array | undefined;
  private text: Buffer = Buffer.alloc(0);
  private textOffset = -1;
  private nextReturn = -1;
  private nextFeed = -1;

  /** With `wholeFile`, the file is one line. */
  constructor(
    lineSep: string | undefined,
    private readonly wholeFile = false,
  ) {
    this.separator = lineSep === undefined ? undefined : encodeText(lineSep);
  }

  /** False when the window holds no more whole lines of its range. */
  next(window: Window): boolean {
    const { bytes, start, end } = window;
    if (start >= window.limit) return false;
    if (this.textOffset !== window.offset || this.text.length !== end) {
      this.text = Buffer.from(bytes.buffer, bytes.byteOffset, end);
      this.textOffset = window.offset;
      this.nextReturn = this.nextFeed = -1;
    }
    const lineEnd = this.findEnd(start);
    const isPair = bytes[lineEnd] === CARRIAGE_RETURN && bytes[lineEnd + 1] === LINE_FEED;
    const after = lineEnd + (this.separator?.length ?? (isPair ? 2 : 1));
    if (after > end && !window.isLast) return false;
    this.start = start;
    this.end = lineEnd;
    window.start = Math.min(after, end);
    return true;
  }

  private findEnd(start: number): number {
    if (this.wholeFile) return this.text.length;
    if (this.separator) return this.find(this.separator, start);
    // Most files lack one of the two, and it is then searched for only once.
    if (this.nextReturn < start) this.nextReturn = this.find(CARRIAGE_RETURN, start);
    if (this.nextFeed < start) this.nextFeed = this.find(LINE_FEED, start);
    return Math.min(this.nextReturn, this.nextFeed);
  }

  private find(wanted: number | Uint8Array, from: number): number {
    const found = this.text.indexOf(wanted, from);
    return found < 0 ? this.text.length : found;
  }
}
