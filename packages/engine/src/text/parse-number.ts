// Numbers from bytes. None of these trims, and each gives `undefined` for anything but a number.
import { decodeText } from "../columns/slice.ts";
import { type Exact, toExact } from "../types/exact.ts";
import { DOUBLE_POWERS_OF_TEN, shiftDigits } from "../types/numeric.ts";
import { DOT, MINUS, PLUS, ZERO } from "./ascii.ts";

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
  if (value >= SAFE_BELOW) return toExact(BigInt(decodeText(bytes, start, end)));
  return sign === MINUS ? 0 - value : value;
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
  if (!scanPlain(bytes, start, end)) return parseRareDouble(decodeText(bytes, start, end));
  // Both operands are exact, so the quotient is correctly rounded.
  const magnitude = plain.digits / DOUBLE_POWERS_OF_TEN[plain.scale];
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
export interface DecimalDigits {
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
