// A set of files as a table: which files a scan needs, and how they are cut into pieces.

import {
  type ColumnStatistics,
  constantStatistics,
  type Execution,
  mayMatch,
  type ScanPlan,
  type ScanPredicate,
  type ScanRequest,
  type Schema,
  type Table,
} from "@sparquet/engine";
import { mapOn } from "../storage/concurrent.ts";
import type { Storage } from "../storage/storage.ts";
import type { FileSet, Split } from "./format.ts";
import { positionsBetween, type RowPositions } from "./row-positions.ts";
import type { ColumnOrigin, FilePart, FileScanPayload, TableFile } from "./scanner.ts";

const MIN_PIECE_ROWS = 100_000;
const MAX_PIECE_BYTES = 128 << 20;
const AIMED_PIECES = 64;
const LARGE_INPUT_BYTES = 8 << 20;

interface FileTableParts {
  readonly label: string;
  readonly format: string;
  readonly storage: Storage;
  readonly schema: Schema;
  /** For each column, its position in the content's schema or among the constants. */
  readonly origins: readonly ColumnOrigin[];
  readonly files: readonly TableFile[];
  readonly content: FileSet;
  /** What is known of a column of `schema` without opening the file. */
  statisticsOf?(file: number, column: number): ColumnStatistics | undefined;
  /** The rows of a file that are not in the table. Asked only of the files that a scan needs. */
  deletedRowsOf?(file: number): Promise<RowPositions | undefined>;
  /** Puts whole files into pieces by number, in place of the cut by size. */
  readonly pieceOfFile?: readonly number[];
}

export function fileTable(parts: FileTableParts): Table {
  const { label, schema, content } = parts;
  const { rowCount, recordCount, estimatedRows } = content;
  return { label, schema, rowCount, recordCount, estimatedRows, planScan: (request) => planScan(parts, request) };
}

export function totalSize(files: readonly { readonly size: number }[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}

export function warmUpFor(files: readonly TableFile[], execution: Execution): void {
  if (totalSize(files) >= LARGE_INPUT_BYTES) execution.warmUp();
}

async function planScan(parts: FileTableParts, { columns, predicates }: ScanRequest): Promise<ScanPlan> {
  const { files, origins } = parts;
  const statisticsOf = (file: number, column: number): ColumnStatistics | undefined => {
    const origin = origins[column];
    if ("decoded" in origin) return parts.statisticsOf?.(file, column);
    return "constant" in origin ? constantStatistics(files[file].constants[origin.constant]) : undefined;
  };
  const needed = [...files.keys()].filter((file) => mayMatch(predicates, (column) => statisticsOf(file, column)));

  const decoded: number[] = [];
  const scanOrigins = columns
    .map((column) => origins[column])
    .map((origin) => ("decoded" in origin ? { ...origin, decoded: decoded.push(origin.decoded) - 1 } : origin));
  const deletedRows: (RowPositions | undefined)[] = [];
  await mapOn(parts.storage, parts.deletedRowsOf ? needed : [], async (file) => {
    deletedRows[file] = await parts.deletedRowsOf?.(file);
  });
  const needsPositions = scanOrigins.some((origin) => "rowPosition" in origin);
  const scan = await parts.content.planScan(
    needed,
    { columns: decoded, predicates: predicates.flatMap((predicate) => onContent(predicate, origins) ?? []) },
    (file) => needsPositions || deletedRows[file] !== undefined,
  );

  const partOf = ({ file, part, rows, firstRow }: Split): FilePart | [] => {
    const all = deletedRows[file];
    if (!all && !needsPositions) return { file: files[file], part, firstRow: 0 };
    if (firstRow === undefined) throw new Error(`The format ${parts.format} gave no row positions.`);
    const deleted = all && positionsBetween(all, firstRow, firstRow + rows).slice();
    return deleted?.length === rows ? [] : { file: files[file], part, firstRow, deleted };
  };
  const pieces = parts.pieceOfFile ? packByFile(scan.splits, parts.pieceOfFile) : pack(scan.splits);

  const payload: FileScanPayload = {
    format: parts.format,
    storage: parts.storage.spec,
    decoding: scan.decoding,
    origins: scanOrigins,
    pieces: pieces.map((piece) => piece.flatMap(partOf)),
  };
  const complete = needed.length === files.length && !scan.skipsRows;
  const { splits, rowGroupsSkipped } = scan;
  const statistics = {
    bytes: splits.reduce((sum, split) => sum + split.bytes, 0),
    files: files.length,
    filesSkipped: files.length - (rowGroupsSkipped ? new Set(splits.map(({ file }) => file)).size : needed.length),
    ...(rowGroupsSkipped !== undefined && { rowGroups: splits.length + rowGroupsSkipped, rowGroupsSkipped }),
  };
  return { scanner: "files", payload, pieces: payload.pieces.length, complete, statistics };
}

/** The same predicate, or a weaker one, on the columns that the files hold. */
function onContent(predicate: ScanPredicate, origins: readonly ColumnOrigin[]): ScanPredicate | undefined {
  if ("parts" in predicate) {
    const parts = predicate.parts.flatMap((part) => onContent(part, origins) ?? []);
    return predicate.kind === "and" || parts.length === predicate.parts.length ? { ...predicate, parts } : undefined;
  }
  const origin = origins[predicate.column];
  return "decoded" in origin && !("constant" in origin) ? { ...predicate, column: origin.decoded } : undefined;
}

function packByFile(splits: readonly Split[], pieceOfFile: readonly number[]): Split[][] {
  const pieces: Split[][] = [];
  for (const split of splits) {
    pieces[pieceOfFile[split.file]] ??= [];
    pieces[pieceOfFile[split.file]].push(split);
  }
  return pieces.filter(Boolean);
}

function pack(splits: readonly Split[]): Split[][] {
  const pieceRows = Math.max(MIN_PIECE_ROWS, splits.reduce((sum, split) => sum + split.rows, 0) / AIMED_PIECES);
  const pieces: Split[][] = [];
  let rows = Infinity;
  let bytes = 0;
  for (const split of splits) {
    if (rows >= pieceRows || bytes >= MAX_PIECE_BYTES) {
      pieces.push([]);
      rows = bytes = 0;
    }
    pieces[pieces.length - 1].push(split);
    rows += split.rows;
    bytes += split.bytes;
  }
  return pieces;
}
