import { type Batch, type DataType, locate, repeater, type Scanner, type Settings, type Value } from "@sparquet/engine";
import { openStorage } from "../storage/open.ts";
import type { StorageSpec, StoredFile } from "../storage/storage.ts";
import type { FileFormat } from "./format.ts";

export interface TableFile extends StoredFile {
  /** The values of the columns that the whole file shares, as partition columns are. */
  readonly constants: readonly Value[];
}

/** A position among the decoded columns, or among a file's constants. */
export type ColumnOrigin = { readonly decoded: number } | { readonly constant: number; readonly type: DataType };

export interface FileScanPayload {
  readonly format: string;
  readonly storage: StorageSpec;
  readonly decoding: unknown;
  readonly origins: readonly ColumnOrigin[];
  readonly pieces: readonly (readonly { readonly file: TableFile; readonly part: unknown }[])[];
}

export async function openFileScanner(
  format: FileFormat,
  payload: FileScanPayload,
  settings: Settings,
): Promise<Scanner> {
  const decoder = await format.openDecoder(payload.decoding, await openStorage(payload.storage), settings);
  return {
    async *read(piece) {
      for (const { file, part } of payload.pieces[piece]) {
        try {
          for await (const batches of decoder.read(file, part)) yield withConstants(batches, file, payload.origins);
        } catch (error) {
          throw locate(error, { origin: file.path });
        }
      }
    },
  };
}

function* withConstants(batches: Iterable<Batch>, file: TableFile, origins: readonly ColumnOrigin[]): Iterable<Batch> {
  const sources = origins.map((origin) => {
    if ("decoded" in origin) return (batch: Batch) => batch.columns[origin.decoded];
    const repeat = repeater(origin.type, file.constants[origin.constant]);
    return (batch: Batch) => repeat(batch.length);
  });
  try {
    for (const batch of batches) yield { length: batch.length, columns: sources.map((source) => source(batch)) };
  } catch (error) {
    throw locate(error, { origin: file.path });
  }
}
