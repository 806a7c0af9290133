// Dates and timestamps in CSV and JSON, where options may name their patterns.
import { daysOf, SECONDS_PER_DAY, secondsOf, toMicros } from "../datetime/micros.ts";
import { type TimeZone, timeZoneOf } from "../datetime/time-zone.ts";
import type { DataType } from "../types/data-type.ts";
import type { Exact } from "../types/exact.ts";
import type { Settings } from "../types/settings.ts";
import { COLON, DOT, isDigit } from "./ascii.ts";
import type { TextWriter } from "./format-value.ts";
import { type ByteParser, byteParserOf, trimming } from "./parse-value.ts";
import { patternWriter } from "./patterns/format.ts";
import { patternParser } from "./patterns/parse.ts";
import { writeDate, writeIsoTimestamp } from "./times/format-datetime.ts";

export interface DatetimeFormats {
  readonly dateFormat?: string;
  readonly timestampFormat?: string;
  readonly timestampNTZFormat?: string;
  readonly timeZone?: string;
}

function patternOf({ kind }: DataType, formats: DatetimeFormats): string | undefined {
  return kind === "date"
    ? formats.dateFormat
    : kind === "timestamp"
      ? formats.timestampFormat
      : formats.timestampNTZFormat;
}

function zoneOf({ kind }: DataType, formats: DatetimeFormats, settings: Settings): TimeZone | undefined {
  return kind === "timestamp" ? timeZoneOf(formats.timeZone ?? settings.timeZone) : undefined;
}

export function datetimeWriterOf(type: DataType, formats: DatetimeFormats, settings: Settings): TextWriter {
  const pattern = patternOf(type, formats);
  const zone = zoneOf(type, formats, settings);
  if (pattern === undefined) {
    return type.kind === "date"
      ? (writeDate as TextWriter)
      : (out, micros) => writeIsoTimestamp(out, micros as Exact, zone);
  }
  const write = patternWriter(pattern, zone ? (formats.timeZone ?? settings.timeZone) : "UTC");
  return type.kind === "date"
    ? (out, days) => write(out, toMicros((days as number) * SECONDS_PER_DAY))
    : (write as TextWriter);
}

export function datetimeParserOf(type: DataType, formats: DatetimeFormats, settings: Settings): ByteParser {
  const pattern = patternOf(type, formats);
  if (pattern === undefined) {
    const asCast = byteParserOf(type, { ...settings, timeZone: formats.timeZone ?? settings.timeZone });
    return trimming(type.kind === "timestamp_ntz" ? withoutZone(asCast) : asCast);
  }
  const parse = patternParser(pattern, zoneOf(type, formats, settings));
  if (type.kind !== "date") return parse;
  return (bytes, start, end) => {
    const micros = parse(bytes, start, end);
    return micros === undefined ? undefined : daysOf(secondsOf(micros));
  };
}

/** A cast ignores the zone after a local time; a file's reader rejects it. */
function withoutZone(parse: ByteParser): ByteParser {
  return (bytes, start, end) => {
    let at = start;
    while (at < end && bytes[at] !== COLON) at++;
    while (at < end && (isDigit(bytes[at]) || bytes[at] === COLON || bytes[at] === DOT)) at++;
    return at === end ? parse(bytes, start, end) : undefined;
  };
}
