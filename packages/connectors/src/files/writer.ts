// The thread's side of a write: one file for each piece and partition.

import {
  type Batch,
  BatchBuffer,
  type Column,
  formatterOf,
  groupRows,
  KeyTable,
  type PieceWriter,
  type Schema,
  type Settings,
  takeBatch,
  type Value,
  valueReader,
  type Writer,
  withScratch,
} from "@sparquet/engine";
import { mapOn } from "../storage/concurrent.ts";
import { openStorage } from "../storage/open.ts";
import type { OutputFile, StorageSpec } from "../storage/storage.ts";
import type { FileEncoder, FileFormat, FileWritePlan } from "./format.ts";
import { partitionFolder } from "./partition-path.ts";

// An open encoder costs far more than a few rows. Past this many, rows wait, and each file is encoded in one go.
const MAX_OPEN_FILES = 64;
const MAX_WAITING_ROWS = 1 << 20;
const MAX_WAITING_BYTES = 64 << 20;

export interface FileSinkPayload extends FileWritePlan {
  readonly format: string;
  readonly storage: StorageSpec;
  readonly folder: string;
  /** Makes this write's file names unlike any other's. */
  readonly writeId: string;
  readonly schema: Schema;
  /** Positions in `schema`, outermost folder first. */
  readonly partitionColumns: readonly number[];
  /** The zone in which partition timestamps are written, when not the session's. */
  readonly partitionTimeZone?: string;
  /** Keeps apart keys whose folders have one name, as null and empty text do. */
  readonly filePerKey?: boolean;
  /** For a write with no use for them: those of many thousands of files weigh more than the rows in flight. */
  readonly dropsSummaries?: boolean;
}

export interface WrittenFile {
  /** Relative to the payload's folder. */
  readonly path: string;
  readonly size: number;
  readonly rows: number;
  readonly partitionValues: readonly (string | null)[];
  /** The values of its first row, from which `partitionValues` are made. */
  readonly partitionKey: readonly Value[];
  /** What the format's encoder gave. */
  readonly summary: unknown;
}

interface OpenFile {
  readonly path: string;
  readonly partitionValues: readonly (string | null)[];
  readonly partitionKey: readonly Value[];
  readonly output: OutputFile;
  /** Until the file is finished, which gives its summary. */
  encoder?: FileEncoder;
  summary?: Promise<unknown>;
  rows: number;
}

export async function openFileWriter(
  format: FileFormat,
  payload: FileSinkPayload,
  settings: Settings,
): Promise<Writer<WrittenFile[]>> {
  const { schema, partitionColumns } = payload;
  const storage = await openStorage(payload.storage);
  const newEncoder = await format.openEncoder(payload.encoding, settings);
  const keyTypes = partitionColumns.map((column) => schema[column].type);
  const timeZone = payload.partitionTimeZone ?? settings.timeZone;
  const formatters = keyTypes.map((type) => formatterOf(type, { ...settings, timeZone }));
  const dataColumns = [...schema.keys()].filter((column) => !partitionColumns.includes(column));

  const keyAt = (keys: readonly Column[], row: number): Value[] =>
    keys.map((key, i) => {
      const value = valueReader(keyTypes[i], key)(row);
      return ArrayBuffer.isView(value) ? new Uint8Array(value) : value;
    });

  const finish = (file: OpenFile): void => {
    if (!file.encoder) return;
    file.summary = Promise.resolve(file.encoder.finish()).then((own) => (payload.dropsSummaries ? undefined : own));
    // A failure is thrown where the summary is awaited.
    file.summary.catch(() => {});
    file.encoder = undefined;
  };

  // Pieces follow one another, so they share it.
  const waiting = new BatchBuffer();

  const open = (piece: number): PieceWriter<WrittenFile[]> => {
    const name = `part-${String(piece).padStart(5, "0")}-${payload.writeId}`;
    // By path, since null and empty text share a folder.
    const files = new Map<string, OpenFile>();
    const fileOf = (partitionKey: readonly Value[]): OpenFile => {
      const partitionValues = partitionKey.map((value, i) => (value === null ? null : formatters[i](value) || null));
      const folders = partitionValues.map((value, i) => partitionFolder(schema[partitionColumns[i]].name, value));
      const pathOf = (number: number): string =>
        [...folders, `${name}-c${String(number).padStart(3, "0")}${payload.extension}`].join("/");
      const shared = files.get(pathOf(0));
      const path = pathOf(payload.filePerKey || (shared && !shared.encoder) ? files.size : 0);
      let file = files.get(path);
      if (!file) {
        const output = storage.create(`${payload.folder}/${path}`);
        file = { path, partitionValues, partitionKey, output, encoder: newEncoder(output), rows: 0 };
        files.set(path, file);
      }
      return file;
    };

    const only = keyTypes.length === 0 ? fileOf([]) : undefined;
    const fileOfGroup: OpenFile[] = [];
    const groups = new KeyTable(keyTypes);
    let latest = only;
    const append = (file: OpenFile, batch: Batch): void => {
      (file.encoder as FileEncoder).write(batch);
      file.rows += batch.length;
      latest = file;
    };

    const keysOf = ({ columns }: Batch): Column[] => partitionColumns.map((column) => columns[column]);
    const deal = (batch: Batch, ids: Int32Array, isLast = false): void => {
      const data = { length: batch.length, columns: dataColumns.map((column) => batch.columns[column]) };
      const { rows, offsets } = groupRows(ids, groups.size);
      for (let group = 0; group < groups.size; group++) {
        if (offsets[group] === offsets[group + 1]) continue;
        const own = rows.subarray(offsets[group], offsets[group + 1]);
        // Another key may have finished the file that the two share.
        if (!fileOfGroup[group]?.encoder) fileOfGroup[group] = fileOf(keyAt(keysOf(batch), own[0]));
        const file = fileOfGroup[group];
        withScratch(() => append(file, own.length === batch.length ? data : takeBatch(data, own)));
        if (isLast) finish(file);
      }
    };
    const dealWaiting = (isLast: boolean): void =>
      withScratch(() => {
        const batch = waiting.drain();
        deal(batch, groups.intern(keysOf(batch), batch.length), isLast);
      });

    // Whoever staged the write removes the files that were made.
    const abort = async (): Promise<void> => {
      await mapOn(storage, [...files.values()], async ({ output }) => output.abort?.());
    };

    return {
      write(batch) {
        if (only) return append(only, batch);
        if (groups.size <= MAX_OPEN_FILES) {
          const ids = groups.intern(keysOf(batch), batch.length);
          if (groups.size <= MAX_OPEN_FILES) return deal(batch, ids);
        }
        waiting.add(batch);
        if (waiting.rows > MAX_WAITING_ROWS || waiting.bytes > MAX_WAITING_BYTES) dealWaiting(false);
      },
      drain: () => latest?.output.drain(),
      async close() {
        try {
          if (waiting.rows > 0) dealWaiting(true);
          return await mapOn(storage, [...files.values()], async (file) => {
            finish(file);
            const { output, encoder, ...facts } = file;
            return { ...facts, summary: await file.summary, size: await output.close() };
          });
        } catch (error) {
          await abort();
          throw error;
        }
      },
      abort,
    };
  };
  return { open };
}
