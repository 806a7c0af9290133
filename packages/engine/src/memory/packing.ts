// A batch as one run of bytes: a header of 32-bit words that describes the columns, then their arrays.
import { BlockAllocator } from "../columns/allocator.ts";
import {
  type Batch,
  bytesColumn,
  type Column,
  dictionaryColumn,
  floatColumn,
  type IntegerWidth,
  integerColumn,
  listColumn,
  type ScalarColumn,
  structColumn,
} from "../columns/column.ts";
import { elementRows, retainBatch, spanTotal } from "../columns/copy.ts";
import { flatten, take } from "../columns/take.ts";

const KINDS: readonly Column["kind"][] = ["integer", "float", "bytes", "list", "struct", "dictionary"];
const HEADER_WORDS_FOR_EACH_COLUMN = 6;
// Each column has at most three arrays, padded to 8 bytes, and one more offset than rows.
const SLACK_FOR_EACH_COLUMN = HEADER_WORDS_FOR_EACH_COLUMN * 4 + 40;
const NO_VALIDITY = -1;

class Region extends BlockAllocator {
  constructor(target: Uint8Array) {
    super();
    this.block = target.buffer;
    this.used = target.byteOffset;
  }

  protected makeRoom(): void {
    throw new Error("A batch outgrew its measured size.");
  }
}

/** Enough bytes for `pack`, a multiple of 8. */
export function packedSize(batch: Batch): number {
  const size = batch.columns.reduce((sum, column) => sum + sizeOf(column), 16);
  return Math.ceil(size / 8) * 8;
}

/** The entries of dictionaries are left out: `unpack` must be given them again, in the order of the columns. */
export function pack(batch: Batch, target: Uint8Array): void {
  const region = new Region(target);
  const header = region.int32(
    2 + HEADER_WORDS_FOR_EACH_COLUMN * batch.columns.reduce((sum, c) => sum + countColumns(c), 0),
  );
  const words = [batch.length, batch.columns.length];
  const at = (array: ArrayBufferView): number => array.byteOffset - target.byteOffset;
  const describe = (column: Column): void => {
    const head = (first: number, second = 0, third = 0): void => {
      words.push(
        KINDS.indexOf(column.kind),
        column.length,
        column.validity ? at(column.validity) : NO_VALIDITY,
        first,
        second,
        third,
      );
    };
    if (column.kind === "integer") head(at(column.words), column.width);
    else if (column.kind === "float") head(at(column.values));
    else if (column.kind === "dictionary") head(at(column.codes));
    else if (column.kind === "bytes") head(at(column.starts), at(column.bytes), column.bytes.length);
    else head(column.kind === "list" ? at(column.starts) : column.fields.length);
    childrenOf(column).forEach(describe);
  };
  retainBatch(batch, region).columns.forEach(describe);
  header.set(words);
}

/** The columns are views of `source`. */
export function unpack(source: Uint8Array, dictionaries: readonly ScalarColumn[]): Batch {
  const { buffer, byteOffset } = source;
  const int32 = (at: number, length: number): Int32Array => new Int32Array(buffer, byteOffset + at, length);
  const bytes = (at: number, length: number): Uint8Array => new Uint8Array(buffer, byteOffset + at, length);
  const header = int32(0, source.length >> 2);
  let word = 2;
  let dictionary = 0;
  const next = (): Column => {
    const [kind, length, validityAt] = [KINDS[header[word]], header[word + 1], header[word + 2]];
    const [first, second, third] = [header[word + 3], header[word + 4], header[word + 5]];
    word += HEADER_WORDS_FOR_EACH_COLUMN;
    const validity = validityAt === NO_VALIDITY ? null : bytes(validityAt, length);
    switch (kind) {
      case "integer":
        return integerColumn(second as IntegerWidth, int32(first, length * second), validity);
      case "float":
        return floatColumn(new Float64Array(buffer, byteOffset + first, length), validity);
      case "dictionary":
        return dictionaryColumn(dictionaries[dictionary++], int32(first, length), validity);
      case "bytes":
        return bytesColumn(bytes(second, third), int32(first, length), int32(first + 4, length), validity);
      case "list":
        return listColumn(next(), int32(first, length), int32(first + 4, length), validity);
      case "struct":
        return structColumn(length, Array.from({ length: first }, next), validity);
    }
  };
  return { length: header[0], columns: Array.from({ length: header[1] }, next) };
}

function childrenOf(column: Column): readonly Column[] {
  return column.kind === "list" ? [column.elements] : column.kind === "struct" ? column.fields : [];
}

function countColumns(column: Column): number {
  return childrenOf(column).reduce((sum, child) => sum + countColumns(child), 1);
}

function sizeOf(column: Column): number {
  const { length } = column;
  const base = SLACK_FOR_EACH_COLUMN + (column.validity ? length : 0);
  switch (column.kind) {
    case "integer":
      return base + column.words.byteLength;
    case "float":
      return base + length * 8;
    case "dictionary":
      return base + length * 4;
    case "bytes":
      return base + length * 4 + spanTotal(column);
    case "list":
      return base + length * 4 + sizeOf(flatten(take(column.elements, elementRows(column))));
    case "struct":
      return column.fields.reduce((sum, field) => sum + sizeOf(flatten(field)), base);
  }
}
