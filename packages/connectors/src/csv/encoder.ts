import {
  type Batch,
  ByteBuffer,
  batchOf,
  type CellWriter,
  type ColumnWriter,
  type DataType,
  DOUBLE_QUOTE,
  encodeText,
  hasBytesAt,
  isDatetime,
  isNumeric,
  overDictionaries,
  plainWriterOf,
  type Schema,
  type Settings,
  SINGLE_QUOTE,
  SPACE,
  STRING,
} from "@sparquet/engine";
import type { FileEncoder } from "../files/format.ts";
import { recordEncoders } from "../records/output.ts";
import { transportOf } from "../records/transport.ts";
import type { OutputFile } from "../storage/storage.ts";
import { type CsvOptions, NONE } from "./options.ts";

export interface CsvEncoding {
  readonly options: CsvOptions;
  readonly schema: Schema;
}

type FieldWriter = (out: ByteBuffer, bytes: Uint8Array, start: number, end: number) => void;

const HASH = 0x23;
const FORMULA_STARTS = encodeText("=+-@\t\r");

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
  const columnWriters = types.map((type, index) => columnWriter(type, index === 0, options, settings));
  const endings = types.map((_, index) =>
    encodeText(index < types.length - 1 ? (options.sep ?? ",") : (options.lineSep ?? "\n")),
  );
  const nullText = new ByteBuffer();
  const nullValue = encodeText(options.nullValue ?? "");
  // A line with nothing on it would be no record at all.
  const quoteAll = options.quoteAll || (types.length === 1 && nullValue.length === 0);
  fieldWriter(false, { ...options, quoteAll })(nullText, nullValue, 0, nullValue.length);

  return (out, { columns, length }) => {
    const writers = columns.map((column, index) => columnWriters[index](column));
    const validities = columns.map((column) => column.validity);
    for (let row = 0; row < length; row++) {
      for (let i = 0; i < writers.length; i++) {
        const validity = validities[i];
        if (validity === null || validity[row] === 1) writers[i](out, row);
        else out.appendSlice(nullText);
        const ending = endings[i];
        if (ending.length === 1) out.appendByte(ending[0]);
        else out.append(ending);
      }
    }
  };
}

function columnWriter(type: DataType, isFirst: boolean, options: CsvOptions, settings: Settings): ColumnWriter {
  const plainWriter = plainWriterOf(type, options, settings);
  const writeField = fieldWriter(isFirst, options);
  const hasPattern = [options.dateFormat, options.timestampFormat, options.timestampNTZFormat].some(Boolean);
  const isPlain = isNumeric(type) || type.kind === "boolean" || (isDatetime(type) && !hasPattern);
  if (isPlain && !options.quoteAll && !/[\w.:+-]/.test(options.sep ?? ",")) return overDictionaries(plainWriter);

  const writeText = textWriter(writeField, options);
  const text = new ByteBuffer();
  return overDictionaries((column): CellWriter => {
    if (column.kind === "bytes")
      return (out, row) => writeText(out, column.bytes, column.starts[row], column.ends[row]);
    const writePlain = plainWriter(column);
    return (out, row) => {
      writePlain(text.clear(), row);
      writeField(out, text.bytes, 0, text.end);
    };
  });
}

/** As Spark, this trims text unless it is told not to. */
function textWriter(writeField: FieldWriter, options: CsvOptions): FieldWriter {
  const {
    ignoreLeadingWhiteSpace: trimsStart = true,
    ignoreTrailingWhiteSpace: trimsEnd = true,
    escapeFormulas,
  } = options;
  const emptyValue = encodeText(options.emptyValue ?? '""');
  const defused = new ByteBuffer();
  return (out, bytes, start, end) => {
    while (trimsStart && start < end && bytes[start] <= SPACE) start++;
    while (trimsEnd && end > start && bytes[end - 1] <= SPACE) end--;
    if (start === end) {
      out.append(emptyValue);
    } else if (escapeFormulas && FORMULA_STARTS.includes(bytes[start])) {
      defused.clear().appendByte(SINGLE_QUOTE);
      defused.append(bytes, start, end);
      writeField(out, defused.bytes, 0, defused.end);
    } else {
      writeField(out, bytes, start, end);
    }
  };
}

/** Quotes a field where a reader would otherwise misread it. */
function fieldWriter(isFirst: boolean, options: CsvOptions): FieldWriter {
  const {
    quote = DOUBLE_QUOTE,
    escape: escapeByte = DOUBLE_QUOTE,
    comment = HASH,
    quoteAll = false,
    escapeQuotes = true,
  } = options;
  const separator = encodeText(options.sep ?? ",");
  const forcesQuotes = new Uint8Array(256);
  for (const byte of encodeText(`\r\n${options.lineSep?.[0] ?? ""}`)) forcesQuotes[byte] = 1;
  if (escapeQuotes) forcesQuotes[quote] = 1;

  return (out, bytes, start, end) => {
    const target = out.reserve(2 * (end - start) + 2);
    let to = out.end;
    let at = start;
    const first = separator[0];
    let needsQuotes = quoteAll || (start < end && (bytes[start] === quote || (isFirst && bytes[start] === comment)));
    for (; at < end; at++) {
      const byte = bytes[at];
      if (forcesQuotes[byte] === 1 || (byte === first && hasBytesAt(bytes, at, end, separator))) needsQuotes = true;
      target[to++] = byte;
    }
    if (needsQuotes && quote !== NONE) {
      to = out.end;
      target[to++] = quote;
      for (at = start; at < end; at++) {
        if (escapeByte !== NONE && (bytes[at] === quote || bytes[at] === escapeByte)) target[to++] = escapeByte;
        target[to++] = bytes[at];
      }
      target[to++] = quote;
    }
    out.end = to;
  };
}
