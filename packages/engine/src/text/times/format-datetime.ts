import { type ByteBuffer, copyBytes } from "../../columns/slice.ts";
import { civilFromDays } from "../../datetime/calendar.ts";
import { daysOf, fractionOf, secondOfDay, secondsOf } from "../../datetime/micros.ts";
import type { TimeZone } from "../../datetime/time-zone.ts";
import type { Exact } from "../../types/exact.ts";
import { COLON, DOT, LETTER_T, LETTER_Z, MINUS, PLUS, SPACE, ZERO } from "../ascii.ts";
import { trimFraction, writeDigits } from "../numbers/format-number.ts";

/** Writes a separator and two digits. */
function writePair(out: ByteBuffer, separator: number, value: number): void {
  const bytes = out.reserve(3);
  const tens = (value / 10) | 0;
  bytes[out.end] = separator;
  bytes[out.end + 1] = ZERO + tens;
  bytes[out.end + 2] = ZERO + value - tens * 10;
  out.end += 3;
}

/** A year with more digits than the width gets a plus sign, as in ISO 8601. */
export function writeYear(out: ByteBuffer, year: number, width: number): void {
  if (year < 0) out.appendByte(MINUS);
  else if (year > 9999 && width >= 4 && year >= 10 ** width) out.appendByte(PLUS);
  writeDigits(out, Math.abs(year), width);
}

// A column's dates repeat, so the ten bytes of recent ones are kept, in slots chosen by the day's low bits.
const DATE_SLOTS = 4096;
const DATE_BYTES = 10;
const slotDays = new Float64Array(DATE_SLOTS).fill(Number.NaN);
const slotTexts = new Uint8Array(DATE_SLOTS * DATE_BYTES);

export function writeDate(out: ByteBuffer, days: number): void {
  const slot = days & (DATE_SLOTS - 1);
  if (slotDays[slot] === days) out.append(slotTexts, slot * DATE_BYTES, (slot + 1) * DATE_BYTES);
  else writeNewDate(out, days, slot);
}

function writeNewDate(out: ByteBuffer, days: number, slot: number): void {
  const start = out.end;
  const { year, month, day } = civilFromDays(days);
  writeYear(out, year, 4);
  writePair(out, MINUS, month);
  writePair(out, MINUS, day);
  if (out.end - start !== DATE_BYTES) return;
  copyBytes(out.bytes, start, out.end, slotTexts, slot * DATE_BYTES);
  slotDays[slot] = days;
}

function writeDateTime(out: ByteBuffer, localSeconds: number, separator: number): void {
  const second = secondOfDay(localSeconds);
  writeDate(out, daysOf(localSeconds));
  writePair(out, separator, (second / 3600) | 0);
  writePair(out, COLON, ((second / 60) | 0) % 60);
  writePair(out, COLON, second % 60);
}

/** As a cast to string. */
export function writeTimestamp(out: ByteBuffer, micros: Exact, zone: TimeZone): void {
  writeDateTime(out, zone.toLocal(secondsOf(micros)), SPACE);
  const fraction = fractionOf(micros);
  if (fraction === 0) return;
  out.appendByte(DOT);
  writeDigits(out, fraction, 6);
  trimFraction(out);
}

/** The default of CSV and JSON: ISO 8601 to the millisecond, with the offset when there is a zone. */
export function writeIsoTimestamp(out: ByteBuffer, micros: Exact, zone: TimeZone | undefined): void {
  const instant = secondsOf(micros);
  const offset = zone ? zone.offsetAt(instant) : 0;
  writeDateTime(out, instant + offset, LETTER_T);
  out.appendByte(DOT);
  writeDigits(out, (fractionOf(micros) / 1000) | 0, 3);
  if (!zone) return;
  if (offset === 0) out.appendByte(LETTER_Z);
  else writeOffset(out, offset, true);
  if (offset % 60 !== 0) writePair(out, COLON, Math.abs(offset) % 60);
}

export function writeOffset(out: ByteBuffer, offset: number, withColon: boolean): void {
  const minutes = (Math.abs(offset) / 60) | 0;
  writePair(out, offset < 0 ? MINUS : PLUS, (minutes / 60) | 0);
  if (withColon) out.appendByte(COLON);
  writeDigits(out, minutes % 60, 2);
}
