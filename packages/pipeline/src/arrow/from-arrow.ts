// A caller's Arrow table or rows, as a table of the engine.
import * as engine from "@sparquet/engine";
import * as arrow from "apache-arrow";
import { tableOfRows } from "./from-rows.ts";

type Read = (row: number) => engine.Value;

const MILLISECONDS_PER_DAY = 86_400_000;

export function inputTable(input: arrow.Table | readonly Readonly<Record<string, unknown>>[]): engine.Table {
  if (!("schema" in input)) return tableOfRows(input);
  const schema = input.schema.fields.map(fieldOf);
  return engine.memoryTable("input", schema, batchesOf(schema, input.batches));
}

/** Without the empty ones. */
export function batchesOf(schema: engine.Schema, records: readonly arrow.RecordBatch[]): engine.Batch[] {
  const batches = records.map(({ numRows: length, data }) => ({
    length,
    columns: schema.map(({ type }, at) => {
      const alike = sameLayout(data.children[at], type);
      if (alike) return alike;
      const read = reader(data.children[at]);
      return engine.columnOf(
        type,
        Array.from({ length }, (_, row) => read(row)),
      );
    }),
  }));
  return batches.filter(({ length }) => length > 0);
}

function fieldOf({ name, type }: arrow.Field): engine.Field {
  return engine.field(name, typeOf(type));
}

function typeOf(type: arrow.DataType): engine.DataType {
  const is = arrow.DataType;
  if (is.isDictionary(type)) return typeOf(type.dictionary);
  if (is.isInt(type)) {
    const wider = [engine.BYTE, engine.SHORT, engine.INT, engine.LONG, engine.decimalType(20, 0)];
    return wider[Math.log2(type.bitWidth / 8) + Number(!type.isSigned)];
  }
  if (is.isFloat(type)) return type.precision === arrow.Precision.DOUBLE ? engine.DOUBLE : engine.FLOAT;
  if (is.isDecimal(type) && type.bitWidth === 128) return engine.decimalType(type.precision, type.scale);
  if (is.isTimestamp(type)) return type.timezone ? engine.TIMESTAMP : engine.TIMESTAMP_NTZ;
  if (is.isList(type)) return engine.arrayType(typeOf(type.valueType));
  if (is.isMap(type)) return engine.mapType(typeOf(type.keyType), typeOf(type.valueType));
  if (is.isStruct(type)) return engine.structType(type.children.map(fieldOf));
  const simple: Partial<Record<arrow.Type, engine.DataType>> = {
    [arrow.Type.Null]: engine.NULL,
    [arrow.Type.Bool]: engine.BOOLEAN,
    [arrow.Type.Utf8]: engine.STRING,
    [arrow.Type.LargeUtf8]: engine.STRING,
    [arrow.Type.Binary]: engine.BINARY,
    [arrow.Type.LargeBinary]: engine.BINARY,
    [arrow.Type.FixedSizeBinary]: engine.BINARY,
    [arrow.Type.Date]: engine.DATE,
    [arrow.Type.Duration]: engine.DAY_TIME_INTERVAL,
  };
  return simple[type.typeId as arrow.Type] ?? engine.notSupported(`An input column of the Arrow type ${type}`);
}

/** The column over Arrow's own buffers, where their layout is ours. */
function sameLayout(data: arrow.Data, target: engine.DataType): engine.ScalarColumn | undefined {
  const { type, values, valueOffsets, length } = data;
  const is = arrow.DataType;
  const validity = (): engine.Validity =>
    data.nullCount > 0 ? unpackBits(data.nullBitmap, data.offset, length) : null;
  if (is.isUtf8(type) || is.isBinary(type)) {
    return engine.bytesColumn(
      values,
      valueOffsets.subarray(0, length),
      valueOffsets.subarray(1, length + 1),
      validity(),
    );
  }
  if (target.kind === "double") return engine.floatColumn(values.subarray(0, length), validity());
  const width = engine.integerWidthOf(target);
  if (is.isDecimal(type) && width === 2) return engine.integerColumn(2, lowHalves(values, length), validity());
  const isAlike =
    (is.isInt(type) && type.isSigned && type.bitWidth === 32 * width) ||
    (is.isTimestamp(type) && type.unit === arrow.TimeUnit.MICROSECOND) ||
    (is.isDate(type) && type.unit === arrow.DateUnit.DAY) ||
    (is.isDecimal(type) && width === 4);
  return isAlike
    ? engine.integerColumn(width, new Int32Array(values.buffer, values.byteOffset, length * width), validity())
    : undefined;
}

function lowHalves(wide: Uint32Array, length: number): Int32Array {
  const words = new Int32Array(2 * length);
  for (let at = 0; at < words.length; at++) words[at] = wide[2 * at - (at & 1)];
  return words;
}

function unpackBits(bits: Uint8Array, offset: number, length: number): Uint8Array {
  const flags = new Uint8Array(length);
  for (let row = 0, bit = offset; row < length; row++, bit++) flags[row] = (bits[bit >> 3] >> (bit & 7)) & 1;
  return flags;
}

function reader(data: arrow.Data): Read {
  const read = presentReader(data);
  return (row) => (data.getValid(row) ? read(row) : null);
}

/** Arrow's own getters round timestamps to milliseconds, so exact types are read from their buffers. */
function presentReader(data: arrow.Data): Read {
  const { type, values, valueOffsets, children } = data;
  const is = arrow.DataType;
  if (is.isTimestamp(type) || is.isDuration(type)) {
    const nanoseconds = 1000n ** BigInt(arrow.TimeUnit.NANOSECOND - type.unit);
    return (row) => {
      const instant = (values[row] as bigint) * nanoseconds;
      return engine.toExact((instant < 0n ? instant - 999n : instant) / 1000n);
    };
  }
  if (is.isDecimal(type)) {
    const words = new Int32Array(values.buffer, values.byteOffset, values.length);
    return (row) => engine.readInt128(words, row);
  }
  if (is.isStruct(type)) {
    const fields = children.map(reader);
    return (row) => fields.map((read) => read(row));
  }
  if (is.isList(type) || is.isMap(type)) {
    const read = reader(children[0]);
    return (row) =>
      Array.from({ length: valueOffsets[row + 1] - valueOffsets[row] }, (_, at) => read(valueOffsets[row] + at));
  }
  if (is.isDictionary(type)) {
    const entries = (data.dictionary?.data ?? []).flatMap((chunk) => {
      const read = reader(chunk);
      return Array.from({ length: chunk.length }, (_, row) => read(row));
    });
    return (row) => entries[Number(values[row])];
  }
  const vector = arrow.makeVector(data);
  if (is.isDate(type)) return (row) => Math.floor(Number(vector.get(row)) / MILLISECONDS_PER_DAY);
  return (row) => {
    const value = vector.get(row);
    return typeof value === "bigint" ? engine.toExact(value) : value;
  };
}
