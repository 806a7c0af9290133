// From columns of Parquet's physical types to columns of Spark's.
import {
  BINARY,
  type BytesColumn,
  columnOf,
  columnValues,
  type DataType,
  dataViewOf,
  type Exact,
  fail,
  floatColumn,
  INTEGRAL_DIGITS,
  type IntegerColumn,
  type IntegerWidth,
  integerColumn,
  integerWidthOf,
  isIntegral,
  isTimestamp,
  MICROS_PER_DAY,
  multiplyExact,
  powerOfTen,
  quoteName,
  readInt64,
  type ScalarColumn,
  STRING,
  sameType,
  scratch,
  writeInt64,
} from "@sparquet/engine";
import { uuidText } from "../../schema/field-ids.ts";
import { corrupt, Physical } from "../constants.ts";
import { rebaseDay, rebaseMicros } from "./calendar.ts";
import type { LeafRead } from "./projection.ts";

/** Takes a column without nulls, and gives one in scratch memory or the same. */
export type Conversion = (stored: ScalarColumn) => ScalarColumn;

const JULIAN_DAY_OF_1970 = 2_440_588;

/** Whether every stored value has an exact counterpart of the wanted type. */
export function canConvert(from: DataType, to: DataType): boolean {
  const digits = from.kind === "decimal" ? from.precision - from.scale : (INTEGRAL_DIGITS[from.kind] ?? Infinity);
  switch (to.kind) {
    case "decimal":
      return digits <= to.precision - to.scale && scaleOf(from) <= to.scale;
    case "string":
    case "binary":
      return from.kind === "string" || from.kind === "binary";
    case "double":
      return from.kind === "double" || from.kind === "float" || (isIntegral(from) && from.kind !== "long");
    case "timestamp":
      return isTimestamp(from);
    case "timestamp_ntz":
      return isTimestamp(from) || from.kind === "date";
    case "year_month_interval":
      return from.kind === "int";
    case "day_time_interval":
      return from.kind === "long";
    default:
      return sameType(from, to) || (isIntegral(from) && digits <= (INTEGRAL_DIGITS[to.kind] ?? 0));
  }
}

export function conversionOf(leaf: LeafRead): Conversion {
  const steps = [decoding(leaf), rebasing(leaf), widening(leaf.node.stored.type, leaf.type)].filter(
    (step) => step !== undefined,
  );
  return (stored) => steps.reduce((column, step) => step(column), stored);
}

function decoding({ node: { name, stored } }: LeafRead): Conversion | undefined {
  const width = integerWidthOf(stored.type);
  switch (stored.form) {
    case "unsigned":
      return (column) => resize(column as IntegerColumn, width, 0);
    case "millis":
      return (column) => mapInt64(column as IntegerColumn, (millis) => multiplyExact(millis, 1000));
    case "nanos":
      return (column) => nanosToMicros(column as IntegerColumn, name);
    case "int96":
      return (column) => int96ToMicros(column as BytesColumn);
    case "uuid":
      return (column) =>
        columnOf(
          STRING,
          columnValues(BINARY, column).map((bytes) => uuidText(bytes as Uint8Array)),
        ) as ScalarColumn;
    case "float16":
      return (column) => halvesToFloats(column as BytesColumn);
  }
  if (stored.type.kind !== "decimal") return undefined;
  if (stored.physical >= Physical.bytes) return (column) => bigEndianToWords(column as BytesColumn, width);
  return (column) => resize(column as IntegerColumn, width, -1);
}

function rebasing({ node, calendar }: LeafRead): Conversion | undefined {
  if (calendar === "gregorian") return undefined;
  if (node.stored.type.kind === "date")
    return (column) => integerColumn(1, (column as IntegerColumn).words.map(rebaseDay));
  return (column) => mapInt64(column as IntegerColumn, (micros) => rebaseMicros(micros, calendar));
}

function widening(from: DataType, to: DataType): Conversion | undefined {
  const factor = from.kind === "date" && to.kind !== "date" ? MICROS_PER_DAY : powerOfTen(scaleOf(to) - scaleOf(from));
  if (factor !== 1 || (isIntegral(from) && to.kind === "double")) {
    return (column) =>
      columnOf(
        to,
        columnValues(from, column).map((value) => multiplyExact(value as Exact, factor)),
      ) as ScalarColumn;
  }
  const width = integerWidthOf(to);
  return integerWidthOf(from) === width ? undefined : (column) => resize(column as IntegerColumn, width, -1);
}

