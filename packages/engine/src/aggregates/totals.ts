// Running sums and counts for many groups.
import { grown } from "../columns/allocator.ts";
import {
  type Column,
  type FloatColumn,
  floatColumn,
  type IntegerColumn,
  type IntegerWidth,
  integerColumn,
  type Validity,
} from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { flatten } from "../columns/take.ts";
import { writeInt64, writeInt128 } from "../columns/words.ts";
import { type Code, instantiate, js, rowLoop } from "../expressions/code.ts";
import { addExact, type Exact, MAX_SAFE, multiplyExact } from "../types/exact.ts";

const WORD = 2 ** 32;
// A double holds the sum of this many 32-bit words exactly, with room to spare.
const ROWS_BETWEEN_CARRIES = 1 << 19;
const GROUPS_BETWEEN_CARRIES = 1 << 16;

/** For each group, `stride` doubles that merge by addition. The first is the count of rows that were not null. */
export class Totals {
  protected cells: Float64Array = new Float64Array(0);

  constructor(protected readonly stride: number) {}

  count(group: number): number {
    return this.cells[group * this.stride];
  }

  reserve(groupCount: number): Float64Array {
    if (groupCount * this.stride > this.cells.length) this.cells = grown(this.cells, groupCount * this.stride);
    return this.cells;
  }

  countRows(groups: Int32Array, groupCount: number, validity: Validity): void {
    const counts = this.reserve(groupCount);
    if (validity) for (let i = 0; i < groups.length; i++) counts[groups[i]] += validity[i];
    else if (groupCount === 1) counts[0] += groups.length;
    else for (let i = 0; i < groups.length; i++) counts[groups[i]]++;
  }

  state(groupCount: number): Column[] {
    const cells = this.reserve(groupCount);
    const { stride } = this;
    return Array.from({ length: stride }, (_, cell) => {
      const values = scratch.float64(groupCount);
      for (let group = 0; group < groupCount; group++) values[group] = cells[group * stride + cell];
      return floatColumn(values);
    });
  }

  accumulate(continues: Uint8Array): void {
    const cells = this.reserve(continues.length);
    const { stride } = this;
    for (let group = 1; group < continues.length; group++) {
      if (continues[group] === 0) continue;
      for (let at = group * stride; at < (group + 1) * stride; at++) cells[at] += cells[at - stride];
      if (group % GROUPS_BETWEEN_CARRIES === 0) this.carryGroup?.(group * stride);
    }
  }

  /** For cells that would otherwise lose exactness. */
  protected carryGroup?(base: number): void;

  merge(groups: Int32Array, groupCount: number, state: readonly Column[]): void {
    const cells = this.reserve(groupCount);
    const { stride } = this;
    for (let cell = 0; cell < stride; cell++) {
      const { values } = state[cell] as FloatColumn;
      for (let i = 0; i < groups.length; i++) cells[groups[i] * stride + cell] += values[i];
    }
  }
}

export class FloatTotals extends Totals {
  constructor() {
    super(2);
  }

  add(groups: Int32Array, groupCount: number, [column]: readonly Column[]): void {
    const cells = this.reserve(groupCount);
    const { values, validity } = flatten(column) as FloatColumn;
    for (let i = 0; i < groups.length; i++) {
      if (validity !== null && validity[i] === 0) continue;
      const at = groups[i] << 1;
      cells[at]++;
      cells[at + 1] += values[i];
    }
  }

  sum(group: number): number {
    return this.cells[group * 2 + 1];
  }
}

/** Sums each word of the integers by itself, which is exact and cannot overflow, and joins them only at the end. */
export class ExactTotals extends Totals {
  /** One more than the input's words: the top one takes only carries. */
  private readonly limbs: number;
  private readonly addRows: WordAdder;
  private rowsSinceCarry = 0;

  constructor(width: IntegerWidth) {
    super(width + 2);
    this.limbs = width + 1;
    this.addRows = wordAdder(width);
  }

