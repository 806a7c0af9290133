// Java's `Formatter`, over the values that Spark hands it: a date is its days, and a timestamp its microseconds.
import { fail, notSupported } from "../errors/sparquet-error.ts";
import { type DataType, INT, isFloating, isIntegral, LONG } from "../types/data-type.ts";
import type { Exact } from "../types/exact.ts";
import { isDatetime, isUnitInterval } from "../types/families.ts";
import { bitsOf, shiftDigits, shortestDecimal } from "../types/numeric.ts";
import type { Settings } from "../types/settings.ts";
import type { Value } from "../types/value.ts";
import { formatterOf, typeSql } from "./format-value.ts";
import { groupDigits, splitDigits } from "./numbers/decimal-format.ts";
import { withoutLoneSurrogates } from "./utf8.ts";

const SPECIFIER = /%(?:(\d+)\$)?([-#+ 0,(<]*)(\d+)?(?:\.(\d+))?(.?)|[^%]+/gs;
/** The flags that each conversion takes. */
const FLAGS: Readonly<Record<string, string>> = {
  s: "-",
  b: "-",
  c: "-",
  d: "-+ 0,(",
  o: "-#0",
  x: "-#0",
  e: "-#+ 0(",
  f: "-#+ 0,(",
  g: "-+ 0,(",
};

interface Specifier {
  readonly text: string;
  readonly conversion: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
}

type Part = (values: readonly Value[]) => string;

function invalid(specifier: string, reason: string): never {
  return fail("INVALID_FORMAT", `The format specifier '${specifier}' ${reason}.`);
}

export function printfFormatter(format: string, types: readonly DataType[], settings: Settings): Part {
  let [next, last] = [0, -1];
  const parts = [...format.matchAll(SPECIFIER)].map(([text, index, flags, width = "0", precision, letter]): Part => {
    if (text[0] !== "%") return () => text;
    const pad = (body: string): string =>
      flags.includes("-") ? body.padEnd(Number(width)) : body.padStart(Number(width));
    if (letter === "%" || letter === "n") return () => pad(letter === "n" ? "\n" : "%");
    if (index === "0") fail("INVALID_PARAMETER_VALUE.ZERO_INDEX", "The arguments of a format count from %1$.");
    const position = flags.includes("<") ? last : index ? Number(index) - 1 : next++;
    last = position;
    const specifier = {
      text,
      conversion: letter.toLowerCase(),
      flags,
      width: Number(width),
      precision: precision ? Number(precision) : undefined,
    };
    check(specifier, letter);
    const convert = converterOf(specifier, types[position] ?? invalid(text, "has no argument"), settings);
    return (values) =>
      pad(letter === specifier.conversion ? convert(values[position]) : convert(values[position]).toUpperCase());
  });
  return (values) => parts.reduce((text, part) => text + part(values), "");
}

function check({ text, conversion, flags, width, precision }: Specifier, letter: string): void {
  if (/[tah]/.test(conversion)) notSupported(`The format specifier '${text}'`);
  if (!/[sSbBcCdoxXeEfgG]/.test(letter)) invalid(text, "is unknown");
  const conflicts = /-.*0|0.*-|\+.* | .*\+|(.).*\1/.test(flags) || (/[-0]/.test(flags) && width === 0);
  if (conflicts || [...flags].some((flag) => !`<${FLAGS[conversion]}`.includes(flag)))
    invalid(text, "has flags that do not fit");
  if (precision !== undefined && "cdox".includes(conversion)) invalid(text, "takes no precision");
}

function converterOf(specifier: Specifier, given: DataType, settings: Settings): (value: Value) => string {
  const { text, conversion, precision } = specifier;
  const type = isDatetime(given) || isUnitInterval(given) ? (bitsOf(given) === 32 ? INT : LONG) : given;
  const cut = (body: string): string =>
    precision === undefined ? body : withoutLoneSurrogates(body.slice(0, precision));
  if (conversion === "b") return (value) => cut(String(value !== null && value !== false));
  if (conversion === "s" && /array|map|struct|binary|variant/.test(type.kind))
    notSupported(`Formatting ${typeSql(type)} with '${text}'`);
  const toText = formatterOf(type, settings);
  return (value) => {
    if (value === null) return cut("null");
    if (conversion === "s") return cut(toText(value));
    if (isIntegral(type) && "cdox".includes(conversion)) return integerText(specifier, value as Exact, bitsOf(type));
    if (isFloating(type) && "efg".includes(conversion)) return doubleText(specifier, value as number);
    return invalid(text, `does not take ${typeSql(given)}`);
  };
}

function integerText(specifier: Specifier, value: Exact, bits: number): string {
  const { text, conversion, flags, width } = specifier;
  if (conversion === "d") return signed(specifier, value < 0, String(value).replace("-", ""));
  if (conversion === "c")
    return bits < 64 && value >= 0 && value <= 0x10ffff
      ? String.fromCodePoint(Number(value))
      : invalid(text, `does not take ${value}`);
  const prefix = !flags.includes("#") ? "" : conversion === "x" ? "0x" : "0";
  const digits = BigInt.asUintN(bits, BigInt(value)).toString(conversion === "x" ? 16 : 8);
  return prefix + digits.padStart(flags.includes("0") ? width - prefix.length : 0, "0");
}

function signed({ flags, width }: Specifier, isNegative: boolean, digits: string): string {
  const [before, after = ""] = isNegative ? (flags.includes("(") ? "()" : "-") : [/[+ ]/.exec(flags)?.[0] ?? ""];
  const grouped = flags.includes(",") ? digits.replace(/^\d+/, (whole) => groupDigits(whole)) : digits;
  return before + grouped.padStart(flags.includes("0") ? width - before.length - after.length : 0, "0") + after;
}

function doubleText(specifier: Specifier, value: number): string {
  if (Number.isNaN(value)) return "NaN";
  if (!Number.isFinite(value)) return signed({ ...specifier, width: 0 }, value < 0, "Infinity");
  const { conversion, flags, precision = 6 } = specifier;
  const { unscaled, scale } = shortestDecimal(Math.abs(value));
  const fixed = (digits: Exact, places: number): string => {
    const [whole, fraction] = splitDigits(digits, places);
    return `${whole || "0"}${fraction || flags.includes("#") ? "." : ""}${fraction}`;
  };
  const withSign = (digits: string): string => signed(specifier, value < 0 || Object.is(value, -0), digits);
  if (conversion === "f") return withSign(fixed(shiftDigits(unscaled, precision - scale), precision));

  const places = conversion === "g" ? Math.max(precision, 1) - 1 : precision;
  const length = String(unscaled).length;
  const rounded = shiftDigits(unscaled, places + 1 - length);
  const carry = Number(String(rounded).length > places + 1);
  const [digits, exponent] = [shiftDigits(rounded, -carry), length - 1 - scale + carry];
  if (conversion === "g" && exponent >= -4 && exponent <= places) return withSign(fixed(digits, places - exponent));
  return withSign(`${fixed(digits, places)}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`);
}
