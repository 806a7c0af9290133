// The values of SQL's literals.
import { daysOf, MICROS_PER_DAY, SECONDS_PER_DAY, secondsOf, toMicros } from "../datetime/micros.ts";
import { clockOf, timeZoneOf, toLocalMicros } from "../datetime/time-zone.ts";
import { fail } from "../errors/sparquet-error.ts";
import { type Literal, literal } from "../expressions/expr.ts";
import {
  BINARY,
  BYTE,
  DATE,
  DAY_TIME_UNITS,
  type DataType,
  DOUBLE,
  decimalType,
  FLOAT,
  INT,
  LONG,
  MAX_DECIMAL_PRECISION,
  SHORT,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  YEAR_MONTH_UNITS,
} from "../types/data-type.ts";
import { addExact, type Exact, multiplyExact, negateExact } from "../types/exact.ts";
import { bitsOf, fitsBits, shiftDigits } from "../types/numeric.ts";
import type { Settings } from "../types/settings.ts";
import { typeText } from "../types/type-text.ts";
import { parseDecimalDigits } from "./numbers/parse-number.ts";
import { parseHex, parserOf } from "./parse-value.ts";
import { parseCountedUnits, parseInterval, type UnitIntervalType } from "./times/intervals.ts";

type LiteralKeyword = "date" | "timestamp" | "timestamp_ntz" | "timestamp_ltz" | "interval" | "x";

interface IntervalPart {
  readonly value: string;
  readonly unit: string;
  readonly toUnit?: string;
}

const SUFFIX_TYPES: Record<string, DataType> = { Y: BYTE, S: SHORT, L: LONG, F: FLOAT, D: DOUBLE };
const DAYS_FROM_TODAY = new Map([
  ["yesterday", -1],
  ["today", 0],
  ["tomorrow", 1],
]);

export function typedLiteral(keyword: LiteralKeyword, text: string, settings: Settings): Literal {
  const invalid = (): never =>
    fail("INVALID_TYPED_LITERAL", `'${text}' is not a valid ${keyword.toUpperCase()} literal.`);
  if (keyword === "interval") return countedInterval(text) ?? invalid();
  if (keyword === "x") return literal(parseHex(text) ?? invalid(), BINARY);
  const type = keyword === "date" ? DATE : keyword === "timestamp_ntz" ? TIMESTAMP_NTZ : TIMESTAMP;
  return literal(parserOf(type, settings)(text) ?? namedTime(text, type, settings) ?? invalid(), type);
}

/** The date or timestamp that a word such as `today` stands for, in a literal or a constant that is cast. */
export function namedTime(text: string, type: DataType, settings: Settings): Exact | undefined {
  const word = text.trim().toLowerCase();
  if (word === "epoch") return 0;
  const shift = word === "now" ? 0 : DAYS_FROM_TODAY.get(word);
  if (shift === undefined) return undefined;
  const localNow = toLocalMicros(settings.now, timeZoneOf(settings.timeZone));
  const days = daysOf(secondsOf(localNow)) + shift;
  if (type.kind === "date") return days;
  if (word === "now") return type.kind === "timestamp" ? settings.now : localNow;
  return toMicros(clockOf(type, settings).toInstant(days * SECONDS_PER_DAY));
}

export function numberLiteral(text: string): Literal {
  if (/^-?\d{1,9}$/.test(text)) return literal(Number(text) + 0, INT);
  const [, digits, suffix] = /^(.*?)(BD|[YSLFD]?)$/.exec(text.toUpperCase()) as RegExpExecArray;
  const number = parseDecimalDigits(digits) ?? fail("PARSE_SYNTAX_ERROR", `${text} is not a number.`);
  const type = SUFFIX_TYPES[suffix] ?? (suffix === "" && digits.includes("E") ? DOUBLE : undefined);
  const outOfRange = (): never =>
    fail("INVALID_NUMERIC_LITERAL_RANGE", `${text} is out of range for ${typeText(type)}.`);
  if (type === FLOAT || type === DOUBLE) {
    const value = type === FLOAT ? Math.fround(Number(digits)) : Number(digits);
    const largest = type === FLOAT ? (2 - 2 ** -23) * 2 ** 127 : Number.MAX_VALUE;
    return Math.abs(Number(digits)) <= largest ? literal(value, type) : outOfRange();
  }
  if (type) return fitsBits(number.unscaled, bitsOf(type)) ? literal(number.unscaled, type) : outOfRange();
  if (suffix === "" && !digits.includes(".") && fitsBits(number.unscaled, 64)) {
    return literal(number.unscaled, fitsBits(number.unscaled, 32) ? INT : LONG);
  }
  const scale = Math.max(number.scale, 0);
  const precision = Math.max(number.precision + scale - number.scale, scale);
  if (precision > MAX_DECIMAL_PRECISION) {
    fail("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION", `${text} has ${precision} digits, and a decimal holds at most 38.`);
  }
  return literal(shiftDigits(number.unscaled, scale - number.scale), decimalType(precision, scale));
}

export function intervalLiteral(parts: readonly IntervalPart[], negative: boolean): Literal {
  const text = parts.map(({ value, unit }) => `${value} ${unit}`).join(" ");
  const interval = parts.some((part) => part.toUnit) ? rangedInterval(parts) : countedInterval(text);
  if (!interval) return fail("INVALID_INTERVAL_FORMAT", `INTERVAL ${text} is malformed or out of range.`);
  return negative ? literal(negateExact(interval.value as Exact), interval.type) : interval;
}

function rangedInterval(parts: readonly IntervalPart[]): Literal | undefined {
  if (parts.length > 1) fail("PARSE_SYNTAX_ERROR", "An interval with TO can have no other part.");
  const [start, end] = [parts[0].unit, parts[0].toUnit ?? ""].map((unit) => unit.toLowerCase().replace(/s$/, ""));
  const units: readonly string[] = start === "year" ? YEAR_MONTH_UNITS : DAY_TIME_UNITS;
  if (!units.includes(start) || units.indexOf(end) <= units.indexOf(start)) {
    fail("INVALID_INTERVAL_FORMAT", `There is no interval from ${start} to ${end}.`);
  }
  const type = { kind: start === "year" ? "year_month_interval" : "day_time_interval", start, end } as UnitIntervalType;
  const value = parseInterval(parts[0].value.trim(), type);
  return value === undefined ? undefined : literal(value, type);
}

function countedInterval(text: string): Literal | undefined {
  const parsed = parseCountedUnits(text);
  if (!parsed) return undefined;
  const [months, days, micros] = parsed.interval;
  const long = (["year", "month"] as const).filter((unit) => parsed.fields.has(unit));
  const short = DAY_TIME_UNITS.filter((unit) => parsed.fields.has(unit));
  if (long.length > 0 && short.length > 0) {
    fail(
      "INVALID_INTERVAL_FORMAT",
      `The interval '${text}' mixes years or months with smaller units.`,
      "Add two intervals, or use make_interval.",
    );
  }
  if (long.length > 0)
    return literal(months, { kind: "year_month_interval", start: long[0], end: long[long.length - 1] });
  const total = addExact(multiplyExact(days, MICROS_PER_DAY), micros);
  if (!fitsBits(total, 64)) return undefined;
  return literal(total, { kind: "day_time_interval", start: short[0], end: short[short.length - 1] });
}
