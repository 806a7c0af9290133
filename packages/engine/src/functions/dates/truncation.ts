// The start or the end of the period that a date or a timestamp lies in.

import type { Slice } from "../../columns/slice.ts";
import { civilFromDays, daysFromCivil, daysInMonth, weekdayOf } from "../../datetime/calendar.ts";
import { daysOf, fractionOf, SECONDS_PER_DAY, secondsOf, toMicros } from "../../datetime/micros.ts";
import { type TimeZone, timeZoneOf } from "../../datetime/time-zone.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { WEEKDAY_NAMES } from "../../text/patterns/syntax.ts";
import { DATE, STRING, TIMESTAMP } from "../../types/data-type.ts";
import { type Exact, subtractExact } from "../../types/exact.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { preparedFrom } from "../strings/prepared.ts";

type DayRounding = (days: number) => number;

function startOfMonths(size: number): DayRounding {
  return (days) => {
    const { year, month } = civilFromDays(days);
    return daysFromCivil(year, month - ((month - 1) % size), 1);
  };
}

const [startOfYear, startOfMonth] = [startOfMonths(12), startOfMonths(1)];
const PERIOD_STARTS = new Map<string, DayRounding>([
  ...["YEAR", "YYYY", "YY"].map((unit) => [unit, startOfYear] as const),
  ...["MONTH", "MON", "MM"].map((unit) => [unit, startOfMonth] as const),
  ["QUARTER", startOfMonths(3)],
  ["WEEK", (days) => days - weekdayOf(days)],
]);
const SECONDS_IN = new Map(
  Object.entries({ DAY: SECONDS_PER_DAY, DD: SECONDS_PER_DAY, HOUR: 3600, MINUTE: 60, SECOND: 1 }),
);

const trunc = defineFunction({
  name: "trunc",
  arity: 2,
  resolve: () => ({ args: [DATE, STRING], returns: DATE, nullable: true }),
  compile({ args }) {
    const roundingFor = preparedFrom(args[1], (unit) => PERIOD_STARTS.get(unit.toUpperCase()) ?? null);
    return { slices: (days: number, unit: Slice) => roundingFor(unit)?.(days) ?? null };
  },
});

function timeRounding(unit: string, zone: TimeZone): (micros: Exact) => Exact | null {
  if (unit === "MICROSECOND") return (micros) => micros;
  if (unit === "MILLISECOND") return (micros) => subtractExact(micros, fractionOf(micros) % 1000);
  const startOfPeriod = PERIOD_STARTS.get(unit);
  if (startOfPeriod)
    return (micros) =>
      toMicros(zone.toInstant(startOfPeriod(daysOf(zone.toLocal(secondsOf(micros)))) * SECONDS_PER_DAY));
  const size = SECONDS_IN.get(unit);
  if (!size) return () => null;
  return (micros) => {
    const instant = secondsOf(micros);
    const offset = zone.offsetAt(instant);
    return toMicros(zone.toInstant(Math.floor((instant + offset) / size) * size, offset));
  };
}

const dateTrunc = defineFunction({
  name: "date_trunc",
  arity: 2,
  resolve: () => ({ args: [STRING, TIMESTAMP], returns: TIMESTAMP, nullable: true }),
  compile({ args }, { settings }) {
    const roundingFor = preparedFrom(args[0], (unit) =>
      timeRounding(unit.toUpperCase(), timeZoneOf(settings.timeZone)),
    );
    return { slices: (unit: Slice, micros: Exact) => roundingFor(unit)(micros) };
  },
});

const lastDay = defineFunction({
  name: "last_day",
  arity: 1,
  resolve: () => ({ args: [DATE], returns: DATE }),
  compile: () => ({
    slices(days: number) {
      const { year, month, day } = civilFromDays(days);
      return days - day + daysInMonth(year, month);
    },
  }),
});

const nextDay = defineFunction({
  name: "next_day",
  arity: 2,
  resolve: () => ({ args: [DATE, STRING], returns: DATE, nullable: true }),
  compile({ args }, { settings }) {
    const weekdayFor = preparedFrom(args[1], (text) => {
      const weekday = WEEKDAY_NAMES.findIndex((name) =>
        [2, 3, name.length].some((length) => name.slice(0, length).toUpperCase() === text.toUpperCase()),
      );
      return weekday < 0 && settings.ansi
        ? fail("ILLEGAL_DAY_OF_WEEK", `'${text}' is not a day of the week.`)
        : weekday;
    });
    return {
      slices(days: number, name: Slice) {
        const weekday = weekdayFor(name);
        return weekday < 0 ? null : days + 1 + ((weekday - weekdayOf(days + 1) + 7) % 7);
      },
    };
  },
});

export const TRUNCATION: readonly ScalarFunction[] = [trunc, dateTrunc, lastDay, nextDay];
