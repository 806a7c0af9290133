// Copying columns into memory that outlives their batch. Copies are compact: spans lie in order, with no gaps.
import { fail } from "../errors/sparquet-error.ts";
import { type Allocator, heap } from "./allocator.ts";
import {
  type Batch,
  type BytesColumn,
  bytesColumn,
  type Column,
  dictionaryColumn,
  type FlatColumn,
  type FloatColumn,
  floatColumn,
  type IntegerColumn,
  integerColumn,
  type ListColumn,
  listColumn,
  type ScalarColumn,
  type StructColumn,
  structColumn,
  type Validity,
} from "./column.ts";
import { scratch, withScratch } from "./scratch.ts";
import { copyWords, dataViewOf, MAX_SPAN_END } from "./slice.ts";
import { flatten, take } from "./take.ts";

const LONG_RUN_BYTES = 128;

/** A copy to keep. A dictionary's entries already outlive the batch, so they are shared. */
export function retain(column: Column, memory: Allocator = heap): Column {
  return concatColumns([column], memory);
}

export function retainBatch(batch: Batch, memory: Allocator = heap): Batch {
  return { length: batch.length, columns: batch.columns.map((column) => retain(column, memory)) };
}

/** One or more batches as one. */
export function concatBatches(batches: readonly Batch[], memory: Allocator = heap): Batch {
  const columnAt = (index: number): Column[] => batches.map((batch) => batch.columns[index]);
  return {
    length: totalLength(batches),
    columns: batches[0].columns.map((_, index) => concatColumns(columnAt(index), memory)),
  };
}

/** One or more columns of one type as one. Dictionaries stay a dictionary when that is the smaller form. */
export function concatColumns(columns: readonly Column[], memory: Allocator = heap): Column {
  if (!columns.every((column) => column.kind === "dictionary")) return concatFlat(columns, memory);
  const dictionaries = [...new Set(columns.map((column) => column.entries))];
  const length = totalLength(columns);
  if (dictionaries.length > 1 && totalLength(dictionaries) * 2 > length) return concatFlat(columns, memory);
  const firstCodes = new Map<ScalarColumn, number>();
  let entryCount = 0;
  for (const entries of dictionaries) {
    firstCodes.set(entries, entryCount);
    entryCount += entries.length;
  }
  const allCodes = memory.int32(length);
  let at = 0;
  for (const { entries, codes } of columns) {
    const firstCode = firstCodes.get(entries) as number;
    if (firstCode === 0) allCodes.set(codes, at);
    else for (let i = 0; i < codes.length; i++) allCodes[at + i] = codes[i] + firstCode;
    at += codes.length;
  }
  const entries = dictionaries.length > 1 ? concatFlat(dictionaries) : dictionaries[0];
  return dictionaryColumn(entries, allCodes, concatValidity(columns, memory));
}

/** As `concatColumns`, but the result is never a dictionary. */
export function concatFlat(columns: readonly ScalarColumn[], memory?: Allocator): ScalarColumn;
export function concatFlat(columns: readonly Column[], memory?: Allocator): FlatColumn;
export function concatFlat(columns: readonly Column[], memory: Allocator = heap): FlatColumn {
  const concat = (): FlatColumn => concatSameKind(columns.map(flatten), concatValidity(columns, memory), memory);
  return memory === scratch ? concat() : withScratch(concat);
}

export function totalLength(items: readonly { readonly length: number }[]): number {
  return items.reduce((sum, item) => sum + item.length, 0);
}

function concatSameKind(columns: readonly FlatColumn[], validity: Validity, memory: Allocator): FlatColumn {
  const [first] = columns;
  const length = totalLength(columns);
  switch (first.kind) {
    case "integer": {
      const words = (columns as IntegerColumn[]).map((column) => column.words);
      return integerColumn(first.width, fillFrom(memory.int32(length * first.width), words), validity);
    }
    case "float": {
      const values = (columns as FloatColumn[]).map((column) => column.values);
      return floatColumn(fillFrom(memory.float64(length), values), validity);
    }
    case "bytes": {
      const offsets = concatOffsets(columns as BytesColumn[], memory);
      const bytes = memory.bytes(offsets[length]);
      (columns as BytesColumn[]).reduce((at, column) => packBytes(column, bytes, at), 0);
      return bytesColumn(bytes, offsets.subarray(0, length), offsets.subarray(1), validity);
    }
    case "list": {
      const offsets = concatOffsets(columns as ListColumn[], memory);
      const elements = concatFlat(
        (columns as ListColumn[]).map((list) => take(list.elements, elementRows(list))),
        memory,
      );
      return listColumn(elements, offsets.subarray(0, length), offsets.subarray(1), validity);
    }
    case "struct": {
      const fieldAt = (index: number): Column[] => (columns as StructColumn[]).map((struct) => struct.fields[index]);
      return structColumn(
        length,
        first.fields.map((_, index) => concatFlat(fieldAt(index), memory)),
        validity,
      );
    }
  }
}

/** The rows of `elements` that the list's non-null rows hold, in order. */
export function elementRows(list: ListColumn): Int32Array {
  const { starts, ends, validity, length } = list;
  const rows = scratch.int32(spanTotal(list));
  for (let i = 0, at = 0; i < length; i++) {
    if (validity === null || validity[i] === 1) for (let row = starts[i]; row < ends[i]; row++) rows[at++] = row;
  }
  return rows;
}

/** How many bytes or elements the non-null rows hold. */
export function spanTotal({ starts, ends, validity, length }: BytesColumn | ListColumn): number {
  let total = 0;
  for (let i = 0; i < length; i++) if (validity === null || validity[i] === 1) total += ends[i] - starts[i];
  return total;
}

function fillFrom<T extends Int32Array | Float64Array>(target: T, parts: readonly T[]): T {
  let at = 0;
  for (const part of parts) {
    target.set(part, at);
    at += part.length;
  }
  return target;
}

export function concatValidity(columns: readonly Column[], memory: Allocator): Validity {
  if (columns.every((column) => column.validity === null)) return null;
  const all = memory.bytes(totalLength(columns));
  let at = 0;
  for (const { validity, length } of columns) {
    if (validity) all.set(validity, at);
    else all.fill(1, at, at + length);
    at += length;
  }
  return all;
}

function concatOffsets(columns: readonly (BytesColumn | ListColumn)[], memory: Allocator): Int32Array {
  const offsets = memory.int32(totalLength(columns) + 1);
  offsets[0] = 0;
  let row = 0;
  let end = 0;
  for (const { starts, ends, validity, length } of columns) {
    for (let i = 0; i < length; i++) {
      if (validity === null || validity[i] === 1) end += ends[i] - starts[i];
      offsets[++row] = end;
    }
  }
  if (end > MAX_SPAN_END) fail("COLUMN_TOO_LARGE", "A column that must be held in one piece is larger than 2 GiB.");
  return offsets;
}

function packBytes({ bytes, starts, ends, validity, length }: BytesColumn, target: Uint8Array, offset: number): number {
  const from = dataViewOf(bytes);
  const to = dataViewOf(target);
  let at = offset;
  for (let i = 0; i < length; i++) {
    if (validity !== null && validity[i] === 0) continue;
    const start = starts[i];
    // Neighbouring spans move as one.
    while (i + 1 < length && starts[i + 1] === ends[i] && (validity === null || validity[i + 1] === 1)) i++;
    const end = ends[i];
    if (end - start >= LONG_RUN_BYTES) target.set(bytes.subarray(start, end), at);
    else copyWords(from, start, end, to, at);
    at += end - start;
  }
  return at;
}
