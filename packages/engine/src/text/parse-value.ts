// The cast from string.
import { decodeText, encodeText } from "../columns/slice.ts";
import { secondsOf } from "../datetime/micros.ts";
import { timeZoneOf } from "../datetime/time-zone.ts";
import type { DataType } from "../types/data-type.ts";
import { bitsOf, fitsBits, fitsPrecision } from "../types/numeric.ts";
import type { Settings } from "../types/settings.ts";
import type { Value } from "../types/value.ts";
import { skipBlanks, skipBlanksBack, spellsWord } from "./ascii.ts";
import { parseDecimal, parseDouble, parseInteger } from "./numbers/parse-number.ts";
import { parseCountedUnits, parseInterval } from "./times/intervals.ts";
import { parseDate, TimestampParser } from "./times/parse-datetime.ts";

/** Gives `undefined` for text that is no value of the type. */
export type ByteParser = (bytes: Uint8Array, start: number, end: number) => Value | undefined;

export function parserOf(type: DataType, settings: Settings): (text: string) => Value | undefined {
  if (type.kind === "string") return (text) => text;
  if (type.kind === "binary") return encodeText;
  const parse = trimming(byteParserOf(type, settings));
  return (text) => {
    const bytes = encodeText(text);
    return parse(bytes, 0, bytes.length);
  };
}

export function trimming(parse: ByteParser): ByteParser {
  return (bytes, start, end) => {
    const first = skipBlanks(bytes, start, end);
    return parse(bytes, first, skipBlanksBack(bytes, first, end));
  };
}

/** For text that is already trimmed, and any type but string and binary. */
export function byteParserOf(type: DataType, settings: Settings): ByteParser {
  switch (type.kind) {
    case "boolean":
      return parseBoolean;
    case "byte":
    case "short":
    case "int":
    case "long": {
      const bits = bitsOf(type);
      return (bytes, start, end) => {
        const value = parseInteger(bytes, start, end);
        return value !== undefined && fitsBits(value, bits) ? value : undefined;
      };
    }
    case "float":
      return (bytes, start, end) => {
        const value = parseFloating(bytes, start, end);
        return value === undefined ? undefined : Math.fround(value);
      };
    case "double":
      return parseFloating;
    case "decimal":
      return (bytes, start, end) => {
        const value = parseDecimal(bytes, start, end, type.scale);
        return value !== undefined && fitsPrecision(value, type) ? value : undefined;
      };
    case "date":
      return parseDate;
    case "timestamp":
    case "timestamp_ntz": {
      const parser = timestampParserOf(type, settings);
      return (bytes, start, end) => parser.parse(bytes, start, end);
    }
    case "year_month_interval":
    case "day_time_interval":
      return (bytes, start, end) => parseInterval(decodeText(bytes, start, end), type);
    case "calendar_interval":
      return (bytes, start, end) => parseCountedUnits(decodeText(bytes, start, end))?.interval;
    default:
      return () => undefined;
  }
}

function timestampParserOf(type: DataType, { timeZone, now }: Pick<Settings, "timeZone" | "now">): TimestampParser {
  return new TimestampParser(type.kind === "timestamp" ? timeZoneOf(timeZone) : undefined, secondsOf(now));
}

function parseBoolean(bytes: Uint8Array, start: number, end: number): boolean | undefined {
  if (end - start === 1) {
    const letter = String.fromCharCode(bytes[start]);
    return "tTyY1".includes(letter) ? true : "fFnN0".includes(letter) ? false : undefined;
  }
  if (spellsWord(bytes, start, end, "true") || spellsWord(bytes, start, end, "yes")) return true;
  return spellsWord(bytes, start, end, "false") || spellsWord(bytes, start, end, "no") ? false : undefined;
}

function parseFloating(bytes: Uint8Array, start: number, end: number): number | undefined {
  const value = parseDouble(bytes, start, end);
  if (value !== undefined) return value;
  if (spellsWord(bytes, start, end, "nan")) return Number.NaN;
  const sign = /^([+-]?)inf(?:inity)?$/i.exec(decodeText(bytes, start, end))?.[1];
  return sign === undefined ? undefined : Number(`${sign}Infinity`);
}

/** An odd first digit is a byte by itself. */
export function parseHex(text: string): Uint8Array | undefined {
  if (!/^[\da-f]*$/i.test(text)) return undefined;
  return new Uint8Array(Buffer.from(text.length % 2 === 0 ? text : `0${text}`, "hex"));
}
