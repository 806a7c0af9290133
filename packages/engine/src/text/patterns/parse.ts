import { decodeText, encodeText } from "../../columns/slice.ts";
import { civilFromDays, daysFromCivil, isValidDate } from "../../datetime/calendar.ts";
import { SECONDS_PER_DAY, toMicros } from "../../datetime/micros.ts";
import { type TimeZone, UTC } from "../../datetime/time-zone.ts";
import type { Exact } from "../../types/exact.ts";
import { COLON, isDigit, LETTER_Z, MINUS, PLUS, spellsWord } from "../ascii.ts";
import { FieldCursor } from "../times/parse-datetime.ts";
import {
  ERA_NAMES,
  hasLetter,
  MONTH_NAMES,
  namesFor,
  type PatternPart,
  parsePattern,
  rejectPattern,
} from "./syntax.ts";
import { zoneAtStart } from "./zone-names.ts";

const STATED = {
  y: "year",
  M: "month",
  L: "month",
  d: "day",
  D: "dayOfYear",
  H: "hour",
  m: "minute",
  s: "second",
} as const;
type Stated = (typeof STATED)[keyof typeof STATED];
const NOTHING: readonly Stated[] = [];

/** The fields that a pattern lacks are those of 1970-01-01 00:00. */
class Reading extends FieldCursor {
  year = 0;
  month = 0;
  day = 0;
  dayOfYear = 0;
  /** On the 24-hour clock, or -1. */
  hour = 0;
  hourOfHalf = 0;
  /** 0 before noon, 1 after, or -1. */
  half = 0;
  minute = 0;
  second = 0;
  micros = 0;
  isBeforeChrist = false;
  /** The fields that were read, kept only where a pattern could give one twice. */
  given: readonly Stated[] = NOTHING;
  offset: number | undefined;
  zone: TimeZone | undefined;

  reset(): void {
    this.year = 1970;
    this.month = this.day = 1;
    this.hour = this.half = -1;
    this.dayOfYear = this.hourOfHalf = this.minute = this.second = this.micros = 0;
    this.offset = this.zone = undefined;
    this.isBeforeChrist = false;
    this.given = NOTHING;
  }
}

type PartReader = (reading: Reading) => boolean;
type NumberField = readonly [least: number, most: number, store: (reading: Reading, value: number) => unknown];

const MOST_DIGITS = 19;
const MAX_YEAR = 290_000;
const MONTH: NumberField = [1, 12, (reading, value) => (reading.month = value)];
const NUMBERS: Record<string, NumberField> = {
  M: MONTH,
  L: MONTH,
  d: [1, 31, (reading, value) => (reading.day = value)],
  D: [1, 366, (reading, value) => (reading.dayOfYear = value)],
  H: [0, 23, (reading, value) => (reading.hour = value)],
  k: [1, 24, (reading, value) => (reading.hour = value % 24)],
  K: [0, 11, (reading, value) => (reading.hourOfHalf = value)],
  h: [1, 12, (reading, value) => (reading.hourOfHalf = value % 12)],
  m: [0, 59, (reading, value) => (reading.minute = value)],
  s: [0, 59, (reading, value) => (reading.second = value)],
};

/** Without a zone it gives the local time, whatever offset the text has. */
export function patternParser(
  pattern: string,
  zone: TimeZone | undefined,
): (bytes: Uint8Array, start: number, end: number) => Exact | undefined {
  if (hasLetter(pattern, /[EFQq]/))
    rejectPattern(pattern, "has a weekday or a quarter, which can be formatted but not parsed");
  const read = sequenceReader(parsePattern(pattern), hasLetter(pattern, /D|([yMLdHms])(?!\1).*\1/));
  const reading = new Reading();
  return (bytes, start, end) => {
    reading.point(bytes, start, end);
    reading.reset();
    if (!read(reading) || reading.at < end) return undefined;
    const { month, day, dayOfYear, half, offset } = reading;
    const year = reading.isBeforeChrist ? 1 - reading.year : reading.year;
    if (reading.hour >= 0 && half >= 0 && half !== Number(reading.hour >= 12)) return undefined;
    if (!isValidDate(year, month, day) || (dayOfYear === 366 && !isValidDate(year, 2, 29))) return undefined;
    const days = dayOfYear > 0 ? daysFromCivil(year, 1, dayOfYear) : daysFromCivil(year, month, day);
    if (
      dayOfYear > 0 &&
      (["month", "day"] as const).some(
        (name) => reading.given.includes(name) && reading[name] !== civilFromDays(days)[name],
      )
    )
      return undefined;
    const hour = reading.hour < 0 ? reading.hourOfHalf + 12 * Math.max(half, 0) : reading.hour;
    const local = days * SECONDS_PER_DAY + hour * 3600 + reading.minute * 60 + reading.second;
    return toMicros(
      zone && offset !== undefined ? local - offset : (zone ? (reading.zone ?? zone) : UTC).toInstant(local),
      reading.micros,
    );
  };
}

/** A field that is given twice must agree with itself. */
function agreeing(read: PartReader, name: Stated | undefined): PartReader {
  if (!name) return read;
  return (reading) => {
    const earlier = reading.given.includes(name) ? reading[name] : undefined;
    reading.given = [...reading.given, name];
    return read(reading) && (earlier === undefined || earlier === reading[name]);
  };
}

function sequenceReader(parts: readonly PatternPart[], mayConflict: boolean): PartReader {
  const readers = parts.map((part, at) => partReader(part, fixedDigitsOf(parts.slice(at + 1)), mayConflict));
  return (reading) => {
    for (let i = 0; i < readers.length; i++) if (!readers[i](reading)) return false;
    return true;
  };
}

