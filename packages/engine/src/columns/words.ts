// Exact integers to and from 32-bit words, without touching a bigint while they are safe.
import { type Exact, toExact } from "../types/exact.ts";

const wide = new BigInt64Array(2);
const wideWords = new Int32Array(wide.buffer);

export function readInt64(words: Int32Array, row: number): Exact {
  const high = words[2 * row + 1];
  if (high > -0x200000 && high < 0x200000) return high * 2 ** 32 + (words[2 * row] >>> 0);
  return readWide(words, 2 * row, 2);
}

export function readInt128(words: Int32Array, row: number): Exact {
  const at = 4 * row;
  const high = words[at + 1];
  const sign = high >> 31;
  if (words[at + 2] === sign && words[at + 3] === sign && high > -0x200000 && high < 0x200000) {
    return high * 2 ** 32 + (words[at] >>> 0);
  }
  return readWide(words, at, 4);
}

export function writeInt64(words: Int32Array, row: number, value: Exact): void {
  if (typeof value === "number") {
    words[2 * row] = value;
    words[2 * row + 1] = Math.floor(value / 2 ** 32);
  } else {
    writeWide(words, 2 * row, 2, value);
  }
}

export function writeInt128(words: Int32Array, row: number, value: Exact): void {
  const at = 4 * row;
  if (typeof value === "number") {
    const high = Math.floor(value / 2 ** 32);
    words[at] = value;
    words[at + 1] = high;
    words[at + 2] = high >> 31;
    words[at + 3] = high >> 31;
  } else {
    writeWide(words, at, 4, value);
  }
}

function readWide(words: Int32Array, at: number, width: number): Exact {
  for (let i = 0; i < width; i++) wideWords[i] = words[at + i];
  return toExact(width === 2 ? wide[0] : (wide[1] << 64n) | BigInt.asUintN(64, wide[0]));
}

function writeWide(words: Int32Array, at: number, width: number, value: bigint): void {
  wide[0] = value;
  if (width === 4) wide[1] = value >> 64n;
  for (let i = 0; i < width; i++) words[at + i] = wideWords[i];
}
