import { civilFromDays, dayOfYear, thursdayOfWeek, weekdayOf } from "../../datetime/calendar.ts";
import { fractionOf, MICROS_PER_SECOND, secondOfDay, secondsOf } from "../../datetime/micros.ts";
import { clockOf } from "../../datetime/time-zone.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { js } from "../../expressions/code.ts";
import { type Call, literal } from "../../expressions/expr.ts";
import { type CalendarInterval, UNIT_SIZES } from "../../text/times/intervals.ts";
import { BYTE, DATE, type DataType, DOUBLE, decimalType, INT, STRING, TIMESTAMP } from "../../types/data-type.ts";
import type { Exact } from "../../types/exact.ts";
import { addExact } from "../../types/exact.ts";
import { isInterval, isTimestamp, isUnitInterval } from "../../types/families.ts";
import { quotientExact, remainderExact } from "../../types/numeric.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, constantArgument } from "../signatures.ts";

const DATE_PARTS: Record<string, (days: number) => number> = {
  year: (days) => civilFromDays(days).year,
  quarter: (days) => ((civilFromDays(days).month + 2) / 3) | 0,
  month: (days) => civilFromDays(days).month,
  day: (days) => civilFromDays(days).day,
  dayofyear: dayOfYear,
  dayofweek: (days) => weekdayOf(days + 1) + 1,
  weekday: weekdayOf,
  weekofyear: (days) => ((dayOfYear(thursdayOfWeek(days)) + 6) / 7) | 0,
};
/** Parts that only `extract` gives. */
const ISO_PARTS: typeof DATE_PARTS = {
  yearofweek: (days) => civilFromDays(thursdayOfWeek(days)).year,
  dayofweek_iso: (days) => weekdayOf(days) + 1,
};
const TIME_PARTS: Record<string, (secondOfDay: number) => number> = {
  hour: (second) => (second / 3600) | 0,
  minute: (second) => ((second / 60) | 0) % 60,
  second: (second) => second % 60,
};
const UNIT_SPELLINGS: Record<string, string> = {
  year: "year y years yr yrs",
  yearofweek: "yearofweek",
  quarter: "quarter qtr",
  month: "month mon mons months",
  weekofyear: "week w weeks",
  day: "day d days",
  dayofweek: "dayofweek dow",
  dayofweek_iso: "dayofweek_iso dow_iso",
  dayofyear: "doy",
  hour: "hour h hours hr hrs",
  minute: "minute m min mins minutes",
  second: "second s sec seconds secs",
};
const SECONDS = decimalType(8, 6);
const INTERVAL_CYCLES: Record<string, number> = { month: 12, hour: 24, minute: 60 };

function timeType(type: DataType): DataType {
  return isTimestamp(type) ? type : TIMESTAMP;
}

const dateParts = Object.entries(DATE_PARTS).map(([name, part]) =>
  defineFunction({
    name,
    aliases: name === "day" ? ["dayofmonth"] : [],
    arity: 1,
    resolve: () => ({ args: [DATE], returns: INT }),
    compile: () => ({ emit: ([days]) => js`${part}(${days})` }),
  }),
);

const timeParts = Object.entries(TIME_PARTS).map(([name, part]) =>
  defineFunction({
    name,
    arity: 1,
    resolve: ([type]) => ({ args: [timeType(type)], returns: INT }),
    compile({ args }, { settings }) {
      const zone = clockOf(args[0].type, settings);
      return { slices: (micros: Exact) => part(secondOfDay(zone.toLocal(secondsOf(micros)))) };
    },
  }),
);

function intervalHas(type: DataType, unit: string): boolean {
  if (!isUnitInterval(type) || !(unit in UNIT_SIZES)) return unit in UNIT_SIZES;
  const size = UNIT_SIZES[unit as keyof typeof UNIT_SIZES];
  return size <= UNIT_SIZES[type.start] && size >= UNIT_SIZES[type.end];
}

const extract = defineFunction({
  name: "extract",
  aliases: ["date_part", "datepart"],
  arity: 2,
  display: ([unit, source], { name }) =>
    name === "date_part" ? `${name}(${unit}, ${source})` : `${name}(${unit} FROM ${source})`,
  resolve([, type], site) {
    const spelling = constantArgument(site, 0, STRING) as string | null;
    if (spelling === null) return literal(null, DOUBLE);
    const source = site.args[1];
    const unit = Object.keys(UNIT_SPELLINGS).find((name) =>
      UNIT_SPELLINGS[name].split(" ").includes(spelling.toLowerCase()),
    );
    if (!unit || (isInterval(type) && !intervalHas(type, unit))) {
      return fail("INVALID_EXTRACT_FIELD", `The field ${spelling} cannot be extracted from this value.`);
    }
    if (isInterval(type))
      return callOf("extract", unit === "second" ? SECONDS : unit in INTERVAL_CYCLES ? BYTE : INT, [source], unit);
    // Resolving a plain part checks the type of the source, and casts it.
    const { args } = site.call(unit in TIME_PARTS ? "second" : "year", source) as Call;
    if (unit === "second" || unit in ISO_PARTS) return callOf("extract", unit === "second" ? SECONDS : INT, args, unit);
    return site.call(unit, source);
  },
  compile({ args: [{ type }], options }, { settings }) {
    const unit = options as keyof typeof UNIT_SIZES;
    const partOf = (value: Exact): Exact =>
      unit === "second"
        ? remainderExact(value, UNIT_SIZES.minute)
        : remainderExact(quotientExact(value, UNIT_SIZES[unit]), INTERVAL_CYCLES[unit] ?? 2 ** 32);
    if (isUnitInterval(type)) return { slices: partOf };
    if (type.kind === "calendar_interval") {
      return {
        values: ([months, days, micros]: CalendarInterval) =>
          unit === "day"
            ? addExact(days, partOf(micros))
            : partOf(unit === "year" || unit === "month" ? months : micros),
      };
    }
    if (unit !== "second") return { slices: ISO_PARTS[unit] };
    const zone = clockOf(type, settings);
    return {
      slices: (micros: Exact) =>
        (secondOfDay(zone.toLocal(secondsOf(micros))) % 60) * MICROS_PER_SECOND + fractionOf(micros),
    };
  },
});

export const DATE_PART_FUNCTIONS: readonly ScalarFunction[] = [...dateParts, ...timeParts, extract];
