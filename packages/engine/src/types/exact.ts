/**
 * An integer of any size: a `number` while it is a safe integer, a `bigint` only beyond that, and never -0.
 * With one form for each value, `===`, `<`, `Set` and `Map` are all right on it, and V8 keeps a loop in
 * registers for as long as it meets no `bigint`.
 */
export type Exact = number | bigint;

export const MAX_SAFE = Number.MAX_SAFE_INTEGER;
export const MIN_LONG = -(2n ** 63n);
export const MAX_LONG = 2n ** 63n - 1n;

export function toExact(value: bigint): Exact {
  return value >= -MAX_SAFE && value <= MAX_SAFE ? Number(value) : value;
}

export function addExact(a: Exact, b: Exact): Exact {
  if (typeof a === "number" && typeof b === "number") {
    const sum = a + b;
    if (Math.abs(sum) <= MAX_SAFE) return sum;
  }
  return toExact(BigInt(a) + BigInt(b));
}

export function negateExact(a: Exact): Exact {
  return typeof a === "number" ? 0 - a : -a;
}

export function subtractExact(a: Exact, b: Exact): Exact {
  return addExact(a, negateExact(b));
}

export function multiplyExact(a: Exact, b: Exact): Exact {
  if (typeof a === "number" && typeof b === "number") {
    // Adding zero turns -0 into 0.
    const product = a * b + 0;
    if (Math.abs(product) <= MAX_SAFE) return product;
  }
  return toExact(BigInt(a) * BigInt(b));
}

/** Rounds a tie away from zero, as Spark's decimals do. */
export function divideHalfUp(dividend: Exact, divisor: Exact): Exact {
  if (typeof dividend === "number" && typeof divisor === "number") {
    const quotient = Math.trunc(dividend / divisor);
    const roundsAway = 2 * Math.abs(dividend - quotient * divisor) >= Math.abs(divisor);
    return quotient + (roundsAway ? Math.sign(dividend) * Math.sign(divisor) : 0);
  }
  const [top, bottom] = [BigInt(dividend), BigInt(divisor)];
  const half = (bottom < 0n ? -bottom : bottom) / 2n;
  return toExact((top < 0n ? top - half : top + half) / bottom);
}

const POWERS_OF_TEN: readonly Exact[] = Array.from({ length: 78 }, (_, power) => toExact(10n ** BigInt(power)));

export function powerOfTen(power: number): Exact {
  return POWERS_OF_TEN[power] ?? 10n ** BigInt(power);
}
