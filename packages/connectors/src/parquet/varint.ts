import type { ByteBuffer } from "@sparquet/engine";
import { corrupt } from "./constants.ts";

export class ByteCursor {
  constructor(
    readonly bytes: Uint8Array,
    public position = 0,
  ) {}

  byte(): number {
    if (this.position >= this.bytes.length) corrupt("data ends early");
    return this.bytes[this.position++];
  }

  take(length: number): Uint8Array {
    if (!(length >= 0 && length <= this.bytes.length - this.position)) corrupt("data ends early");
    this.position += length;
    return this.bytes.subarray(this.position - length, this.position);
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.position);
  }

  int32(): number {
    return this.byte() | (this.byte() << 8) | (this.byte() << 16) | (this.byte() << 24);
  }

  /** Exact up to 2^53. */
  varint(): number {
    let byte = this.byte();
    let value = byte & 0x7f;
    for (let scale = 128; byte >= 0x80; scale *= 128) {
      byte = this.byte();
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  zigzag(): number {
    const value = this.varint();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }
}

export function appendVarint(output: ByteBuffer, value: number): void {
  let rest = value;
  for (; rest >= 0x80; rest = Math.floor(rest / 128)) output.appendByte((rest & 0x7f) | 0x80);
  output.appendByte(rest);
}
