// Dates and timestamps in the spellings that Spark's casts take. The text is already trimmed.
import { compareBytes, decodeText } from "../columns/slice.ts";
import { daysFromCivil, isValidDate } from "../datetime/calendar.ts";
import { daysOf, SECONDS_PER_DAY, toMicros } from "../datetime/micros.ts";
import { findTimeZone, type TimeZone, UTC } from "../datetime/time-zone.ts";
import type { Exact } from "../types/exact.ts";
import { fitsBits } from "../types/numeric.ts";
import { COLON, DOT, isDigit, LETTER_T, LETTER_Z, MINUS, PLUS, SPACE, ZERO } from "./ascii.ts";

/** A position in text, from which fields are read. */
export class FieldCursor {
  bytes: Uint8Array = new Uint8Array(0);
  at = 0;
  end = 0;

  point(bytes: Uint8Array, start: number, end: number): void {
    this.bytes = bytes;
    this.at = start;
    this.end = end;
  }

  skip(byte: number): boolean {
    if (this.at >= this.end || this.bytes[this.at] !== byte) return false;
    this.at++;
    return true;
  }

  /** Reads up to `most` digits, and gives -1 if there are fewer than `least`. */
  digits(least: number, most: number): number {
    const { bytes, at: start } = this;
    const limit = Math.min(this.end, start + most);
    let value = 0;
    let at = start;
    for (; at < limit && isDigit(bytes[at]); at++) value = value * 10 + bytes[at] - ZERO;
    this.at = at;
    return at - start < least ? -1 : value;
  }

  /** Reads up to `most` digits of a second's fraction, as microseconds. */
  fraction(most: number): number {
    const start = this.at;
    let micros = this.digits(0, Math.min(most, 6));
    for (let count = this.at - start; count < 6; count++) micros *= 10;
    while (this.at < this.end && this.at - start < most && isDigit(this.bytes[this.at])) this.at++;
    return micros;
  }
}

const cursor = new FieldCursor();

/** Reads `yyyy[-m[-d]]`. Only a date with its day may be followed by more text. */
function readDate(mostYearDigits: number): number | undefined {
  const negative = !cursor.skip(PLUS) && cursor.skip(MINUS);
  const digits = cursor.digits(4, mostYearDigits);
  const month = cursor.skip(MINUS) ? cursor.digits(1, 2) : 1;
  const hasDay = cursor.skip(MINUS);
  const day = hasDay ? cursor.digits(1, 2) : 1;
  const year = negative ? 0 - digits : digits;
  if (digits < 0 || !isValidDate(year, month, day)) return undefined;
  if (cursor.at < cursor.end && !(hasDay && startsTime(cursor.bytes[cursor.at]))) return undefined;
  return daysFromCivil(year, month, day);
}

function startsTime(byte: number): boolean {
  return byte === SPACE || byte === LETTER_T;
}

/** Whatever follows the day after a space or a `T` is ignored. */
export function parseDate(bytes: Uint8Array, start: number, end: number): number | undefined {
  cursor.point(bytes, start, end);
  const days = readDate(7);
  return days !== undefined && fitsBits(days, 32) ? days : undefined;
}

/** Exactly `yyyy-MM-dd`. */
export function parseIsoDate(bytes: Uint8Array, start: number, end: number): number | undefined {
  const isShaped = end - start === 10 && bytes[start + 4] === MINUS && bytes[start + 7] === MINUS;
  return isShaped && isDigit(bytes[start]) && isDigit(bytes[end - 1]) ? parseDate(bytes, start, end) : undefined;
}

/** Reads timestamps, and remembers whether the last one named a zone. */
export class TimestampParser {
  sawZone = false;
  private lastZoneId: Uint8Array = new Uint8Array(0);
  private lastZone: TimeZone | undefined;

  /** Without a session zone it reads local times: a zone in the text is checked and then ignored. */
  constructor(
    private readonly sessionZone: TimeZone | undefined,
    private readonly nowSeconds: number,
  ) {}

  parse(bytes: Uint8Array, start: number, end: number): Exact | undefined {
    const { sessionZone } = this;
    const timeOnly =
      bytes[start] === LETTER_T || (end - start > 2 && (bytes[start + 1] === COLON || bytes[start + 2] === COLON));
    if (timeOnly && !sessionZone) return undefined;
    cursor.point(bytes, start, end);
    let days = timeOnly ? 0 : readDate(6);
    if (days === undefined) return undefined;

    let zone = sessionZone ?? UTC;
    let seconds = 0;
    let fraction = 0;
    this.sawZone = false;
    if (cursor.at < end) {
      if (startsTime(bytes[cursor.at])) cursor.at++;
      const hour = cursor.digits(1, 2);
      const minute = cursor.skip(COLON) ? cursor.digits(1, 2) : 0;
      const hasSecond = cursor.skip(COLON);
      const second = hasSecond ? cursor.digits(1, 2) : 0;
      if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59) return undefined;
      seconds = hour * 3600 + minute * 60 + second;
      if (hasSecond && cursor.skip(DOT)) fraction = cursor.fraction(end);
      if (cursor.at < end) {
        const named = hasSecond ? this.zoneAt(bytes, cursor.at, end) : undefined;
        if (!named) return undefined;
        this.sawZone = true;
        if (sessionZone) zone = named;
      }
    }
    if (timeOnly) days = daysOf(zone.toLocal(this.nowSeconds));
    const micros = toMicros(zone.toInstant(days * SECONDS_PER_DAY + seconds), fraction);
    return fitsBits(micros, 64) ? micros : undefined;
  }

  private zoneAt(bytes: Uint8Array, start: number, end: number): TimeZone | undefined {
    if (end - start === 1 && bytes[start] === LETTER_Z) return UTC;
    const { lastZoneId } = this;
    if (compareBytes(bytes, start, end, lastZoneId, 0, lastZoneId.length) !== 0) {
      this.lastZoneId = new Uint8Array(bytes.subarray(start, end));
      this.lastZone = findTimeZone(decodeText(bytes, start, end).trim());
    }
    return this.lastZone;
  }
}
