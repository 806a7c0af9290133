import { fail } from "../errors/sparquet-error.ts";
import type { DataType } from "../types/data-type.ts";
import type { Exact } from "../types/exact.ts";
import { firstIndexWhere } from "../types/search.ts";
import type { Settings } from "../types/settings.ts";
import { addMonths } from "./calendar.ts";
import { daysOf, fractionOf, SECONDS_PER_DAY, secondOfDay, secondsOf, toMicros } from "./micros.ts";

// No zone has changed its clocks twice within this time, about three days.
const PERIOD_SECONDS = 2 ** 18;
const MAX_DATE_SECONDS = 8.64e12;
const CALENDAR_CYCLE_SECONDS = 146_097 * SECONDS_PER_DAY;
const MAX_OFFSET_SECONDS = 18 * 3600;
const MAX_CACHED_ZONES = 2000;

interface Period {
  readonly before: number;
  readonly changesAt: number;
  readonly after: number;
}

/** All times and offsets are in seconds; a local time counts them since 1970 on the zone's clock. */
export class TimeZone {
  private readonly periods = new Map<number, Period>();

  constructor(
    private readonly fixedOffset: number,
    private readonly region?: Intl.DateTimeFormat,
  ) {}

  offsetAt(instant: number): number {
    if (!this.region) return this.fixedOffset;
    const index = Math.floor(instant / PERIOD_SECONDS);
    const period = this.periods.get(index) ?? this.learnPeriod(index);
    return instant < period.changesAt ? period.before : period.after;
  }

  toLocal(instant: number): number {
    return instant + this.offsetAt(instant);
  }

  /** As Java: a skipped time moves on by the gap, and a repeated one takes the preferred offset, else the earlier. */
  toInstant(local: number, preferredOffset?: number): number {
    if (!this.region) return local - this.fixedOffset;
    const before = this.offsetAt(local - SECONDS_PER_DAY);
    const after = this.offsetAt(local + SECONDS_PER_DAY);
    if (before === after) return local - before;
    const fitsAfter = this.offsetAt(local - after) === after;
    const fitsBefore = this.offsetAt(local - before) === before;
    return local - (fitsAfter && (!fitsBefore || preferredOffset === after) ? after : before);
  }

  private learnPeriod(index: number): Period {
    const start = index * PERIOD_SECONDS;
    const before = this.periods.get(index - 1)?.after ?? this.askRegion(start);
    const after = this.periods.get(index + 1)?.before ?? this.askRegion(start + PERIOD_SECONDS);
    const unchanged =
      before === after ? 0 : firstIndexWhere(PERIOD_SECONDS, (i) => this.askRegion(start + i) === after);
    const period = { before, changesAt: start + unchanged, after };
    this.periods.set(index, period);
    return period;
  }

  private askRegion(instant: number): number {
    // Past the range of Date, the rules repeat with the calendar.
    const cycles = Math.max(0, Math.ceil((instant - MAX_DATE_SECONDS) / CALENDAR_CYCLE_SECONDS));
    const inRange = Math.max(-MAX_DATE_SECONDS, instant - cycles * CALENDAR_CYCLE_SECONDS);
    const text = this.region?.format(inRange * 1000) ?? "";
    return parseOffset(text.slice(text.indexOf("GMT")).replace("−", "-")) ?? 0;
  }
}

export const UTC = new TimeZone(0);

// Java's short ids, where ICU has none or means another zone by them.
const SHORT_IDS = new Map([
  ["EST", "-05:00"],
  ["MST", "-07:00"],
  ["HST", "-10:00"],
]);
const zones = new Map<string, TimeZone | undefined>();

export function findTimeZone(id: string): TimeZone | undefined {
  if (!zones.has(id)) {
    if (zones.size === MAX_CACHED_ZONES) zones.clear();
    zones.set(id, makeTimeZone(SHORT_IDS.get(id) ?? id));
  }
  return zones.get(id);
}

export function timeZoneOf(id: string): TimeZone {
  return (
    findTimeZone(id) ??
    fail(
      "INVALID_TIMEZONE",
      `'${id}' is not a time zone.`,
      "Give a region such as Europe/Paris, or an offset such as +03:00.",
    )
  );
}

/** The zone on whose clock values of the type are read. A `timestamp_ntz` is already a local time. */
export function clockOf(type: DataType, settings: Settings): TimeZone {
  return type.kind === "timestamp" ? timeZoneOf(settings.timeZone) : UTC;
}

/** Moves a timestamp by months and then by days, keeping its time on the zone's clock. */
export function shiftTimestamp(micros: Exact, months: number, days: number, zone: TimeZone): Exact {
  let instant = secondsOf(micros);
  if (months !== 0) {
    const local = zone.toLocal(instant);
    instant = zone.toInstant(addMonths(daysOf(local), months) * SECONDS_PER_DAY + secondOfDay(local), local - instant);
  }
  if (days !== 0) instant = zone.toInstant(zone.toLocal(instant) + days * SECONDS_PER_DAY, zone.offsetAt(instant));
  return toMicros(instant, fractionOf(micros));
}

export function toLocalMicros(micros: Exact, zone: TimeZone): Exact {
  return toMicros(zone.toLocal(secondsOf(micros)), fractionOf(micros));
}

export function toInstantMicros(localMicros: Exact, zone: TimeZone): Exact {
  return toMicros(zone.toInstant(secondsOf(localMicros)), fractionOf(localMicros));
}

function makeTimeZone(id: string): TimeZone | undefined {
  const offset = parseOffset(id);
  if (offset !== undefined) return offset === 0 ? UTC : new TimeZone(offset);
  // Intl takes any letter case, and Java does not.
  if (!/^[A-Z][^/]*(\/[A-Z][^/]*)*$/.test(id)) return undefined;
  try {
    return new TimeZone(
      0,
      new Intl.DateTimeFormat("en-US", { timeZone: id, year: "numeric", timeZoneName: "longOffset" }),
    );
  } catch {
    return undefined;
  }
}

function parseOffset(id: string): number | undefined {
  if (/^(Z|UT|(Etc\/)?(UTC|GMT))$/.test(id)) return 0;
  const match = /^(?:UTC?|GMT)?([+-])(?:(\d\d?)(?::(\d\d?)(?::(\d\d))?)?|(\d\d)(\d\d)(\d\d)?)$/.exec(id);
  if (!match) return undefined;
  const [hours, minutes, seconds] = [2, 3, 4].map((group) => Number(match[group] ?? match[group + 3] ?? 0));
  const offset = hours * 3600 + minutes * 60 + seconds;
  if (minutes > 59 || seconds > 59 || offset > MAX_OFFSET_SECONDS) return undefined;
  return match[1] === "-" ? 0 - offset : offset;
}
