// Bounds as the footer and the page index record them.
import { ByteBuffer, columnOf, isFloating, type ScalarColumn, type Value } from "@sparquet/engine";
import { type Fields, i64 } from "../thrift.ts";
import { type Bounds, boundsType } from "./bounds.ts";
import { appendPlain } from "./plain.ts";
import type { LeafLayout } from "./schema.ts";

const MAX_BOUND_BYTES = 1024;
const UNORDERED = 0;
const NO_BOUNDS = { min: new Uint8Array(), max: new Uint8Array() };

export interface PageSummary {
  /** With its header. */
  readonly size: number;
  readonly rows: number;
  readonly nulls: number;
  /** Absent for a page of nulls. */
  readonly bounds: Bounds | undefined;
}

export function statisticsOf(leaf: LeafLayout, bounds: Bounds | undefined, nulls: number): Fields {
  const encoded = bounds && encodeBounds(leaf, bounds);
  // Floats have bounds only when they have no NaN, which is recorded as a count of 0.
  return { 3: i64(nulls), 5: encoded?.max, 6: encoded?.min, 9: encoded && isFloating(leaf.type) ? i64(0) : undefined };
}

/** Nothing unless every page that has values has bounds too. */
export function columnIndexOf(leaf: LeafLayout, pages: readonly PageSummary[]): Fields | undefined {
  const encoded = pages.map(({ bounds }) => (bounds ? encodeBounds(leaf, bounds) : NO_BOUNDS));
  if (!encoded.every((bounds) => bounds !== undefined)) return undefined;
  return {
    1: pages.map(({ bounds }) => !bounds),
    2: encoded.map(({ min }) => min),
    3: encoded.map(({ max }) => max),
    4: UNORDERED,
    5: pages.map(({ nulls }) => i64(nulls)),
    8: isFloating(leaf.type) ? pages.map(() => i64(0)) : undefined,
  };
}

export function offsetIndexOf(pages: readonly PageSummary[], firstPosition: number): Fields {
  const locations: Fields[] = [];
  let [position, row] = [firstPosition, 0];
  for (const { size, rows } of pages) {
    locations.push({ 1: i64(position), 2: size, 3: i64(row) });
    position += size;
    row += rows;
  }
  return { 1: locations };
}

function encodeBounds(leaf: LeafLayout, { min, max }: Bounds): { min: Uint8Array; max: Uint8Array } | undefined {
  const encode = (value: Value): Uint8Array => {
    if (ArrayBuffer.isView(value)) return value;
    const output = new ByteBuffer();
    appendPlain(output, columnOf(boundsType(leaf.type), [value]) as ScalarColumn, leaf);
    return output.view();
  };
  if (Number.isNaN(max)) return undefined;
  // Either zero may stand for both, so the format asks for the outer one.
  if (isFloating(leaf.type)) return { min: encode(min === 0 ? -0 : min), max: encode(max === 0 ? 0 : max) };
  const encoded = { min: encode(min), max: encode(max) };
  return Math.max(encoded.min.length, encoded.max.length) > MAX_BOUND_BYTES ? undefined : encoded;
}
