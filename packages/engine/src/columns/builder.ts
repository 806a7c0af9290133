import { type ArrayType, type DataType, elementType } from "../types/data-type.ts";
import type { Exact } from "../types/exact.ts";
import type { Value } from "../types/value.ts";
import { grown } from "./allocator.ts";
import {
  type BytesColumn,
  bytesColumn,
  type FlatColumn,
  type FloatColumn,
  floatColumn,
  type IntegerColumn,
  type IntegerWidth,
  integerColumn,
  integerWidthOf,
  type ListColumn,
  layoutOf,
  listColumn,
  type StructColumn,
  structColumn,
  structFieldTypes,
  type Validity,
} from "./column.ts";
import { ByteBuffer } from "./slice.ts";
import { writeInt64, writeInt128 } from "./words.ts";

const FIRST_CAPACITY = 8;

/** Makes a column a row at a time, in memory of its own. */
export abstract class ColumnBuilder {
  length = 0;
  private nullRows: number[] = [];

  /** The rows so far. Valid until `clear`; for good if that is never called. */
  abstract build(): FlatColumn;
  protected abstract appendPresent(value: never): void;
  protected abstract appendPlaceholder(): void;

  /** A hint of how many rows there will be. */
  reserve(_rows: number): void {}

  appendValue(value: Value): void {
    if (value === null) this.appendNull();
    else this.appendPresent(value as never);
  }

  appendNull(): void {
    this.nullRows.push(this.length);
    this.appendPlaceholder();
  }

  endsWithNull(): boolean {
    return this.nullRows.at(-1) === this.length - 1;
  }

  /** Drops the rows from `length` on, and keeps the memory. */
  truncate(length: number): void {
    this.length = length;
    if (length === 0) this.nullRows = [];
    while ((this.nullRows.at(-1) ?? -1) >= length) this.nullRows.pop();
  }

  clear(): void {
    this.truncate(0);
  }

  protected validity(): Validity {
    if (this.nullRows.length === 0) return null;
    const validity = new Uint8Array(this.length).fill(1);
    for (const row of this.nullRows) validity[row] = 0;
    return validity;
  }
}

export class IntegerBuilder extends ColumnBuilder {
  private words: Int32Array = new Int32Array(FIRST_CAPACITY);

  constructor(private readonly width: IntegerWidth) {
    super();
  }

  override reserve(rows: number): void {
    if (rows * this.width > this.words.length) this.words = grown(this.words, rows * this.width);
  }

  append(value: Exact): void {
    const { width } = this;
    const row = this.length++;
    if (this.length * width > this.words.length) this.words = grown(this.words, 0);
    if (width === 1) this.words[row] = value as number;
    else if (width === 2) writeInt64(this.words, row, value);
    else writeInt128(this.words, row, value);
  }

  build(): IntegerColumn {
    return integerColumn(this.width, this.words.subarray(0, this.length * this.width), this.validity());
  }

  protected appendPresent(value: Exact | boolean): void {
    this.append(typeof value === "boolean" ? Number(value) : value);
  }

  protected appendPlaceholder(): void {
    this.append(0);
  }
}

export class FloatBuilder extends ColumnBuilder {
  private values: Float64Array = new Float64Array(FIRST_CAPACITY);

  override reserve(rows: number): void {
    if (rows > this.values.length) this.values = grown(this.values, rows);
  }

  append(value: number): void {
    if (this.length === this.values.length) this.values = grown(this.values, 0);
    this.values[this.length++] = value;
  }

  build(): FloatColumn {
    return floatColumn(this.values.subarray(0, this.length), this.validity());
  }

  protected appendPresent(value: number): void {
    this.append(value);
  }

  protected appendPlaceholder(): void {
    this.append(0);
  }
}

/** A row is whatever was added to the content since the last `endRow`. */
abstract class SpanBuilder extends ColumnBuilder {
  protected offsets: Int32Array = new Int32Array(FIRST_CAPACITY);

  protected abstract contentLength(): number;

  endRow(): void {
    if (++this.length === this.offsets.length) this.offsets = grown(this.offsets, 0);
    this.offsets[this.length] = this.contentLength();
  }

  protected spans(): [starts: Int32Array, ends: Int32Array] {
    return [this.offsets.subarray(0, this.length), this.offsets.subarray(1, this.length + 1)];
  }

  protected appendPlaceholder(): void {
    this.endRow();
  }
}

export class BytesBuilder extends SpanBuilder {
  readonly content = new ByteBuffer();

  append(bytes: Uint8Array, start: number, end: number): void {
    this.content.append(bytes, start, end);
    this.endRow();
  }

  build(): BytesColumn {
    return bytesColumn(this.content.view(), ...this.spans(), this.validity());
  }

  override truncate(length: number): void {
    super.truncate(length);
    this.content.end = this.offsets[length];
  }

  protected contentLength(): number {
    return this.content.end;
  }

  protected appendPresent(value: string | Uint8Array): void {
    if (typeof value === "string") this.content.appendText(value);
    else this.content.append(value);
    this.endRow();
  }
}

export class ListBuilder extends SpanBuilder {
  constructor(readonly elements: ColumnBuilder) {
    super();
  }

  build(): ListColumn {
    return listColumn(this.elements.build(), ...this.spans(), this.validity());
  }

  override truncate(length: number): void {
    super.truncate(length);
    this.elements.truncate(this.offsets[length]);
  }

  protected contentLength(): number {
    return this.elements.length;
  }

  protected appendPresent(items: readonly Value[]): void {
    for (const item of items) this.elements.appendValue(item);
    this.endRow();
  }
}

export class StructBuilder extends ColumnBuilder {
  constructor(readonly fields: readonly ColumnBuilder[]) {
    super();
  }

  /** Call it after appending one row to each field. */
  endRow(): void {
    this.length++;
  }

  build(): StructColumn {
    return structColumn(
      this.length,
      this.fields.map((field) => field.build()),
      this.validity(),
    );
  }

  override truncate(length: number): void {
    super.truncate(length);
    for (const field of this.fields) field.truncate(length);
  }

  protected appendPresent(values: readonly Value[]): void {
    for (let i = 0; i < this.fields.length; i++) this.fields[i].appendValue(values[i]);
    this.endRow();
  }

  protected appendPlaceholder(): void {
    for (const field of this.fields) field.appendNull();
    this.endRow();
  }
}

export function builderOf(type: DataType): ColumnBuilder {
  switch (layoutOf(type)) {
    case "integer":
      return new IntegerBuilder(integerWidthOf(type));
    case "float":
      return new FloatBuilder();
    case "bytes":
      return new BytesBuilder();
    case "list":
      return new ListBuilder(builderOf(elementType(type as ArrayType)));
    case "struct":
      return new StructBuilder(structFieldTypes(type).map(builderOf));
  }
}
