// Time zones as the letters V, z and O spell them.
import { findTimeZone, type TimeZone } from "../../datetime/time-zone.ts";
import { notSupported } from "../../errors/sparquet-error.ts";

/** Java's abbreviations, where ICU's American English has none, by the long name. */
const ABBREVIATIONS = new Map([
  ["Central European Standard Time", "CET"],
  ["Central European Summer Time", "CEST"],
  ["Eastern European Standard Time", "EET"],
  ["Eastern European Summer Time", "EEST"],
  ["Western European Standard Time", "WET"],
  ["Western European Summer Time", "WEST"],
  ["British Summer Time", "BST"],
  ["Brasilia Standard Time", "BRT"],
  ["Brasilia Summer Time", "BRST"],
  ["India Standard Time", "IST"],
  ["China Standard Time", "CST"],
  ["Japan Standard Time", "JST"],
  ["Korean Standard Time", "KST"],
  ["Australian Eastern Standard Time", "AEST"],
  ["Australian Eastern Daylight Time", "AEDT"],
]);
/** Java reads an abbreviation as a region, whose own rules then say whether it is summer. */
const REGIONS: readonly (readonly [RegExp, string])[] = [
  [/^P[SD]T$/, "America/Los_Angeles"],
  [/^M[SD]T$/, "America/Denver"],
  [/^C[SD]T$/, "America/Chicago"],
  [/^E[SD]T$/, "America/New_York"],
  [/^CES?T$/, "Europe/Paris"],
  [/^JST$/, "Asia/Tokyo"],
];

export function zoneNamer(id: string, isLong: boolean): (instant: number) => string {
  if (/[+-]\d\d:/.test(id) || id === "Z") return () => id;
  const [short, long] = (["short", "long"] as const).map((timeZoneName) => {
    const format = new Intl.DateTimeFormat("en-US", { timeZone: id, timeZoneName });
    return (instant: number) =>
      format.formatToParts(Math.max(-8e12, Math.min(instant, 8e12)) * 1000).at(-1)?.value ?? "";
  });
  return (instant) => {
    const name = isLong ? long(instant) : (ABBREVIATIONS.get(long(instant)) ?? short(instant));
    return /^GMT[+-]/.test(name) ? notSupported(`The name of the time zone ${id}`, "Use XXX or VV.") : name;
  };
}

/** The zone whose id or name starts the text, and the length of that. */
export function zoneAtStart(text: string, letter: string): [zone: TimeZone | undefined, length: number] {
  const spelling =
    letter === "O" ? /^GMT([+-]\d\d?(:\d\d){0,2})?/ : /^((UTC?|GMT)?[+-]\d\d(:\d\d){1,2}|[A-Za-z]+(\/[\w+-]+)*)/;
  const name = spelling.exec(text)?.[0] ?? "";
  const region = letter === "z" ? REGIONS.find(([abbreviation]) => abbreviation.test(name))?.[1] : undefined;
  if (letter === "z" && !region && /^(?!UTC?$|GMT$)[A-Z]{2,5}$|^[A-Z][a-z]+$/.test(name))
    notSupported(`Parsing the time zone name ${name}`);
  return [findTimeZone(region ?? name), name.length];
}
