// The operators on dates, timestamps and intervals.
import { coerce, type FailureMode } from "../../coercion/cast.ts";
import { widerType } from "../../coercion/widen.ts";
import { addMonths } from "../../datetime/calendar.ts";
import { MICROS_PER_DAY } from "../../datetime/micros.ts";
import { clockOf, shiftTimestamp, toLocalMicros } from "../../datetime/time-zone.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { type Call, type Expr, literal } from "../../expressions/expr.ts";
import type { Implementation } from "../../expressions/implementation.ts";
import type { CalendarInterval } from "../../text/times/intervals.ts";
import {
  DATE,
  DAY_TIME_INTERVAL,
  type DataType,
  DOUBLE,
  INT,
  isFloating,
  LONG,
  TIMESTAMP,
  YEAR_MONTH_INTERVAL,
} from "../../types/data-type.ts";
import {
  addExact,
  divideHalfUp,
  type Exact,
  multiplyExact,
  negateExact,
  powerOfTen,
  subtractExact,
} from "../../types/exact.ts";
import { isDatetime, isInterval, isTimestamp, isUnitInterval } from "../../types/families.ts";
import { doubleToLong, quotientExact, remainderExact } from "../../types/numeric.ts";
import type { Settings } from "../../types/settings.ts";
import type { CallSite } from "../definition.ts";
import { callOf, numericArgument, wrongOperands } from "../signatures.ts";
import { modeOf, rangeCheck, zeroDivisor } from "./failures.ts";

const DAY_INTERVAL: DataType = { kind: "day_time_interval", start: "day", end: "day" };

export function isTemporal(type: DataType): boolean {
  return isDatetime(type) || isInterval(type);
}

export function isWholeDays(type: DataType): boolean {
  return (type.kind === "day_time_interval" && type.end === "day") || ["byte", "short", "int"].includes(type.kind);
}

/** In the call that this gives, the point in time or the interval that is scaled comes first. */
export function resolveTemporal(operator: string, mode: FailureMode, site: CallSite): Expr {
  const [a, b] = site.args;
  const call = (type: DataType, left: Expr, right: Expr): Call =>
    callOf(operator, type, [left, right], { mode }, mode === "try" || undefined);
  const as = (expr: Expr, type: DataType): Expr => coerce(expr, type, site);

  if (operator === "*" || operator === "/") {
    const position = operator === "*" && !isInterval(a.type) ? 1 : 0;
    const interval = site.args[position];
    if (interval.type.kind === "calendar_interval")
      return {
        ...call(interval.type, interval, as(as(site.args[1 - position], numericArgument(site, 1 - position)), DOUBLE)),
        nullable: true,
      };
    if (!isUnitInterval(interval.type)) return wrongOperands(site);
    const type = interval.type.kind === "day_time_interval" ? DAY_TIME_INTERVAL : YEAR_MONTH_INTERVAL;
    return call(type, interval, as(site.args[1 - position], numericArgument(site, 1 - position)));
  }
  if ([a, b].every(({ type }) => isInterval(type) || type.kind === "null") && operator !== "%") {
    const type = widerType([a.type, b.type], site.settings) ?? wrongOperands(site);
    return call(operator === "div" ? LONG : type, as(a, type), as(b, type));
  }
  if (operator !== "+" && operator !== "-") return wrongOperands(site);

  const swaps = operator === "+" && (isInterval(a.type) || (isDatetime(b.type) && !isDatetime(a.type)));
  const [start, step] = swaps ? [b, a] : [a, b];
  if (start.type.kind === "date" && isWholeDays(step.type)) {
    return call(DATE, start, isInterval(step.type) ? step : as(step, INT));
  }
  if (isDatetime(start.type) && (isInterval(step.type) || (step.type.kind === "null" && operator === "+"))) {
    const addsTime = step.type.kind === "day_time_interval" || step.type.kind === "null";
    const type = start.type.kind === "date" && addsTime ? TIMESTAMP : start.type;
    if (step.type.kind === "null") return literal(null, type);
    return call(type, as(start, type), step);
  }
  if (start.type.kind === "string" && isInterval(step.type) && step.type.kind !== "year_month_interval") {
    return as(call(TIMESTAMP, as(start, TIMESTAMP), step), start.type);
  }
  const readsAsTime = ({ type }: Expr): boolean => isDatetime(type) || type.kind === "string" || type.kind === "null";
  if (operator === "+" || !readsAsTime(a) || !readsAsTime(b)) return wrongOperands(site);
  if (!site.settings.ansi && a.type.kind === "date" && b.type.kind === "string") return wrongOperands(site);
  const times = [a.type, b.type].filter(isDatetime);
  const type =
    times.length === 2 && times.every(isTimestamp) && a.type.kind !== b.type.kind
      ? (times.find(({ kind }) => kind === "timestamp_ntz") as DataType)
      : (widerType(times, site.settings) as DataType);
  return call(type.kind === "date" ? DAY_INTERVAL : DAY_TIME_INTERVAL, as(a, type), as(b, type));
}

