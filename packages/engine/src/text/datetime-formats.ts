// Dates and timestamps in CSV and JSON, where options may name their patterns.
import { daysOf, SECONDS_PER_DAY, secondsOf, toMicros } from "../datetime/micros.ts";
import { type TimeZone, timeZoneOf, UTC } from "../datetime/time-zone.ts";
import type { DataType } from "../types/data-type.ts";
import type { Exact } from "../types/exact.ts";
import type { Settings } from "../types/settings.ts";
import { writeDate, writeIsoTimestamp } from "./format-datetime.ts";
import type { TextWriter } from "./format-value.ts";
import { type ByteParser, byteParserOf, trimming } from "./parse-value.ts";
import { patternWriter } from "./patterns/format.ts";
import { patternParser } from "./patterns/parse.ts";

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
  const write = patternWriter(pattern, zone ?? UTC);
  return type.kind === "date"
    ? (out, days) => write(out, toMicros((days as number) * SECONDS_PER_DAY))
    : (write as TextWriter);
}

export function datetimeParserOf(type: DataType, formats: DatetimeFormats, settings: Settings): ByteParser {
  const pattern = patternOf(type, formats);
  if (pattern === undefined)
    return trimming(byteParserOf(type, { ...settings, timeZone: formats.timeZone ?? settings.timeZone }));
  const parse = patternParser(pattern, zoneOf(type, formats, settings));
  if (type.kind !== "date") return parse;
  return (bytes, start, end) => {
    const micros = parse(bytes, start, end);
    return micros === undefined ? undefined : daysOf(secondsOf(micros));
  };
}
