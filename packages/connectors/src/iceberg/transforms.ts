// Partition transforms.
import {
  DATE,
  type DataType,
  type Exact,
  fail,
  INT,
  LONG,
  notSupported,
  toExact,
  typeText,
  type Value,
} from "@sparquet/engine";
import { encodeValue } from "./values.ts";

const MICROS_IN_HOUR = 3_600_000_000;
const MILLIS_IN_DAY = 86_400_000;
const INSTANTS = ["timestamp", "timestamp_ntz"];
const DIVISIBLE = ["int", "long", "decimal", "string", "binary"];

/** Never given a null. */
type Apply = (value: Value) => Value;

export function resultType(transform: string, source: DataType): DataType {
  if (transform === "day") return DATE;
  return /^(identity|void|truncate)/.test(transform) ? source : INT;
}

export function transformer(transform: string, source: DataType): Apply {
  const [, name, argument] = /^(\w+)(?:\[(\d+)\])?$/.exec(transform) ?? [];
  const size = Number(argument);
  const accepting = (kinds: readonly string[], apply: Apply): Apply =>
    kinds.includes(source.kind)
      ? apply
      : fail("INVALID_PARTITION_COLUMN_DATA_TYPE", `The transform ${transform} cannot take ${typeText(source)}.`);
  const hours = (micros: Value): number => Number(floorDivide(micros as Exact, MICROS_IN_HOUR));
  const days = (value: Value): number => (source.kind === "date" ? (value as number) : Math.floor(hours(value) / 24));
  const months = (value: Value): number => {
    const date = new Date(days(value) * MILLIS_IN_DAY);
    return (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth();
  };
  switch (name) {
    case "identity":
      return accepting([...DIVISIBLE, ...INSTANTS, "date", "boolean", "float", "double"], (value) => value);
    case "void":
      return () => null;
    case "bucket": {
      const hashed = source.kind === "int" || source.kind === "date" ? LONG : source;
      return accepting(
        [...DIVISIBLE, ...INSTANTS, "date"],
        (value) => (murmur3(encodeValue(hashed, value)) & 0x7fffffff) % size,
      );
    }
    case "truncate":
      return accepting(DIVISIBLE, (value) => truncated(value, size, source));
    case "year":
      return accepting([...INSTANTS, "date"], (value) => Math.floor(months(value) / 12));
    case "month":
      return accepting([...INSTANTS, "date"], months);
    case "day":
      return accepting([...INSTANTS, "date"], days);
    case "hour":
      return accepting(INSTANTS, hours);
    default:
      return notSupported(`The partition transform ${transform}`);
  }
}

function truncated(value: Value, width: number, { kind }: DataType): Value {
  if (typeof value === "string") return [...value.slice(0, width * 2)].slice(0, width).join("");
  if (ArrayBuffer.isView(value)) return value.subarray(0, width);
  const lower = BigInt(floorDivide(value as Exact, width)) * BigInt(width);
  // Java's wraps around at the least integers, and readers compute what it does.
  return toExact(kind === "decimal" ? lower : BigInt.asIntN(kind === "int" ? 32 : 64, lower));
}

function floorDivide(value: Exact, divisor: number): Exact {
  if (typeof value === "number") return (value - (value % divisor)) / divisor - Number(value % divisor < 0);
  return value / BigInt(divisor) - BigInt(value % BigInt(divisor) < 0n);
}

/** The standard one, with seed 0. Spark's `hash` treats the last bytes otherwise. */
function murmur3(bytes: Buffer): number {
  const rotated = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));
  const mixed = (word: number): number => Math.imul(rotated(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593);
  const tail = bytes.length & 3;
  let hash = 0;
  for (let at = 0; at < bytes.length - tail; at += 4) {
    hash = (Math.imul(rotated(hash ^ mixed(bytes.readInt32LE(at)), 13), 5) + 0xe6546b64) | 0;
  }
  if (tail > 0) hash ^= mixed(bytes.readUIntLE(bytes.length - tail, tail));
  hash ^= bytes.length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
