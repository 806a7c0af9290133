// Java's `DecimalFormat`, in the US locale.
import { fail, notSupported } from "../../errors/sparquet-error.ts";
import { type Exact, multiplyExact, toExact } from "../../types/exact.ts";
import { dropDigits, shortestDecimal } from "../../types/numeric.ts";

const AFFIX = "(?:'[^']*'|[^#0,.;'])*";
const PATTERN = new RegExp(`^(${AFFIX})([#,]*[0,]*)(\\.0*#*)?(${AFFIX})(?:;(?:(${AFFIX})[#0,.]+(${AFFIX}))?)?$`);

/** Takes a decimal's unscaled value and scale, or a double alone. */
export type NumberFormatter = (value: Exact, scale?: number) => string;

/** The digits before and after the point, without a sign or leading zeros. */
export function splitDigits(unscaled: Exact, scale: number): [whole: string, fraction: string] {
  const digits = String(unscaled).replace("-", "").padStart(scale, "0");
  return [digits.slice(0, digits.length - scale).replace(/^0+/, ""), digits.slice(digits.length - scale)];
}

export function groupDigits(digits: string, size = 3): string {
  let grouped = digits.slice(0, ((digits.length - 1) % size) + 1);
  for (let at = ((digits.length - 1) % size) + 1; at < digits.length; at += size)
    grouped += `,${digits.slice(at, at + size)}`;
  return grouped;
}

/** What looks like a tie in a double's shortest form is settled by its exact value. */
function roundedDouble(value: number, places: number): Exact {
  const { unscaled, scale } = shortestDecimal(value);
  // Java spells a small lone 5 as 5.0E-4, and then takes it for an exact tie.
  const isLoneFive = (unscaled === 5 || unscaled === -5) && scale > 3;
  const isTie = scale === places + 1 && scale < 50 && String(unscaled).endsWith("5") && !isLoneFive;
  if (!isTie) return dropDigits(unscaled, scale - places, "half_even");
  return dropDigits(toExact(BigInt(value.toFixed(100).replace(".", ""))), 100 - places, "half_even");
}

export function decimalFormatter(pattern: string): NumberFormatter {
  if (/[0#]E0|[¤‰]/.test(pattern)) notSupported(`The number format '${pattern}'`);
  const match = PATTERN.exec(pattern);
  if (!match || match[2].endsWith(",")) return fail("INVALID_FORMAT", `'${pattern}' is not a valid number format.`);
  const [, , whole, fraction = ""] = match;
  if (whole + fraction === "") notSupported(`The number format '${pattern}', which has no digits,`);
  const [prefix, suffix, negativePrefix = `-${prefix}`, negativeSuffix = suffix] = [1, 4, 5, 6].map((group) =>
    match[group]?.replace(/'([^']*)'/g, (_, quoted) => quoted || "'"),
  );
  const factor = (match[1] + match[4]).replace(/'[^']*'/g, "").includes("%") ? 100 : 1;
  const zeros = (part: string): number => part.replace(/[^0]/g, "").length;
  // In a pattern with a point and no zero, Java reads the `#` nearest the point as a zero.
  const impliesZero = fraction !== "" && zeros(whole + fraction) === 0;
  const leastWhole = impliesZero && whole !== "" ? 1 : zeros(whole);
  const leastPlaces = impliesZero && whole === "" ? 1 : zeros(fraction);
  const places = Math.max(fraction.length - 1, 0);
  const groupSize = whole.includes(",") ? whole.length - 1 - whole.lastIndexOf(",") : 0;

  const digitsOf = (rounded: Exact): string => {
    const [before, after] = splitDigits(rounded, places);
    const decimals = after.replace(/0+$/, "").padEnd(leastPlaces, "0");
    const integer = before.padStart(decimals === "" ? Math.max(leastWhole, 1) : leastWhole, "0");
    return (
      (groupSize ? groupDigits(integer, groupSize) : integer) + (decimals || fraction === "." ? `.${decimals}` : "")
    );
  };
  return (value, scale) => {
    if (Number.isNaN(value)) return "NaN";
    const double = Number(value) * factor;
    const digits =
      scale !== undefined
        ? digitsOf(dropDigits(multiplyExact(value, factor), scale - places, "half_even"))
        : Number.isFinite(double)
          ? digitsOf(roundedDouble(double, places))
          : "∞";
    return value < 0 || Object.is(value, -0) ? negativePrefix + digits + negativeSuffix : prefix + digits + suffix;
  };
}
