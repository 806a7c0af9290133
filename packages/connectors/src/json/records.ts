import { JsonCursor, MALFORMED_JSON, skipBlanks } from "@sparquet/engine";
import { LineReader } from "../records/lines.ts";
import type { Misfit } from "../records/misfits.ts";
import type { Window } from "../records/window.ts";
import type { JsonOptions } from "./options.ts";

/** A record is a line, or with `multiLine` a file. It holds one row, or an array of them. */
export class JsonRecords {
  readonly cursor: JsonCursor;
  readonly lines: LineReader;

  constructor(private readonly options: JsonOptions) {
    this.cursor = new JsonCursor(options);
    this.lines = new LineReader(options.lineSep, options.multiLine);
  }

  /** Moves to the next record that is not blank. */
  next(window: Window): boolean {
    const { lines } = this;
    while (lines.next(window)) if (skipBlanks(window.bytes, lines.start, lines.end) < lines.end) return true;
    return false;
  }

  /** Calls `readRow` just inside each object of the record, and gives false if the record is malformed. */
  readRows(window: Window, readRow: () => void): boolean {
    const { cursor, lines } = this;
    cursor.point(window.bytes, lines.start, lines.end);
    try {
      if (cursor.peek() < 0) return true;
      const token = cursor.next();
      if (token === "object") readRow();
      else if (token !== "array") return false;
      for (let first = true; token === "array" && cursor.hasItem(first); first = false) {
        if (cursor.next() !== "object") return false;
        readRow();
      }
      // Spark drops whatever follows the first value.
      return this.options.mode !== undefined || cursor.peek() < 0;
    } catch (error) {
      if (error === MALFORMED_JSON) return false;
      throw error;
    }
  }

  malformed({ offset }: Window): Misfit {
    const problem = "is not a JSON object, or an array of them";
    if (this.options.multiLine) return { position: offset + this.lines.start, problem };
    return { position: offset + this.lines.start, problem, hint: "Set `multiLine` if one value spans several lines. " };
  }
}
