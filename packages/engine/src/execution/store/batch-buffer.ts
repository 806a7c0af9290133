import { Arena } from "../../columns/allocator.ts";
import { type Batch, type BytesColumn, bytesColumn, type Column } from "../../columns/column.ts";
import { concatColumns, concatValidity, retain, totalLength } from "../../columns/copy.ts";
import { scratch } from "../../columns/scratch.ts";

/** Batches on their way to being one. Text is moved in bulk, gaps and all, since it is about to be packed row by row. */
export class BatchBuffer {
  rows = 0;
  private readonly arena = new Arena();
  private batches: (readonly Column[])[] = [];

  get bytes(): number {
    return this.arena.usedBytes;
  }

  add({ columns, length }: Batch): void {
    this.batches.push(
      columns.map((column) => (column.kind === "bytes" && this.copyWithGaps(column)) || retain(column, this.arena)),
    );
    this.rows += length;
  }

  /** All the rows, valid until the scratch scope ends or more are added. */
  drain(): Batch {
    const { batches, rows } = this;
    const columns = batches[0].map((_, index) => {
      const parts = batches.map((batch) => batch[index]);
      return parts.every((part) => part.kind === "bytes") ? joinWithGaps(parts) : concatColumns(parts, scratch);
    });
    this.batches = [];
    this.rows = 0;
    this.arena.reset();
    return { length: rows, columns };
  }

  /** Nothing when the text is spread too thinly. */
  private copyWithGaps({ bytes, starts, ends, validity, length }: BytesColumn): BytesColumn | undefined {
    const [from, to] = [starts[0], ends[length - 1]];
    if (to - from > 2 * textWithin(starts, ends, from, to) + 4 * length) return undefined;
    const { arena } = this;
    const copy = bytesColumn(
      arena.bytes(to - from),
      arena.int32(length),
      arena.int32(length),
      validity && arena.bytes(length),
    );
    copy.bytes.set(bytes.subarray(from, to));
    if (validity) copy.validity?.set(validity);
    shiftInto(copy.starts, 0, starts, -from);
    shiftInto(copy.ends, 0, ends, -from);
    return copy;
  }
}

/** The total of the spans, or minus infinity when one is outside `from..to`. */
function textWithin(starts: Int32Array, ends: Int32Array, from: number, to: number): number {
  let total = 0;
  for (let row = 0; row < starts.length; row++) {
    if (starts[row] < from || ends[row] > to) return -Infinity;
    total += ends[row] - starts[row];
  }
  return total;
}

function shiftInto(target: Int32Array, at: number, positions: Int32Array, shift: number): void {
  for (let row = 0; row < positions.length; row++) target[at + row] = positions[row] + shift;
}

function joinWithGaps(parts: readonly BytesColumn[]): BytesColumn {
  const length = totalLength(parts);
  const bytes = scratch.bytes(totalLength(parts.map((part) => part.bytes)));
  const joined = bytesColumn(bytes, scratch.int32(length), scratch.int32(length), concatValidity(parts, scratch));
  let [row, byte] = [0, 0];
  for (const part of parts) {
    bytes.set(part.bytes, byte);
    shiftInto(joined.starts, row, part.starts, byte);
    shiftInto(joined.ends, row, part.ends, byte);
    row += part.length;
    byte += part.bytes.length;
  }
  return joined;
}
