// One leaf's pages in the row group being written. Values go to a dictionary until it stops paying.
import {
  ByteBuffer,
  type Column,
  columnOf,
  type DictionaryColumn,
  dictionaryColumn,
  flatten,
  isFloating,
  type ScalarColumn,
  scratch,
  take,
  type Value,
} from "@sparquet/engine";
import { Encoding, PageType, Physical } from "../constants.ts";
import { appendHybrid, bitWidthOf } from "../hybrid.ts";
import { type Fields, i64 } from "../thrift.ts";
import { type Bounds, boundsOf, boundsType, mergeBounds } from "./bounds.ts";
import { type Dictionary, dictionaryFor } from "./dictionary.ts";
import { IntegerBuffer, type PageOutput } from "./page-output.ts";
import { appendPlain, packBooleans } from "./plain.ts";
import type { LeafLayout } from "./schema.ts";
import type { LeafEntries } from "./shred.ts";

const PAGE_ENTRIES = 32_768;
const PAGE_BYTES = 256 << 10;
const MAX_DICTIONARY_BYTES = 1 << 20;
const MAX_BOUND_BYTES = 1024;
// A sample this large, with this share of distinct values, means more of them than a row group would repeat.
const SAMPLE_VALUES = 2048;
const MOSTLY_DISTINCT = 0.97;
// For an incoming dictionary larger than this, a table of its codes would cost more than it saves.
const MAX_REMAPPED_ENTRIES = 1 << 18;

export interface FinishedChunk {
  /** To be written one after the other, before the writer's next use. */
  readonly parts: readonly Uint8Array[];
  /** The `ColumnMetaData`. */
  readonly metadata: Fields;
  readonly uncompressedSize: number;
  readonly bounds: Bounds | undefined;
  readonly nulls: number;
}

export class ChunkWriter {
  private readonly dictionary: Dictionary | undefined;
  private readonly repetitions = new IntegerBuffer();
  /** Empty for as long as every entry of the page has a value. */
  private readonly definitions = new IntegerBuffer();
  private readonly codes = new IntegerBuffer();
  private readonly plainValues = new ByteBuffer();
  private readonly dictionaryPage = new ByteBuffer();
  private readonly dataPages = new ByteBuffer();
  private pageEntries = 0;
  private chunk = newChunkState();

  constructor(
    private readonly leaf: LeafLayout,
    private readonly pages: PageOutput,
  ) {
    this.dictionary = dictionaryFor(leaf.type);
  }

  bufferedBytes(): number {
    return this.dataPages.end + this.plainValues.end;
  }

  write({ length, repetitions, definitions, values }: LeafEntries): void {
    const { maxDefinition } = this.leaf;
    if (repetitions) this.repetitions.append(repetitions);
    if (definitions) {
      this.definitions.extend(this.pageEntries - this.definitions.length).fill(maxDefinition);
      this.definitions.append(definitions);
    } else if (this.definitions.length > 0) {
      this.definitions.extend(length).fill(maxDefinition);
    }
    this.pageEntries += length;
    this.chunk.entries += length;
    this.chunk.values += values.length;
    if (values.length > 0) this.writeValues(values);
    if (this.pageEntries >= PAGE_ENTRIES || this.plainValues.end >= PAGE_BYTES) this.finishPage();
  }

  /** Ends the chunk, which will lie at `position` in the file, and starts the next. */
  finish(position: number, codec: number): FinishedChunk {
    const { dictionary, chunk, leaf, pages } = this;
    this.finishPage();
    this.dictionaryPage.clear();
    if (dictionary && chunk.hasCodedPages) {
      const entries = dictionary.entries();
      chunk.bounds = mergeBounds(leaf.type, chunk.bounds, boundsOf(leaf.type, entries));
      appendPlain(pages.body, entries, leaf.physical);
      const details = { 7: { 1: entries.length, 2: Encoding.plain } };
      chunk.uncompressedSize += pages.finish(PageType.dictionary, details, this.dictionaryPage);
    }
    const parts = [this.dictionaryPage.view(), this.dataPages.view()];
    const { bounds, uncompressedSize } = chunk;
    const nulls = chunk.entries - chunk.values;
    const metadata: Fields = {
      1: leaf.physical,
      2: [Encoding.plain, Encoding.rle, ...(chunk.hasCodedPages ? [Encoding.rleDictionary] : [])],
      3: leaf.path,
      4: codec,
      5: i64(chunk.entries),
      6: i64(uncompressedSize),
      7: i64(parts[0].length + parts[1].length),
      9: i64(position + parts[0].length),
      11: chunk.hasCodedPages ? i64(position) : undefined,
      12: { 3: i64(nulls), ...(bounds && boundFields(leaf, bounds)) },
    };
    dictionary?.clear();
    this.dataPages.clear();
    this.chunk = newChunkState();
    return { parts, metadata, uncompressedSize, bounds, nulls };
  }

