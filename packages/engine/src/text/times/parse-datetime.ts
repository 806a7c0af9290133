// Dates and timestamps in the spellings that Spark's casts take. The text is already trimmed.
import { compareBytes, decodeText } from "../../columns/slice.ts";
import { daysFromCivil, isValidDate } from "../../datetime/calendar.ts";
import { daysOf, SECONDS_PER_DAY, toMicros } from "../../datetime/micros.ts";
import { findTimeZone, type TimeZone, UTC } from "../../datetime/time-zone.ts";
import type { Exact } from "../../types/exact.ts";
import { fitsBits } from "../../types/numeric.ts";
import { COLON, DOT, isDigit, LETTER_T, LETTER_Z, MINUS, PLUS, SPACE, ZERO } from "../ascii.ts";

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

/** Two digits as a number. Anything else gives a negative one, even after it is added to a hundred times another. */
function pairAt(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >>> 0 <= 9 && ones >>> 0 <= 9 ? tens * 10 + ones : -10_000;
}

/** The ten bytes `yyyy-MM-dd`, which is how nearly all dates are spelt. */
function isoDateAt(bytes: Uint8Array, at: number): number | undefined {
  if (bytes[at + 4] !== MINUS || bytes[at + 7] !== MINUS) return undefined;
  const year = pairAt(bytes, at) * 100 + pairAt(bytes, at + 2);
  const month = pairAt(bytes, at + 5);
  const day = pairAt(bytes, at + 8);
  return year >= 0 && isValidDate(year, month, day) ? daysFromCivil(year, month, day) : undefined;
}

/** The eight bytes `HH:mm:ss` as seconds, or -1. */
function isoTimeAt(bytes: Uint8Array, at: number): number {
  if (bytes[at + 2] !== COLON || bytes[at + 5] !== COLON) return -1;
  const hour = pairAt(bytes, at);
  const minute = pairAt(bytes, at + 3);
  const second = pairAt(bytes, at + 6);
  return hour >>> 0 < 24 && minute >>> 0 < 60 && second >>> 0 < 60 ? hour * 3600 + minute * 60 + second : -1;
}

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
  const iso = parseIsoDate(bytes, start, end);
  if (iso !== undefined) return iso;
  cursor.point(bytes, start, end);
  const days = readDate(7);
  return days !== undefined && fitsBits(days, 32) ? days : undefined;
}

/** Exactly `yyyy-MM-dd`. */
export function parseIsoDate(bytes: Uint8Array, start: number, end: number): number | undefined {
  return end - start === 10 ? isoDateAt(bytes, start) : undefined;
}

/** In place of the day of a time that has no date. No year of six digits reaches it. */
const TODAY = 2 ** 29;

export class TimestampParser {
  private lastZoneId: Uint8Array = new Uint8Array(0);
  private lastZone: TimeZone | undefined;

  /** Without a session zone it reads local times: a zone in the text is checked and then ignored. */
  constructor(
    private readonly sessionZone: TimeZone | undefined,
    private readonly nowSeconds: number,
  ) {}

  parse(bytes: Uint8Array, start: number, end: number): Exact | undefined {
    const seconds = end - start >= 19 && startsTime(bytes[start + 10]) ? isoTimeAt(bytes, start + 11) : -1;
    const days = seconds < 0 ? undefined : isoDateAt(bytes, start);
    if (days === undefined) return this.parseAnySpelling(bytes, start, end);
    if (end - start === 19) return toMicros((this.sessionZone ?? UTC).toInstant(days * SECONDS_PER_DAY + seconds));
    cursor.point(bytes, start + 19, end);
    return isDigit(bytes[start + 19]) ? undefined : this.finish(days, seconds);
  }

  private parseAnySpelling(bytes: Uint8Array, start: number, end: number): Exact | undefined {
    const { sessionZone } = this;
    const timeOnly =
      bytes[start] === LETTER_T || (end - start > 2 && (bytes[start + 1] === COLON || bytes[start + 2] === COLON));
    if (timeOnly && !sessionZone) return undefined;
    cursor.point(bytes, start, end);
    const days = timeOnly ? TODAY : readDate(6);
    if (days === undefined) return undefined;
    if (cursor.at === end) return this.finish(days, 0);
    if (startsTime(bytes[cursor.at])) cursor.at++;
    const hour = cursor.digits(1, 2);
    const minute = cursor.skip(COLON) ? cursor.digits(1, 2) : 0;
    const hasSecond = cursor.skip(COLON);
    const second = hasSecond ? cursor.digits(1, 2) : 0;
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59) return undefined;
    return hasSecond || cursor.at === end ? this.finish(days, hour * 3600 + minute * 60 + second) : undefined;
  }

  /** Reads the fraction and the zone, where there are any. */
  private finish(days: number, seconds: number): Exact | undefined {
    const fraction = cursor.skip(DOT) ? cursor.fraction(cursor.end) : 0;
    const named = cursor.at < cursor.end ? this.zoneAt(cursor.bytes, cursor.at, cursor.end) : this.sessionZone;
    if (!named && cursor.at < cursor.end) return undefined;
    const zone = (this.sessionZone && named) ?? UTC;
    const day = days === TODAY ? daysOf(zone.toLocal(this.nowSeconds)) : days;
    const micros = toMicros(zone.toInstant(day * SECONDS_PER_DAY + seconds), fraction);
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
