// What a format of plain files provides. Listing, partitions, cutting into pieces and publishing are done for it.
import type { Batch, ScanRequest, Schema, Settings, Task } from "@sparquet/engine";
import type { ConnectorContext, Options } from "../connector.ts";
import type { OutputFile, Storage, StoredFile } from "../storage/storage.ts";

/** Every type parameter is plain data that goes to other threads. */
export interface FileFormat<Decoding = unknown, Part = unknown, Encoding = unknown> {
  /** Its key in the registry. */
  readonly name: string;
  /** Its options for reading and writing, those that only tune too. Any other is refused before the format is called. */
  readonly optionNames: readonly string[];

  /** Reads enough to know the schema. */
  open(input: FileInput, context: ConnectorContext): Promise<FileSet<Decoding, Part>>;
  /** Once in each thread, for each scan. */
  openDecoder(decoding: Decoding, storage: Storage, settings: Settings): Promise<FileDecoder<Part>>;
  /** The thread's side of `runFileTasks`. */
  openTask?(payload: never, storage: Storage, settings: Settings): Promise<Task>;

  /** Checks the options and the types. The schema has no partition columns. */
  planWrite(schema: Schema, options: Options, context: ConnectorContext): FileWritePlan<Encoding>;
  /** Once in each thread, for each write. Many of its encoders may be open at a time. */
  openEncoder(encoding: Encoding, settings: Settings): Promise<(output: OutputFile) => FileEncoder>;
}

export interface FileInput {
  readonly storage: Storage;
  /** In order, and none of zero bytes. There is at least one, unless the folder's files are all empty or `schema` is set. */
  readonly files: readonly StoredFile[];
  readonly options: Options;
  /** The option `schema`, without the partition columns. */
  readonly schema?: Schema;
}

export interface FileSet<Decoding = unknown, Part = unknown> {
  readonly schema: Schema;
  /** Exact, where metadata tells it. */
  readonly rowCount?: number;
  /** As `Table.recordCount`. */
  readonly recordCount?: number;
  readonly estimatedRows: number;
  /**
   * `files` are positions in the input's files: those that their partitions do not rule out. The splits of a file that
   * needs positions must have a `firstRow`.
   */
  planScan(
    files: readonly number[],
    request: ScanRequest,
    needsPositions?: (file: number) => boolean,
  ): Promise<FileScan<Decoding, Part>>;
}

export interface FileScan<Decoding = unknown, Part = unknown> {
  readonly decoding: Decoding;
  /** In row order. Small neighbours are packed into one piece. */
  readonly splits: readonly Split<Part>[];
  /** Set when the predicates were used to leave rows out. */
  readonly skipsRows?: boolean;
  /** Set by a format whose splits are row groups: how many it left out. */
  readonly rowGroupsSkipped?: number;
}

/** A part of a file that can be decoded by itself, such as a row group or a byte range. */
export interface Split<Part = unknown> {
  /** A position in the input's files. */
  readonly file: number;
  readonly part: Part;
  readonly bytes: number;
  /** An estimate will do. */
  readonly rows: number;
  /** The position in the file of its first row. Set only when it gives exactly `rows` rows, with none left out. */
  readonly firstRow?: number;
}

export interface FileDecoder<Part = unknown> {
  /** As `Scanner.read`, with the requested columns. An error gets the file as its origin unless it has one. */
  read(file: StoredFile, part: Part): AsyncIterable<Iterable<Batch>>;
}

export interface FileWritePlan<Encoding = unknown> {
  /** Such as `.snappy.parquet`. */
  readonly extension: string;
  readonly encoding: Encoding;
}

/** Writes one file, which may get no batch at all. */
export interface FileEncoder {
  write(batch: Batch): void;
  /** Writes what is left, without closing the output. It may give plain data about the file, such as statistics. */
  finish(): unknown | Promise<unknown>;
}
