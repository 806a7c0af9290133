// A column of CSV fields as a column of its type.

import {
  type BytesColumn,
  type Column,
  floatColumn,
  integerColumn,
  integerWidthOf,
  layoutOf,
} from "../../columns/column.ts";
import { scratch } from "../../columns/scratch.ts";
import { decodeText } from "../../columns/slice.ts";
import { writeInt64, writeInt128 } from "../../columns/words.ts";
import { type DataType, isFloating, isIntegral } from "../../types/data-type.ts";
import type { Exact } from "../../types/exact.ts";
import { isDatetime } from "../../types/families.ts";
import { bitsOf, fitsBits } from "../../types/numeric.ts";
import type { Settings } from "../../types/settings.ts";
import { spellsWord } from "../ascii.ts";
import { datetimeParserOf } from "../datetime-formats.ts";
import { parseDouble, parseInt64, parseInteger } from "../numbers/parse-number.ts";
import { type ByteParser, byteParserOf, parserOf } from "../parse-value.ts";
import { type CsvDialect, decimalRespeller, isEnglish, namedNumbers } from "./dialect.ts";

/** A field that is no value of the type becomes null, and its row is reported. The result is in scratch memory. */
type FieldConverter = (fields: BytesColumn, reject: (row: number) => void) => Column;

export function fieldConverterOf(type: DataType, options: CsvDialect, settings: Settings): FieldConverter {
  if (layoutOf(type) === "bytes") return (fields) => fields;
  const convert = isFloating(type)
    ? floatingConverter(type, options)
    : isIntegral(type)
      ? integralConverter(bitsOf(type))
      : exactConverter(type, options, settings);
  return (fields, reject) => {
    let { validity } = fields;
    const column = convert(fields, (row) => {
      validity ??= scratch.bytes(fields.length).fill(1);
      validity[row] = 0;
      reject(row);
    });
    return validity === column.validity ? column : { ...column, validity };
  };
}

// Each kind of number has a loop of its own, so that V8 inlines its parser.

function floatingConverter({ kind }: DataType, options: CsvDialect): FieldConverter {
  const named = namedNumbers(options);
  const parseRare = (text: string): number | undefined => {
    const trimmed = Buffer.from(text.trim());
    return named.get(text) ?? parseDouble(trimmed, 0, trimmed.length);
  };
  return ({ bytes, starts, ends, validity, length }, reject) => {
    const values = scratch.float64(length);
    for (let row = 0; row < length; row++) {
      if (validity !== null && validity[row] === 0) continue;
      const value = parseDouble(bytes, starts[row], ends[row]) ?? parseRare(decodeText(bytes, starts[row], ends[row]));
      if (value === undefined) reject(row);
      else values[row] = kind === "float" ? Math.fround(value) : value;
    }
    return floatColumn(values, validity);
  };
}

function integralConverter(bits: number): FieldConverter {
  if (bits === 64) return convertLongs;
  return ({ bytes, starts, ends, validity, length }, reject) => {
    const words = scratch.int32(length);
    for (let row = 0; row < length; row++) {
      if (validity !== null && validity[row] === 0) continue;
      const value = parseInteger(bytes, starts[row], ends[row]);
      if (value === undefined || !fitsBits(value, bits)) reject(row);
      else words[row] = value as number;
    }
    return integerColumn(1, words, validity);
  };
}

const convertLongs: FieldConverter = ({ bytes, starts, ends, validity, length }, reject) => {
  const words = scratch.int32(2 * length);
  for (let row = 0; row < length; row++) {
    if ((validity === null || validity[row] === 1) && !parseInt64(bytes, starts[row], ends[row], words, row))
      reject(row);
  }
  return integerColumn(2, words, validity);
};

function exactConverter(type: DataType, options: CsvDialect, settings: Settings): FieldConverter {
  const width = integerWidthOf(type);
  const parse = exactParserOf(type, options, settings);
  return ({ bytes, starts, ends, validity, length }, reject) => {
    const words = scratch.int32(length * width).fill(0);
    for (let row = 0; row < length; row++) {
      if (validity !== null && validity[row] === 0) continue;
      const value = parse(bytes, starts[row], ends[row]) as Exact | undefined;
      if (value === undefined) reject(row);
      else if (width === 1) words[row] = value as number;
      else if (width === 2) writeInt64(words, row, value);
      else writeInt128(words, row, value);
    }
    return integerColumn(width, words, validity);
  };
}

function exactParserOf(type: DataType, options: CsvDialect, settings: Settings): ByteParser {
  if (isDatetime(type)) return datetimeParserOf(type, options, settings);
  if (type.kind === "boolean") {
    return (bytes, start, end) =>
      spellsWord(bytes, start, end, "true") ? 1 : spellsWord(bytes, start, end, "false") ? 0 : undefined;
  }
  const [parse, parseText] = [byteParserOf(type, settings), parserOf(type, settings)];
  const respell = decimalRespeller(options);
  const parseRespelt: ByteParser = (bytes, start, end) => parseText(respell(decodeText(bytes, start, end)));
  if (!isEnglish(options.locale)) return parseRespelt;
  return (bytes, start, end) => parse(bytes, start, end) ?? parseRespelt(bytes, start, end);
}
