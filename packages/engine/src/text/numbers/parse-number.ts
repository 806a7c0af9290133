// Numbers from bytes. None of these trims, and each gives `undefined` for anything but a number.
import { decodeText } from "../../columns/slice.ts";
import { readInt64 } from "../../columns/words.ts";
import { type Exact, toExact } from "../../types/exact.ts";
import { DOUBLE_POWERS_OF_TEN, shiftDigits } from "../../types/numeric.ts";
import { DOT, MINUS, PLUS, ZERO } from "../ascii.ts";
import { productError } from "./product-error.ts";

const SAFE_BELOW = 9e15;
const DECIMAL_NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const HEX_DOUBLE = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)[df]?$/i;

/** An optional sign, and digits. */
export function parseInteger(bytes: Uint8Array, start: number, end: number): Exact | undefined {
  const sign = bytes[start];
  let at = sign === MINUS || sign === PLUS ? start + 1 : start;
  if (at >= end) return undefined;
  let value = 0;
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  if (value >= SAFE_BELOW) return parseLargeInteger(bytes, start, end);
  return sign === MINUS ? 0 - value : value;
}

const halves = new Int32Array(2);

function parseLargeInteger(bytes: Uint8Array, start: number, end: number): Exact {
  return parseInt64(bytes, start, end, halves, 0)
    ? readInt64(halves, 0)
    : toExact(BigInt(decodeText(bytes, start, end)));
}

/** As `parseInteger`, straight into a row's two words. False for anything but an integer of 64 bits. */
export function parseInt64(bytes: Uint8Array, start: number, end: number, words: Int32Array, row: number): boolean {
  const sign = bytes[start];
  let at = sign === MINUS || sign === PLUS ? start + 1 : start;
  if (at >= end) return false;
  let billions = 0;
  let units = 0;
  let faults = 0;
  for (; at < end - 9; at++) {
    const digit = bytes[at] - ZERO;
    faults |= digit | (9 - digit);
    billions = billions * 10 + digit;
  }
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    faults |= digit | (9 - digit);
    units = (Math.imul(units, 10) + digit) | 0;
  }
  const direction = sign === MINUS ? -1 : 1;
  const low = Math.imul(direction, Math.imul(billions, 1e9) + units);
  // The low word is exact, and the double is off by far less than one unit of the high word.
  const high = Math.floor((direction * (billions * 1e9 + units) - (low >>> 0)) / 2 ** 32 + 0.5);
  words[2 * row] = low;
  words[2 * row + 1] = high;
  return faults >= 0 && high >= -(2 ** 31) && high < 2 ** 31;
}

/** What the last `scanPlain` found. */
const plain = { digits: 0.5, scale: 0 };

/** Reads the common spelling: a sign, few enough digits to be exact, and at most one point. */
function scanPlain(bytes: Uint8Array, start: number, end: number): boolean {
  const first = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
  let digits = 0;
  let point = -1;
  for (let at = first; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (digit === DOT - ZERO && point < 0) point = at;
    else return false;
  }
  plain.digits = digits;
  plain.scale = point < 0 ? 0 : end - point - 1;
  return digits < SAFE_BELOW && plain.scale <= 22 && end - first > (point < 0 ? 0 : 1);
}

/** As Java's `Double.parseDouble`. */
export function parseDouble(bytes: Uint8Array, start: number, end: number): number | undefined {
  if (!scanPlain(bytes, start, end)) {
    return parseLongDouble(bytes, start, end) ?? parseRareDouble(decodeText(bytes, start, end));
  }
  // Both operands are exact, so the quotient is correctly rounded.
  const magnitude = plain.digits / DOUBLE_POWERS_OF_TEN[plain.scale];
  return bytes[start] === MINUS ? -magnitude : magnitude;
}

/** The plain spelling with up to 19 digits, as programs print doubles. Nothing where it cannot be sure of the rounding. */
function parseLongDouble(bytes: Uint8Array, start: number, end: number): number | undefined {
  let head = 0;
  let tail = 0;
  let tailScale = 1;
  let point = -1;
  for (let at = bytes[start] === MINUS ? start + 1 : start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit === DOT - ZERO && point < 0) point = at;
    else if (digit < 0 || digit > 9) return undefined;
    else if (head < 1e14) head = head * 10 + digit;
    else {
      tail = tail * 10 + digit;
      tailScale *= 10;
    }
  }
  const scale = point < 0 ? 0 : end - point - 1;
  if (tailScale === 1 || tailScale > 1e4 || scale > 22) return undefined;
  const divisor = DOUBLE_POWERS_OF_TEN[scale];
  const digits = head * tailScale;
  const quotient = digits / divisor;
  const remainder =
    digits - quotient * divisor - productError(quotient, divisor) + (productError(head, tailScale) + tail);
  const magnitude = quotient + (remainder / divisor) * (1 + 1e-9);
  if (magnitude !== quotient + (remainder / divisor) * (1 - 1e-9)) return undefined;
  return bytes[start] === MINUS ? -magnitude : magnitude;
}

function parseRareDouble(text: string): number | undefined {
  if (DECIMAL_NUMBER.test(text) || /^[+-]?(NaN|Infinity)$/.test(text)) return Number(text);
  if (/[df]$/i.test(text) && DECIMAL_NUMBER.test(text.slice(0, -1))) return Number(text.slice(0, -1));
  const hex = HEX_DOUBLE.exec(text);
  if (!hex) return undefined;
  const [, sign, whole, fraction = "", exponent] = hex;
  return (sign === "-" ? -1 : 1) * Number(`0x${whole}${fraction}`) * 2 ** (Number(exponent) - 4 * fraction.length);
}

/** A number as Java's `BigDecimal` holds it. */
interface DecimalDigits {
  readonly unscaled: Exact;
  readonly precision: number;
  readonly scale: number;
}

export function parseDecimalDigits(text: string): DecimalDigits | undefined {
  const match = DECIMAL_NUMBER.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = "", exponent = "0"] = match;
  const digits = (whole + fraction).replace(/^0+(?=\d)/, "");
  return {
    unscaled: toExact(BigInt(sign + digits)),
    precision: digits.length,
    scale: fraction.length - Number(exponent),
  };
}

/** The unscaled value, rounded half up. A number too large for any decimal type is `undefined` too. */
export function parseDecimal(bytes: Uint8Array, start: number, end: number, scale: number): Exact | undefined {
  if (scanPlain(bytes, start, end)) {
    return shiftDigits(bytes[start] === MINUS ? 0 - plain.digits : plain.digits, scale - plain.scale);
  }
  const number = parseDecimalDigits(decodeText(bytes, start, end));
  if (!number || number.precision - number.scale > 38) return undefined;
  return number.scale - scale > number.precision ? 0 : shiftDigits(number.unscaled, scale - number.scale);
}
