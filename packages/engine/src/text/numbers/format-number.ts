import type { ByteBuffer } from "../../columns/slice.ts";
import type { Exact } from "../../types/exact.ts";
import { DOUBLE_POWERS_OF_TEN } from "../../types/numeric.ts";
import { DOT, MINUS, ZERO } from "../ascii.ts";
import { productError } from "./product-error.ts";

/** Writes a safe integer that is not negative, with leading zeros up to the width. */
export function writeDigits(out: ByteBuffer, value: number, width: number): void {
  if (value > 0x7fffffff) {
    const high = Math.floor(value / 1e9);
    writeDigits(out, high, width - 9);
    writeSmallDigits(out, (value - high * 1e9) | 0, 9);
  } else {
    writeSmallDigits(out, value | 0, width);
  }
}

function writeSmallDigits(out: ByteBuffer, value: number, width: number): void {
  let count = Math.max(width, 1);
  while (count < 10 && value >= DOUBLE_POWERS_OF_TEN[count]) count++;
  const bytes = out.reserve(count);
  const start = out.end;
  let rest = value;
  for (let at = start + count - 1; at >= start; at--) {
    const tens = (rest / 10) | 0;
    bytes[at] = ZERO + rest - tens * 10;
    rest = tens;
  }
  out.end = start + count;
}

export function writeInteger(out: ByteBuffer, value: Exact): void {
  if (typeof value === "number") {
    if (value < 0) out.appendByte(MINUS);
    writeDigits(out, Math.abs(value), 1);
  } else {
    out.appendText(String(value));
  }
}

/** Every digit of the scale, and no exponent. */
export function writeDecimal(out: ByteBuffer, unscaled: Exact, scale: number): void {
  if (unscaled < 0) out.appendByte(MINUS);
  if (typeof unscaled === "number") writeDigits(out, Math.abs(unscaled), scale + 1);
  else out.appendText(String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, "0"));
  if (scale > 0) insertPoint(out, scale);
}

function insertPoint(out: ByteBuffer, scale: number): void {
  const bytes = out.reserve(1);
  const point = out.end - scale;
  for (let at = out.end++; at > point; at--) bytes[at] = bytes[at - 1];
  bytes[point] = DOT;
}

/** As Java's `BigDecimal.toString`, which gives an exponent to numbers below a millionth. */
export function writeScientificDecimal(out: ByteBuffer, unscaled: Exact, scale: number): void {
  const fractionDigits = scale > 6 ? String(unscaled).replace("-", "").length - 1 : 0;
  const isTiny = scale - fractionDigits > 6;
  writeDecimal(out, unscaled, isTiny ? fractionDigits : scale);
  if (isTiny) out.appendText(`E${fractionDigits - scale}`);
}

/** Drops the zeros that end a fraction, and the point too if no digit is left. */
export function trimFraction(out: ByteBuffer): void {
  while (out.bytes[out.end - 1] === ZERO) out.end--;
  if (out.bytes[out.end - 1] === DOT) out.end--;
}

/** Java writes these magnitudes without an exponent. */
function isPlain(value: number): boolean {
  return Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7;
}

/** As Java's `Double.toString`. */
export function writeDouble(out: ByteBuffer, value: number): void {
  if (!isPlain(value)) {
    writeScientific(out, value, value.toExponential());
    return;
  }
  // Most data has few decimals, and trying them is far cheaper than a general search.
  if (writeRounded(out, value, 2) || writeRounded(out, value, 6)) return;
  let scale = 8;
  while (Math.abs(value) * DOUBLE_POWERS_OF_TEN[scale] < 1e14) scale++;
  if (!writeRounded(out, value, scale) && !writeLongDouble(out, value, scale + 2)) out.appendText(String(value));
}

/** False when so many decimals, which must make at most 15 digits, do not give the value back. */
function writeRounded(out: ByteBuffer, value: number, scale: number): boolean {
  const unscaled = Math.floor(value * DOUBLE_POWERS_OF_TEN[scale] + 0.5);
  if (unscaled / DOUBLE_POWERS_OF_TEN[scale] !== value) return false;
  writeDecimal(out, unscaled, scale);
  while (out.bytes[out.end - 1] === ZERO && out.bytes[out.end - 2] !== DOT) out.end--;
  return true;
}

const TOO_CLOSE = 1e-5;
const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);

/** Writes 16 digits if they give the value back, or else the 17 that `scale` makes. False for a close call. */
function writeLongDouble(out: ByteBuffer, value: number, scale: number): boolean {
  const magnitude = Math.abs(value);
  const factor = DOUBLE_POWERS_OF_TEN[scale];
  const head = Math.floor((magnitude * factor) / 1e9);
  const tail = magnitude * factor - head * 1e9 + productError(magnitude, factor);
  // Half the gap between this double and the next.
  double[0] = magnitude;
  doubleWords[0] = 0;
  doubleWords[1] &= 0x7ff00000;
  const reach = double[0] * 2 ** -53 * factor;
  const tens = Math.floor(tail / 10 + 0.5);
  const miss = Math.abs(tens * 10 - tail);
  const isShort = miss < reach;
  const last = isShort ? tens : Math.floor(tail + 0.5);
  const fromTie = isShort ? 5 - miss : 0.5 - Math.abs(last - tail);
  if (Math.abs(miss - reach) < TOO_CLOSE || fromTie < TOO_CLOSE || tail < 0 || tail > 1e9 - 10) return false;
  if (value < 0) out.appendByte(MINUS);
  writeSmallDigits(out, head | 0, scale - 8);
  writeSmallDigits(out, last | 0, isShort ? 8 : 9);
  insertPoint(out, isShort ? scale - 1 : scale);
  return true;
}

/** As Java's `Float.toString`. */
export function writeFloat(out: ByteBuffer, value: number): void {
  if (!isPlain(value)) {
    let digits = 1;
    while (digits < 8 && Math.fround(Number(value.toExponential(digits))) !== value) digits++;
    writeScientific(out, value, Number(value.toExponential(digits)).toExponential());
    return;
  }
  for (let scale = 1; ; scale++) {
    const scaled = value * DOUBLE_POWERS_OF_TEN[scale];
    const nearest = Math.floor(scaled + 0.5);
    const unscaled = nearest - scaled === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
    if (Math.fround(unscaled / DOUBLE_POWERS_OF_TEN[scale]) === value) {
      writeDecimal(out, unscaled, scale);
      return;
    }
  }
}

function writeScientific(out: ByteBuffer, value: number, shortest: string): void {
  if (value === 0) out.appendText(1 / value < 0 ? "-0.0" : "0.0");
  else out.appendText((shortest.includes(".") ? shortest : value.toExponential(1)).replace(/e\+?/, "E"));
}
