import { grown } from "../columns/allocator.ts";
import { type BytesColumn, bytesColumn, type Column, type DictionaryColumn } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { copyWords, dataViewOf } from "../columns/slice.ts";
import { flatten } from "../columns/take.ts";
import { hashBytes, hashSpans } from "./hash.ts";
import { Slots } from "./slots.ts";

const UNSEEN = -1;
const MAX_MAPPED_ENTRIES = 1 << 18;

/** Numbers distinct byte strings, and null, in order of first appearance. */
export class TextTable {
  size = 0;
  private readonly index = new Slots();
  private bytes: Uint8Array = new Uint8Array(256);
  private view = dataViewOf(this.bytes);
  private offsets: Int32Array = new Int32Array(32);
  private nullId = UNSEEN;
  private mappedEntries: Column | undefined;
  private entryIds: Int32Array = new Int32Array(0);

  intern(column: Column): Int32Array {
    if (column.kind === "dictionary" && column.entries.length <= MAX_MAPPED_ENTRIES) return this.internCodes(column);
    const flat = flatten(column) as BytesColumn;
    const { bytes, starts, ends, validity, length } = flat;
    const view = dataViewOf(bytes);
    const hashes = hashSpans(flat);
    const ids = this.guess(hashes);
    const misses = scratch.int32(length);
    const count = this.findMisses(view, flat, ids, misses);
    for (let miss = 0; miss < count; miss++) {
      const i = misses[miss];
      const isNull = validity !== null && validity[i] === 0;
      ids[i] = isNull ? this.internNull() : this.internOne(view, starts[i], ends[i], hashes[i]);
    }
    return ids;
  }

  /** Keeps its memory. */
  clear(): void {
    this.index.clear();
    this.size = 0;
    this.nullId = UNSEEN;
    this.mappedEntries = undefined;
  }

  reserve(count: number): void {
    this.index.reserve(count);
  }

  byteSize(): number {
    return this.offsets[this.size];
  }

  has(view: DataView, start: number, end: number): boolean {
    return this.index.slots[this.slotOf(view, start, end, hashBytes(view, start, end))] !== 0;
  }

  /** The strings, by id. */
  column(): BytesColumn {
    const validity = this.nullId === UNSEEN ? null : new Uint8Array(this.size).fill(1);
    if (validity) validity[this.nullId] = 0;
    return bytesColumn(
      this.bytes,
      this.offsets.subarray(0, this.size),
      this.offsets.subarray(1, this.size + 1),
      validity,
    );
  }

  /** The id in one of the first two slots of each hash, or -1. With no branch to wait for, the cache misses overlap. */
  private guess(hashes: Int32Array): Int32Array {
    const { slots, shift } = this.index;
    const mask = slots.length - 1;
    const ids = scratch.int32(hashes.length);
    for (let i = 0; i < hashes.length; i++) {
      const hash = hashes[i];
      const first = (hash >>> shift) << 1;
      const slot = (first + (Number(slots[first | 1] !== hash) << 1)) & mask;
      ids[i] = (slots[slot] & -Number(slots[slot | 1] === hash)) - 1;
    }
    return ids;
  }

  /** Lists the rows whose guess is not their text's id, and counts them. */
  private findMisses(view: DataView, column: BytesColumn, ids: Int32Array, misses: Int32Array): number {
    const { starts, ends, validity } = column;
    const { offsets, view: held } = this;
    let count = 0;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      const length = ends[i] - starts[i];
      const isHit =
        id >= 0 &&
        (validity === null || validity[i] === 1) &&
        offsets[id + 1] - offsets[id] === length &&
        sameBytes(view, starts[i], held, offsets[id], length);
      if (!isHit) misses[count++] = i;
    }
    return count;
  }

  private internCodes({ entries, codes, validity, length }: DictionaryColumn): Int32Array {
    if (entries !== this.mappedEntries) {
      this.mappedEntries = entries;
      if (entries.length > this.entryIds.length) this.entryIds = new Int32Array(entries.length);
      this.entryIds.fill(UNSEEN, 0, entries.length);
    }
    const { entryIds } = this;
    const { bytes, starts, ends } = entries as BytesColumn;
    const view = dataViewOf(bytes);
    const ids = scratch.int32(length);
    for (let i = 0; i < length; i++) {
      const code = codes[i];
      let id = entryIds[code];
      if (validity !== null && validity[i] === 0) {
        id = this.internNull();
      } else if (id === UNSEEN) {
        id = this.internOne(view, starts[code], ends[code], hashBytes(view, starts[code], ends[code]));
        entryIds[code] = id;
      }
      ids[i] = id;
    }
    return ids;
  }

  private internNull(): number {
    if (this.nullId === UNSEEN) this.nullId = this.append(this.view, 0, 0);
    return this.nullId;
  }

  private internOne(view: DataView, start: number, end: number, hash: number): number {
    const slot = this.slotOf(view, start, end, hash);
    const found = this.index.slots[slot];
    if (found !== 0) return found - 1;
    const id = this.append(view, start, end);
    this.index.fill(slot, id, hash);
    return id;
  }

  private slotOf(view: DataView, start: number, end: number, hash: number): number {
    const { slots, shift } = this.index;
    const { offsets } = this;
    for (let slot = (hash >>> shift) << 1; ; slot = (slot + 2) & (slots.length - 1)) {
      const found = slots[slot];
      if (found === 0) return slot;
      if (slots[slot + 1] !== hash || offsets[found] - offsets[found - 1] !== end - start) continue;
      if (sameBytes(view, start, this.view, offsets[found - 1], end - start)) return slot;
    }
  }

  private append(from: DataView, start: number, end: number): number {
    const id = this.size++;
    const at = this.offsets[id];
    if (at + end - start > this.bytes.length) {
      this.bytes = grown(this.bytes, at + end - start);
      this.view = dataViewOf(this.bytes);
    }
    if (this.size === this.offsets.length) this.offsets = grown(this.offsets, 0);
    copyWords(from, start, end, this.view, at);
    this.offsets[this.size] = at + end - start;
    return id;
  }
}

export function sameBytes(a: DataView, aStart: number, b: DataView, bStart: number, length: number): boolean {
  if (length < 4) {
    for (let i = 0; i < length; i++) if (a.getUint8(aStart + i) !== b.getUint8(bStart + i)) return false;
    return true;
  }
  for (let i = 0; i + 4 < length; i += 4) {
    if (a.getInt32(aStart + i, true) !== b.getInt32(bStart + i, true)) return false;
  }
  return a.getInt32(aStart + length - 4, true) === b.getInt32(bStart + length - 4, true);
}
