// A column chunk's distinct values, compared bit for bit: unlike in a grouping, -0 is not 0.
import {
  ByteBuffer,
  type BytesColumn,
  bytesColumn,
  type DataType,
  dataViewOf,
  type FloatColumn,
  floatColumn,
  grown,
  type IntegerColumn,
  integerColumn,
  integerWidthOf,
  layoutOf,
  type ScalarColumn,
  scratch,
} from "@sparquet/engine";

const FIRST_SLOTS = 64;
const MULTIPLIER = 0x9e3779b1 | 0;

export abstract class Dictionary {
  size = 0;
  /** Open addressing. A slot holds a code plus one, or 0. */
  protected slots = new Int32Array(FIRST_SLOTS);

  /** The rows' codes, in scratch memory. */
  abstract intern(column: ScalarColumn): Int32Array;
  /** Valid until the next `intern`. */
  abstract entries(): ScalarColumn;
  abstract byteSize(): number;
  protected abstract hashOf(code: number): number;

  clear(): void {
    if (this.size > 0) this.slots.fill(0);
    this.size = 0;
  }

  /** Keeps the table at most half full even if `more` values are all new, and gives the shift from hash to slot. */
  protected makeRoom(more: number): number {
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

class WordsDictionary extends Dictionary {
  private keys: Int32Array = new Int32Array(FIRST_SLOTS);

  constructor(
    private readonly width: 1 | 2,
    private readonly isFloat: boolean,
  ) {
    super();
  }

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

  protected hashOf(code: number): number {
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

class BytesDictionary extends Dictionary {
  private readonly content = new ByteBuffer();
  private contentView = dataViewOf(this.content.bytes);
  private offsets: Int32Array = new Int32Array(FIRST_SLOTS);
  private hashes: Int32Array = new Int32Array(FIRST_SLOTS);

  intern({ bytes, starts, ends, length }: BytesColumn): Int32Array {
    const shift = this.makeRoom(length);
    if (this.size + length >= this.offsets.length) {
      this.offsets = grown(this.offsets, this.size + length + 1);
      this.hashes = grown(this.hashes, this.offsets.length);
    }
    const { slots, offsets, hashes, content } = this;
    const view = dataViewOf(bytes);
    const mask = slots.length - 1;
    const codes = scratch.int32(length);
    for (let row = 0; row < length; row++) {
      const start = starts[row];
      const end = ends[row];
      const hash = hashBytes(view, start, end);
      let slot = hash >>> shift;
      let code = slots[slot] - 1;
      while (
        code >= 0 &&
        !(hashes[code] === hash && sameBytes(this.contentView, offsets[code], offsets[code + 1], view, start, end))
      ) {
        slot = (slot + 1) & mask;
        code = slots[slot] - 1;
      }
      if (code < 0) {
        code = this.size++;
        this.append(bytes, start, end);
        offsets[code + 1] = content.end;
        hashes[code] = hash;
        slots[slot] = code + 1;
      }
      codes[row] = code;
    }
    return codes;
  }

  entries(): ScalarColumn {
    return bytesColumn(
      this.content.bytes,
      this.offsets.subarray(0, this.size),
      this.offsets.subarray(1, this.size + 1),
    );
  }

  byteSize(): number {
    return this.content.end + 4 * this.size;
  }

  override clear(): void {
    super.clear();
    this.content.clear();
  }

  protected hashOf(code: number): number {
    return this.hashes[code];
  }

  private append(bytes: Uint8Array, start: number, end: number): void {
    const { content } = this;
    const before = content.bytes;
    content.append(bytes, start, end);
    if (content.bytes !== before) this.contentView = dataViewOf(content.bytes);
  }
}

// Both go a word at a time. The last word overlaps the one before it.

function sameBytes(own: DataView, from: number, to: number, view: DataView, start: number, end: number): boolean {
  const length = (end - start) | 0;
  if (((to - from) | 0) !== length) return false;
  if (length < 4) return shortWord(own, from, to) === shortWord(view, start, end);
  for (let i = 0; i < length - 4; i = (i + 4) | 0) {
    if (own.getInt32((from + i) | 0, true) !== view.getInt32((start + i) | 0, true)) return false;
  }
  return own.getInt32((to - 4) | 0, true) === view.getInt32((end - 4) | 0, true);
}

function hashBytes(view: DataView, start: number, end: number): number {
  let hash = (end - start) | 0;
  if (hash < 4) return Math.imul(shortWord(view, start, end), MULTIPLIER);
  const last = (end - 4) | 0;
  for (let at = start; at < last; at = (at + 4) | 0)
    hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at, true), MULTIPLIER);
  return Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(last, true), MULTIPLIER);
}

function shortWord(view: DataView, start: number, end: number): number {
  let word = 1;
  for (let at = start; at < end; at++) word = (word << 8) | view.getUint8(at);
  return word;
}
