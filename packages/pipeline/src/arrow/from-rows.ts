// Plain objects as a table, with the types that PySpark's `createDataFrame` would infer.
import { types } from "node:util";
import * as engine from "@sparquet/engine";

type Row = Readonly<Record<string, unknown>>;

export function tableOfRows(rows: readonly Row[]): engine.Table {
  const schema = fieldsOf(rows, "");
  const columnTypes = schema.map(({ type }) => type);
  const batches: engine.Batch[] = [];
  for (let from = 0; from < rows.length; from += engine.BATCH_ROWS) {
    batches.push(
      engine.batchOf(
        columnTypes,
        rows.slice(from, from + engine.BATCH_ROWS).map((row) => cellsOf(row, schema)),
      ),
    );
  }
  return engine.memoryTable("input", schema, batches);
}

function fieldsOf(rows: readonly Row[], prefix: string): engine.Schema {
  const names = new Set(rows.flatMap((row) => Object.keys(row)));
  return [...names].map((name) =>
    engine.field(
      name,
      typeOf(
        rows.map((row) => row[name]),
        prefix + name,
      ),
    ),
  );
}

function typeOf(cells: readonly unknown[], path: string): engine.DataType {
  const values = cells.filter((cell) => cell !== null && cell !== undefined);
  const fitsLong = (value: unknown): boolean =>
    typeof value === "bigint" ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value);
  if (values.length === 0) return engine.STRING;
  if (values.every(fitsLong)) return engine.LONG;
  if (values.every((value) => typeof value === "number")) return engine.DOUBLE;
  if (values.every((value) => typeof value === "string")) return engine.STRING;
  if (values.every((value) => typeof value === "boolean")) return engine.BOOLEAN;
  if (values.every((value) => types.isDate(value) && !Number.isNaN(value.getTime()))) return engine.TIMESTAMP;
  if (values.every(types.isUint8Array)) return engine.BINARY;
  if (values.every(Array.isArray)) return engine.arrayType(typeOf(values.flat(), path));
  if (values.every((value) => Object.prototype.toString.call(value) === "[object Object]")) {
    return engine.structType(fieldsOf(values as Row[], `${path}.`));
  }
  const message = `The values of ${engine.quoteName(path)} in the input have no one type.`;
  return engine.fail("CANNOT_MERGE_TYPE", message, "Make them all of one type, or pass an Arrow table.");
}

function cellsOf(row: Row, fields: engine.Schema): engine.Value[] {
  return fields.map(({ name, type }) => cellOf(row[name], type));
}

function cellOf(value: unknown, type: engine.DataType): engine.Value {
  if (value === null || value === undefined) return null;
  if (type.kind === "long") return engine.toExact(BigInt(value as number));
  if (type.kind === "timestamp") return engine.multiplyExact((value as Date).getTime(), 1000);
  if (type.kind === "array") return (value as unknown[]).map((item) => cellOf(item, type.element));
  return type.kind === "struct" ? cellsOf(value as Row, type.fields) : (value as engine.Value);
}
