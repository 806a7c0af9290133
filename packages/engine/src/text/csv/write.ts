// Rows as CSV.

import type { Column } from "../../columns/column.ts";
import { ByteBuffer, encodeText } from "../../columns/slice.ts";
import { type DataType, isNumeric } from "../../types/data-type.ts";
import { isDatetime } from "../../types/families.ts";
import type { Settings } from "../../types/settings.ts";
import { CARRIAGE_RETURN, DOUBLE_QUOTE, LINE_FEED, SINGLE_QUOTE, SPACE } from "../ascii.ts";
import { type CellWriter, type ColumnWriter, overDictionaries, plainWriterOf } from "../cells.ts";
import { hasBytesAt } from "../utf8.ts";
import { type CsvDialect, NO_CHARACTER } from "./dialect.ts";

type FieldWriter = (out: ByteBuffer, bytes: Uint8Array, start: number, end: number) => void;

const HASH = 0x23;
const FORMULA_STARTS = encodeText("=+-@\t\r");

export function csvRowWriter(
  types: readonly DataType[],
  options: CsvDialect,
  settings: Settings,
): (columns: readonly Column[]) => CellWriter {
  const columnWriters = types.map((type, index) => columnWriter(type, index === 0, options, settings));
  const endings = types.map((_, index) =>
    encodeText(index < types.length - 1 ? (options.sep ?? ",") : (options.lineSep ?? "\n")),
  );
  const nullText = new ByteBuffer();
  const nullValue = encodeText(options.nullValue ?? "");
  // A line with nothing on it would be no record at all.
  const quoteAll = options.quoteAll || (types.length === 1 && nullValue.length === 0 && options.lineSep !== "");
  fieldWriter(false, { ...options, quoteAll })(nullText, nullValue, 0, nullValue.length);

  return (columns) => {
    const writers = columns.map((column, index) => columnWriters[index](column));
    const validities = columns.map((column) => column.validity);
    return (out, row) => {
      for (let i = 0; i < writers.length; i++) {
        const validity = validities[i];
        if (validity === null || validity[row] === 1) writers[i](out, row);
        else out.appendSlice(nullText);
        const ending = endings[i];
        if (ending.length === 1) out.appendByte(ending[0]);
        else out.append(ending);
      }
    };
  };
}

function columnWriter(type: DataType, isFirst: boolean, options: CsvDialect, settings: Settings): ColumnWriter {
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
function textWriter(writeField: FieldWriter, options: CsvDialect): FieldWriter {
  const {
    ignoreLeadingWhiteSpace: trimsStart = true,
    ignoreTrailingWhiteSpace: trimsEnd = true,
    escapeFormulas,
  } = options;
  const emptyValue = encodeText(options.emptyValue ?? '""');
  const writeQuoted = fieldWriter(false, { ...options, quoteAll: true });
  const defused = new ByteBuffer();
  return (out, bytes, start, end) => {
    while (trimsStart && start < end && bytes[start] <= SPACE) start++;
    // Spark decides on quotes before it trims the end.
    let hadBreak = false;
    for (; trimsEnd && end > start && bytes[end - 1] <= SPACE; end--)
      hadBreak ||= bytes[end - 1] === LINE_FEED || bytes[end - 1] === CARRIAGE_RETURN;
    if (start === end) {
      out.append(emptyValue);
    } else if (escapeFormulas && FORMULA_STARTS.includes(bytes[start])) {
      defused.clear().appendByte(SINGLE_QUOTE);
      defused.append(bytes, start, end);
      writeField(out, defused.bytes, 0, defused.end);
    } else {
      (hadBreak ? writeQuoted : writeField)(out, bytes, start, end);
    }
  };
}

/** Quotes a field where a reader would otherwise misread it. */
function fieldWriter(isFirst: boolean, options: CsvDialect): FieldWriter {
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
  if (separator.length === 1) forcesQuotes[separator[0]] = 1;

  return (out, bytes, start, end) => {
    const target = out.reserve(2 * (end - start) + 2);
    let to = out.end;
    let at = start;
    let forced = 0;
    for (; at < end; at++) {
      const byte = bytes[at];
      forced |= forcesQuotes[byte];
      target[to++] = byte;
    }
    let needsQuotes =
      forced === 1 || quoteAll || (start < end && (bytes[start] === quote || (isFirst && bytes[start] === comment)));
    if (separator.length > 1) for (at = start; at < end; at++) needsQuotes ||= hasBytesAt(bytes, at, end, separator);
    if (needsQuotes && quote !== NO_CHARACTER) {
      to = out.end;
      target[to++] = quote;
      for (at = start; at < end; at++) {
        if (escapeByte !== NO_CHARACTER && (bytes[at] === quote || bytes[at] === escapeByte)) target[to++] = escapeByte;
        target[to++] = bytes[at];
      }
      target[to++] = quote;
    }
    out.end = to;
  };
}
