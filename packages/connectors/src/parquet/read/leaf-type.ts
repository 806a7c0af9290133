// What Spark makes of a physical type and its annotation.
import {
  BINARY,
  BOOLEAN,
  BYTE,
  DATE,
  type DataType,
  DOUBLE,
  decimalType,
  FLOAT,
  INT,
  LONG,
  MAX_DECIMAL_PRECISION,
  notSupported,
  quoteName,
  SHORT,
  STRING,
  TIMESTAMP,
  TIMESTAMP_NTZ,
} from "@sparquet/engine";
import { Converted, corrupt, Logical, Physical, TimeUnit } from "../constants.ts";
import type { Struct } from "../thrift.ts";

export interface LeafType {
  readonly physical: number;
  /** The bytes of one value; 0 for booleans and byte arrays. */
  readonly size: number;
  readonly type: DataType;
  /** How the stored values differ from those of `type`, beyond their width. */
  readonly form?: "unsigned" | "millis" | "nanos" | "int96" | "float16" | "uuid";
}

const SIZES = [0, 4, 8, 12, 4, 8, 0];
const UNANNOTATED = [BOOLEAN, INT, LONG, TIMESTAMP, FLOAT, DOUBLE, BINARY, BINARY];
const SIGNED = [BYTE, SHORT, INT, LONG];
const UNSIGNED = [SHORT, INT, LONG, decimalType(20, 0)];
const TEXT_LOGICAL: readonly unknown[] = [Logical.string, Logical.enum, Logical.json];
const TEXT_CONVERTED: readonly unknown[] = [Converted.utf8, Converted.enum, Converted.json];

export function leafTypeOf(element: Struct, name: string): LeafType {
  const physical = element.count(1);
  if (physical > Physical.fixed) corrupt(`the column ${quoteName(name)} has an unknown type`);
  const size = SIZES[physical] ?? element.count(2);
  return { physical, size, type: UNANNOTATED[physical], ...annotationOf(element, physical, size, name) };
}

function annotationOf(element: Struct, physical: number, size: number, name: string): Partial<LeafType> {
  const logical = element.struct(10)?.choice();
  const details = element.struct(10)?.struct(logical ?? 0);
  const converted = element.number(6) ?? -1;
  const isInteger = physical === Physical.int32 || physical === Physical.int64;

  if (physical === Physical.int96) return { form: "int96" };
  if (logical === Logical.time || converted === Converted.timeMillis || converted === Converted.timeMicros) {
    notSupported(`The Parquet TIME column ${quoteName(name)}`);
  }
  if ((logical === Logical.decimal || converted === Converted.decimal) && (isInteger || physical >= Physical.bytes)) {
    const precision = details?.number(2) ?? element.count(8);
    const scale = details?.number(1) ?? element.number(7) ?? 0;
    if (precision > MAX_DECIMAL_PRECISION)
      notSupported(`The column ${quoteName(name)}, a decimal of ${precision} digits,`);
    if (scale < 0 || scale > precision) corrupt(`the column ${quoteName(name)} has an impossible scale`);
    return { type: decimalType(precision, scale) };
  }
  if (physical === Physical.bytes) {
    return TEXT_LOGICAL.includes(logical) || TEXT_CONVERTED.includes(converted) ? { type: STRING } : {};
  }
  if (physical === Physical.fixed)
    return logical === Logical.float16 && size === 2 ? { type: FLOAT, form: "float16" } : {};
  if (!isInteger) return {};

  if (physical === Physical.int32 && (logical === Logical.date || converted === Converted.date)) return { type: DATE };
  if (physical === Physical.int64 && logical === Logical.timestamp) {
    const unit = details?.struct(2)?.choice();
    const form = unit === TimeUnit.millis ? "millis" : unit === TimeUnit.nanos ? "nanos" : undefined;
    return { type: details?.flag(1) ? TIMESTAMP : TIMESTAMP_NTZ, form };
  }
  if (physical === Physical.int64 && converted === Converted.timestampMillis)
    return { type: TIMESTAMP, form: "millis" };
  if (physical === Physical.int64 && converted === Converted.timestampMicros) return { type: TIMESTAMP };

  const isSigned = logical === Logical.integer ? details?.flag(2) : converted >= Converted.int8;
  const rank =
    logical === Logical.integer
      ? Math.log2(details?.number(1) ?? 0) - 3
      : converted - (isSigned ? Converted.int8 : Converted.uint8);
  if (!SIGNED[rank] || (rank === 3) !== (physical === Physical.int64)) return {};
  return isSigned ? { type: SIGNED[rank] } : { type: UNSIGNED[rank], form: "unsigned" };
}
