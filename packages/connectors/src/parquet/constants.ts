// The numbers of parquet.thrift.
import { fail } from "@sparquet/engine";

export const MAGIC = "PAR1";
export const SPARK_SCHEMA_KEY = "org.apache.spark.sql.parquet.row.metadata";

export const Physical = { boolean: 0, int32: 1, int64: 2, int96: 3, float: 4, double: 5, bytes: 6, fixed: 7 } as const;
export const Repetition = { required: 0, optional: 1, repeated: 2 } as const;
export const PageType = { data: 0, dictionary: 2, dataV2: 3 } as const;
export const Codec = { none: 0, snappy: 1, gzip: 2, lzo: 3, brotli: 4, lz4: 5, zstd: 6, lz4Raw: 7 } as const;
export const TimeUnit = { millis: 1, micros: 2, nanos: 3 } as const;

export const Encoding = {
  plain: 0,
  plainDictionary: 2,
  rle: 3,
  bitPacked: 4,
  deltaBinaryPacked: 5,
  deltaLengthByteArray: 6,
  deltaByteArray: 7,
  rleDictionary: 8,
  byteStreamSplit: 9,
} as const;

/** The fields of the `LogicalType` union. */
export const Logical = {
  string: 1,
  map: 2,
  list: 3,
  enum: 4,
  decimal: 5,
  date: 6,
  time: 7,
  timestamp: 8,
  integer: 10,
  unknown: 11,
  json: 12,
  float16: 15,
  variant: 16,
} as const;

/** The annotations that came before `LogicalType`. Those of integers count up by width from 8 bits. */
export const Converted = {
  utf8: 0,
  map: 1,
  mapKeyValue: 2,
  list: 3,
  enum: 4,
  decimal: 5,
  date: 6,
  timeMillis: 7,
  timeMicros: 8,
  timestampMillis: 9,
  timestampMicros: 10,
  uint8: 11,
  int8: 15,
  int16: 16,
  json: 19,
  interval: 21,
} as const;

export function corrupt(what: string): never {
  return fail("FAILED_READ_FILE", `The Parquet file is damaged: ${what}.`);
}

/** A `DataView` or typed array refuses a position past its end, which is how most damage shows. */
export function asDamage(error: unknown): never {
  if ((error as Error).name === "RangeError") corrupt("a size or position is out of range");
  throw error;
}
