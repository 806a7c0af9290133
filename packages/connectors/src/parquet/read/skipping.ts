// The rows of a row group that its dictionaries and its page index cannot rule out.
import {
  type ColumnStatistics,
  constantStatistics,
  mayMatch,
  type ScalarColumn,
  type ScanPredicate,
  valueReader,
} from "@sparquet/engine";
import { corrupt } from "../constants.ts";
import type { Struct } from "../thrift.ts";
import type { LeafRead } from "./projection.ts";
import { pageStatistics } from "./statistics.ts";

// Testing a larger dictionary, a value at a time, would cost more than it is likely to save.
const MAX_TESTED_ENTRIES = 2048;

export interface RowRange {
  readonly start: number;
  readonly end: number;
}

interface IndexedPage {
  readonly firstRow: number;
  readonly statistics: ColumnStatistics;
}

/** What is known of one column beyond its chunk's statistics. */
export interface ColumnEvidence {
  /** Every value but null that the chunk holds. */
  readonly dictionary: ScalarColumn | undefined;
  readonly pages: readonly IndexedPage[] | undefined;
}

export function columnsOf(predicates: readonly ScanPredicate[]): number[] {
  return [...new Set(predicates.flatMap((own) => ("parts" in own ? columnsOf(own.parts) : own.column)))];
}

export function indexedPages(columnIndex: Struct, offsetIndex: Struct, leaf: LeafRead, rows: number): IndexedPage[] {
  const firstRows = offsetIndex.structs(1).map((location) => location.count(3));
  const pageRows = firstRows.map((row, page) => (firstRows[page + 1] ?? rows) - row);
  const statistics = pageStatistics(columnIndex, leaf, pageRows);
  const ascends = pageRows.every((count) => count >= 0);
  if (firstRows[0] !== 0 || !ascends || statistics.length !== firstRows.length) corrupt("its page index is impossible");
  return firstRows.map((firstRow, page) => ({ firstRow, statistics: statistics[page] }));
}

export function rangesToRead(
  predicates: readonly ScanPredicate[],
  evidence: ReadonlyMap<number, ColumnEvidence>,
  rows: number,
): RowRange[] {
  if (!predicates.every((predicate) => dictionariesMayMatch(predicate, evidence))) return [];
  const firstRows = [...evidence.values()].flatMap(({ pages = [] }) => pages.map((page) => page.firstRow));
  const cuts = [...new Set([0, ...firstRows, rows])].sort((a, b) => a - b);
  const ranges: RowRange[] = [];
  for (const [i, start] of cuts.slice(0, -1).entries()) {
    const statisticsOf = (column: number): ColumnStatistics | undefined =>
      evidence.get(column)?.pages?.findLast(({ firstRow }) => firstRow <= start)?.statistics;
    if (!mayMatch(predicates, statisticsOf)) continue;
    const joined = ranges.at(-1)?.end === start ? ranges.pop() : undefined;
    ranges.push({ start: joined?.start ?? start, end: cuts[i + 1] });
  }
  return ranges;
}

function dictionariesMayMatch(predicate: ScanPredicate, evidence: ReadonlyMap<number, ColumnEvidence>): boolean {
  if ("parts" in predicate) {
    return predicate.parts[predicate.kind === "and" ? "every" : "some"]((part) => dictionariesMayMatch(part, evidence));
  }
  const entries = evidence.get(predicate.column)?.dictionary;
  if (!entries || entries.length > MAX_TESTED_ENTRIES || predicate.kind === "null") return true;
  const read = valueReader(predicate.type, entries);
  for (let entry = 0; entry < entries.length; entry++) {
    if (mayMatch([predicate], () => constantStatistics(read(entry)))) return true;
  }
  return false;
}