  add(groups: Int32Array, groupCount: number, [column]: readonly Column[]): void {
    const { words, validity } = flatten(column) as IntegerColumn;
    this.reserve(groupCount);
    for (let from = 0; from < groups.length; from += ROWS_BETWEEN_CARRIES) {
      const to = Math.min(groups.length, from + ROWS_BETWEEN_CARRIES);
      this.addRows(this.cells, groups, words, validity, from, to);
      this.noteRows(to - from);
    }
  }

  override state(groupCount: number): Column[] {
    if (groupCount > 0) this.carry();
    return super.state(groupCount);
  }

  override merge(groups: Int32Array, groupCount: number, state: readonly Column[]): void {
    super.merge(groups, groupCount, state);
    // Each state that is merged holds a group at most once.
    this.noteRows(1);
  }

  /** The sums as a column, unless one is beyond 2^53: those need `sum`. */
  safeSums(groupCount: number, width: 2 | 4): IntegerColumn | undefined {
    const words = scratch.int32(groupCount * width);
    const validity = scratch.bytes(groupCount);
    const isSafe = writeSafeSums(this.reserve(groupCount), this.stride, width, words, validity);
    return isSafe ? integerColumn(width, words, validity.includes(0) ? validity : null) : undefined;
  }

  sum(group: number): Exact {
    let sum: Exact = 0;
    for (let limb = this.limbs; limb > 0; limb--)
      sum = addExact(multiplyExact(sum, WORD), this.cells[group * this.stride + limb]);
    return sum;
  }

  private noteRows(count: number): void {
    this.rowsSinceCarry += count;
    if (this.rowsSinceCarry >= ROWS_BETWEEN_CARRIES) this.carry();
  }

  override accumulate(continues: Uint8Array): void {
    this.carry();
    super.accumulate(continues);
  }

  protected override carryGroup(base: number): void {
    const { cells, limbs } = this;
    for (let at = base + 1; at < base + limbs; at++) {
      const carried = Math.trunc(cells[at] / WORD);
      cells[at] -= carried * WORD;
      cells[at + 1] += carried;
    }
  }

  private carry(): void {
    for (let base = 0; base + this.stride <= this.cells.length; base += this.stride) this.carryGroup(base);
    this.rowsSinceCarry = 0;
  }
}

function writeSafeSums(
  cells: Float64Array,
  stride: number,
  width: number,
  words: Int32Array,
  validity: Uint8Array,
): boolean {
  for (let group = 0; group < validity.length; group++) {
    const base = group * stride;
    let sum = 0;
    for (let at = base + stride - 1; at > base; at--) {
      sum = sum * WORD + cells[at];
      if (Math.abs(sum) > MAX_SAFE) return false;
    }
    validity[group] = Number(cells[base] !== 0);
    if (width === 2) writeInt64(words, group, sum);
    else writeInt128(words, group, sum);
  }
  return true;
}

type WordAdder = (
  cells: Float64Array,
  groups: Int32Array,
  words: Int32Array,
  validity: Validity,
  from: number,
  to: number,
) => void;

const wordAdders: WordAdder[] = [];

function wordAdder(width: IntegerWidth): WordAdder {
  const addWord = (word: number): Code =>
    js`cells[at + ${word + 1}] += words[i * ${width} + ${word}] ${word < width - 1 ? js`>>> 0` : js``};`;
  const addRow = (): Code => js`if (validity !== null && validity[i] === 0) break row;
    const at = Math.imul(groups[i], ${width + 2});
    cells[at]++;
    ${Array.from({ length: width }, (_, word) => addWord(word))}`;
  wordAdders[width] ??= instantiate(js`return function addWords(cells, groups, words, validity, from, to) {
    to |= 0;
    ${rowLoop(js`from | 0`, js`to`, addRow(), 4)}
  };`);
  return wordAdders[width];
}
