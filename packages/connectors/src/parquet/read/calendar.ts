// Spark 2, and later ones in legacy mode, count the days before October 1582 in the Julian calendar.
import { type Exact, notSupported } from "@sparquet/engine";
import type { LeafType } from "./leaf-type.ts";

/** Old timestamps in another zone than UTC also differ by that zone's history. */
export type Calendar = "gregorian" | "julian-utc" | "julian-zoned";

const FIRST_GREGORIAN_DAY = -141_427;
const MICROS_OF_1900 = -2_208_988_800_000_000;
const MICROS_PER_DAY = 86_400_000_000n;

export function calendarOf(properties: ReadonlyMap<string, string>, { type, form }: LeafType): Calendar {
  const version = properties.get("org.apache.spark.version");
  if (version === undefined || (type.kind !== "date" && type.kind !== "timestamp")) return "gregorian";
  const [since, marker] = form === "int96" ? ["3.1.0", "legacyINT96"] : ["3.0.0", "legacyDateTime"];
  if (version >= since && !properties.has(`org.apache.spark.${marker}`)) return "gregorian";
  return /^(Etc\/)?(UTC|GMT|Z)$/.test(properties.get("org.apache.spark.timeZone") ?? "")
    ? "julian-utc"
    : "julian-zoned";
}

/** The day that has, in the Gregorian calendar, the year, month and day that this one has in the Julian. */
export function rebaseDay(day: number): number {
  if (day >= FIRST_GREGORIAN_DAY) return day;
  // Years start on 1 March, so that a leap day comes last.
  const year = Math.floor((4 * (day + 719_470) + 3) / 1461);
  return day + 2 - Math.floor(year / 100) + Math.floor(year / 400);
}

export function rebaseMicros(micros: Exact, calendar: Calendar): Exact {
  if (micros >= MICROS_OF_1900) return micros;
  if (calendar === "julian-zoned") notSupported("A timestamp before 1900 in Spark's legacy calendar, outside UTC,");
  const day = Number((BigInt(micros) - MICROS_PER_DAY + 1n) / MICROS_PER_DAY);
  return BigInt(micros) + BigInt(rebaseDay(day) - day) * MICROS_PER_DAY;
}
