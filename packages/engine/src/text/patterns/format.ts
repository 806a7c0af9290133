import { type ByteBuffer, encodeText } from "../../columns/slice.ts";
import { civilFromDays, dayOfYear, weekdayOf } from "../../datetime/calendar.ts";
import { daysOf, fractionOf, secondOfDay, secondsOf } from "../../datetime/micros.ts";
import type { TimeZone } from "../../datetime/time-zone.ts";
import type { Exact } from "../../types/exact.ts";
import { LETTER_Z } from "../ascii.ts";
import { writeOffset, writeYear } from "../format-datetime.ts";
import { writeDigits } from "../format-number.ts";
import { MONTH_NAMES, namesFor, type PatternPart, parsePattern, WEEKDAY_NAMES } from "./syntax.ts";

interface Moment {
  days: number;
  second: number;
  micros: number;
  offset: number;
}

type PartWriter = (out: ByteBuffer, moment: Moment) => void;

const hourOf = ({ second }: Moment): number => (second / 3600) | 0;

const NUMBERS: Record<string, (moment: Moment) => number> = {
  M: ({ days }) => civilFromDays(days).month,
  L: ({ days }) => civilFromDays(days).month,
  d: ({ days }) => civilFromDays(days).day,
  D: ({ days }) => dayOfYear(days),
  H: hourOf,
  k: (moment) => hourOf(moment) || 24,
  K: (moment) => hourOf(moment) % 12,
  h: (moment) => hourOf(moment) % 12 || 12,
  m: ({ second }) => ((second / 60) | 0) % 60,
  s: ({ second }) => second % 60,
};

export function patternWriter(pattern: string, zone: TimeZone): (out: ByteBuffer, micros: Exact) => void {
  const writers = parsePattern(pattern).flatMap(partWriters);
  const moment: Moment = { days: 0, second: 0, micros: 0, offset: 0 };
  return (out, micros) => {
    const instant = secondsOf(micros);
    moment.offset = zone.offsetAt(instant);
    moment.days = daysOf(instant + moment.offset);
    moment.second = secondOfDay(instant + moment.offset);
    moment.micros = fractionOf(micros);
    for (const write of writers) write(out, moment);
  };
}

function partWriters(part: PatternPart): PartWriter[] {
  if (part.kind === "optional") return part.parts.flatMap(partWriters);
  if (part.kind === "field") return [fieldWriter(part.letter, part.count)];
  const bytes = encodeText(part.text);
  return [(out) => out.append(bytes)];
}

function fieldWriter(letter: string, count: number): PartWriter {
  const named = (names: readonly string[], index: (moment: Moment) => number): PartWriter => {
    const shown = namesFor(names, count);
    return (out, moment) => out.appendText(shown[index(moment)]);
  };
  if ("ML".includes(letter) && count > 2) return named(MONTH_NAMES, (moment) => NUMBERS.M(moment) - 1);
  switch (letter) {
    case "E":
      return named(WEEKDAY_NAMES, ({ days }) => weekdayOf(days));
    case "a":
      return named(["AM", "PM"], (moment) => (hourOf(moment) < 12 ? 0 : 1));
    case "y":
      if (count === 2) return (out, { days }) => writeDigits(out, Math.abs(civilFromDays(days).year) % 100, 2);
      return (out, { days }) => writeYear(out, civilFromDays(days).year, count);
    case "S":
      return (out, { micros }) => writeDigits(out, Math.floor((micros * 1000) / 10 ** (9 - count)), count);
    case "X":
    case "x":
    case "Z": {
      const withColon = count === 5 || (count === 3 && letter !== "Z");
      return (out, { offset }) => {
        if (offset === 0 && (letter === "X" || (letter === "Z" && count === 5))) return out.appendByte(LETTER_Z);
        writeOffset(out, offset, withColon);
        if (count === 1 && letter !== "Z" && offset % 3600 === 0) out.end -= 2;
        if (count > 3 && offset % 60 !== 0)
          out.appendText((withColon ? ":" : "") + String(Math.abs(offset % 60)).padStart(2, "0"));
      };
    }
    default: {
      const number = NUMBERS[letter];
      return (out, moment) => writeDigits(out, number(moment), count);
    }
  }
}