export function temporalKernel(call: Call, settings: Settings): Implementation {
  const [left, right] = call.args.map((arg) => arg.type);
  // Intervals never wrap around, whatever the mode.
  const mode = modeOf(call) === "try" ? "try" : "ansi";
  const check = rangeCheck(
    call.type,
    mode,
    isUnitInterval(left) ? "INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION" : undefined,
  );
  const byZero = zeroDivisor(
    call.name === "div" ? modeOf(call) : mode,
    call.name === "div" ? undefined : "INTERVAL_DIVIDED_BY_ZERO",
  );
  const combine = call.name === "+" ? addExact : subtractExact;

  if (call.name === "div") return { slices: (a: Exact, b: Exact) => (b === 0 ? byZero() : check(quotientExact(a, b))) };
  if (call.name === "*" || call.name === "/") {
    if (left.kind === "calendar_interval") return calendarScaler(call);
    const scale = scaler(call.name, right);
    return { slices: (a: Exact, b: Exact) => (b === 0 && call.name === "/" ? byZero() : check(scale(a, b))) };
  }
  if (isUnitInterval(left)) return { slices: (a: Exact, b: Exact) => check(combine(a, b)) };
  if (left.kind === "calendar_interval") {
    const checks = [INT, INT, LONG].map((type) => rangeCheck(type, settings.ansi ? "ansi" : "legacy"));
    return { values: (a: Exact[], b: Exact[]) => a.map((part, i) => checks[i](combine(part, b[i]))) };
  }
  const zone = clockOf(left, settings);
  if (right.kind === "date") return { slices: (a: number, b: number) => check(multiplyExact(a - b, MICROS_PER_DAY)) };
  if (isTimestamp(right)) {
    return { slices: (a: Exact, b: Exact) => check(subtractExact(toLocalMicros(a, zone), toLocalMicros(b, zone))) };
  }

  const sign = call.name === "+" ? 1 : -1;
  const shift = (start: Exact, months: number, days: number, micros: Exact): Exact | null => {
    if (left.kind !== "date") return check(combine(shiftTimestamp(start, sign * months, sign * days, zone), micros));
    if (micros !== 0 && settings.ansi)
      fail("INVALID_INTERVAL_WITH_MICROSECONDS_ADDITION", "Only whole days can be added to a date.");
    const date = months === 0 ? Number(start) : addMonths(Number(start), sign * months);
    return check(date + sign * days + Math.floor((sign * Number(micros)) / MICROS_PER_DAY));
  };
  switch (right.kind) {
    case "year_month_interval":
      return { slices: (start: Exact, months: number) => shift(start, months, 0, 0) };
    case "day_time_interval":
      return {
        slices: (start: Exact, micros: Exact) =>
          shift(start, 0, Number(quotientExact(micros, MICROS_PER_DAY)), remainderExact(micros, MICROS_PER_DAY)),
      };
    case "calendar_interval":
      return { values: (start: Exact, interval: CalendarInterval) => shift(start, ...interval) };
    default:
      return { slices: (date: number, days: number) => (date + sign * days) | 0 };
  }
}

/** A fraction of a month is dropped, and a fraction of a day becomes time. */
function calendarScaler(call: Call): Implementation {
  const byZero = zeroDivisor(modeOf(call), "INTERVAL_DIVIDED_BY_ZERO");
  const check = rangeCheck(INT, modeOf(call));
  const whole = (count: number): Exact | null =>
    check(modeOf(call) === "legacy" ? Math.max(-(2 ** 31), Math.min(count, 2 ** 31 - 1)) | 0 : doubleToLong(count));
  return {
    values(interval: CalendarInterval, factor: number) {
      if (call.name === "/" && factor === 0) return byZero();
      const [months, days, micros] = interval.map((part) =>
        call.name === "*" ? Number(part) * factor : Number(part) / factor,
      );
      const parts = [whole(months), whole(days), doubleToLong(Math.round(micros + MICROS_PER_DAY * (days % 1)))];
      return parts.includes(null) ? null : parts;
    },
  };
}

/** Rounds half up. */
function scaler(operator: "*" | "/", factorType: DataType): (interval: Exact, factor: Exact) => Exact {
  if (isFloating(factorType)) {
    return (interval, factor) => {
      const result = operator === "*" ? Number(interval) * Number(factor) : Number(interval) / Number(factor);
      // What is not finite becomes a number that no interval holds.
      const magnitude = Number.isFinite(result) ? Math.round(Math.abs(result)) : 2 ** 64;
      const exact = Number.isSafeInteger(magnitude) ? magnitude : BigInt(magnitude);
      return result < 0 ? negateExact(exact) : exact;
    };
  }
  const one = powerOfTen(factorType.kind === "decimal" ? factorType.scale : 0);
  if (operator === "*") return (interval, factor) => divideHalfUp(multiplyExact(interval, factor), one);
  return (interval, factor) => divideHalfUp(multiplyExact(interval, one), factor);
}
