// Rows and schemas in the text layout of Spark's `show` and `printSchema`.
import { type DataType, formatterOf, type Schema, type Settings, typeText, type Value } from "@sparquet/engine";
import type { Rows } from "./step.ts";

export interface ShowOptions {
  readonly limit: number;
  /** The widest a cell may be, or 0. */
  readonly truncate: number;
  readonly vertical: boolean;
}

const MIN_WIDTH = 3;
const FULL_WIDTH =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6]/g;
const CONTROLS: Record<string, string> = {
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  "\f": "\\f",
  "\b": "\\b",
  "\v": "\\v",
};
const TREE_NAMES: Partial<Record<DataType["kind"], string>> = { int: "integer" };

function widthOf(text: string): number {
  return text.length + (text.match(FULL_WIDTH)?.length ?? 0);
}

function padding(text: string, width: number): string {
  return " ".repeat(width - widthOf(text));
}

function widest(texts: readonly string[]): number {
  return texts.reduce((width, text) => Math.max(width, widthOf(text)), MIN_WIDTH);
}

function cellWriter(type: DataType, settings: Settings, truncate: number): (value: Value) => string {
  const format = formatterOf(type, settings);
  const bytes = (value: Value): string =>
    Buffer.from(value as Uint8Array)
      .toString("hex")
      .toUpperCase()
      .replace(/..\B/g, "$& ");
  return (value) => {
    const plain = value === null ? "NULL" : type.kind === "binary" ? `[${bytes(value)}]` : format(value);
    const text = plain.replace(/\p{Cc}/gu, (control) => CONTROLS[control] ?? JSON.stringify(control).slice(1, -1));
    if (truncate === 0 || text.length <= truncate) return text;
    return truncate < 4 ? text.slice(0, truncate) : `${text.slice(0, truncate - 3)}...`;
  };
}

/** `rows` has one more than the limit when there are more. */
export function showRows(
  { schema, rows }: Rows,
  { limit, truncate, vertical }: ShowOptions,
  settings: Settings,
): string {
  const header = schema.map(({ name }) => name);
  const writers = schema.map(({ type }) => cellWriter(type, settings, truncate));
  const cells = rows.slice(0, limit).map((row) => row.map((value, at) => writers[at](value)));
  const lines = vertical ? records(header, cells) : grid(header, cells, truncate > 0);
  if (rows.length > limit) lines.push(`only showing top ${limit} ${limit === 1 ? "row" : "rows"}`);
  return lines.join("\n");
}

function grid(header: string[], cells: string[][], alignRight: boolean): string[] {
  const widths = header.map((name, at) => widest([name, ...cells.map((row) => row[at])]));
  const rule = `+${widths.map((width) => "-".repeat(width)).join("+")}+`;
  const line = (row: string[]): string =>
    `|${row.map((text, at) => (alignRight ? padding(text, widths[at]) + text : text + padding(text, widths[at]))).join("|")}|`;
  return [rule, line(header), rule, ...cells.map(line), rule];
}

function records(header: string[], cells: string[][]): string[] {
  if (cells.length === 0) return ["(0 rows)"];
  const [nameWidth, cellWidth] = [widest(header), widest(cells.flat())];
  return cells.flatMap((row, number) => [
    `-RECORD ${number}`.padEnd(nameWidth + cellWidth + 5, "-"),
    ...row.map((text, at) => ` ${header[at]}${padding(header[at], nameWidth)} | ${text}${padding(text, cellWidth)} `),
  ]);
}

export function showSchema(schema: Schema): string {
  return ["root", ...innerLines({ kind: "struct", fields: schema }, " |")].join("\n");
}

function innerLines(type: DataType, prefix: string): string[] {
  const line = (name: string, inner: DataType, note = ""): string[] => {
    const isNamedByKind = ["byte", "short", "long", "array", "map", "struct"].includes(inner.kind);
    const typeName = TREE_NAMES[inner.kind] ?? (isNamedByKind ? inner.kind : typeText(inner));
    return [`${prefix}-- ${name}: ${typeName}${note}`, ...innerLines(inner, `${prefix}    |`)];
  };
  if (type.kind === "array") return line("element", type.element, ` (containsNull = ${type.containsNull})`);
  if (type.kind === "map") {
    return [...line("key", type.key), ...line("value", type.value, ` (valueContainsNull = ${type.valueContainsNull})`)];
  }
  return type.kind === "struct"
    ? type.fields.flatMap((field) => line(field.name, field.type, ` (nullable = ${field.nullable})`))
    : [];
}
