// Microseconds outgrow a double after the year 2255, but seconds never do: so calendar work is done in seconds.
import { addExact, type Exact, MAX_SAFE, multiplyExact } from "../types/exact.ts";

export const SECONDS_PER_DAY = 86_400;
export const MICROS_PER_SECOND = 1_000_000;
export const MICROS_PER_DAY = SECONDS_PER_DAY * MICROS_PER_SECOND;
export const MICROS_PER_UNIT = { day: MICROS_PER_DAY, hour: 3_600_000_000, minute: 60_000_000, second: 1_000_000 };

/** Rounds down. */
export function secondsOf(micros: Exact): number {
  if (typeof micros === "number") return Math.floor(micros / MICROS_PER_SECOND);
  return Number((micros - BigInt(fractionOf(micros))) / 1_000_000n);
}

/** The microseconds after `secondsOf`. */
export function fractionOf(micros: Exact): number {
  const rest =
    typeof micros === "number"
      ? micros - Math.trunc(micros / MICROS_PER_SECOND) * MICROS_PER_SECOND
      : Number(micros % 1_000_000n);
  return rest < 0 ? rest + MICROS_PER_SECOND : rest;
}

export function toMicros(seconds: number, fraction = 0): Exact {
  const whole = seconds * MICROS_PER_SECOND;
  if (Math.abs(whole) + Math.abs(fraction) <= MAX_SAFE) return whole + fraction;
  return addExact(multiplyExact(seconds, MICROS_PER_SECOND), fraction);
}

export function daysOf(seconds: number): number {
  return Math.floor(seconds / SECONDS_PER_DAY);
}

export function secondOfDay(seconds: number): number {
  return (seconds - daysOf(seconds) * SECONDS_PER_DAY) | 0;
}
