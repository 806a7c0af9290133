// Timestamps moved by, and measured in, a unit.

import type { Slice } from "../../columns/slice.ts";
import { civilFromDays, daysInMonth } from "../../datetime/calendar.ts";
import {
  daysOf,
  MICROS_PER_DAY,
  MICROS_PER_SECOND,
  MICROS_PER_UNIT,
  SECONDS_PER_DAY,
  secondsOf,
  toMicros,
} from "../../datetime/micros.ts";
import { clockOf, shiftTimestamp, timeZoneOf, toLocalMicros } from "../../datetime/time-zone.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { BOOLEAN, DOUBLE, LONG, STRING, TIMESTAMP } from "../../types/data-type.ts";
import { addExact, type Exact, multiplyExact, subtractExact } from "../../types/exact.ts";
import { isTimestamp } from "../../types/families.ts";
import { quotientExact, remainderExact } from "../../types/numeric.ts";
import { rangeCheck } from "../arithmetic/failures.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";
import { constantArgument } from "../signatures.ts";

const MONTHS_IN: Record<string, number> = { YEAR: 12, QUARTER: 3, MONTH: 1 };
const MICROS_IN: Record<string, number> = {
  WEEK: 7 * MICROS_PER_DAY,
  DAY: MICROS_PER_DAY,
  DAYOFYEAR: MICROS_PER_DAY,
  HOUR: MICROS_PER_UNIT.hour,
  MINUTE: MICROS_PER_UNIT.minute,
  SECOND: MICROS_PER_SECOND,
  MILLISECOND: 1000,
  MICROSECOND: 1,
};
// More than the whole range of timestamps.
const MAX_MONTHS = 10_000_000;

function unitArgument(site: CallSite): string {
  const unit = String(constantArgument(site, 0, STRING)).toUpperCase();
  if (unit in MONTHS_IN || unit in MICROS_IN) return unit;
  return fail("INVALID_PARAMETER_VALUE.DATETIME_UNIT", `${unit} is not a unit of \`${site.name}\`.`);
}

const timestampAdd = defineFunction({
  name: "timestampadd",
  arity: 3,
  resolve([, , start], site) {
    const type = isTimestamp(start) ? start : TIMESTAMP;
    return { args: [STRING, LONG, type], returns: type, options: unitArgument(site) };
  },
  compile({ type, options }, { settings }) {
    const [months, size] = [MONTHS_IN[options as string], MICROS_IN[options as string]];
    const zone = clockOf(type, settings);
    const check = rangeCheck(type, "ansi", "DATETIME_OVERFLOW");
    return {
      slices(_: Slice, count: Exact, start: Exact) {
        if (months)
          return check(
            shiftTimestamp(start, Math.max(-MAX_MONTHS, Math.min(Number(count) * months, MAX_MONTHS)), 0, zone),
          );
        const micros = check(multiplyExact(count, size)) as Exact;
        const days = Number(quotientExact(micros, MICROS_PER_DAY));
        return check(addExact(shiftTimestamp(start, 0, days, zone), remainderExact(micros, MICROS_PER_DAY)));
      },
    };
  },
});

/** A date's place in a calendar whose months all have 32 days. */
function paddedDays(days: number): number {
  const { year, month, day } = civilFromDays(days);
  return (year * 12 + month) * 32 + day;
}

/** As Java: a last day that is not whole is dropped first, and then the dates alone are compared. */
function wholeMonthsBetween(start: Exact, end: Exact): number {
  const firstDay = daysOf(secondsOf(start));
  const wholeDays = Number(quotientExact(subtractExact(end, start), MICROS_PER_DAY));
  return Math.trunc((paddedDays(firstDay + wholeDays) - paddedDays(firstDay)) / 32) + 0;
}

const timestampDiff = defineFunction({
  name: "timestampdiff",
  arity: 3,
  resolve: (_, site) => ({ args: [STRING, TIMESTAMP, TIMESTAMP], returns: LONG, options: unitArgument(site) }),
  compile({ options }, { settings }) {
    const [months, size] = [MONTHS_IN[options as string], MICROS_IN[options as string]];
    const zone = timeZoneOf(settings.timeZone);
    const check = rangeCheck(LONG, "ansi");
    return {
      slices(_: Slice, start: Exact, end: Exact) {
        const from = toLocalMicros(start, zone);
        const to = toLocalMicros(end, zone);
        return months
          ? quotientExact(wholeMonthsBetween(from, to), months)
          : check(quotientExact(subtractExact(to, from), size));
      },
    };
  },
});

const monthsBetween = defineFunction({
  name: "months_between",
  arity: [2, 3],
  display: ([end, start, rounds = "true"]) => `months_between(${end}, ${start}, ${rounds})`,
  resolve: () => ({ args: [TIMESTAMP, TIMESTAMP, BOOLEAN], returns: DOUBLE }),
  compile(_, { settings }) {
    const zone = timeZoneOf(settings.timeZone);
    const checkRange = rangeCheck(TIMESTAMP, "ansi", "DATETIME_OVERFLOW");
    const placeOf = (micros: Exact): Record<"midnight" | "month" | "day" | "second", number> & { isLast: boolean } => {
      const instant = secondsOf(micros);
      const days = daysOf(zone.toLocal(instant));
      const { year, month, day } = civilFromDays(days);
      const midnight = zone.toInstant(days * SECONDS_PER_DAY);
      return {
        midnight,
        month: year * 12 + month,
        day,
        isLast: day === daysInMonth(year, month),
        second: instant - midnight,
      };
    };
    return {
      slices(end: Exact, start: Exact, rounds = true) {
        const to = placeOf(end);
        const from = placeOf(start);
        if (to.day === from.day || (to.isLast && from.isLast)) return to.month - from.month;
        checkRange(toMicros(Math.min(to.midnight, from.midnight)));
        const seconds = (to.day - from.day) * SECONDS_PER_DAY + to.second - from.second;
        const months = to.month - from.month + seconds / (31 * SECONDS_PER_DAY);
        return rounds ? Math.round(months * 1e8) / 1e8 + 0 : months;
      },
    };
  },
});

export const DISTANCES: readonly ScalarFunction[] = [timestampAdd, timestampDiff, monthsBetween];
