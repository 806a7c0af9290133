// What a destination holds, read without any of our code.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { type Column, readParquetColumns } from "./parquet-rows.ts";

export interface Output {
  format: string;
  path: string;
  ordered?: boolean;
  ignore?: string[];
  options?: { header?: boolean; encoding?: string; lineSep?: string };
}

export interface Snapshot {
  rows?: unknown[];
  partitions?: Record<string, unknown[]>;
  [shape: string]: unknown;
}

export function snapshot(root: string, output: Output): Snapshot | null {
  return output.format === "delta" ? deltaSnapshot(root, output) : folderSnapshot(join(root, output.path), output);
}

/** Makes two snapshots that agree equal: rows in one order unless it counts, and doubles to ten digits. */
export function normalized(found: Snapshot | null, { ordered }: Output): Snapshot | null {
  const round = (_: string, value: unknown) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(10)) : value;
  const arrange = (rows: unknown[]) => {
    const lines = rows.map((row) => JSON.stringify(row, round));
    return ordered ? lines : lines.sort();
  };
  if (!found) return null;
  const { rows, partitions = { ".": rows ?? [] }, ...shape } = found;
  return {
    ...shape,
    partitions: Object.fromEntries(Object.entries(partitions).map(([name, part]) => [name, arrange(part)])),
  };
}

function rowsOf(columns: Column[], { ignore = [] }: Output): unknown[] {
  const kept = columns.filter(({ name }) => !ignore.includes(name));
  return columns[0].cells.map((_, row) => kept.map(({ cells }) => cells[row]));
}

function readPart(file: string, output: Output): Snapshot {
  if (output.format === "parquet") {
    const columns = readParquetColumns(file);
    return { schema: columns.map(({ name, type }) => `${name} ${type}`), rows: rowsOf(columns, output) };
  }
  const { header = true, encoding = "utf-8", lineSep = "\n" } = output.options ?? {};
  const isZipped = file.endsWith(".gz");
  const rows = new TextDecoder(encoding)
    .decode(isZipped ? gunzipSync(readFileSync(file)) : readFileSync(file))
    .split(lineSep);
  if (rows.at(-1) === "") rows.pop();
  const hasHeader = output.format === "csv" && header && rows.length > 0;
  return { ...(isZipped && { compression: "gzip" }), ...(hasHeader && { header: rows.shift() }), rows };
}

function folderSnapshot(folder: string, output: Output): Snapshot | null {
  if (!existsSync(folder)) return null;
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => !/(?:^|\/)[_.]/.test(name) && statSync(join(folder, name)).isFile())
    .sort();
  const isMarked = existsSync(join(folder, "_SUCCESS"));
  if (names.length === 0 && !isMarked) return null;
  if (names.some((name) => !basename(name).startsWith("part-"))) throw new Error(`Not all are part files: ${names}`);
  if (!isMarked && names.every((name) => dirname(name) === ".")) throw new Error("There is no _SUCCESS file.");
  const shape: Snapshot = {};
  const partitions: Record<string, unknown[]> = names.length === 0 ? { ".": [] } : {};
  for (const name of names) {
    const { rows = [], ...partShape } = readPart(join(folder, name), output);
    Object.assign(shape, partShape);
    partitions[dirname(name)] = [...(partitions[dirname(name)] ?? []), ...rows];
  }
  return { ...shape, partitions };
}

function tableFolder(path: string): string {
  if (!path.includes(".") || /[/:]/.test(path)) return path;
  const parts = path.split(".");
  return join("spark-warehouse", ...parts.with(-2, `${parts.at(-2)}.db`));
}

type DeltaType =
  | string
  | { type: "array"; elementType: DeltaType }
  | { type: "map"; keyType: DeltaType; valueType: DeltaType }
  | { type: "struct"; fields: { name: string; type: DeltaType }[] };

function deltaTypeName(type: DeltaType): string {
  if (typeof type === "string")
    return { byte: "tinyint", short: "smallint", integer: "int", long: "bigint" }[type] ?? type;
  if (type.type === "array") return `array<${deltaTypeName(type.elementType)}>`;
  if (type.type === "map") return `map<${deltaTypeName(type.keyType)},${deltaTypeName(type.valueType)}>`;
  return `struct<${type.fields.map((field) => `${field.name}:${deltaTypeName(field.type)}`)}>`;
}

function partitionCell(text: string | null | undefined, type: DeltaType): unknown {
  if (!text) return null;
  return /^(?:byte|short|integer|long|double|boolean)$/.test(String(type)) ? JSON.parse(text) : text;
}

/** Replays every commit from the first. */
function deltaSnapshot(root: string, output: Output): Snapshot | null {
  const folder = join(root, tableFolder(output.path));
  const log = join(folder, "_delta_log");
  const commits = existsSync(log) ? readdirSync(log).filter((name) => /^\d{20}\.json$/.test(name)) : [];
  if (commits.length === 0) return null;
  const actions = commits.sort().flatMap((name) =>
    readFileSync(join(log, name), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
  const files = new Map<string, Record<string, string | null>>();
  for (const { add, remove } of actions) {
    if (add) files.set(add.path, add.partitionValues);
    if (remove) files.delete(remove.path);
  }
  const { schemaString, partitionColumns } = actions.findLast((action) => action.metaData).metaData;
  const fields: { name: string; type: DeltaType }[] = JSON.parse(schemaString).fields;
  const rows = [...files].flatMap(([path, partitionValues]) => {
    const stored = readParquetColumns(join(folder, decodeURIComponent(path)));
    const columns = fields.map(
      ({ name, type }) =>
        stored.find((column) => column.name === name) ?? {
          name,
          type: deltaTypeName(type),
          cells: stored[0].cells.map(() => partitionCell(partitionValues[name], type)),
        },
    );
    return rowsOf(columns, output);
  });
  return {
    schema: fields.map(({ name, type }) => `${name} ${deltaTypeName(type)}`),
    partition_by: partitionColumns,
    rows,
  };
}
