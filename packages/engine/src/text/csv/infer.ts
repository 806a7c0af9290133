// Spark's inference: each column gets the narrowest type that holds all its values.

import type { BytesColumn } from "../../columns/column.ts";
import { dataViewOf, decodeText } from "../../columns/slice.ts";
import {
  BOOLEAN,
  DATE,
  type DataType,
  DOUBLE,
  decimalType,
  INT,
  LONG,
  MAX_DECIMAL_PRECISION,
  STRING,
  TIMESTAMP,
} from "../../types/data-type.ts";
import type { Settings } from "../../types/settings.ts";
import { DOT, isDigit, MINUS, spellsWord, ZERO } from "../ascii.ts";
import { datetimeParserOf } from "../datetime-formats.ts";
import { parseDouble, parseInt64, parseInteger } from "../numbers/parse-number.ts";
import { trimming } from "../parse-value.ts";
import { parseIsoDate } from "../times/parse-datetime.ts";
import { type CsvDialect, namedNumbers } from "./dialect.ts";

const IS_INT = 1;
const IS_LONG = 2;
const IS_DECIMAL = 4;
const IS_DOUBLE = 8;
const IS_DATE = 16;
const IS_TIMESTAMP = 32;
const IS_BOOLEAN = 64;
const IS_STRING = 128;
const NUMBERS = IS_INT | IS_LONG | IS_DECIMAL | IS_DOUBLE;
const TIMES = IS_DATE | IS_TIMESTAMP;

/** What the values of a column have been. */
export interface Evidence {
  kinds: number;
  /** Of the longest integer beyond 64 bits. */
  digits: number;
  hasLeadingZeros: boolean;
}

export function noEvidence(): Evidence {
  return { kinds: 0, digits: 0, hasLeadingZeros: false };
}

export function mergeEvidence(a: Evidence, b: Evidence): Evidence {
  return {
    kinds: a.kinds | b.kinds,
    digits: Math.max(a.digits, b.digits),
    hasLeadingZeros: a.hasLeadingZeros || b.hasLeadingZeros,
  };
}

function isText(kinds: number): boolean {
  return (kinds & ~NUMBERS) !== 0 && (kinds & ~TIMES) !== 0 && kinds !== IS_BOOLEAN;
}

export function inferredType({ kinds, digits }: Evidence, options: CsvDialect): DataType {
  if (kinds === 0 || isText(kinds)) return STRING;
  if (kinds === IS_BOOLEAN) return BOOLEAN;
  if (kinds === IS_DATE) return DATE;
  // Dates join timestamps only when the pattern for timestamps would read them too.
  if (
    kinds === TIMES &&
    (options.timestampFormat !== undefined || (options.dateFormat ?? "yyyy-MM-dd") !== "yyyy-MM-dd")
  )
    return STRING;
  if (kinds & TIMES) return TIMESTAMP;
  if (kinds & IS_DOUBLE) return DOUBLE;
  if (kinds & IS_DECIMAL) return decimalType(Math.max(digits, kinds & IS_LONG ? 20 : 0), 0);
  return kinds & IS_LONG ? LONG : INT;
}

export function evidenceGatherer(
  options: CsvDialect,
  settings: Settings,
): (column: BytesColumn, evidence: Evidence) => void {
  const named = namedNumbers(options);
  const halves = new Int32Array(2);
  const parseNumber = trimming(parseDouble);
  const parseDate = options.dateFormat === undefined ? parseIsoDate : datetimeParserOf(DATE, options, settings);
  const parseTimestamp = datetimeParserOf(TIMESTAMP, options, settings);

  const timeKind = (bytes: Uint8Array, start: number, end: number): number => {
    if (options.preferDate !== false && parseDate(bytes, start, end) !== undefined) return IS_DATE;
    return parseTimestamp(bytes, start, end) === undefined ? 0 : IS_TIMESTAMP;
  };

  const kindOf = (bytes: Uint8Array, start: number, end: number, evidence: Evidence): number => {
    if (spellsWord(bytes, start, end, "true") || spellsWord(bytes, start, end, "false")) return IS_BOOLEAN;
    if (evidence.kinds & TIMES) return timeKind(bytes, start, end) || IS_STRING;
    if (parseInt64(bytes, start, end, halves, 0)) return halves[1] === halves[0] >> 31 ? IS_INT : IS_LONG;
    const integer = parseInteger(bytes, start, end);
    if (integer !== undefined) {
      const digits = String(integer).replace("-", "").length;
      evidence.digits = Math.max(evidence.digits, digits);
      return digits > MAX_DECIMAL_PRECISION ? IS_DOUBLE : IS_DECIMAL;
    }
    if (parseNumber(bytes, start, end) !== undefined || named.has(decodeText(bytes, start, end))) return IS_DOUBLE;
    return timeKind(bytes, start, end) || IS_STRING;
  };

  return ({ bytes, starts, ends, validity, length }, evidence) => {
    const view = dataViewOf(bytes);
    for (let row = 0; row < length && !isText(evidence.kinds); row++) {
      if (validity !== null && validity[row] === 0) continue;
      const start = starts[row];
      const end = ends[row];
      // The shape of most numbers tells their kind, without their value.
      const first = bytes[start] === MINUS ? start + 1 : start;
      const at = skipDigits(view, first, end, bytes.length);
      if (at === end && bytes[start] === ZERO && end - start > 1) evidence.hasLeadingZeros = true;
      if (at > first && (evidence.kinds & TIMES) === 0) {
        if (at === end && at - first <= (evidence.kinds & (IS_LONG | IS_DOUBLE) ? 18 : 9)) {
          evidence.kinds |= IS_INT;
          continue;
        }
        if (at < end && bytes[at] === DOT && skipDigits(view, at + 1, end, bytes.length) === end) {
          evidence.kinds |= IS_DOUBLE;
          continue;
        }
      }
      evidence.kinds |= kindOf(bytes, start, end, evidence);
    }
  };
}

/** Four bytes at a time, which may reach past `end` but not past `size`. */
function skipDigits(view: DataView, start: number, end: number, size: number): number {
  let at = start;
  for (; at < end && at + 4 <= size; at += 4) {
    const values = view.getInt32(at, true) ^ 0x30303030;
    // Adding carries into a byte's top bit exactly when it is above nine; the lowest such byte is the first.
    const others = ((values + 0x76767676) | values) & 0x80808080;
    if (others !== 0) return Math.min(end, at + ((31 - Math.clz32(others & -others)) >> 3));
  }
  while (at < end && isDigit(view.getUint8(at))) at++;
  return Math.min(at, end);
}
