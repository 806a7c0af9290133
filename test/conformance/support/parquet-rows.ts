// Reads Parquet with parquet-wasm, and spells its types and cells as the recorded cases do.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Data, DataType, makeVector, Precision, TimeUnit, tableFromIPC } from "apache-arrow";

const { readParquet } = createRequire(import.meta.url)("parquet-wasm/node");

export interface Column {
  name: string;
  type: string;
  cells: unknown[];
}

export function readParquetColumns(file: string): Column[] {
  const table = tableFromIPC(readParquet(readFileSync(file)).intoIPCStream());
  return table.schema.fields.map(({ name, type }, at) => ({
    name,
    type: typeName(type),
    cells: table.batches.flatMap(({ data, numRows }) => (numRows > 0 ? cellsOf(data.children[at]) : [])),
  }));
}

function typeName(type: DataType): string {
  if (DataType.isInt(type)) return { 8: "tinyint", 16: "smallint", 32: "int", 64: "bigint" }[type.bitWidth];
  if (DataType.isFloat(type)) return type.precision === Precision.DOUBLE ? "double" : "float";
  if (DataType.isDecimal(type)) return `decimal(${type.precision},${type.scale})`;
  if (DataType.isTimestamp(type))
    return type.timezone || type.unit === TimeUnit.NANOSECOND ? "timestamp" : "timestamp_ntz";
  if (DataType.isList(type)) return `array<${typeName(type.valueType)}>`;
  if (DataType.isMap(type)) return `map<${typeName(type.keyType)},${typeName(type.valueType)}>`;
  if (DataType.isStruct(type))
    return `struct<${type.children.map((field) => `${field.name}:${typeName(field.type)}`)}>`;
  if (DataType.isDate(type)) return "date";
  return { Bool: "boolean", Utf8: "string", Binary: "binary" }[String(type)] ?? String(type);
}

function cellsOf(data: Data): unknown[] {
  const read = reader(data);
  return Array.from({ length: data.length }, (_, row) => (data.getValid(row) ? read(row) : null));
}

function reader(data: Data): (row: number) => unknown {
  const { type, values, valueOffsets } = data;
  const children = data.children.map(cellsOf);
  const vector = makeVector(data);
  const slice = (row: number) => children[0].slice(valueOffsets[row], valueOffsets[row + 1]);
  if (DataType.isList(type)) return slice;
  if (DataType.isMap(type)) return (row) => slice(row).map((entry) => Object.values(entry as object));
  if (DataType.isStruct(type))
    return (row) => Object.fromEntries(type.children.map(({ name }, at) => [name, children[at][row]]));
  if (DataType.isTimestamp(type))
    return (row) => timestampText((values[row] * 1_000_000n) / 1000n ** BigInt(type.unit));
  if (DataType.isDate(type)) return (row) => new Date(vector.get(row)).toISOString().slice(0, 10);
  if (DataType.isDecimal(type)) return (row) => decimalText(BigInt(String(vector.get(row))), type.scale);
  if (DataType.isBinary(type)) return (row) => Buffer.from(vector.get(row)).toString("hex");
  return (row) => {
    const value = vector.get(row);
    if (typeof value === "number" && !Number.isFinite(value)) return String(value);
    return typeof value === "bigint" ? Number(value) : value;
  };
}

function timestampText(micros: bigint): string {
  const fraction = ((micros % 1_000_000n) + 1_000_000n) % 1_000_000n;
  const whole = new Date(Number((micros - fraction) / 1000n)).toISOString().slice(0, 19).replace("T", " ");
  return fraction === 0n ? whole : `${whole}.${String(fraction).padStart(6, "0")}`;
}

function decimalText(unscaled: bigint, scale: number): string {
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, "0");
  return `${unscaled < 0n ? "-" : ""}${scale === 0 ? digits : `${digits.slice(0, -scale)}.${digits.slice(-scale)}`}`;
}
