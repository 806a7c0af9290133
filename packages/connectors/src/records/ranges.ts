// Cutting files into ranges that threads read side by side.
import { type Execution, LINE_FEED, type Task } from "@sparquet/engine";
import type { FileInput, Split } from "../files/format.ts";
import { totalSize } from "../files/table.ts";
import { runFileTasks } from "../files/task.ts";
import type { Storage, StoredFile } from "../storage/storage.ts";
import type { Transport } from "./transport.ts";
import { type ByteRange, isStreamed } from "./window.ts";

const MIN_RANGE_BYTES = 4 << 20;
const MAX_RANGE_BYTES = 128 << 20;
const AIMED_RANGES = 64;
const PROBE_BYTES = 1 << 16;
const TYPICAL_RECORD_BYTES = 64;

export interface FileRange extends ByteRange {
  /** A position in the input's files. */
  readonly index: number;
  readonly file: StoredFile;
}

/** Each cut follows a line feed. `starts` tells where each file's records begin. */
export async function cutIntoRanges(
  { storage, files }: FileInput,
  transport: Transport,
  { wholeFiles = false, starts = [] }: { wholeFiles?: boolean; starts?: readonly number[] },
): Promise<FileRange[]> {
  const size = Math.min(MAX_RANGE_BYTES, Math.max(MIN_RANGE_BYTES, Math.ceil(totalSize(files) / AIMED_RANGES)));
  const endsLinesWithFeed = [undefined, "\n", "\r\n"].includes(transport.lineSep);
  const ranges: FileRange[] = [];
  for (const [index, { path, size: fileSize }] of files.entries()) {
    const file = { path, size: fileSize };
    let start = starts[index] ?? 0;
    const canCut = !wholeFiles && endsLinesWithFeed && !isStreamed(file, transport);
    for (let near = start + size; canCut && near + size / 2 < fileSize; near += size) {
      const probe = Buffer.alloc(PROBE_BYTES);
      await storage.read(path, near, probe);
      const found = probe.indexOf(transport.lineSep ?? LINE_FEED);
      if (found < 0) continue;
      const end = near + found + (transport.lineSep?.length ?? 1);
      ranges.push({ index, file, start, end });
      start = end;
    }
    ranges.push({ index, file, start, end: Infinity });
  }
  return ranges;
}

function sizeOf({ file, start, end }: FileRange): number {
  return Math.max(0, Math.min(end, file.size) - start);
}

export function estimateRows(range: FileRange): number {
  return Math.ceil(sizeOf(range) / TYPICAL_RECORD_BYTES);
}

/** The splits of the files that a scan needs. `rows` has a count or an estimate for each range. */
export function splitsOf<Range extends FileRange>(
  ranges: readonly Range[],
  rows: readonly number[],
  files: readonly number[],
): Split<Range>[] {
  const needed = new Set(files);
  return ranges
    .map((range, at) => ({ file: range.index, part: range, bytes: sizeOf(range), rows: rows[at] }))
    .filter((split) => needed.has(split.file));
}

export interface SurveyWork<Setup, Range extends FileRange = FileRange> {
  readonly setup: Setup;
  readonly groups: readonly (readonly Range[])[];
}

/** Runs the format's task on every range. Small ranges go together, so that small files start no thread. */
export async function surveyRanges<Result>(
  format: string,
  setup: unknown,
  ranges: readonly FileRange[],
  storage: Storage,
  execution: Execution,
): Promise<Result[]> {
  const groups: FileRange[][] = [];
  let bytes = Infinity;
  for (const range of ranges) {
    if (bytes >= MIN_RANGE_BYTES / 2) {
      groups.push([]);
      bytes = 0;
    }
    groups[groups.length - 1].push(range);
    bytes += sizeOf(range);
  }
  const work: SurveyWork<unknown> = { setup, groups };
  return (await runFileTasks<Result[]>(execution, format, storage, work, groups.length)).flat();
}

export function surveyTask<Range extends FileRange>(
  { groups }: SurveyWork<unknown, Range>,
  survey: (range: Range) => Promise<unknown>,
): Task {
  return async (piece) => {
    const results: unknown[] = [];
    for (const range of groups[piece]) results.push(await survey(range));
    return results;
  };
}