function scaleOf(type: DataType): number {
  return type.kind === "decimal" ? type.scale : 0;
}

/** To the same or a greater width. `signMask` is -1 to extend the sign, and 0 not to. */
function resize(column: IntegerColumn, width: IntegerWidth, signMask: number): IntegerColumn {
  const { words, length, width: from } = column;
  if (from === width) return column;
  const resized = scratch.int32(length * width);
  for (let row = 0, read = 0, written = 0; row < length; row++) {
    for (let i = 0; i < from; i++) resized[written++] = words[read++];
    const sign = (words[read - 1] >> 31) & signMask;
    for (let i = from; i < width; i++) resized[written++] = sign;
  }
  return integerColumn(width, resized);
}

function mapInt64({ words, length }: IntegerColumn, change: (value: Exact) => Exact): IntegerColumn {
  const changed = scratch.int32(2 * length);
  for (let row = 0; row < length; row++) writeInt64(changed, row, change(readInt64(words, row)));
  return integerColumn(2, changed);
}

function nanosToMicros({ words, length }: IntegerColumn, name: string): IntegerColumn {
  const micros = scratch.int32(2 * length);
  for (let at = 0; at < micros.length; at += 2) {
    // Long division, a word at a time.
    const high = Math.floor(words[at + 1] / 1000);
    const low = ((words[at + 1] - high * 1000) * 2 ** 32 + (words[at] >>> 0)) / 1000;
    if (!Number.isInteger(low)) {
      const message = `The column ${quoteName(name)} has timestamps finer than the microseconds that Spark holds.`;
      fail("PARQUET_TYPE_ILLEGAL", message, "Write the file with microsecond timestamps.");
    }
    micros[at] = low;
    micros[at + 1] = high;
  }
  return integerColumn(2, micros);
}

function int96ToMicros({ bytes, starts, length }: BytesColumn): IntegerColumn {
  const view = dataViewOf(bytes);
  const words = scratch.int32(2 * length);
  for (let row = 0; row < length; row++) {
    const at = starts[row];
    const micros = Math.trunc((view.getInt32(at + 4, true) * 2 ** 32 + view.getUint32(at, true)) / 1000);
    const days = view.getInt32(at + 8, true) - JULIAN_DAY_OF_1970;
    // Far dates wrap around in 64 bits, as they do in Spark.
    const isNear = Math.abs(days) < 100_000;
    writeInt64(
      words,
      row,
      isNear ? days * MICROS_PER_DAY + micros : BigInt(days) * BigInt(MICROS_PER_DAY) + BigInt(micros),
    );
  }
  return integerColumn(2, words);
}

function halvesToFloats({ bytes, starts, length }: BytesColumn): ScalarColumn {
  const values = scratch.float64(length);
  for (let row = 0; row < length; row++) {
    const half = bytes[starts[row]] | (bytes[starts[row] + 1] << 8);
    const exponent = (half >> 10) & 31;
    const fraction = half & 1023;
    const finite = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
    const magnitude = exponent < 31 ? finite : fraction === 0 ? Infinity : NaN;
    values[row] = half >> 15 ? -magnitude : magnitude;
  }
  return floatColumn(values);
}

function bigEndianToWords({ bytes, starts, ends, length }: BytesColumn, width: IntegerWidth): IntegerColumn {
  const view = dataViewOf(bytes);
  const words = scratch.int32(length * width);
  for (let row = 0, written = 0; row < length; row++) {
    const start = starts[row];
    let end = ends[row];
    if (end === start) corrupt("a decimal has no bytes");
    const sign = view.getInt8(start) >> 7;
    for (let i = 0; i < width; i++, end -= 4) {
      let word = sign;
      if (end - start >= 4) word = view.getInt32(end - 4);
      else for (let at = start; at < end; at++) word = (word << 8) | bytes[at];
      words[written++] = word;
    }
  }
  return integerColumn(width, words);
}
