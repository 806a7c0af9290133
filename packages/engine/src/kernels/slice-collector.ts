import { type BytesColumn, bytesColumn, type Column, type Validity } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { ByteBuffer, type Slice } from "../columns/slice.ts";

/** Gathers a kernel's text results. While they all lie in one input column, as those of `trim` do, no byte is copied. */
export class SliceCollector {
  private readonly copies = new ByteBuffer();
  private inputs: readonly Column[] = [];
  /** `undefined` before the first value, and `null` once values are being copied. */
  private borrowed: Uint8Array | null | undefined;
  private starts: Int32Array = new Int32Array(0);
  private ends: Int32Array = new Int32Array(0);

  begin(length: number, inputs: readonly Column[]): this {
    this.copies.clear();
    this.inputs = inputs;
    this.borrowed = undefined;
    this.starts = scratch.int32(length);
    this.ends = scratch.int32(length);
    return this;
  }

  set(row: number, { bytes, start, end }: Slice): void {
    if (bytes !== this.borrowed && this.borrowed !== null) this.changeSource(row, bytes);
    if (this.borrowed === null) {
      this.copy(row, bytes, start, end);
    } else {
      this.starts[row] = start;
      this.ends[row] = end;
    }
  }

  skip(row: number): void {
    this.starts[row] = this.ends[row] = this.copies.end;
  }

  finish(validity: Validity): BytesColumn {
    return bytesColumn(this.borrowed ?? this.copies.bytes, this.starts, this.ends, validity);
  }

  private changeSource(row: number, bytes: Uint8Array): void {
    const { borrowed } = this;
    const isInput = !borrowed && this.inputs.some((column) => column.kind === "bytes" && column.bytes === bytes);
    this.borrowed = isInput ? bytes : null;
    if (borrowed) for (let i = 0; i < row; i++) this.copy(i, borrowed, this.starts[i], this.ends[i]);
  }

  private copy(row: number, bytes: Uint8Array, start: number, end: number): void {
    this.starts[row] = this.copies.end;
    this.copies.append(bytes, start, end);
    this.ends[row] = this.copies.end;
  }
}
