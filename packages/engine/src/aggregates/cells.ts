// One value of some type for each group, kept in the type's own layout.
import { grown } from "../columns/allocator.ts";
import {
  type BytesColumn,
  bytesColumn,
  type Column,
  type FloatColumn,
  floatColumn,
  type IntegerColumn,
  type IntegerWidth,
  integerColumn,
  integerWidthOf,
  layoutOf,
} from "../columns/column.ts";
import { ByteBuffer, compareBytes, compareViews, copyBytes, dataViewOf } from "../columns/slice.ts";
import { flatten } from "../columns/take.ts";
import { type ValueReader, valueReader } from "../columns/values.ts";
import { compareWords } from "../keys/compare-rows.ts";
import type { DataType } from "../types/data-type.ts";
import { type Comparator, comparatorOf, compareDoubles, type Value } from "../types/value.ts";
import { resultColumn } from "./results.ts";

export interface Cells {
  reserve(groupCount: number): void;
  /** Sets the column whose rows `compare` and `assign` speak of. They are given only rows that are not null. */
  bind(column: Column): void;
  compare(row: number, group: number): number;
  assign(row: number, group: number): void;
  /**
   * Lists the rows that may beat their group's value in the given direction, and gives their count. Few rows do, and
   * this loop rules out the rest faster than `compare` can.
   */
  contenders?(groups: Int32Array, picked: Uint8Array, direction: number, rows: Int32Array): number;
  /** Groups that were never assigned hold an arbitrary value. */
  column(groupCount: number): Column;
}

export function cellsOf(type: DataType): Cells {
  const layout = layoutOf(type);
  if (layout === "integer") return new IntegerCells(integerWidthOf(type));
  if (layout === "float") return new FloatCells();
  return layout === "bytes" ? new BytesCells() : new ValueCells(type);
}

class IntegerCells implements Cells {
  private cells: Int32Array = new Int32Array(0);
  private input: Int32Array = this.cells;

  constructor(private readonly width: IntegerWidth) {}

  reserve(groupCount: number): void {
    if (groupCount * this.width > this.cells.length) this.cells = grown(this.cells, groupCount * this.width);
  }

  bind(column: Column): void {
    this.input = (flatten(column) as IntegerColumn).words;
  }

  compare(row: number, group: number): number {
    return compareWords(this.input, row * this.width, this.cells, group * this.width, this.width);
  }

  assign(row: number, group: number): void {
    const { cells, input, width } = this;
    for (let word = 0; word < width; word++) cells[group * width + word] = input[row * width + word];
  }

  contenders(groups: Int32Array, picked: Uint8Array, direction: number, rows: Int32Array): number {
    const { cells, input, width } = this;
    const list = width === 1 ? narrowContenders : wideContenders;
    return list(input, cells, groups, picked, direction >> 1, rows, width);
  }

  column(groupCount: number): Column {
    return integerColumn(this.width, this.cells.subarray(0, groupCount * this.width));
  }
}

type Words = Int32Array;

/** Flipping every bit reverses the order. */
function narrowContenders(
  input: Words,
  cells: Words,
  groups: Words,
  picked: Uint8Array,
  flip: number,
  rows: Words,
): number {
  let count = 0;
  for (let row = 0; row < groups.length; row++) {
    const group = groups[row];
    if ((input[row] ^ flip) > (cells[group] ^ flip) || picked[group] === 0) rows[count++] = row;
  }
  return count;
}

function wideContenders(
  input: Words,
  cells: Words,
  groups: Words,
  picked: Uint8Array,
  flip: number,
  rows: Words,
  width: number,
): number {
  // Lower words are unsigned.
  const lowFlip = flip ^ (1 << 31);
  let count = 0;
  for (let row = 0, top = width - 1; row < groups.length; row++, top += width) {
    const group = groups[row];
    const heldTop = Math.imul(group + 1, width) - 1;
    let isBehind = (input[top] ^ flip) < (cells[heldTop] ^ flip);
    if (input[top] === cells[heldTop]) {
      let down = 1;
      if (width === 4) down = input[top - 1] !== cells[heldTop - 1] ? 1 : input[top - 2] !== cells[heldTop - 2] ? 2 : 3;
      isBehind = (input[top - down] ^ lowFlip) <= (cells[heldTop - down] ^ lowFlip);
    }
    if (!isBehind || picked[group] === 0) rows[count++] = row;
  }
  return count;
}

