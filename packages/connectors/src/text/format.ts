// Spark's `text`: one string column, one line a row.
import {
  BATCH_ROWS,
  type BytesColumn,
  bytesColumn,
  encodeText,
  fail,
  field,
  flatten,
  type Schema,
  STRING,
  scratch,
} from "@sparquet/engine";
import type { FileFormat } from "../files/format.ts";
import { flag, readOptions } from "../options.ts";
import { LineReader } from "../records/lines.ts";
import { type BatchReader, readBatches } from "../records/misfits.ts";
import { recordEncoders } from "../records/output.ts";
import { cutIntoRanges, estimateRows, type FileRange, splitsOf } from "../records/ranges.ts";
import { extensionOf, TRANSPORT_OPTIONS, type Transport, transportOf } from "../records/transport.ts";

const OPTIONS = { ...TRANSPORT_OPTIONS, wholetext: flag };

interface TextDecoding {
  readonly transport: Transport;
  readonly wholeFiles: boolean;
  readonly wantsColumn: boolean;
}

function checkSchema(schema: Schema): Schema {
  if (schema.length === 1 && schema[0].type.kind === "string") return schema;
  return fail(
    "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
    "The format txt supports only a single column, of strings.",
    "Select one, or join them with concat.",
  );
}

function lineBatches({ transport, wholeFiles, wantsColumn }: TextDecoding): BatchReader {
  const lines = new LineReader(transport.lineSep, wholeFiles);
  return (window) => {
    const [starts, ends] = [scratch.int32(BATCH_ROWS), scratch.int32(BATCH_ROWS)];
    let length = 0;
    for (; length < BATCH_ROWS && lines.next(window); length++) {
      starts[length] = lines.start;
      ends[length] = lines.end;
    }
    if (length === 0) return undefined;
    return {
      length,
      columns: wantsColumn ? [bytesColumn(window.bytes, starts.subarray(0, length), ends.subarray(0, length))] : [],
    };
  };
}

export const txt: FileFormat<TextDecoding, FileRange, Transport> = {
  name: "txt",
  optionNames: Object.keys(OPTIONS),

  async open(input, context) {
    const options = readOptions(input.options, OPTIONS);
    const transport = transportOf(options);
    const wholeFiles = options.wholetext ?? false;
    if (wholeFiles) context.differs("honoured-key", "The option `wholetext` is honoured.");
    const ranges = await cutIntoRanges(input, transport, { wholeFiles });
    const rows = ranges.map(estimateRows);
    return {
      schema: checkSchema(input.schema ?? [field("value", STRING)]),
      estimatedRows: rows.reduce((sum, count) => sum + count, 0),
      planScan: async (files, { columns }) => ({
        decoding: { transport, wholeFiles, wantsColumn: columns.length > 0 },
        splits: splitsOf(ranges, rows, files),
      }),
    };
  },

  openDecoder: async (decoding, storage) => ({
    read: (file, range) => readBatches({ storage, file, transport: decoding.transport }, range, lineBatches(decoding)),
  }),

  planWrite(schema, options) {
    checkSchema(schema);
    const transport = transportOf(readOptions(options, OPTIONS));
    return { extension: extensionOf("txt", transport), encoding: transport };
  },

  openEncoder(transport) {
    const lineEnd = encodeText(transport.lineSep ?? "\n");
    return recordEncoders(transport, (out, batch) => {
      const { bytes, starts, ends, validity } = flatten(batch.columns[0]) as BytesColumn;
      for (let row = 0; row < batch.length; row++) {
        if (validity?.[row] !== 0) out.append(bytes, starts[row], ends[row]);
        out.append(lineEnd);
      }
    });
  },
};
