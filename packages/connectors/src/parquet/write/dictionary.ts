// A column chunk's distinct values, compared bit for bit: unlike in a grouping, -0 is not 0.
import {
  type DataType,
  type FloatColumn,
  floatColumn,
  grown,
  type IntegerColumn,
  integerColumn,
  integerWidthOf,
  layoutOf,
  type ScalarColumn,
  scratch,
  TextTable,
} from "@sparquet/engine";

const FIRST_SLOTS = 64;
const MULTIPLIER = 0x9e3779b1 | 0;

export interface Dictionary {
  readonly size: number;
  /** The rows' codes, in scratch memory. */
  intern(column: ScalarColumn): Int32Array;
  /** Valid until the next `intern`. */
  entries(): ScalarColumn;
  byteSize(): number;
  clear(): void;
}

export function dictionaryFor(type: DataType): Dictionary | undefined {
  const layout = layoutOf(type);
  if (layout === "bytes") return new BytesDictionary();
  const width = layout === "float" ? 2 : integerWidthOf(type);
  return type.kind === "boolean" || width === 4 ? undefined : new WordsDictionary(width, layout === "float");
}

function hashWords(low: number, high: number): number {
  return Math.imul(low ^ Math.imul(high ^ (high >>> 15), 0x85ebca6b), MULTIPLIER);
}

class WordsDictionary implements Dictionary {
  size = 0;
  /** Open addressing. A slot holds a code plus one, or 0. */
  private slots = new Int32Array(FIRST_SLOTS);
  private keys: Int32Array = new Int32Array(FIRST_SLOTS);

  constructor(
    private readonly width: 1 | 2,
    private readonly isFloat: boolean,
  ) {}

  intern(column: IntegerColumn | FloatColumn): Int32Array {
    const { length } = column;
    const words =
      column.kind === "float"
        ? new Int32Array(column.values.buffer, column.values.byteOffset, 2 * length)
        : column.words;
    const shift = this.makeRoom(length);
    const needed = (this.size + length) * this.width;
    if (needed > this.keys.length) this.keys = grown(this.keys, needed);
    const codes = scratch.int32(length);
    this.size = (this.width === 1 ? intern32 : intern64)(words, this.slots, shift, this.keys, this.size, codes);
    return codes;
  }

  entries(): ScalarColumn {
    if (this.isFloat) return floatColumn(new Float64Array(this.keys.buffer, 0, this.size));
    return integerColumn(this.width, this.keys.subarray(0, this.size * this.width));
  }

  byteSize(): number {
    return this.size * this.width * 4;
  }

  clear(): void {
    if (this.size > 0) this.slots.fill(0);
    this.size = 0;
  }

  /** Keeps the table at most half full even if `more` values are all new, and gives the shift from hash to slot. */
  private makeRoom(more: number): number {
    if (2 * (this.size + more) > this.slots.length) {
      const shift = Math.clz32(2 * (this.size + more));
      const slots = new Int32Array(2 ** (32 - shift));
      for (let code = 0; code < this.size; code++) {
        let slot = this.hashOf(code) >>> shift;
        while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
        slots[slot] = code + 1;
      }
      this.slots = slots;
    }
    return Math.clz32(this.slots.length) + 1;
  }

  private hashOf(code: number): number {
    return this.width === 1 ? hashWords(this.keys[code], 0) : hashWords(this.keys[2 * code], this.keys[2 * code + 1]);
  }
}

function intern32(
  words: Int32Array,
  slots: Int32Array,
  shift: number,
  keys: Int32Array,
  known: number,
  codes: Int32Array,
): number {
  const mask = slots.length - 1;
  let size = known;
  for (let row = 0; row < codes.length; row++) {
    const word = words[row];
    let slot = hashWords(word, 0) >>> shift;
    let code = slots[slot] - 1;
    while (code >= 0 && keys[code] !== word) {
      slot = (slot + 1) & mask;
      code = slots[slot] - 1;
    }
    if (code < 0) {
      code = size++;
      keys[code] = word;
      slots[slot] = size;
    }
    codes[row] = code;
  }
  return size;
}

function intern64(
  words: Int32Array,
  slots: Int32Array,
  shift: number,
  keys: Int32Array,
  known: number,
  codes: Int32Array,
): number {
  const mask = slots.length - 1;
  let size = known;
  for (let row = 0; row < codes.length; row++) {
    const low = words[row << 1];
    const high = words[(row << 1) | 1];
    let slot = hashWords(low, high) >>> shift;
    let code = slots[slot] - 1;
    while (code >= 0 && (keys[code << 1] !== low || keys[(code << 1) | 1] !== high)) {
      slot = (slot + 1) & mask;
      code = slots[slot] - 1;
    }
    if (code < 0) {
      code = size++;
      keys[code << 1] = low;
      keys[(code << 1) | 1] = high;
      slots[slot] = size;
    }
    codes[row] = code;
  }
  return size;
}

class BytesDictionary implements Dictionary {
  private readonly table = new TextTable();

  get size(): number {
    return this.table.size;
  }

  intern(column: ScalarColumn): Int32Array {
    return this.table.intern({ ...column, validity: null });
  }

  entries(): ScalarColumn {
    return this.table.column();
  }

  byteSize(): number {
    return this.table.byteSize() + 4 * this.size;
  }

  clear(): void {
    this.table.clear();
  }
}