class FloatCells implements Cells {
  private cells: Float64Array = new Float64Array(0);
  private input: Float64Array = this.cells;

  reserve(groupCount: number): void {
    if (groupCount > this.cells.length) this.cells = grown(this.cells, groupCount);
  }

  bind(column: Column): void {
    this.input = (flatten(column) as FloatColumn).values;
  }

  compare(row: number, group: number): number {
    return compareDoubles(this.input[row], this.cells[group]);
  }

  assign(row: number, group: number): void {
    this.cells[group] = this.input[row];
  }

  contenders(groups: Int32Array, picked: Uint8Array, direction: number, rows: Int32Array): number {
    const { cells, input } = this;
    let count = 0;
    for (let row = 0; row < groups.length; row++) {
      if (!(input[row] * direction <= cells[groups[row]] * direction) || picked[groups[row]] === 0) rows[count++] = row;
    }
    return count;
  }

  column(groupCount: number): Column {
    return floatColumn(this.cells.subarray(0, groupCount));
  }
}

class BytesCells implements Cells {
  private readonly content = new ByteBuffer();
  private starts: Int32Array = new Int32Array(0);
  private ends: Int32Array = new Int32Array(0);
  /** Where each group's room ends: a new value that fits goes over the old one. */
  private limits: Int32Array = new Int32Array(0);
  private input = bytesColumn(this.content.bytes, this.starts, this.ends);

  reserve(groupCount: number): void {
    if (groupCount <= this.starts.length) return;
    [this.starts, this.ends, this.limits] = [this.starts, this.ends, this.limits].map((old) => grown(old, groupCount));
  }

  bind(column: Column): void {
    this.input = flatten(column) as BytesColumn;
  }

  compare(row: number, group: number): number {
    const { bytes, starts, ends } = this.input;
    return compareBytes(bytes, starts[row], ends[row], this.content.bytes, this.starts[group], this.ends[group]);
  }

  contenders(groups: Int32Array, picked: Uint8Array, direction: number, rows: Int32Array): number {
    const { starts, ends, validity } = this.input;
    const { starts: heldStarts, ends: heldEnds } = this;
    const [input, held] = [dataViewOf(this.input.bytes), dataViewOf(this.content.bytes)];
    let count = 0;
    for (let row = 0; row < groups.length; row++) {
      if (validity !== null && validity[row] === 0) continue;
      const group = groups[row];
      const order = compareViews(input, starts[row], ends[row], held, heldStarts[group], heldEnds[group]);
      if (Math.imul(order, direction) > 0 || picked[group] === 0) rows[count++] = row;
    }
    return count;
  }

  assign(row: number, group: number): void {
    const { content, starts, limits, input } = this;
    const size = input.ends[row] - input.starts[row];
    const room = limits[group] - starts[group];
    if (size > room) {
      const newRoom = Math.max(size, room * 2);
      content.reserve(newRoom);
      starts[group] = content.end;
      limits[group] = content.end += newRoom;
    }
    copyBytes(input.bytes, input.starts[row], input.ends[row], content.bytes, starts[group]);
    this.ends[group] = starts[group] + size;
  }

  column(groupCount: number): Column {
    return bytesColumn(this.content.bytes, this.starts.subarray(0, groupCount), this.ends.subarray(0, groupCount));
  }
}

class ValueCells implements Cells {
  private readonly cells: Value[] = [];
  private readonly comparator: Comparator;
  private read: ValueReader = () => null;

  constructor(private readonly type: DataType) {
    this.comparator = comparatorOf(type);
  }

  reserve(groupCount: number): void {
    while (this.cells.length < groupCount) this.cells.push(null);
  }

  bind(column: Column): void {
    this.read = valueReader(this.type, column);
  }

  compare(row: number, group: number): number {
    return this.comparator(this.read(row), this.cells[group]);
  }

  assign(row: number, group: number): void {
    this.cells[group] = this.read(row);
  }

  column(groupCount: number): Column {
    return resultColumn(this.type, groupCount, (group) => this.cells[group]);
  }
}
