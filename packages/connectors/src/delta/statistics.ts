// The `stats` of an added file.
import {
  addExact,
  type ColumnStatistics,
  type DataType,
  decodeText,
  type Exact,
  type Field,
  formatterOf,
  isFloating,
  isNumeric,
  isTimestamp,
  parserOf,
  type Settings,
  type Value,
} from "@sparquet/engine";
import type { LeafSummary } from "../parquet/write/encoder.ts";
import type { AddFile } from "./actions.ts";

const INDEXED_COLUMNS = 32;
const TEXT_PREFIX = 32;
const LAST_CHARACTER = "\u{10FFFF}";
// Some writers pass decimals through a double.
const DIGITS_IN_A_DOUBLE = 15;
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

/** Numbers are kept as their text, since `JSON.parse` would round them. */
export interface FileStatistics {
  readonly numRecords?: string;
  readonly minValues?: Readonly<Record<string, unknown>>;
  readonly maxValues?: Readonly<Record<string, unknown>>;
  readonly nullCount?: Readonly<Record<string, unknown>>;
}

export function parseStatistics(stats: string | null | undefined): FileStatistics {
  try {
    return (
      JSON.parse(stats?.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : `"${token}"`)) ?? "{}") ?? {}
    );
  } catch {
    // They are optional: without them, the file is read.
    return {};
  }
}

/** NaN when the log does not tell. It is found without parsing the rest, since every file of a table is asked. */
export function liveRows({ stats, deletionVector }: AddFile): number {
  const count = /^\{\s*"numRecords":\s*(\d+)/.exec(stats ?? "")?.[1] ?? parseStatistics(stats).numRecords;
  return typeof count === "string" ? Number(count) - (deletionVector?.cardinality ?? 0) : NaN;
}

export function totalRows(files: readonly AddFile[]): number {
  return files.reduce((sum, file) => sum + liveRows(file), 0);
}

export function columnStatistics(file: FileStatistics, { name, type }: Field, settings: Settings): ColumnStatistics {
  if (!hasBounds(type)) return {};
  const nulls = file.nullCount?.[name];
  const counts = { noNulls: nulls === "0", onlyNulls: typeof nulls === "string" && nulls === file.numRecords };
  if (type.kind === "decimal" && type.precision > DIGITS_IN_A_DOUBLE) return counts;
  const parse = parserOf(type, { ...settings, timeZone: "UTC" });
  const [min, max] = [file.minValues?.[name], file.maxValues?.[name]].map((text) =>
    typeof text === "string" ? parse(text) : undefined,
  );
  // A float's bounds may leave out NaN, text may be cut short, and timestamps are cut to milliseconds.
  if (max === undefined || isFloating(type)) return { ...counts, min };
  if (type.kind === "string") return { ...counts, min, max: max + LAST_CHARACTER };
  if (isTimestamp(type))
    return { ...counts, min: min && addExact(min as Exact, -1000), max: addExact(max as Exact, 1000) };
  return { ...counts, min, max };
}

export function statisticsJson(rows: number, summaries: readonly LeafSummary[], settings: Settings): string {
  const columns = summaries.filter(({ leaf }) => leaf.path.length === 1).slice(0, INDEXED_COLUMNS);
  const object = (jsonOf: (column: LeafSummary) => string | undefined): string => {
    const members = columns.flatMap((column) => {
      const json = jsonOf(column);
      return json === undefined ? [] : `${JSON.stringify(column.leaf.path[0])}:${json}`;
    });
    return `{${members.join(",")}}`;
  };
  const bounds = (side: "min" | "max"): string =>
    object(({ leaf: { type }, bounds }) =>
      bounds && hasBounds(type) && !Number.isNaN(bounds.max)
        ? boundJson(type, bounds[side], side, settings)
        : undefined,
    );
  const nullCount = object(({ nulls }) => String(nulls));
  return `{"numRecords":${rows},"minValues":${bounds("min")},"maxValues":${bounds("max")},"nullCount":${nullCount}}`;
}

function hasBounds(type: DataType): boolean {
  return isNumeric(type) || isTimestamp(type) || type.kind === "date" || (type.kind === "string" && !type.collation);
}

function boundJson(type: DataType, value: Value, side: "min" | "max", settings: Settings): string | undefined {
  if (isFloating(type)) return Number.isFinite(value) ? String(value) : undefined;
  if (type.kind === "string") return textBoundJson(decodeText(value as Uint8Array), side);
  const text = formatterOf(type, { ...settings, timeZone: "UTC" })(value);
  if (isNumeric(type)) return text;
  const [, day, time, fraction = ""] = /^(\d{4}-\d\d-\d\d)(?: ([\d:]{8})\.?(\d*))?$/.exec(text) ?? [];
  if (!time) return day && `"${day}"`;
  return `"${day}T${time}.${fraction.padEnd(3, "0").slice(0, 3)}${type.kind === "timestamp" ? "Z" : ""}"`;
}

function textBoundJson(text: string, side: "min" | "max"): string | undefined {
  const characters = [...text.slice(0, 4 * TEXT_PREFIX)];
  const prefix = characters.slice(0, TEXT_PREFIX).join("");
  // Bytes that are not UTF-8 have no place in JSON.
  if (prefix.includes("\uFFFD")) return undefined;
  if (side === "min" || characters.length <= TEXT_PREFIX) return JSON.stringify(prefix);
  return characters[TEXT_PREFIX] === LAST_CHARACTER ? undefined : JSON.stringify(prefix + LAST_CHARACTER);
}
