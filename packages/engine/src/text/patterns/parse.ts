import { encodeText } from "../../columns/slice.ts";
import { daysFromCivil, isValidDate } from "../../datetime/calendar.ts";
import { SECONDS_PER_DAY, toMicros } from "../../datetime/micros.ts";
import { type TimeZone, UTC } from "../../datetime/time-zone.ts";
import { fail } from "../../errors/sparquet-error.ts";
import type { Exact } from "../../types/exact.ts";
import { COLON, LETTER_Z, MINUS, PLUS, spellsWord } from "../ascii.ts";
import { FieldCursor } from "../parse-datetime.ts";
import { MONTH_NAMES, namesFor, type PatternPart, parsePattern } from "./syntax.ts";

/** The fields that a pattern lacks are those of 1970-01-01 00:00. */
class Reading extends FieldCursor {
  year = 0;
  month = 0;
  day = 0;
  dayOfYear = 0;
  /** On the 24-hour clock, or -1. */
  hour = 0;
  hourOfHalf = 0;
  half = 0;
  minute = 0;
  second = 0;
  micros = 0;
  offset: number | undefined;

  reset(): void {
    this.year = 1970;
    this.month = this.day = 1;
    this.hour = -1;
    this.dayOfYear = this.hourOfHalf = this.half = this.minute = this.second = this.micros = 0;
    this.offset = undefined;
  }
}

type PartReader = (reading: Reading) => boolean;
type NumberField = readonly [least: number, most: number, store: (reading: Reading, value: number) => unknown];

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
  const read = sequenceReader(parsePattern(pattern));
  const reading = new Reading();
  return (bytes, start, end) => {
    reading.point(bytes, start, end);
    reading.reset();
    if (!read(reading) || reading.at < end) return undefined;
    const { year, month, day, dayOfYear, offset } = reading;
    if (!isValidDate(year, month, day) || (dayOfYear === 366 && !isValidDate(year, 2, 29))) return undefined;
    const days = dayOfYear > 0 ? daysFromCivil(year, 1, dayOfYear) : daysFromCivil(year, month, day);
    const hour = reading.hour < 0 ? reading.hourOfHalf + 12 * reading.half : reading.hour;
    const local = days * SECONDS_PER_DAY + hour * 3600 + reading.minute * 60 + reading.second;
    return toMicros(zone && offset !== undefined ? local - offset : (zone ?? UTC).toInstant(local), reading.micros);
  };
}

function sequenceReader(parts: readonly PatternPart[]): PartReader {
  const readers = parts.map(partReader);
  return (reading) => readers.every((read) => read(reading));
}

function partReader(part: PatternPart): PartReader {
  if (part.kind === "field") return fieldReader(part.letter, part.count);
  if (part.kind === "text") {
    const [lower, upper] = [part.text.toLowerCase(), part.text.toUpperCase()].map(encodeText);
    return (reading) => lower.every((byte, i) => reading.skip(byte) || reading.skip(upper[i]));
  }
  const read = sequenceReader(part.parts);
  return (reading) => {
    const before = { ...reading };
    if (!read(reading)) Object.assign(reading, before);
    return true;
  };
}

function fieldReader(letter: string, count: number): PartReader {
  if ("ML".includes(letter) && count > 2)
    return nameReader(namesFor(MONTH_NAMES, count), (reading, i) => (reading.month = i + 1));
  switch (letter) {
    case "E":
      return fail("INVALID_DATETIME_PATTERN", "A day of the week can be formatted, but not parsed.");
    case "a":
      return nameReader(["AM", "PM"], (reading, index) => (reading.half = index));
    case "y":
      return (reading) => {
        const digits = reading.digits(count, count === 2 || count > 3 ? count : 6);
        reading.year = count === 2 ? 2000 + digits : digits;
        return digits >= 0;
      };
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
        const value = reading.digits(count, letter === "D" ? 3 : 2);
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
    reading.offset = sign * (hours * 3600 + minutes * 60);
    return sign !== 0 && hours >= 0 && hours <= 18 && minutes >= 0 && minutes < 60;
  };
}
