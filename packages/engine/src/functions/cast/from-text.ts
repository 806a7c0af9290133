import { decodeText } from "../../columns/slice.ts";
import { parseDecimalDigits } from "../../text/numbers/parse-number.ts";
import { byteParserOf, parserOf, trimming } from "../../text/parse-value.ts";
import { isIntegral, MAX_DECIMAL_PRECISION } from "../../types/data-type.ts";
import { isUnitInterval } from "../../types/families.ts";
import type { Value } from "../../types/value.ts";
import { type Cast, castFailure, raises } from "./failures.ts";

export function textConverter(cast: Cast): (bytes: Uint8Array, start: number, end: number) => Value {
  const { to, mode, settings } = cast;
  const parse = trimming(byteParserOf(to, settings));
  if (mode === "legacy" && isIntegral(to)) {
    const parseWhole = parserOf(to, settings);
    const dropFraction = (text: string): Value => {
      const match = /^([+-]?)(\d*)\.\d*$/.exec(text.trim());
      return match && (parseWhole(`${match[1]}0${match[2]}`) ?? null);
    };
    return (bytes, start, end) => parse(bytes, start, end) ?? dropFraction(decodeText(bytes, start, end));
  }
  // Spark rejects a malformed interval even without ANSI mode.
  const failing: Cast = mode === "legacy" && isUnitInterval(to) ? { ...cast, mode: "ansi" } : cast;
  if (!raises(failing) || to.kind === "calendar_interval")
    return (bytes, start, end) => parse(bytes, start, end) ?? null;
  return (bytes, start, end) => parse(bytes, start, end) ?? reject(failing, decodeText(bytes, start, end));
}

function reject(cast: Cast, text: string): null {
  if (isUnitInterval(cast.to)) return castFailure(cast, "INVALID_INTERVAL_FORMAT", text);
  const number = cast.to.kind === "decimal" ? parseDecimalDigits(text.trim()) : undefined;
  if (!number) return castFailure(cast, "CAST_INVALID_INPUT", text);
  const fitsNoDecimal = number.precision - number.scale > MAX_DECIMAL_PRECISION;
  return castFailure(
    cast,
    fitsNoDecimal ? "NUMERIC_OUT_OF_SUPPORTED_RANGE" : "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION",
    text,
  );
}
