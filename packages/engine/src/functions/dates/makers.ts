// Dates, timestamps and intervals from their fields.

import { coerce, type FailureMode } from "../../coercion/cast.ts";
import type { Slice } from "../../columns/slice.ts";
import { daysFromCivil, isValidDate } from "../../datetime/calendar.ts";
import {
  fractionOf,
  MICROS_PER_SECOND,
  MICROS_PER_UNIT,
  SECONDS_PER_DAY,
  secondsOf,
  toMicros,
} from "../../datetime/micros.ts";
import { clockOf, timeZoneOf } from "../../datetime/time-zone.ts";
import { fail, notSupported } from "../../errors/sparquet-error.ts";
import type { Call } from "../../expressions/expr.ts";
import {
  CALENDAR_INTERVAL,
  DATE,
  DAY_TIME_INTERVAL,
  type DataType,
  decimalType,
  INT,
  LONG,
  STRING,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  YEAR_MONTH_INTERVAL,
} from "../../types/data-type.ts";
import { addExact, type Exact, multiplyExact } from "../../types/exact.ts";
import { wrapToBits } from "../../types/numeric.ts";
import { rangeCheck } from "../arithmetic/failures.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";
import { wrongCount, wrongType } from "../signatures.ts";
import { preparedFrom } from "../strings/prepared.ts";

const MAX_YEAR = 999_999_999;
const { day: DAY, hour: HOUR, minute: MINUTE } = MICROS_PER_UNIT;

function raisesAt({ settings, name }: CallSite): boolean {
  return settings.ansi && !name.startsWith("try_");
}

function outOfBounds({ options: raises, name }: Call, fields: readonly Exact[]): null {
  if (!raises) return null;
  return fail(
    "DATETIME_FIELD_OUT_OF_BOUNDS.WITH_SUGGESTION",
    `A field of ${name}(${fields.join(", ")}) is out of range.`,
  );
}

function isDate(year: number, month: number, day: number): boolean {
  return Math.abs(year) <= MAX_YEAR && isValidDate(year, month, day);
}

const makeDate = defineFunction({
  name: "make_date",
  arity: 3,
  resolve: (_, site) => ({
    args: [INT, INT, INT],
    returns: DATE,
    options: raisesAt(site),
    nullable: !raisesAt(site) || undefined,
  }),
  compile(call) {
    const check = rangeCheck(DATE, "ansi");
    return {
      slices: (year: number, month: number, day: number) =>
        isDate(year, month, day) ? check(daysFromCivil(year, month, day)) : outOfBounds(call, [year, month, day]),
    };
  },
});

function defineTimestampMaker(name: string, type: DataType): ScalarFunction {
  const most = type.kind === "timestamp" ? 7 : 6;
  return defineFunction({
    name,
    aliases: [`try_${name}`],
    arity: [1, most],
    display: (args, site) => `${site.name}(${args.slice(0, site.name === "try_make_timestamp" ? 6 : most).join(", ")})`,
    resolve(types, site) {
      if (types.length === 1 && name === "make_timestamp") {
        return types[0].kind === "date" ? coerce(site.args[0], type, site) : wrongType(site, 0, "DATE");
      }
      if (types.length <= 3 && types[0].kind === "date") notSupported(`\`${site.name}\` of a date and a TIME`);
      if (types.length < 6) wrongCount(site.name, "6 arguments", types.length);
      const args = [INT, INT, INT, INT, INT, decimalType(16, 6), STRING];
      return { args, returns: type, options: raisesAt(site), nullable: !raisesAt(site) || undefined };
    },
    compile(call, { settings }) {
      const clock = clockOf(type, settings);
      const zoneFor = call.args[6] && preparedFrom(call.args[6], timeZoneOf);
      const check = rangeCheck(type, "ansi");
      return {
        slices(year: number, month: number, day: number, hour: number, minute: number, seconds: Exact, id?: Slice) {
          // Spark keeps only the low 32 bits of the microseconds.
          const micros = wrapToBits(seconds, 32);
          const zone = id ? zoneFor(id) : clock;
          if (micros > MINUTE && micros < MINUTE + MICROS_PER_SECOND && call.options)
            fail("INVALID_FRACTION_OF_SECOND", "The second 60 cannot have a fraction.");
          if (!isDate(year, month, day) || hour >>> 0 > 23 || minute >>> 0 > 59 || micros < 0 || micros > MINUTE)
            return outOfBounds(call, [year, month, day, hour, minute, Number(micros) / MICROS_PER_SECOND]);
          const local =
            daysFromCivil(year, month, day) * SECONDS_PER_DAY + hour * 3600 + minute * 60 + secondsOf(micros);
          return check(toMicros(zone.toInstant(local), fractionOf(micros)));
        },
      };
    },
  });
}

/** Missing fields are zero, and the column's name shows them. */
function intervalFields(
  types: readonly DataType[],
  returns: DataType,
): Pick<ScalarFunction, "arity" | "display" | "resolve"> {
  return {
    arity: [0, types.length],
    display: (args, { name }) =>
      `${name}(${types.map((type, at) => args[at] ?? (type === INT ? "0" : "0.000000")).join(", ")})`,
    resolve(_, site) {
      const raises = raisesAt(site) || returns.kind !== "calendar_interval";
      return { args: types, returns, options: raises ? "ansi" : "try", nullable: !raises || undefined };
    },
  };
}

function totalMicros(days: number, hours: number, minutes: number, micros: Exact): Exact {
  return [multiplyExact(days, DAY), multiplyExact(hours, HOUR), multiplyExact(minutes, MINUTE)].reduce(
    addExact,
    micros,
  );
}

const SECONDS = decimalType(18, 6);
const INTERVAL_OVERFLOW = "INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION";

const makeYearMonth = defineFunction({
  name: "make_ym_interval",
  ...intervalFields([INT, INT], YEAR_MONTH_INTERVAL),
  compile({ type }) {
    const check = rangeCheck(type, "ansi", INTERVAL_OVERFLOW);
    return { slices: (years = 0, months = 0) => check(years * 12 + months) };
  },
});

const makeDayTime = defineFunction({
  name: "make_dt_interval",
  ...intervalFields([INT, INT, INT, SECONDS], DAY_TIME_INTERVAL),
  compile({ type }) {
    const check = rangeCheck(type, "ansi", INTERVAL_OVERFLOW);
    return {
      slices: (days = 0, hours = 0, minutes = 0, micros: Exact = 0) => check(totalMicros(days, hours, minutes, micros)),
    };
  },
});

const makeInterval = defineFunction({
  name: "make_interval",
  aliases: ["try_make_interval"],
  ...intervalFields([INT, INT, INT, INT, INT, INT, SECONDS], CALENDAR_INTERVAL),
  compile({ options }) {
    const checks = [INT, INT, LONG].map((type) => rangeCheck(type, options as FailureMode));
    return {
      values(years = 0, months = 0, weeks = 0, days = 0, hours = 0, minutes = 0, micros: Exact = 0) {
        const parts = [years * 12 + months, weeks * 7 + days, totalMicros(0, hours, minutes, micros)].map((part, at) =>
          checks[at](part),
        );
        return parts.includes(null) ? null : parts;
      },
    };
  },
});

export const MAKERS: readonly ScalarFunction[] = [
  makeDate,
  defineTimestampMaker("make_timestamp", TIMESTAMP),
  defineTimestampMaker("make_timestamp_ltz", TIMESTAMP),
  defineTimestampMaker("make_timestamp_ntz", TIMESTAMP_NTZ),
  makeYearMonth,
  makeDayTime,
  makeInterval,
];