/**
 * The digits of the numbers that come next, which a number of any width leaves to them. Java does so only when
 * all of them have a fixed width.
 */
function fixedDigitsOf(parts: readonly PatternPart[]): number {
  let digits = 0;
  for (const part of parts) {
    if (part.kind !== "field" || !(part.letter === "y" || part.letter in NUMBERS)) break;
    if ("ML".includes(part.letter) && part.count > 2) break;
    if (part.count !== (part.letter === "D" ? 3 : 2)) return 0;
    digits += part.count;
  }
  return digits;
}

function readAnyWidth(reading: Reading, least: number, reserved: number): number {
  let end = reading.at;
  while (end < reading.end && isDigit(reading.bytes[end])) end++;
  return reading.digits(least, Math.min(Math.max(least, end - reading.at - reserved), MOST_DIGITS));
}

function yearReader(count: number, reserved: number): PartReader {
  return (reading) => {
    const isNegative = count !== 2 && reading.skip(MINUS);
    // A year that outgrows four or more letters needs a sign.
    const isWide = isNegative || (count > 3 && reading.skip(PLUS));
    const start = reading.at;
    const digits = count === 2 ? reading.digits(2, 2) : readAnyWidth(reading, count, reserved);
    reading.year = count === 2 ? 2000 + digits : isNegative ? -digits : digits;
    return (
      digits >= Number(isNegative) &&
      digits <= MAX_YEAR &&
      (isNegative || count < 4 || isWide === reading.at - start > count)
    );
  };
}

function zoneReader(letter: string): PartReader {
  return (reading) => {
    const [zone, length] = zoneAtStart(decodeText(reading.bytes, reading.at, reading.end), letter);
    reading.zone = zone;
    reading.at += length;
    return zone !== undefined;
  };
}

function partReader(part: PatternPart, reserved: number, mayConflict: boolean): PartReader {
  if (part.kind === "field")
    return agreeing(
      fieldReader(part.letter, part.count, reserved),
      mayConflict ? STATED[part.letter as keyof typeof STATED] : undefined,
    );
  if (part.kind === "text") {
    const [lower, upper] = [part.text.toLowerCase(), part.text.toUpperCase()].map(encodeText);
    if (lower.length === 1) return (reading) => reading.skip(lower[0]) || reading.skip(upper[0]);
    return (reading) => lower.every((byte, i) => reading.skip(byte) || reading.skip(upper[i]));
  }
  const read = sequenceReader(part.parts, mayConflict);
  return (reading) => {
    const before = { ...reading };
    if (!read(reading)) Object.assign(reading, before);
    return true;
  };
}

function fieldReader(letter: string, count: number, reserved: number): PartReader {
  if ("ML".includes(letter) && count > 2)
    return nameReader(namesFor(MONTH_NAMES, count), (reading, i) => (reading.month = i + 1));
  switch (letter) {
    case "G":
      return nameReader(
        count < 4 ? ERA_NAMES.short : ERA_NAMES.long,
        (reading, index) => (reading.isBeforeChrist = index === 0),
      );
    case "V":
    case "z":
    case "O":
      return zoneReader(letter);
    case "a":
      return nameReader(["AM", "PM"], (reading, index) => (reading.half = index));
    case "y":
      return yearReader(count, reserved);
    case "S":
      return (reading) => {
        const start = reading.at;
        reading.micros = reading.fraction(count);
        return reading.at > start;
      };
    case "X":
    case "x":
    case "Z":
      return offsetReader(letter, count);
    default: {
      const [least, most, store] = NUMBERS[letter];
      return (reading) => {
        const value = count === 1 ? readAnyWidth(reading, 1, reserved) : reading.digits(count, letter === "D" ? 3 : 2);
        store(reading, value);
        return value >= least && value <= most;
      };
    }
  }
}

function nameReader(names: readonly string[], store: (reading: Reading, index: number) => unknown): PartReader {
  const words = names.map((name) => name.toLowerCase());
  return (reading) => {
    const { bytes, at, end } = reading;
    const index = words.findIndex((word) => spellsWord(bytes, at, Math.min(end, at + word.length), word));
    if (index < 0) return false;
    reading.at += words[index].length;
    store(reading, index);
    return true;
  };
}

function offsetReader(letter: string, count: number): PartReader {
  const withColon = count === 5 || (count === 3 && letter !== "Z");
  const takesZ = letter === "X" || (letter === "Z" && count === 5);
  const needsMinutes = count > 1 || letter === "Z";
  return (reading) => {
    reading.offset = 0;
    if (takesZ && reading.skip(LETTER_Z)) return true;
    const sign = reading.skip(PLUS) ? 1 : reading.skip(MINUS) ? -1 : 0;
    const hours = reading.digits(2, 2);
    if (withColon && !reading.skip(COLON)) return false;
    const minutes = reading.digits(needsMinutes ? 2 : 0, 2);
    const hasSeconds =
      count > 3 && (withColon ? reading.skip(COLON) : reading.at < reading.end && isDigit(reading.bytes[reading.at]));
    const seconds = hasSeconds ? reading.digits(2, 2) : 0;
    reading.offset = sign * (hours * 3600 + minutes * 60 + seconds);
    return (
      sign !== 0 && hours >= 0 && Math.abs(reading.offset) <= 18 * 3600 && minutes >>> 0 < 60 && seconds >>> 0 < 60
    );
  };
}
