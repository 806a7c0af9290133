import {
  type Batch,
  ByteBuffer,
  batchOf,
  csvRowWriter,
  type DataType,
  type Schema,
  type Settings,
  STRING,
} from "@sparquet/engine";
import type { FileEncoder } from "../files/format.ts";
import { recordEncoders } from "../records/output.ts";
import { transportOf } from "../records/transport.ts";
import type { OutputFile } from "../storage/storage.ts";
import type { CsvOptions } from "./options.ts";

export interface CsvEncoding {
  readonly options: CsvOptions;
  readonly schema: Schema;
}

export function openCsvEncoder(
  { options, schema }: CsvEncoding,
  settings: Settings,
): Promise<(output: OutputFile) => FileEncoder> {
  const writerFor = (types: readonly DataType[]) => batchWriter(types, options, settings);
  const header = new ByteBuffer();
  if (options.header !== false) {
    const types = schema.map(() => STRING);
    writerFor(types)(header, batchOf(types, [schema.map(({ name }) => name)]));
  }
  return recordEncoders(transportOf(options), writerFor(schema.map(({ type }) => type)), header.view());
}

function batchWriter(
  types: readonly DataType[],
  options: CsvOptions,
  settings: Settings,
): (out: ByteBuffer, batch: Batch) => void {
  const writerOf = csvRowWriter(types, options, settings);
  return (out, { columns, length }) => {
    const write = writerOf(columns);
    for (let row = 0; row < length; row++) write(out, row);
  };
}
