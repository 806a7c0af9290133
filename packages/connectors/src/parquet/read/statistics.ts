import { isUtf8 } from "node:buffer";
import {
  bytesColumn,
  type ColumnStatistics,
  integerColumn,
  isFloating,
  type ScalarColumn,
  type Value,
  valueReader,
  withScratch,
} from "@sparquet/engine";
import { Physical } from "../constants.ts";
import type { Struct } from "../thrift.ts";
import { conversionOf } from "./convert.ts";
import { fixedWidthColumn } from "./plain.ts";
import type { LeafRead } from "./projection.ts";

/** What a top-level column's chunk is certain to hold. */
export function chunkStatistics(chunk: Struct, leaf: LeafRead, rows: number): ColumnStatistics {
  const statistics = chunk.struct(12);
  const { physical, form } = leaf.node.stored;
  const nulls = leaf.node.definedAt === 0 ? 0 : statistics?.number(3);
  const counts = { noNulls: nulls === 0, onlyNulls: nulls === rows };
  if (!statistics) return counts;

  // The deprecated bounds were compared as signed, which is right only for signed integers.
  const trustsOld = physical <= Physical.int64 && form !== "unsigned";
  const bound = (id: number, oldId: number): unknown => statistics.bytes(id) ?? (trustsOld && statistics.bytes(oldId));
  return { ...counts, ...decodeBounds(bound(6, 2), bound(5, 1), statistics.number(9), leaf) };
}

/** The same for each page, from the chunk's `ColumnIndex`. */
export function pageStatistics(index: Struct, leaf: LeafRead, pageRows: readonly number[]): ColumnStatistics[] {
  const [mins, maxes, nulls, nans] = [2, 3, 5, 8].map((id) => index.list(id));
  return index.list(1).map((isNull, page): ColumnStatistics => {
    // Some writers mark a page as null for having no bounds, so only its count of nulls is trusted.
    if (isNull) return { onlyNulls: nulls[page] === pageRows[page] };
    return { noNulls: nulls[page] === 0, ...decodeBounds(mins[page], maxes[page], nans[page], leaf) };
  });
}

function decodeBounds(min: unknown, max: unknown, nans: unknown, leaf: LeafRead): ColumnStatistics {
  const { form, type } = leaf.node.stored;
  if (form === "int96" || form === "nanos" || form === "uuid" || leaf.calendar !== "gregorian") return {};
  // Float bounds leave out NaN, which Spark sorts above everything.
  const mayHoldNaN = isFloating(type) && nans !== 0;
  return { min: decodeBound(min, leaf), max: mayHoldNaN ? undefined : decodeBound(max, leaf) };
}

function decodeBound(bytes: unknown, leaf: LeafRead): Value | undefined {
  const { physical, size } = leaf.node.stored;
  if (!(bytes instanceof Uint8Array) || bytes.length === 0 || (size > 0 && bytes.length !== size)) return undefined;
  // A bound that was cut short may end inside a character.
  if (leaf.type.kind === "string" && !isUtf8(bytes)) return undefined;
  const stored = (): ScalarColumn => {
    if (physical === Physical.boolean) return integerColumn(1, Int32Array.of(bytes[0] & 1));
    if (physical === Physical.bytes) return bytesColumn(bytes, Int32Array.of(0), Int32Array.of(bytes.length));
    return fixedWidthColumn(bytes, 1, physical, size);
  };
  const value = withScratch(() => valueReader(leaf.type, conversionOf(leaf)(stored()))(0));
  return Number.isNaN(value) ? undefined : value;
}
