// One leaf's pages in the row group being written. Values go to a dictionary until it stops paying.
import {
  ByteBuffer,
  type Column,
  type DictionaryColumn,
  dictionaryColumn,
  flatten,
  type ScalarColumn,
  scratch,
  sliceColumn,
  take,
} from "@sparquet/engine";
import { Encoding, PageType, Physical } from "../constants.ts";
import { appendHybrid, bitWidthOf } from "../hybrid.ts";
import { type Fields, i64 } from "../thrift.ts";
import { type Bounds, boundsOf, mergeBounds } from "./bounds.ts";
import { appendDeltas } from "./delta.ts";
import { type Dictionary, dictionaryFor } from "./dictionary.ts";
import { IntegerBuffer, type PageOutput } from "./page-output.ts";
import { appendPlain, packBooleans } from "./plain.ts";
import type { LeafLayout } from "./schema.ts";
import type { LeafEntries } from "./shred.ts";
import { columnIndexOf, offsetIndexOf, type PageSummary, statisticsOf } from "./statistics.ts";

const PAGE_ENTRIES = 32_768;
const PAGE_BYTES = 256 << 10;
const MAX_DICTIONARY_BYTES = 1 << 20;
// A twentieth of a row group. With more entries, differences are about as small, and much quicker to write.
const MAX_ENTRIES_BESIDE_DELTAS = 13_000;
// A sample this large, with this share of distinct values, means more of them than a row group would repeat.
const SAMPLE_VALUES = 2048;
const MOSTLY_DISTINCT = 0.97;
// The share for values from an incoming dictionary, when ours could not hold all its entries.
const MOSTLY_DISTINCT_OF_MANY = 0.5;
// For an incoming dictionary larger than this, a table of its codes would cost more than it saves.
const MAX_REMAPPED_ENTRIES = 1 << 18;

export interface FinishedChunk {
  /** To be written one after the other, before the writer's next use. */
  readonly parts: readonly Uint8Array[];
  /** The `ColumnMetaData`. */
  readonly metadata: Fields;
  readonly columnIndex: Fields | undefined;
  readonly offsetIndex: Fields;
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
  private readonly uncodedAs: number;
  private page = newPageState();
  private chunk = newChunkState();

  constructor(
    private readonly leaf: LeafLayout,
    private readonly pages: PageOutput,
    usesDeltas: boolean,
  ) {
    const isInteger = leaf.physical === Physical.int32 || leaf.physical === Physical.int64;
    this.uncodedAs = usesDeltas && isInteger ? Encoding.deltaBinaryPacked : Encoding.plain;
    this.dictionary = dictionaryFor(leaf.type);
  }

  bufferedBytes(): number {
    return this.dataPages.end + this.plainValues.end;
  }

  write({ length, repetitions, definitions, values }: LeafEntries, rows: number): void {
    const { page } = this;
    const { maxDefinition } = this.leaf;
    if (repetitions) this.repetitions.append(repetitions);
    if (definitions) {
      this.definitions.extend(page.entries - this.definitions.length).fill(maxDefinition);
      this.definitions.append(definitions);
    } else if (this.definitions.length > 0) {
      this.definitions.extend(length).fill(maxDefinition);
    }
    page.rows += rows;
    page.entries += length;
    page.values += values.length;
    this.chunk.entries += length;
    // The sample goes first, so that a dictionary that will not pay is given up before it has cost much.
    const sampled = Math.min(values.length, Math.max(0, SAMPLE_VALUES - this.chunk.values));
    if (sampled > 0) this.writeValues(sliceColumn(values, 0, sampled));
    if (sampled < values.length) this.writeValues(sliceColumn(values, sampled, values.length));
    if (page.entries >= PAGE_ENTRIES || this.plainValues.end >= PAGE_BYTES) this.finishPage();
  }

  /** Ends the chunk, which will lie at `position` in the file, and starts the next. */
  finish(position: number, codec: number): FinishedChunk {
    const { dictionary, chunk, leaf, pages } = this;
    this.finishPage();
    this.dictionaryPage.clear();
    const hasCodedPages = chunk.encodings.has(Encoding.rleDictionary);
    if (dictionary && hasCodedPages) {
      const entries = sliceColumn(dictionary.entries(), 0, chunk.codesInUse) as ScalarColumn;
      appendPlain(pages.body, entries, leaf);
      chunk.encodings.add(Encoding.plain);
      const details = { 7: { 1: entries.length, 2: Encoding.plain } };
      chunk.uncompressedSize += pages.finish(PageType.dictionary, details, this.dictionaryPage);
    }
    const parts = [this.dictionaryPage.view(), this.dataPages.view()];
    const { bounds, uncompressedSize } = chunk;
    const nulls = chunk.entries - chunk.values;
    const metadata: Fields = {
      1: leaf.physical,
      2: [...chunk.encodings],
      3: leaf.path,
      4: codec,
      5: i64(chunk.entries),
      6: i64(uncompressedSize),
      7: i64(parts[0].length + parts[1].length),
      9: i64(position + parts[0].length),
      11: hasCodedPages ? i64(position) : undefined,
      12: statisticsOf(leaf, bounds, nulls),
    };
    dictionary?.clear();
    this.dataPages.clear();
    this.chunk = newChunkState();
    const columnIndex = columnIndexOf(leaf, chunk.pages);
    const offsetIndex = offsetIndexOf(chunk.pages, position + parts[0].length);
    return { parts, metadata, columnIndex, offsetIndex, uncompressedSize, bounds, nulls };
  }

