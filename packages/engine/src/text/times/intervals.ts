// The text of the three interval types.
import { MICROS_PER_UNIT } from "../../datetime/micros.ts";
import {
  DAY_TIME_UNITS,
  type DayTimeIntervalType,
  YEAR_MONTH_UNITS,
  type YearMonthIntervalType,
} from "../../types/data-type.ts";
import { addExact, type Exact, multiplyExact, negateExact, toExact } from "../../types/exact.ts";
import { bitsOf, fitsBits, quotientExact, remainderExact } from "../../types/numeric.ts";
import { typeText } from "../../types/type-text.ts";

export type UnitIntervalType = YearMonthIntervalType | DayTimeIntervalType;
export type CalendarInterval = readonly [months: number, days: number, micros: Exact];

/** In months or in microseconds. */
export const UNIT_SIZES = { year: 12, month: 1, ...MICROS_PER_UNIT };
type Unit = keyof typeof UNIT_SIZES;

/** What stands before a field that is not the first. */
const SEPARATORS: Partial<Record<Unit, string>> = { month: "-", hour: " ", minute: ":", second: ":" };

function unitsOf({ kind, start, end }: UnitIntervalType): Unit[] {
  const units: readonly Unit[] = kind === "year_month_interval" ? YEAR_MONTH_UNITS : DAY_TIME_UNITS;
  return units.slice(units.indexOf(start), units.indexOf(end) + 1);
}

function fractionText(micros: Exact): string {
  return `.${String(micros).padStart(6, "0")}`.replace(/\.?0*$/, "");
}

export function formatInterval(value: Exact, type: UnitIntervalType): string {
  let rest = value < 0 ? negateExact(value) : value;
  const fields = unitsOf(type).map((unit, position) => {
    const width = unit === "hour" || unit === "minute" || unit === "second" ? 2 : 1;
    const digits = String(quotientExact(rest, UNIT_SIZES[unit])).padStart(width, "0");
    rest = remainderExact(rest, UNIT_SIZES[unit]);
    return `${position === 0 ? "" : SEPARATORS[unit]}${digits}${unit === "second" ? fractionText(rest) : ""}`;
  });
  return `INTERVAL '${value < 0 ? "-" : ""}${fields.join("")}' ${typeText(type).slice("interval ".length).toUpperCase()}`;
}

/** Reads the quoted part of an interval, such as `1 10:30`, or the whole of what `formatInterval` writes. */
export function parseInterval(text: string, type: UnitIntervalType): Exact | undefined {
  const whole = /^interval\s+([+-]?)'([^']*)'\s+(.*)$/i.exec(text);
  if (whole && `interval ${whole[3].toLowerCase().replace(/\s+/g, " ")}` !== typeText(type)) return undefined;
  const units = unitsOf(type);
  const fields = units.map((unit, position) => (position === 0 ? "(\\d+)" : `${SEPARATORS[unit]}(\\d+)`)).join("");
  const match = new RegExp(`^([+-]?)${fields}${type.end === "second" ? "(?:\\.(\\d{1,9}))?" : ""}$`).exec(
    whole?.[2] ?? text,
  );
  if (!match) return undefined;
  let total: Exact = Number((match[units.length + 2] ?? "").padEnd(6, "0").slice(0, 6));
  for (const [position, unit] of units.entries()) {
    const amount = multiplyExact(toExact(BigInt(match[position + 2])), UNIT_SIZES[unit]);
    if (position > 0 && amount >= UNIT_SIZES[units[position - 1]]) return undefined;
    total = addExact(total, amount);
  }
  if ((match[1] === "-") !== (whole?.[1] === "-")) total = negateExact(total);
  return fitsBits(total, bitsOf(type)) ? total : undefined;
}

export function formatCalendarInterval([months, days, micros]: CalendarInterval): string {
  const { hour, minute, second } = MICROS_PER_UNIT;
  const ofMinute = Number(remainderExact(micros, minute));
  const seconds = `${ofMinute < 0 ? "-" : ""}${Math.floor(Math.abs(ofMinute) / second)}${fractionText(Math.abs(ofMinute) % second)}`;
  const parts = [
    `${quotientExact(months, 12)} years`,
    `${remainderExact(months, 12)} months`,
    `${days} days`,
    `${quotientExact(micros, hour)} hours`,
    `${quotientExact(remainderExact(micros, hour), minute)} minutes`,
    `${seconds} seconds`,
  ];
  return parts.filter((part) => !part.startsWith("0 ")).join(" ") || "0 seconds";
}

/** For each unit that may be counted: the part of a calendar interval that it adds to, by how much, and its field. */
const COUNTED_UNITS = new Map<string, readonly [part: number, size: number, field: Unit]>([
  ["year", [0, 12, "year"]],
  ["month", [0, 1, "month"]],
  ["week", [1, 7, "day"]],
  ["day", [1, 1, "day"]],
  ["hour", [2, MICROS_PER_UNIT.hour, "hour"]],
  ["minute", [2, MICROS_PER_UNIT.minute, "minute"]],
  ["second", [2, MICROS_PER_UNIT.second, "second"]],
  ["millisecond", [2, 1000, "second"]],
  ["microsecond", [2, 1, "second"]],
]);

/** Reads counted units, such as `1 year -2 days`, and tells which fields they touch. */
export function parseCountedUnits(text: string): { interval: CalendarInterval; fields: Set<Unit> } | undefined {
  const rest = text
    .trim()
    .toLowerCase()
    .replace(/^interval\s+/, "");
  const parts: Exact[] = [0, 0, 0];
  const fields = new Set<Unit>();
  let read = 0;
  for (const match of rest.matchAll(/([+-]?)\s*(?=\.?\d)(\d*)(?:\.(\d{0,9}))?\s+([a-z]+?)s?(?:\s+|$)/gy)) {
    const [all, sign, whole, fraction, unit] = match;
    const counted = COUNTED_UNITS.get(unit);
    if (!counted || (fraction !== undefined && unit !== "second")) return undefined;
    const [part, size, field] = counted;
    const micros = Number((fraction ?? "").padEnd(6, "0").slice(0, 6));
    const amount = addExact(multiplyExact(toExact(BigInt(whole)), size), micros);
    parts[part] = addExact(parts[part], sign === "-" ? negateExact(amount) : amount);
    fields.add(field);
    read += all.length;
  }
  if (read === 0 || read < rest.length || !parts.every((part, i) => fitsBits(part, i < 2 ? 32 : 64))) return undefined;
  return { interval: [Number(parts[0]), Number(parts[1]), parts[2]], fields };
}
