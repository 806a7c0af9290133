import { builderOf } from "../columns/builder.ts";
import {
  type Column,
  dictionaryColumn,
  type FloatColumn,
  floatColumn,
  type IntegerColumn,
  type IntegerWidth,
  integerColumn,
  integerWidthOf,
  layoutOf,
  type StructColumn,
  structColumn,
} from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { flatten, maskColumn, take, takeBytes } from "../columns/take.ts";
import { valueReader } from "../columns/values.ts";
import { notSupported } from "../errors/sparquet-error.ts";
import { containsType, type DataType, type StructType } from "../types/data-type.ts";
import { typeText } from "../types/type-text.ts";
import { identityOf } from "../types/value.ts";
import { DirectIds } from "./direct-ids.ts";
import { normalizedFloatWords } from "./hash.ts";
import { TextTable } from "./text-table.ts";
import { WordTable } from "./word-table.ts";

/** Turns one key column into integers that are equal when the keys are, and back. */
interface KeyCodec {
  readonly width: IntegerWidth;
  encode(column: Column): IntegerColumn;
  decode(column: IntegerColumn): Column;
  byteSize?(): number;
}

/** Numbers the distinct rows of some key columns, in order of first appearance. Null is a key like any other. */
export class KeyTable {
  size = 0;
  private readonly codecs: readonly KeyCodec[] = [];
  private readonly table: TextTable | WordTable | undefined;
  private readonly direct = new DirectIds((columns, length) => this.internByHash(columns, length));

  constructor(types: readonly DataType[]) {
    if (types.length === 1 && layoutOf(types[0]) === "bytes") {
      this.table = new TextTable();
    } else if (types.length > 0) {
      this.codecs = types.map(codecOf);
      this.table = new WordTable(this.codecs.map((codec) => codec.width));
    }
  }

  /** Each row's id, in scratch memory. */
  intern(columns: readonly Column[], length: number): Int32Array {
    if (!this.table) {
      if (length > 0) this.size = 1;
      return scratch.int32(length).fill(0);
    }
    return this.direct.lookUp(columns, length);
  }

  private internByHash(columns: readonly Column[], length: number): Int32Array {
    const table = this.table as TextTable | WordTable;
    const parts = this.codecs.map((codec, index) => codec.encode(columns[index]));
    const ids = table instanceof TextTable ? table.intern(columns[0]) : table.intern(parts, length);
    this.size = table.size;
    return ids;
  }

  reserve(count: number): void {
    this.table?.reserve(count);
  }

  /** Of the text that it holds. */
  byteSize(): number {
    return this.table instanceof TextTable
      ? this.table.byteSize()
      : this.codecs.reduce((sum, codec) => sum + (codec.byteSize?.() ?? 0), 0);
  }

  /** The keys, by id. */
  columns(): Column[] {
    const { table } = this;
    if (table instanceof TextTable) return [table.column()];
    return table?.columns().map((column, index) => this.codecs[index].decode(column)) ?? [];
  }
}

/** Keys are compared as bytes, which is right only for the binary collation. */
export function requireBinaryCollation(types: readonly DataType[], action: string): void {
  const collated = types.find((type) => containsType(type, (part) => part.kind === "string" && !!part.collation));
  if (collated) notSupported(`${action} by a value of type ${typeText(collated)}`);
}

function codecOf(type: DataType): KeyCodec {
  switch (layoutOf(type)) {
    case "integer":
      return {
        width: integerWidthOf(type),
        encode: (column) => flatten(column) as IntegerColumn,
        decode: (column) => column,
      };
    case "float":
      return {
        width: 2,
        encode: (column) => integerColumn(2, normalizedFloatWords(flatten(column) as FloatColumn), column.validity),
        decode: ({ words, length, validity }) =>
          floatColumn(new Float64Array(words.buffer, words.byteOffset, length), validity),
      };
    case "bytes": {
      const texts = new TextTable();
      return {
        width: 1,
        encode: (column) => integerColumn(1, texts.intern(column)),
        byteSize: () => texts.byteSize(),
        decode({ words }) {
          const entries = texts.column();
          if (entries.length * 2 > words.length) return take(entries, words);
          return dictionaryColumn(
            { ...entries, validity: null },
            words,
            entries.validity && takeBytes(entries.validity, words),
          );
        },
      };
    }
    default:
      return type.kind === "struct" && type.fields.length > 0 ? structCodec(type) : nestedCodec(type);
  }
}

function structCodec({ fields }: StructType): KeyCodec {
  const table = new KeyTable(fields.map(({ type }) => type));
  return {
    width: 1,
    encode(column) {
      const { length, validity } = column;
      const columns = (column as StructColumn).fields.map((field) => maskColumn(field, validity));
      return integerColumn(1, table.intern(columns, length), validity);
    },
    byteSize: () => table.byteSize(),
    decode: ({ words, validity }) => maskColumn(take(structColumn(table.size, table.columns()), words), validity),
  };
}

function nestedCodec(type: DataType): KeyCodec {
  const ids = new Map<unknown, number>();
  const firstSeen = builderOf(type);
  return {
    width: 1,
    encode(column) {
      const read = valueReader(type, column);
      const words = scratch.int32(column.length);
      for (let row = 0; row < words.length; row++) {
        const value = read(row);
        const identity = identityOf(value);
        if (!ids.has(identity)) {
          ids.set(identity, ids.size);
          firstSeen.appendValue(value);
        }
        words[row] = ids.get(identity) as number;
      }
      return integerColumn(1, words);
    },
    decode: ({ words }) => take(firstSeen.build(), words),
  };
}
