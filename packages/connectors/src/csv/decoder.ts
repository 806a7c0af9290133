import {
  decodeText,
  fieldConverterOf,
  quoteName,
  rowsWhere,
  type Schema,
  type Settings,
  scratch,
  spellingHint,
  takeBatch,
  typeText,
} from "@sparquet/engine";
import type { FileDecoder } from "../files/format.ts";
import { type BatchReader, type Misfit, readBatches, tolerates } from "../records/misfits.ts";
import { transportOf } from "../records/transport.ts";
import type { Storage } from "../storage/storage.ts";
import type { CsvOptions } from "./options.ts";
import type { CsvRange } from "./survey.ts";
import { Tokenizer } from "./tokenizer.ts";

export interface CsvDecoding {
  readonly options: CsvOptions;
  readonly schema: Schema;
  readonly columns: readonly number[];
  /** A value of the wrong type drops its row, whether or not its column is wanted. */
  readonly dropsByType: boolean;
}

export function openCsvDecoder(
  { options, schema, columns, dropsByType }: CsvDecoding,
  storage: Storage,
  settings: Settings,
): FileDecoder<CsvRange> {
  const converted = dropsByType ? [...new Set([...columns, ...schema.keys()])] : columns;
  const converters = converted.map((column) => fieldConverterOf(schema[column].type, options, settings));
  const tokenizer = new Tokenizer(options, schema.length);

  const batchesOf =
    ({ order, dropsReturns }: CsvRange): BatchReader =>
    (window) => {
      tokenizer.dropsReturns = dropsReturns;
      let misfit: Misfit | undefined = tokenizer.readBatch(window);
      const { rows } = tokenizer;
      if (misfit || rows === 0) return misfit;
      const kept = dropsByType ? scratch.bytes(rows).fill(1) : undefined;
      const decoded = converted.map((column, at) => {
        const fields = tokenizer.column(window, order?.[column] ?? column);
        return converters[at](fields, (row) => {
          if (kept) kept[row] = 0;
          if (misfit || tolerates(options.mode)) return;
          const { name, type } = schema[column];
          const shown = decodeText(fields.bytes, fields.starts[row], fields.ends[row]).slice(0, 100);
          const hint = spellingHint(shown, type);
          misfit = {
            position: window.offset + tokenizer.recordStarts[row],
            problem: `has ${JSON.stringify(shown)} for ${quoteName(name)}, which is ${typeText(type)}`,
            hint: hint && `${hint} `,
          };
        });
      });
      const batch = { length: rows, columns: decoded.slice(0, columns.length) };
      return misfit ?? (kept ? takeBatch(batch, rowsWhere(kept, 1)) : batch);
    };

  return {
    read: (file, range) => readBatches({ storage, file, transport: transportOf(options) }, range, batchesOf(range)),
  };
}
