// The thread's side of a write: one file for each piece and partition.
import {
  type Batch,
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
} from "@sparquet/engine";
import { openStorage } from "../storage/open.ts";
import type { OutputFile, StorageSpec } from "../storage/storage.ts";
import type { FileEncoder, FileFormat, FileWritePlan } from "./format.ts";
import { partitionFolder } from "./partition-path.ts";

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
  readonly encoder: FileEncoder;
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

  const open = (piece: number): PieceWriter<WrittenFile[]> => {
    const name = `part-${String(piece).padStart(5, "0")}-${payload.writeId}`;
    // By path, since null and empty text share a folder.
    const files = new Map<string, OpenFile>();
    const fileOf = (partitionKey: readonly Value[]): OpenFile => {
      const partitionValues = partitionKey.map((value, i) => (value === null ? null : formatters[i](value) || null));
      const number = String(payload.filePerKey ? files.size : 0).padStart(3, "0");
      const folders = partitionValues.map((value, i) => partitionFolder(schema[partitionColumns[i]].name, value));
      const path = [...folders, `${name}-c${number}${payload.extension}`].join("/");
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
    let groups: KeyTable | undefined;
    let latest = only;
    const append = (file: OpenFile, batch: Batch): void => {
      file.encoder.write(batch);
      file.rows += batch.length;
      latest = file;
    };

    return {
      write(batch) {
        if (only) return append(only, batch);
        const keys = partitionColumns.map((column) => batch.columns[column]);
        const data = { length: batch.length, columns: dataColumns.map((column) => batch.columns[column]) };
        groups ??= new KeyTable(keyTypes);
        const { rows, offsets } = groupRows(groups.intern(keys, batch.length), groups.size);
        for (let group = 0; group < groups.size; group++) {
          if (offsets[group] === offsets[group + 1]) continue;
          const own = rows.subarray(offsets[group], offsets[group + 1]);
          fileOfGroup[group] ??= fileOf(keyAt(keys, own[0]));
          append(fileOfGroup[group], own.length === batch.length ? data : takeBatch(data, own));
        }
      },
      drain: () => latest?.output.drain(),
      async close() {
        const written: WrittenFile[] = [];
        for (const { output, encoder, ...file } of files.values()) {
          const summary = await encoder.finish();
          written.push({ ...file, size: await output.close(), summary });
        }
        return written;
      },
      // The files go with the staging folder.
      abort: async () => {},
    };
  };
  return { open };
}