  private writeValues(values: Column): void {
    const { dictionary, chunk } = this;
    if (!dictionary || chunk.isPlain) {
      this.writePlain(values);
      return;
    }
    if (values.kind === "dictionary" && values.entries.length <= MAX_REMAPPED_ENTRIES) this.recode(values, dictionary);
    else this.codes.append(dictionary.intern(flatten(values) as ScalarColumn));

    const isMostlyDistinct = chunk.values >= SAMPLE_VALUES && dictionary.size > MOSTLY_DISTINCT * chunk.values;
    if (!isMostlyDistinct && dictionary.byteSize() <= MAX_DICTIONARY_BYTES) return;
    chunk.isPlain = true;
    this.writePlain(dictionaryColumn(dictionary.entries(), this.codes.drain()));
  }

  private writePlain(values: Column): void {
    const { type, physical } = this.leaf;
    const flat = flatten(values) as ScalarColumn;
    this.chunk.bounds = mergeBounds(type, this.chunk.bounds, boundsOf(type, flat));
    appendPlain(this.plainValues, flat, physical);
  }

  /** Looks at each entry of an incoming dictionary once, and only if a row uses it. */
  private recode({ entries, codes }: DictionaryColumn, dictionary: Dictionary): void {
    // An entry's code here plus one, or 0 while it has none.
    let known = this.chunk.remaps.get(entries);
    if (!known) {
      known = new Int32Array(entries.length);
      this.chunk.remaps.set(entries, known);
    }
    const target = this.codes.extend(codes.length);
    if (remap(codes, known, target)) return;
    const unseen = claimUnseen(codes, known);
    const added = dictionary.intern(take(entries, unseen) as ScalarColumn);
    for (let i = 0; i < unseen.length; i++) known[unseen[i]] = added[i] + 1;
    remap(codes, known, target);
  }

  private finishPage(): void {
    const { pages, leaf, chunk, pageEntries: count } = this;
    if (count === 0) return;
    const { body } = pages;
    if (leaf.maxRepetition > 0) pages.appendLevels(this.repetitions.drain(), count, leaf.maxRepetition);
    pages.appendLevels(this.definitions.drain(), count, leaf.maxDefinition);
    const isCoded = this.codes.length > 0;
    if (isCoded) {
      const bitWidth = Math.max(1, bitWidthOf((this.dictionary as Dictionary).size - 1));
      body.appendByte(bitWidth);
      appendHybrid(body, this.codes.drain(), bitWidth);
      chunk.hasCodedPages = true;
    } else {
      if (leaf.physical === Physical.boolean) packBooleans(this.plainValues);
      body.appendSlice(this.plainValues);
      this.plainValues.clear();
    }
    const details = {
      1: count,
      2: isCoded ? Encoding.rleDictionary : Encoding.plain,
      3: Encoding.rle,
      4: Encoding.rle,
    };
    chunk.uncompressedSize += pages.finish(PageType.data, { 5: details }, this.dataPages);
    this.pageEntries = 0;
  }
}

interface ChunkState {
  entries: number;
  values: number;
  uncompressedSize: number;
  isPlain: boolean;
  hasCodedPages: boolean;
  bounds: Bounds | undefined;
  readonly remaps: WeakMap<ScalarColumn, Int32Array>;
}

function newChunkState(): ChunkState {
  return {
    entries: 0,
    values: 0,
    uncompressedSize: 0,
    isPlain: false,
    hasCodedPages: false,
    bounds: undefined,
    remaps: new WeakMap(),
  };
}

/** Says whether every code was known. */
function remap(codes: Int32Array, known: Int32Array, target: Int32Array): boolean {
  let signs = 0;
  for (let i = 0; i < codes.length; i++) {
    const code = known[codes[i]] - 1;
    target[i] = code;
    signs |= code;
  }
  return signs >= 0;
}

function claimUnseen(codes: Int32Array, known: Int32Array): Int32Array {
  const unseen = scratch.int32(codes.length);
  let count = 0;
  for (let i = 0; i < codes.length; i++) {
    if (known[codes[i]] !== 0) continue;
    known[codes[i]] = -1;
    unseen[count++] = codes[i];
  }
  return unseen.subarray(0, count);
}

function boundFields({ type, physical }: LeafLayout, { min, max }: Bounds): Fields {
  const encode = (value: Value): Uint8Array => {
    if (ArrayBuffer.isView(value)) return value;
    const output = new ByteBuffer();
    appendPlain(output, columnOf(boundsType(type), [value]) as ScalarColumn, physical);
    return output.view();
  };
  if (Number.isNaN(max)) return {};
  // Either zero may stand for both, so the format asks for the outer one. No NaN is recorded as a count of 0.
  if (isFloating(type)) return { 5: encode(max === 0 ? 0 : max), 6: encode(min === 0 ? -0 : min), 9: i64(0) };
  const [low, high] = [encode(min), encode(max)];
  return Math.max(low.length, high.length) > MAX_BOUND_BYTES ? {} : { 5: high, 6: low };
}
