// Results as an Apache Arrow table, which owns its memory.
import {
  type Batch,
  type BytesColumn,
  type Column,
  columnOf,
  columnValues,
  concatFlat,
  type DataType,
  elementRows,
  elementType,
  type Field,
  type FlatColumn,
  flatten,
  formatterOf,
  type IntegerColumn,
  type ListColumn,
  type Schema,
  type Settings,
  STRING,
  take,
  withScratch,
} from "@sparquet/engine";
import * as arrow from "apache-arrow";

export function toArrow(schema: Schema, batches: readonly Batch[], settings: Settings): arrow.Table {
  const fields = schema.map(arrowField);
  const type = new arrow.Struct(fields);
  const arrowSchema = new arrow.Schema(fields);
  const recordBatches = batches.map(({ length, columns }) => {
    const children = withScratch(() => columns.map((column, at) => dataOf(schema[at].type, column, settings)));
    const batch = new arrow.RecordBatch(arrowSchema, arrow.makeData({ type, length, nullCount: 0, children }));
    // Arrow's constructors merge fields by name, which confuses two columns of one name.
    return Object.assign(batch, { schema: arrowSchema });
  });
  return new arrow.Table(arrowSchema, recordBatches);
}

function arrowField({ name, type, nullable }: Field): arrow.Field {
  return new arrow.Field(name, arrowType(type), nullable);
}

function arrowType(type: DataType): arrow.DataType {
  switch (type.kind) {
    case "null":
      return new arrow.Null();
    case "boolean":
      return new arrow.Bool();
    case "byte":
      return new arrow.Int8();
    case "short":
      return new arrow.Int16();
    case "int":
      return new arrow.Int32();
    case "long":
      return new arrow.Int64();
    case "float":
      return new arrow.Float32();
    case "double":
      return new arrow.Float64();
    case "decimal":
      return new arrow.Decimal(type.scale, type.precision, 128);
    case "binary":
      return new arrow.Binary();
    case "date":
      return new arrow.DateDay();
    case "timestamp":
      return new arrow.TimestampMicrosecond("UTC");
    case "timestamp_ntz":
      return new arrow.TimestampMicrosecond();
    case "year_month_interval":
      return new arrow.IntervalYearMonth();
    case "day_time_interval":
      return new arrow.DurationMicrosecond();
    case "array":
      return new arrow.List(arrowField({ name: "element", type: type.element, nullable: type.containsNull }));
    case "map":
      return new arrow.Map_(arrowField({ name: "entries", type: elementType(type), nullable: false }));
    case "struct":
      return new arrow.Struct(type.fields.map(arrowField));
    case "string":
    case "variant":
    case "calendar_interval":
      return new arrow.Utf8();
  }
}

function dataOf(type: DataType, column: Column, settings: Settings): arrow.Data {
  if (type.kind === "variant" || type.kind === "calendar_interval") {
    const format = formatterOf(type, settings);
    const texts = columnValues(type, column).map((value) => (value === null ? null : format(value)));
    return dataOf(STRING, columnOf(STRING, texts), settings);
  }
  const flat = flatten(column);
  const nullBitmap = flat.validity && packBits(flat.validity);
  const buffers = type.kind === "null" ? {} : { nullBitmap, ...buffersOf(type, flat, settings) };
  return arrow.makeData({ type: arrowType(type), length: flat.length, ...buffers } as Parameters<
    typeof arrow.makeData
  >[0]);
}

function packBits(flags: Uint8Array | Int32Array): Uint8Array {
  const bits = new Uint8Array(Math.ceil(flags.length / 64) * 8);
  for (let row = 0; row < flags.length; row++) bits[row >> 3] |= (flags[row] & 1) << (row & 7);
  return bits;
}

function buffersOf(type: DataType, column: FlatColumn, settings: Settings): object {
  switch (column.kind) {
    case "integer":
      return { data: integersOf(type, column) };
    case "float":
      return { data: type.kind === "float" ? new Float32Array(column.values) : new Float64Array(column.values) };
    case "bytes": {
      // A copy's starts and ends are one array of offsets.
      const { starts, bytes } = concatFlat([column]) as BytesColumn;
      return { valueOffsets: new Int32Array(starts.buffer), data: bytes };
    }
    case "list": {
      const elements = take(column.elements, elementRows(column));
      return { valueOffsets: offsetsOf(column), child: dataOf(elementType(type as never), elements, settings) };
    }
    case "struct": {
      const fields = type.kind === "struct" ? type.fields : [];
      return { children: fields.map((field, at) => dataOf(field.type, column.fields[at], settings)) };
    }
  }
}

function offsetsOf({ starts, ends, validity, length }: ListColumn): Int32Array {
  const offsets = new Int32Array(length + 1);
  for (let row = 0; row < length; row++)
    offsets[row + 1] = offsets[row] + (validity?.[row] === 0 ? 0 : ends[row] - starts[row]);
  return offsets;
}

function integersOf(type: DataType, column: IntegerColumn): ArrayBufferView {
  const { words, width, length } = column;
  if (type.kind === "boolean") return packBits(words);
  if (type.kind === "byte") return new Int8Array(words);
  if (type.kind === "short") return new Int16Array(words);
  if (type.kind !== "decimal")
    return width === 1 ? new Int32Array(words) : new BigInt64Array(new Int32Array(words).buffer);
  const wide = new Int32Array(4 * length);
  for (let word = 0; word < 4; word++) {
    // Words that the column lacks repeat its sign.
    const [from, shift] = word < width ? [word, 0] : [width - 1, 31];
    for (let row = 0; row < length; row++) wide[4 * row + word] = words[row * width + from] >> shift;
  }
  return new Uint32Array(wide.buffer);
}
