import { childTypes, type DataType } from "./data-type.ts";

/**
 * One cell as plain JavaScript. Its meaning comes from its `DataType`:
 *
 * | type | value |
 * |---|---|
 * | byte, short, int, float, double | `number`; a float is already rounded by `Math.fround` |
 * | long | `Exact` |
 * | decimal | the unscaled `Exact` |
 * | date, year-month interval | days since 1970, months |
 * | timestamp, timestamp_ntz, day-time interval | `Exact` microseconds |
 * | binary, variant | `Uint8Array` |
 * | array, struct | its elements, its fields in order |
 * | map | `[key, value]` pairs in order |
 * | calendar interval | `[months, days, microseconds]` |
 */
export type Value = null | boolean | number | bigint | string | Uint8Array | readonly Value[];

export type Comparator = (a: Value, b: Value) => number;

/** Spark's ascending order: null first, NaN last, -0 equal to 0, text by code point. */
export function comparatorOf(type: DataType): Comparator {
  const compare = comparatorOfPresent(type) as Comparator;
  return (a, b) => (a === null || b === null ? Number(b === null) - Number(a === null) : compare(a, b));
}

function comparatorOfPresent(type: DataType): (a: never, b: never) => number {
  switch (type.kind) {
    case "float":
    case "double":
      return compareDoubles;
    case "string":
      return compareStrings;
    case "binary":
    case "variant":
      return Buffer.compare;
    case "array":
    case "struct": {
      const children = childTypes(type).map(comparatorOf);
      return (a: Value[], b: Value[]) => {
        for (let i = 0; i < a.length && i < b.length; i++) {
          const order = children[i % children.length](a[i], b[i]);
          if (order !== 0) return order;
        }
        return a.length - b.length;
      };
    }
    case "map":
    case "calendar_interval":
      // Spark gives these no order, so only equality means anything.
      return (a: Value, b: Value) => compareStrings(String(identityOf(a)), String(identityOf(b)));
    default:
      return (a: number, b: number) => (a < b ? -1 : a > b ? 1 : 0);
  }
}

export function compareDoubles(a: number, b: number): number {
  return a < b ? -1 : a > b ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

export function compareStrings(a: string, b: string): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) as number) - (b.codePointAt(i) as number);
  }
  return a.length - b.length;
}

/** A primitive to key a `Set` or `Map` by: two values of one type get the same one exactly when Spark groups them. */
export function identityOf(value: Value): Exclude<Value, object> {
  if (value === null || typeof value !== "object") return value;
  if (ArrayBuffer.isView(value)) return Buffer.from(value).toString("hex");
  const items = value.map((item) => (typeof item === "string" ? JSON.stringify(item) : `(${identityOf(item)})`));
  return items.join("");
}
