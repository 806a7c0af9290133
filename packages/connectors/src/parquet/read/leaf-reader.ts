// Cutting a column chunk into runs of whole rows, wherever its pages end.
import { BATCH_ROWS, type Column, concatColumns, retain, scratch, totalLength, withScratch } from "@sparquet/engine";
import { corrupt } from "../constants.ts";
import type { DataPage, PageReader } from "./pages.ts";
import type { LeafRead } from "./projection.ts";

/** A leaf's entries for some rows. */
export interface LeafRun {
  readonly length: number;
  /** Absent for a leaf that is in no list. */
  readonly repetitions: Int32Array | undefined;
  /** Absent when every entry has a value. */
  readonly definitions: Int32Array | undefined;
  /** Those of the entries that have one; absent when none has. */
  readonly values: Column | undefined;
}

export class LeafReader {
  private page: DataPage | undefined;
  private pageRepetitions: Int32Array | undefined;
  private leftInPage = 0;
  private rowsWanted = 0;

  constructor(
    private readonly pages: PageReader,
    private readonly leaf: LeafRead,
    private entriesUnread: number,
  ) {}

  read(rows: number): LeafRun {
    const runs: LeafRun[] = [];
    this.rowsWanted = rows;
    for (;;) {
      const count = this.page && this.leftInPage > 0 ? this.entriesWanted() : 0;
      if (count > 0) runs.push(this.readEntries(this.page as DataPage, count));
      // A list's last row may go on in the next page.
      const isDone = this.rowsWanted === 0 && this.leaf.node.maxRepetition === 0;
      if (isDone || this.leftInPage > 0 || this.entriesUnread <= 0) break;
      const last = runs.at(-1);
      // Its values may point into the page, whose memory the next page takes.
      if (count > 0 && last?.values) runs[runs.length - 1] = { ...last, values: retain(last.values, scratch) };
      this.nextPage();
    }
    if (this.rowsWanted > 0) corrupt("a column has fewer rows than its row group");
    return runs.length === 1 ? runs[0] : joinRuns(runs, this.leaf.node.definedAt);
  }

  skip(rows: number): void {
    // In a list, a page's entries do not tell its rows.
    const isFlat = this.leaf.node.maxRepetition === 0;
    for (let left = rows; left > 0; ) {
      if (isFlat && this.leftInPage === 0) {
        const skipped = this.pages.skipPages(left);
        this.entriesUnread -= skipped;
        left -= skipped;
      }
      const count = Math.min(left, BATCH_ROWS, (isFlat && this.leftInPage) || left);
      if (count > 0) withScratch(() => this.read(count));
      left -= count;
    }
  }

  private nextPage(): void {
    this.page = this.pages.next();
    this.leftInPage = this.page.count;
    this.entriesUnread -= this.page.count;
    if (this.entriesUnread < 0) corrupt("a page has more values than its column");
    this.pageRepetitions = this.page.repetitions?.readAll(this.page.count);
  }

  private entriesWanted(): number {
    const { pageRepetitions: levels, leftInPage } = this;
    let rows = this.rowsWanted;
    if (!levels) {
      this.rowsWanted -= Math.min(rows, leftInPage);
      return Math.min(rows, leftInPage);
    }
    const first = levels.length - leftInPage;
    let at = first;
    // No run of entries starts more rows than it is long, so whole runs can be counted without a branch.
    while (rows > 0 && at < levels.length) {
      const run = levels.subarray(at, at + rows);
      rows -= countZeros(run);
      at += run.length;
    }
    while (at < levels.length && levels[at] !== 0) at++;
    this.rowsWanted = rows;
    return at - first;
  }

  private readEntries(page: DataPage, length: number): LeafRun {
    const { definedAt } = this.leaf.node;
    const first = page.count - this.leftInPage;
    this.leftInPage -= length;
    const levels = page.definitions?.skipRun(definedAt, length)
      ? undefined
      : page.definitions?.read(scratch.int32(length));
    const present = levels ? countEqual(levels, definedAt) : length;
    return {
      length,
      repetitions: this.pageRepetitions?.subarray(first, first + length),
      definitions: present === length ? undefined : levels,
      values: present === 0 ? undefined : page.values(present),
    };
  }
}

/** No level is above `max`. */
function countEqual(levels: Int32Array, max: number): number {
  let count = levels.length;
  for (let i = 0; i < levels.length; i++) count += (levels[i] - max) >> 31;
  return count;
}

function countZeros(levels: Int32Array): number {
  let count = 0;
  for (let i = 0; i < levels.length; i++) count -= (levels[i] - 1) >> 31;
  return count;
}

function joinRuns(runs: readonly LeafRun[], definedAt: number): LeafRun {
  const length = totalLength(runs);
  const joinLevels = (kind: "repetitions" | "definitions"): Int32Array | undefined => {
    if (runs.every((run) => !run[kind])) return undefined;
    const levels = scratch.int32(length);
    let at = 0;
    for (const run of runs) {
      const own = run[kind];
      if (own) levels.set(own, at);
      else levels.fill(definedAt, at, at + run.length);
      at += run.length;
    }
    return levels;
  };
  const values = runs.flatMap((run) => run.values ?? []);
  return {
    length,
    repetitions: joinLevels("repetitions"),
    definitions: joinLevels("definitions"),
    values: values.length > 1 ? concatColumns(values, scratch) : values[0],
  };
}