  private writeValues(values: Column): void {
    const { dictionary, chunk } = this;
    chunk.values += values.length;
    if (!dictionary || chunk.isPlain) {
      this.writePlain(values);
      return;
    }
    if (values.kind === "dictionary" && values.entries.length <= MAX_REMAPPED_ENTRIES) this.recode(values, dictionary);
    else this.codes.append(dictionary.intern(flatten(values) as ScalarColumn));

    const bytesPerEntry = dictionary.byteSize() / dictionary.size;
    const maxEntries =
      this.uncodedAs === Encoding.plain ? MAX_DICTIONARY_BYTES / bytesPerEntry : MAX_ENTRIES_BESIDE_DELTAS;
    const isOfMany = values.kind === "dictionary" && values.entries.length > maxEntries;
    const share = isOfMany ? MOSTLY_DISTINCT_OF_MANY : MOSTLY_DISTINCT;
    const isMostlyDistinct = chunk.values >= SAMPLE_VALUES && dictionary.size > share * chunk.values;
    if (!isMostlyDistinct && dictionary.size <= maxEntries) return;
    chunk.isPlain = true;
    this.writePlain(dictionaryColumn(dictionary.entries(), this.codes.drain()));
  }

  private writePlain(values: Column): void {
    const { leaf, page } = this;
    const flat = flatten(values) as ScalarColumn;
    page.bounds = mergeBounds(leaf.type, page.bounds, boundsOf(leaf.type, flat));
    appendPlain(this.plainValues, flat, leaf);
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
    const { pages, leaf, chunk, page, dataPages } = this;
    const { entries, rows } = page;
    if (entries === 0) return;
    if (leaf.maxRepetition > 0) pages.appendLevels(this.repetitions.drain(), entries, leaf.maxRepetition);
    pages.appendLevels(this.definitions.drain(), entries, leaf.maxDefinition);
    const encoding = this.codes.length > 0 ? this.appendCodes(pages.body) : this.appendValues(pages.body);
    const start = dataPages.end;
    const details = { 1: entries, 2: encoding, 3: Encoding.rle, 4: Encoding.rle };
    chunk.uncompressedSize += pages.finish(PageType.data, { 5: details }, dataPages);
    chunk.encodings.add(encoding);
    chunk.bounds = mergeBounds(leaf.type, chunk.bounds, page.bounds);
    chunk.pages.push({ size: dataPages.end - start, rows, nulls: entries - page.values, bounds: page.bounds });
    this.page = newPageState();
  }

  /** Gives the encoding, as does `appendValues`. */
  private appendCodes(body: ByteBuffer): number {
    const { chunk, leaf } = this;
    const entries = (this.dictionary as Dictionary).entries();
    const codes = this.codes.drain();
    const bitWidth = Math.max(1, bitWidthOf(entries.length - 1));
    body.appendByte(bitWidth);
    appendHybrid(body, codes, bitWidth);

    // Codes are in order of arrival, so the entries from a page's least code on bound it: closely, if it is sorted.
    const boundsFrom = (code: number): Bounds | undefined =>
      code < entries.length
        ? boundsOf(leaf.type, sliceColumn(entries, code, entries.length) as ScalarColumn)
        : undefined;
    const early = entries.length >> 4;
    const least = leastCode(codes, early);
    this.page.bounds =
      least > early ? boundsFrom(least) : mergeBounds(leaf.type, chunk.bounds, boundsFrom(chunk.codesInUse));
    chunk.codesInUse = entries.length;
    return Encoding.rleDictionary;
  }

  private appendValues(body: ByteBuffer): number {
    const { plainValues, leaf } = this;
    const { bytes, end } = plainValues;
    const encoding = end > 0 ? this.uncodedAs : Encoding.plain;
    if (encoding === Encoding.deltaBinaryPacked) {
      appendDeltas(
        body,
        new Int32Array(bytes.buffer, bytes.byteOffset, end >> 2),
        leaf.physical === Physical.int32 ? 1 : 2,
      );
    } else {
      if (leaf.physical === Physical.boolean) packBooleans(plainValues);
      body.appendSlice(plainValues);
    }
    plainValues.clear();
    return encoding;
  }
}

interface PageState {
  rows: number;
  entries: number;
  values: number;
  bounds: Bounds | undefined;
}

function newPageState(): PageState {
  return { rows: 0, entries: 0, values: 0, bounds: undefined };
}

interface ChunkState {
  entries: number;
  values: number;
  uncompressedSize: number;
  isPlain: boolean;
  /** The dictionary's size when the last coded page was finished. */
  codesInUse: number;
  /** Of the finished pages. */
  bounds: Bounds | undefined;
  readonly pages: PageSummary[];
  readonly encodings: Set<number>;
  readonly remaps: WeakMap<ScalarColumn, Int32Array>;
}

function newChunkState(): ChunkState {
  return {
    entries: 0,
    values: 0,
    uncompressedSize: 0,
    isPlain: false,
    codesInUse: 0,
    bounds: undefined,
    pages: [],
    encodings: new Set([Encoding.rle]),
    remaps: new WeakMap(),
  };
}

/** Stops at a code that is no greater than `enough`. */
function leastCode(codes: Int32Array, enough: number): number {
  let least = codes[0];
  for (let i = 1; i < codes.length && least > enough; i++) if (codes[i] < least) least = codes[i];
  return least;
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
