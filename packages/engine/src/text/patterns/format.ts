import { type ByteBuffer, encodeText } from "../../columns/slice.ts";
import { type CivilDate, civilFromDays, dayOfYear, weekdayOf } from "../../datetime/calendar.ts";
import { daysOf, fractionOf, secondOfDay, secondsOf } from "../../datetime/micros.ts";
import { timeZoneOf } from "../../datetime/time-zone.ts";
import { instantiate, js } from "../../expressions/code.ts";
import type { Exact } from "../../types/exact.ts";
import { LETTER_Z, ZERO } from "../ascii.ts";
import { writeDigits } from "../numbers/format-number.ts";
import { writeOffset, writeYear } from "../times/format-datetime.ts";
import {
  ERA_NAMES,
  hasLetter,
  MONTH_NAMES,
  namesFor,
  type PatternPart,
  parsePattern,
  WEEKDAY_NAMES,
} from "./syntax.ts";
import { zoneNamer } from "./zone-names.ts";

interface Moment extends CivilDate {
  instant: number;
  days: number;
  second: number;
  micros: number;
  offset: number;
}

interface Context {
  readonly zoneId: string;
  /** With an era in the pattern, years count from 1 in both directions. */
  readonly hasEra: boolean;
}

type PartWriter = (out: ByteBuffer, moment: Moment) => void;

const hourOf = ({ second }: Moment): number => (second / 3600) | 0;
const quarterOf = ({ month }: Moment): number => ((month + 2) / 3) | 0;
const QUARTER_NAMES = ["1st quarter", "2nd quarter", "3rd quarter", "4th quarter"];

const NUMBERS: Record<string, (moment: Moment) => number> = {
  M: ({ month }) => month,
  L: ({ month }) => month,
  d: ({ day }) => day,
  D: ({ days }) => dayOfYear(days),
  F: ({ day }) => ((day - 1) % 7) + 1,
  Q: quarterOf,
  q: quarterOf,
  H: hourOf,
  k: (moment) => hourOf(moment) || 24,
  K: (moment) => hourOf(moment) % 12,
  h: (moment) => hourOf(moment) % 12 || 12,
  m: ({ second }) => ((second / 60) | 0) % 60,
  s: ({ second }) => second % 60,
};

export function patternWriter(pattern: string, zoneId: string): (out: ByteBuffer, micros: Exact) => void {
  const zone = timeZoneOf(zoneId);
  const context = { zoneId, hasEra: hasLetter(pattern, /G/) };
  const writers = parsePattern(pattern).flatMap((part) => partWriters(part, context));
  // Each call gets a site of its own, where V8 can inline it.
  const writeParts = instantiate<PartWriter>(
    js`return (out, moment) => { ${writers.map((write) => js`${write}(out, moment);`)} };`,
  );
  const moment: Moment = { year: 0, month: 0, day: 0, instant: 0, days: 0, second: 0, micros: 0, offset: 0 };
  return (out, micros) => {
    const instant = secondsOf(micros);
    moment.instant = instant;
    moment.offset = zone.offsetAt(instant);
    moment.days = daysOf(instant + moment.offset);
    const { year, month, day } = civilFromDays(moment.days);
    moment.year = year;
    moment.month = month;
    moment.day = day;
    moment.second = secondOfDay(instant + moment.offset);
    moment.micros = fractionOf(micros);
    writeParts(out, moment);
  };
}

function partWriters(part: PatternPart, context: Context): PartWriter[] {
  if (part.kind === "optional") return part.parts.flatMap((inner) => partWriters(inner, context));
  if (part.kind === "field") return [fieldWriter(part.letter, part.count, context)];
  const bytes = encodeText(part.text);
  const [byte] = bytes;
  return [bytes.length === 1 ? (out) => out.appendByte(byte) : (out) => out.append(bytes)];
}

function fieldWriter(letter: string, count: number, { zoneId, hasEra }: Context): PartWriter {
  const named = (names: readonly string[], index: (moment: Moment) => number): PartWriter => {
    const shown = namesFor(names, count);
    return (out, moment) => out.appendText(shown[index(moment)]);
  };
  if ("ML".includes(letter) && count > 2) return named(MONTH_NAMES, (moment) => NUMBERS.M(moment) - 1);
  if ("Qq".includes(letter) && count > 2)
    return named(count === 3 ? ["Q1", "Q2", "Q3", "Q4"] : QUARTER_NAMES, (moment) => quarterOf(moment) - 1);
  switch (letter) {
    case "G":
      return named(count < 4 ? ERA_NAMES.short : ERA_NAMES.long, ({ year }) => Number(year > 0));
    case "V":
      return (out) => out.appendText(zoneId);
    case "z": {
      const nameAt = zoneNamer(zoneId, count === 4);
      return (out, { instant }) => out.appendText(nameAt(instant));
    }
    case "O":
      return (out, { offset }) => out.appendText(localizedOffset(offset, count === 4));
    case "E":
      return named(WEEKDAY_NAMES, ({ days }) => weekdayOf(days));
    case "a":
      return named(["AM", "PM"], (moment) => (hourOf(moment) < 12 ? 0 : 1));
    case "y": {
      const yearOf = (year: number): number => (hasEra && year < 1 ? 1 - year : year);
      if (count === 2) return (out, { year }) => writeDigits(out, Math.abs(yearOf(year)) % 100, 2);
      return (out, { year }) => writeYear(out, yearOf(year), count);
    }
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
      if (count === 2 && letter !== "D") return (out, moment) => writePair(out, number(moment));
      return (out, moment) => writeDigits(out, number(moment), count);
    }
  }
}

function writePair(out: ByteBuffer, value: number): void {
  const bytes = out.reserve(2);
  const tens = (value / 10) | 0;
  bytes[out.end++] = ZERO + tens;
  bytes[out.end++] = ZERO + value - tens * 10;
}

function localizedOffset(offset: number, isFull: boolean): string {
  if (offset === 0) return "GMT";
  const time = new Date(Math.abs(offset) * 1000).toISOString().slice(11, 19).replace(/:00$/, "");
  return `GMT${offset < 0 ? "-" : "+"}${isFull ? time : time.replace(/^0|(?<=^\d\d):00$/g, "")}`;
}
