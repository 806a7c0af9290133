// Columns to and from JavaScript values: the generic path, for edges and rare work.
import { type ArrayType, type DataType, elementType } from "../types/data-type.ts";
import type { Value } from "../types/value.ts";
import { builderOf } from "./builder.ts";
import {
  type Batch,
  type Column,
  dictionaryColumn,
  type FlatColumn,
  isScalarColumn,
  structFieldTypes,
} from "./column.ts";
import { scratch } from "./scratch.ts";
import { take } from "./take.ts";
import { readInt64, readInt128 } from "./words.ts";

/** Gives a row's value, which is a copy and may be kept. */
export type ValueReader = (row: number) => Value;

export function valueReader(type: DataType, column: Column): ValueReader {
  const read = presentValueReader(type, column);
  const { validity } = column;
  return validity ? (row) => (validity[row] === 1 ? read(row) : null) : read;
}

export function columnValues(type: DataType, column: Column): Value[] {
  const read = valueReader(type, column);
  return Array.from({ length: column.length }, (_, row) => read(row));
}

export function batchRows(types: readonly DataType[], batch: Batch): Value[][] {
  const readers = types.map((type, index) => valueReader(type, batch.columns[index]));
  return Array.from({ length: batch.length }, (_, row) => readers.map((read) => read(row)));
}

export function columnOf(type: DataType, values: Iterable<Value>): FlatColumn {
  const builder = builderOf(type);
  for (const value of values) builder.appendValue(value);
  return builder.build();
}

export function batchOf(types: readonly DataType[], rows: readonly (readonly Value[])[]): Batch {
  return {
    length: rows.length,
    columns: types.map((type, index) =>
      columnOf(
        type,
        rows.map((row) => row[index]),
      ),
    ),
  };
}

/** Gives columns of any length that repeat one value, in scratch memory. Make it once and call it for each batch. */
export function repeater(type: DataType, value: Value): (length: number) => Column {
  const single = columnOf(type, [value]);
  return (length) => {
    const zeros = scratch.int32(length).fill(0);
    return value !== null && isScalarColumn(single) ? dictionaryColumn(single, zeros) : take(single, zeros);
  };
}

function presentValueReader(type: DataType, column: Column): ValueReader {
  switch (column.kind) {
    case "integer": {
      const { words, width } = column;
      if (type.kind === "boolean") return (row) => words[row] === 1;
      if (width === 1) return (row) => words[row];
      return width === 2 ? (row) => readInt64(words, row) : (row) => readInt128(words, row);
    }
    case "float":
      return (row) => column.values[row];
    case "bytes": {
      const { bytes, starts, ends } = column;
      const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      if (type.kind === "string") return (row) => buffer.toString(undefined, starts[row], ends[row]);
      return (row) => new Uint8Array(bytes.subarray(starts[row], ends[row]));
    }
    case "list": {
      const { starts, ends } = column;
      const readElement = valueReader(elementType(type as ArrayType), column.elements);
      return (row) => {
        const items: Value[] = [];
        for (let at = starts[row]; at < ends[row]; at++) items.push(readElement(at));
        return items;
      };
    }
    case "struct": {
      const readers = structFieldTypes(type).map((fieldType, index) => valueReader(fieldType, column.fields[index]));
      return (row) => readers.map((read) => read(row));
    }
    case "dictionary": {
      const readEntry = presentValueReader(type, column.entries);
      return (row) => readEntry(column.codes[row]);
    }
  }
}
