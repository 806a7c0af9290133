import {
  BATCH_ROWS,
  BytesBuilder,
  builderOf,
  jsonReaderOf,
  type Schema,
  type Settings,
  type StructBuilder,
  structType,
} from "@sparquet/engine";
import type { FileDecoder } from "../files/format.ts";
import { type BatchReader, CORRUPT_RECORD, readBatches, tolerates } from "../records/misfits.ts";
import type { FileRange } from "../records/ranges.ts";
import { transportOf } from "../records/transport.ts";
import type { Storage } from "../storage/storage.ts";
import type { JsonOptions } from "./options.ts";
import { JsonRecords } from "./records.ts";

export interface JsonDecoding {
  readonly options: JsonOptions;
  readonly schema: Schema;
  readonly columns: readonly number[];
  readonly isInferred: boolean;
}

export function openJsonDecoder(
  { options, schema, columns, isInferred }: JsonDecoding,
  storage: Storage,
  settings: Settings,
): FileDecoder<FileRange> {
  const { mode, columnNameOfCorruptRecord = CORRUPT_RECORD } = options;
  const corruptAt =
    mode === "PERMISSIVE" ? columns.findIndex((column) => schema[column].name === columnNameOfCorruptRecord) : -1;
  // Which records are dropped or called corrupt must not depend on the columns that a query wants.
  const decoded = mode === "DROPMALFORMED" || corruptAt >= 0 ? [...new Set([...columns, ...schema.keys()])] : columns;
  const type = structType(decoded.map((column) => schema[column]));
  const rows = builderOf(type) as StructBuilder;
  const corrupt = new BytesBuilder();
  const read = jsonReaderOf(type, rows, options, settings);
  // All that can misfit an inferred type is an empty string, which is null.
  const ignoresTypes = isInferred && mode === undefined;

  const batchesOf = (records: JsonRecords): BatchReader => {
    let fits = true;
    const readRow = (): void => {
      fits = (read(records.cursor, "object") || ignoresTypes) && fits;
    };
    return (window) => {
      rows.clear();
      corrupt.clear();
      while (rows.length < BATCH_ROWS && records.next(window)) {
        const before = rows.length;
        fits = true;
        const isWellFormed = records.readRows(window, readRow);
        const isMisfit = !isWellFormed || !fits;
        if (isMisfit && !tolerates(mode)) {
          const misfit = records.malformed(window);
          return isWellFormed
            ? { position: misfit.position, problem: "has a value that does not fit the schema" }
            : misfit;
        }
        if (!isWellFormed || (isMisfit && mode === "DROPMALFORMED")) rows.truncate(before);
        if (!isWellFormed && mode === "PERMISSIVE") rows.appendNull();
        while (corruptAt >= 0 && corrupt.length < rows.length) {
          if (isMisfit) corrupt.append(window.bytes, records.lines.start, records.lines.end);
          else corrupt.appendNull();
        }
      }
      if (rows.length === 0) return undefined;
      return {
        length: rows.length,
        columns: columns.map((_, at) => (at === corruptAt ? corrupt : rows.fields[at]).build()),
      };
    };
  };

  return {
    read: (file, range) =>
      readBatches({ storage, file, transport: transportOf(options) }, range, batchesOf(new JsonRecords(options))),
  };
}
