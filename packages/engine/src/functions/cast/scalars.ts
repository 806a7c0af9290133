// Casts between numbers, booleans, dates, timestamps and intervals.

import { daysOf, MICROS_PER_SECOND, SECONDS_PER_DAY, secondsOf, toMicros } from "../../datetime/micros.ts";
import { clockOf, timeZoneOf, toInstantMicros, toLocalMicros } from "../../datetime/time-zone.ts";
import { UNIT_SIZES, type UnitIntervalType } from "../../text/times/intervals.ts";
import { type DecimalType, isFloating } from "../../types/data-type.ts";
import { type Exact, MAX_LONG, MIN_LONG, multiplyExact, powerOfTen } from "../../types/exact.ts";
import { isDatetime, isUnitInterval } from "../../types/families.ts";
import {
  bitsOf,
  decimalToDouble,
  doubleToDecimal,
  doubleToLong,
  fitsBits,
  fitsPrecision,
  quotientExact,
  shiftDigits,
  wrapToBits,
} from "../../types/numeric.ts";
import type { Value } from "../../types/value.ts";
import { type Cast, castFailure } from "./failures.ts";

type Converter = (value: never) => Value;

/** A value as an exact number: `unscaled(value) / 10^scale`. */
interface Reading {
  readonly scale: number;
  unscaled(value: never): Exact;
}

export function scalarConverter(cast: Cast): Converter {
  const { from, to } = cast;
  if (isDatetime(from) && isDatetime(to)) return datetimeConverter(cast);
  if (from.kind === "date") return () => null;
  if (to.kind === "boolean") return (value: Exact) => value !== 0;
  if (to.kind === "binary") return (value: Exact) => bigEndianBytes(value, bitsOf(from) / 8);
  if (to.kind === "timestamp") return toTimestamp(cast);
  if (isUnitInterval(to)) return toInterval(cast, to);
  if (to.kind === "decimal") return toDecimal(cast, to);
  if (isFloating(to)) return toFloating(cast);
  return isFloating(from) ? floatingToIntegral(cast) : toIntegral(cast);
}

function readingOf({ from }: Cast): Reading {
  if (from.kind === "boolean") return { scale: 0, unscaled: (value: boolean) => (value ? 1 : 0) };
  if (isUnitInterval(from) && from.end !== "second") {
    return { scale: 0, unscaled: (value: Exact) => quotientExact(value, UNIT_SIZES[from.end]) };
  }
  const countsMicros = from.kind === "timestamp" || from.kind === "day_time_interval";
  return { scale: from.kind === "decimal" ? from.scale : countsMicros ? 6 : 0, unscaled: (value: Exact) => value };
}

function toIntegral(cast: Cast): Converter {
  const { scale, unscaled } = readingOf(cast);
  const bits = bitsOf(cast.to);
  const isTime = cast.from.kind === "timestamp";
  return (value) => {
    const whole = isTime ? secondsOf(value) : scale === 0 ? unscaled(value) : quotientExact(value, powerOfTen(scale));
    if (fitsBits(whole, bits)) return whole;
    if (isUnitInterval(cast.from)) return overflowInAnyMode(cast, value);
    return cast.mode === "legacy" && !isTime ? wrapToBits(whole, bits) : castFailure(cast, "CAST_OVERFLOW", value);
  };
}

function floatingToIntegral(cast: Cast): Converter {
  const bits = bitsOf(cast.to);
  return (value: number) => {
    const whole = doubleToLong(value);
    if (Math.abs(value) <= 2 ** 63 && fitsBits(whole, bits)) return whole;
    if (cast.mode !== "legacy") return castFailure(cast, "CAST_OVERFLOW", value);
    return bits === 64 ? whole : wrapToBits(Math.max(-(2 ** 31), Math.min(Number(whole), 2 ** 31 - 1)), bits);
  };
}

function toFloating(cast: Cast): Converter {
  const { scale, unscaled } = readingOf(cast);
  if (cast.to.kind === "double") return (value) => decimalToDouble(unscaled(value), scale);
  return (value) => Math.fround(decimalToDouble(unscaled(value), scale));
}

function toDecimal(cast: Cast, to: DecimalType): Converter {
  // An interval that does not fit is an error even with ANSI mode off.
  const failing: Cast = isUnitInterval(cast.from) && cast.mode === "legacy" ? { ...cast, mode: "ansi" } : cast;
  const checked = (result: Exact, value: Value): Value =>
    fitsPrecision(result, to) ? result : castFailure(failing, "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION", value);
  if (isFloating(cast.from)) {
    return (value: number) => (Number.isFinite(value) ? checked(doubleToDecimal(value, to.scale), value) : null);
  }
  const { scale, unscaled } = readingOf(cast);
  return (value) => checked(shiftDigits(unscaled(value), to.scale - scale), value);
}

function toTimestamp(cast: Cast): Converter {
  const { from, mode } = cast;
  if (from.kind === "boolean") return Number;
  if (isFloating(from)) {
    return (seconds: number) => {
      if (!Number.isFinite(seconds)) return castFailure(cast, "CAST_INVALID_INPUT", seconds);
      const micros = seconds * MICROS_PER_SECOND;
      return mode === "legacy" || Math.abs(micros) <= 2 ** 63
        ? doubleToLong(micros)
        : castFailure(cast, "CAST_OVERFLOW", seconds);
    };
  }
  return (seconds: Exact) => {
    const micros = multiplyExact(seconds, MICROS_PER_SECOND);
    if (from.kind === "decimal") return wrapToBits(quotientExact(micros, powerOfTen(from.scale)), 64);
    return fitsBits(micros, 64) ? micros : micros < 0 ? MIN_LONG : MAX_LONG;
  };
}

function toInterval(cast: Cast, to: UnitIntervalType): Converter {
  const size = UNIT_SIZES[to.end];
  if (isUnitInterval(cast.from)) {
    return (value: Exact) => (to.end === "second" ? value : multiplyExact(quotientExact(value, size), size));
  }
  const { scale } = readingOf(cast);
  return (value: Exact) => {
    const total = shiftDigits(multiplyExact(value, size), -scale);
    return fitsBits(total, bitsOf(to)) ? total : overflowInAnyMode(cast, value);
  };
}

function overflowInAnyMode(cast: Cast, value: Value): null {
  return castFailure(cast.mode === "legacy" ? { ...cast, mode: "ansi" } : cast, "CAST_OVERFLOW", value);
}

function datetimeConverter(cast: Cast): Converter {
  const { from, to, settings } = cast;
  if (to.kind === "date") {
    const zone = clockOf(from, settings);
    return (micros: Exact) => daysOf(zone.toLocal(secondsOf(micros)));
  }
  if (from.kind === "date") {
    const zone = clockOf(to, settings);
    return (days: number) => {
      const micros = toMicros(zone.toInstant(days * SECONDS_PER_DAY));
      return fitsBits(micros, 64) ? micros : overflowInAnyMode(cast, days);
    };
  }
  const zone = timeZoneOf(settings.timeZone);
  const convert = to.kind === "timestamp" ? toInstantMicros : toLocalMicros;
  return (micros: Exact) => convert(micros, zone);
}

function bigEndianBytes(value: Exact, count: number): Uint8Array {
  return Uint8Array.from({ length: count }, (_, i) =>
    Number(BigInt.asUintN(8, BigInt(value) >> BigInt(8 * (count - 1 - i)))),
  );
}
