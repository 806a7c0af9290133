import { type Batch, type DataType, locate, repeater, type Scanner, type Settings, type Value } from "@sparquet/engine";
import { openStorage } from "../storage/open.ts";
import type { StorageSpec, StoredFile } from "../storage/storage.ts";
import type { FileFormat } from "./format.ts";
import { positionColumn, type RowPositions, withoutRows } from "./row-positions.ts";

export interface TableFile extends StoredFile {
  /** The values of the columns that the whole file shares, as partition columns are. */
  readonly constants: readonly Value[];
}

/**
 * A position among the decoded columns or among a file's constants, or each row's position in its file. With both
 * positions, the column is decoded only from the files whose constant is `undefined`.
 */
export type ColumnOrigin =
  | { readonly decoded: number }
  | { readonly constant: number; readonly type: DataType }
  | { readonly decoded: number; readonly constant: number; readonly type: DataType }
  | { readonly rowPosition: true };

export interface FilePart {
  readonly file: TableFile;
  readonly part: unknown;
  readonly firstRow: number;
  readonly deleted?: RowPositions;
}

export interface FileScanPayload {
  readonly format: string;
  readonly storage: StorageSpec;
  readonly decoding: unknown;
  readonly origins: readonly ColumnOrigin[];
  readonly pieces: readonly (readonly FilePart[])[];
}

export async function openFileScanner(
  format: FileFormat,
  payload: FileScanPayload,
  settings: Settings,
): Promise<Scanner> {
  const decoder = await format.openDecoder(payload.decoding, await openStorage(payload.storage), settings);
  return {
    async *read(piece) {
      for (const { file, part, firstRow, deleted } of payload.pieces[piece]) {
        const rows = { next: firstRow, deleted };
        try {
          for await (const batches of decoder.read(file, part))
            yield withConstants(batches, file, payload.origins, rows);
        } catch (error) {
          throw locate(error, { origin: file.path });
        }
      }
    },
  };
}

function* withConstants(
  batches: Iterable<Batch>,
  file: TableFile,
  origins: readonly ColumnOrigin[],
  rows: { next: number; readonly deleted?: RowPositions },
): Iterable<Batch> {
  const sources = origins.map((origin) => {
    const isConstant = "type" in origin && file.constants[origin.constant] !== undefined;
    if ("decoded" in origin && !isConstant) return (batch: Batch) => batch.columns[origin.decoded];
    if (!("type" in origin)) return (batch: Batch) => positionColumn(rows.next, batch.length);
    const repeat = repeater(origin.type, file.constants[origin.constant]);
    return (batch: Batch) => repeat(batch.length);
  });
  try {
    for (const batch of batches) {
      const whole = { length: batch.length, columns: sources.map((source) => source(batch)) };
      const kept = rows.deleted ? withoutRows(whole, rows.next, rows.deleted) : whole;
      rows.next += batch.length;
      if (kept.length > 0) yield kept;
    }
  } catch (error) {
    throw locate(error, { origin: file.path });
  }
}
