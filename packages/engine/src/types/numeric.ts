// The ranges of the exact types, and changes of scale.
import type { DataType, DecimalType } from "./data-type.ts";
import { addExact, divideHalfUp, type Exact, MAX_LONG, MIN_LONG, multiplyExact, powerOfTen, toExact } from "./exact.ts";

/** The bits of an integral type, or of the integer behind a date, timestamp or interval. */
export function bitsOf({ kind }: DataType): 8 | 16 | 32 | 64 {
  if (kind === "byte") return 8;
  if (kind === "short") return 16;
  return kind === "int" || kind === "date" || kind === "year_month_interval" ? 32 : 64;
}

export function fitsBits(value: Exact, bits: number): boolean {
  if (typeof value !== "number") return bits === 64 && value >= MIN_LONG && value <= MAX_LONG;
  return bits === 64 || (value << (32 - bits)) >> (32 - bits) === value;
}

/** Keeps the low bits, as Java's narrowing does. */
export function wrapToBits(value: Exact, bits: number): Exact {
  if (typeof value !== "number") return toExact(BigInt.asIntN(bits, value));
  return bits === 64 ? value : (value << (32 - bits)) >> (32 - bits);
}

export function fitsPrecision(unscaled: Exact, { precision }: DecimalType): boolean {
  if (typeof unscaled === "number") return precision > 15 || Math.abs(unscaled) < (powerOfTen(precision) as number);
  return (unscaled < 0n ? -unscaled : unscaled) < powerOfTen(precision);
}

/** Multiplies by a power of ten, rounding half up when the power is negative. */
export function shiftDigits(value: Exact, power: number): Exact {
  if (power === 0) return value;
  return power > 0 ? multiplyExact(value, powerOfTen(power)) : divideHalfUp(value, powerOfTen(-power));
}

/** Rounds towards zero. */
export function quotientExact(dividend: Exact, divisor: Exact): Exact {
  if (typeof dividend === "number" && typeof divisor === "number") return Math.trunc(dividend / divisor) + 0;
  return toExact(BigInt(dividend) / BigInt(divisor));
}

/** Has the sign of the dividend. */
export function remainderExact(dividend: Exact, divisor: Exact): Exact {
  if (typeof dividend === "number" && typeof divisor === "number") return (dividend % divisor) + 0;
  return toExact(BigInt(dividend) % BigInt(divisor));
}

/** The powers of ten that a double holds exactly. */
export const DOUBLE_POWERS_OF_TEN: Float64Array = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The nearest double to `unscaled / 10^scale`. */
export function decimalToDouble(unscaled: Exact, scale: number): number {
  if (typeof unscaled === "number" && scale >= 0 && scale <= 22) return unscaled / DOUBLE_POWERS_OF_TEN[scale];
  return Number(`${unscaled}e${-scale}`);
}

/** A finite double's shortest decimal form, rounded half up to the scale: so 1.005 is a tie, as it is for Spark. */
export function doubleToDecimal(value: number, scale: number): Exact {
  if (scale >= 0 && scale <= 22) {
    const scaled = Math.abs(value) * DOUBLE_POWERS_OF_TEN[scale];
    const rounded = Math.floor(scaled + 0.5);
    // Away from a tie, the error of the product cannot matter.
    if (scaled < 1e12 && Math.abs(scaled - rounded) < 0.499) return value < 0 ? 0 - rounded : rounded;
  }
  const shortest = shortestDecimal(value);
  return shiftDigits(shortest.unscaled, scale - shortest.scale);
}

/** Java's `(long) value`: towards zero, stopping at the limits, and 0 for NaN. */
export function doubleToLong(value: number): Exact {
  if (Math.abs(value) < 2 ** 53) return Math.trunc(value) + 0;
  if (Number.isNaN(value)) return 0;
  return value >= 2 ** 63 ? MAX_LONG : value <= -(2 ** 63) ? MIN_LONG : BigInt(value);
}

export type Rounding = "half_up" | "half_even" | "floor" | "ceiling";

/** Divides by a power of ten. */
export function dropDigits(value: Exact, count: number, rounding: Rounding): Exact {
  if (count <= 0 || rounding === "half_up") return shiftDigits(value, -count);
  const unit = powerOfTen(count);
  const [quotient, rest] = [quotientExact(value, unit), remainderExact(value, unit)];
  if (rounding === "floor") return rest < 0 ? addExact(quotient, -1) : quotient;
  if (rounding === "ceiling") return rest > 0 ? addExact(quotient, 1) : quotient;
  const isTie = multiplyExact(rest, rest < 0 ? -2 : 2) === unit;
  return isTie && remainderExact(quotient, 2) === 0 ? quotient : divideHalfUp(value, unit);
}

/** A finite double's shortest decimal form. */
export function shortestDecimal(value: number): { unscaled: Exact; scale: number } {
  const [mantissa, exponent] = value.toExponential().split("e");
  const fractionDigits = mantissa.split(".")[1]?.length ?? 0;
  return { unscaled: toExact(BigInt(mantissa.replace(".", ""))), scale: fractionDigits - Number(exponent) };
}
