import { scratch } from "../columns/scratch.ts";

const INSERTION_SORT_MAX = 32;
const MAX_DIGIT_BITS = 11;

/** Sorts ranges of signed words stably, and moves `rows` with them. */
export class PairSorter {
  private readonly spareWords: Int32Array;
  private readonly spareRows: Int32Array;
  private readonly counts = scratch.int32(1 << MAX_DIGIT_BITS);

  constructor(
    private readonly words: Int32Array,
    private readonly rows: Int32Array,
  ) {
    this.spareWords = scratch.int32(words.length);
    this.spareRows = scratch.int32(words.length);
  }

  sort(from: number, to: number): void {
    if (to - from <= INSERTION_SORT_MAX) this.insertionSort(from, to);
    else this.radixSort(from, to);
  }

  private insertionSort(from: number, to: number): void {
    const { words, rows } = this;
    for (let i = from + 1; i < to; i++) {
      const word = words[i];
      const row = rows[i];
      let at = i;
      for (; at > from && words[at - 1] > word; at--) {
        words[at] = words[at - 1];
        rows[at] = rows[at - 1];
      }
      words[at] = word;
      rows[at] = row;
    }
  }

  private radixSort(from: number, to: number): void {
    let { words, rows, spareWords, spareRows } = this;
    let min = words[from];
    let max = min;
    let sorted = true;
    for (let i = from + 1; i < to; i++) {
      const word = words[i];
      if (word < max) sorted = false;
      else max = word;
      if (word < min) min = word;
    }
    if (sorted) return;
    // Only the bits that vary are sorted by, with no more buckets than the range can fill.
    const bits = 32 - Math.clz32(max - min);
    const passes = Math.ceil(bits / Math.min(MAX_DIGIT_BITS, 32 - Math.clz32(to - from)));
    const digitBits = Math.ceil(bits / passes);
    const mask = (1 << digitBits) - 1;
    const { counts } = this;
    for (let shift = 0; shift < bits; shift += digitBits) {
      counts.fill(0, 0, mask + 1);
      for (let i = from; i < to; i++) counts[((words[i] - min) >>> shift) & mask]++;
      for (let digit = 0, start = from; digit <= mask; digit++) {
        const count = counts[digit];
        counts[digit] = start;
        start += count;
      }
      for (let i = from; i < to; i++) {
        const at = counts[((words[i] - min) >>> shift) & mask]++;
        spareWords[at] = words[i];
        spareRows[at] = rows[i];
      }
      [words, spareWords, rows, spareRows] = [spareWords, words, spareRows, rows];
    }
    if (words === this.words) return;
    for (let i = from; i < to; i++) {
      spareWords[i] = words[i];
      spareRows[i] = rows[i];
    }
  }
}
