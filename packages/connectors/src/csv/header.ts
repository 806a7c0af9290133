// The first lines of CSV files: the separator, the names, and where the records begin.
import { CARRIAGE_RETURN, decodeText, fail, LINE_FEED, type Settings, SparquetError } from "@sparquet/engine";
import type { ConnectorContext } from "../connector.ts";
import { LineReader } from "../records/lines.ts";
import { type TextSource, WHOLE_FILE, windowsOf } from "../records/window.ts";
import { nameKey } from "../schema/names.ts";
import type { CsvOptions } from "./options.ts";
import { Tokenizer } from "./tokenizer.ts";

const MAX_COLUMNS = 20_480;
const SAMPLED_RECORDS = 20;
const MIN_TITLED_COLUMNS = 3;
const OTHER_SEPARATORS = [";", "\t", "|"];

export interface FileHead {
  /** The first record's fields. An empty file has none. */
  readonly fields: readonly string[];
  /** The fields of each sampled record. */
  readonly samples: readonly (readonly string[])[];
  /** Where the records after the header begin. */
  readonly dataStart: number;
  /** With `multiLine`, Spark reads the line ending that it finds first as LF, even inside quotes. */
  readonly dropsReturns: boolean;
}

export async function readHead(source: TextSource, options: CsvOptions, records = 1): Promise<FileHead> {
  const { maxColumns = MAX_COLUMNS, header = true } = options;
  const tokenizer = new Tokenizer(options, maxColumns, 1);
  const lines = new LineReader(undefined);
  const head = { fields: [] as string[], samples: [] as string[][], dataStart: 0, dropsReturns: false };
  let linesToSkip = options.skipRows ?? 0;
  for await (const window of windowsOf(source, WHOLE_FILE)) {
    if (window.offset === 0 && options.multiLine && options.lineSep === undefined) {
      head.dropsReturns = tokenizer.dropsReturns =
        window.bytes[window.bytes.indexOf(LINE_FEED) - 1] === CARRIAGE_RETURN;
    }
    while (linesToSkip > 0 && lines.next(window)) linesToSkip--;
    while (linesToSkip === 0 && head.samples.length < records) {
      const before = window.position;
      const width = tokenizer.readRecord(window);
      if (width === 0) break;
      if (width > maxColumns)
        fail("FAILED_READ_FILE", `${source.file.path} has more than ${maxColumns} columns.`, "Raise `maxColumns`.");
      const fields = Array.from({ length: width }, (_, i) =>
        decodeText(window.bytes, tokenizer.starts[i], tokenizer.ends[i]),
      );
      if (head.samples.push(fields) > 1) continue;
      head.fields = fields;
      head.dataStart = header ? window.position : before;
    }
    if (head.samples.length === 0) head.dataStart = window.position;
    if (head.samples.length === records) break;
  }
  return head;
}

/** Another separator is taken only when it gives every sampled record the same several fields, and a comma does not. */
export async function findSeparator(
  source: TextSource,
  options: CsvOptions,
  context: ConnectorContext,
): Promise<string> {
  const splitsEvenly = async (sep: string): Promise<boolean> => {
    const { fields, samples } = await readHead(source, { ...options, sep }, SAMPLED_RECORDS);
    return fields.length > 1 && samples.every(({ length }) => length === fields.length);
  };
  if (await splitsEvenly(",")) return ",";
  for (const sep of OTHER_SEPARATORS) {
    if (!(await splitsEvenly(sep))) continue;
    context.differs("csv-separator", `${source.file.path} is split at ${JSON.stringify(sep)}.`);
    return sep;
  }
  return ",";
}

/** A spreadsheet pads a title to the table's width, so that every record fits and the header would become a row. */
export async function rejectTitle(source: TextSource, { fields }: FileHead, options: CsvOptions): Promise<void> {
  if (options.header === false || options.mode !== undefined) return;
  const origin = `${source.file.path}:${(options.skipRows ?? 0) + 1}`;
  // Excel's `sep=;` line splits in two like a header, and so fits a table of two columns.
  if (fields.length === 2 && fields[0].toLowerCase() === "sep=" && fields[1] === "") {
    throw new SparquetError({
      errorClass: "MALFORMED_RECORD_IN_PARSING",
      message: "The first line names the separator, and is not the header.",
      hint: "Set `skipRows` to 1.",
      origin,
    });
  }
  if (fields.length < MIN_TITLED_COLUMNS || fields.slice(1).some((name) => name !== "")) return;
  const { samples } = await readHead(source, options, SAMPLED_RECORDS);
  const header = samples.find((record) => record.every((name) => name !== ""));
  if (!header?.every((name) => /^\s*[\p{L}_]/u.test(name))) return;
  throw new SparquetError({
    errorClass: "MALFORMED_RECORD_IN_PARSING",
    message: `The first line is a title, and the header seems to be ${header.join(", ")}.`,
    hint: "Set `skipRows` to the number of lines above the header, or `mode` to PERMISSIVE to read the file as it is.",
    origin,
  });
}

export function trimsNames(options: CsvOptions): boolean {
  return options.ignoreLeadingWhiteSpace === undefined && options.ignoreTrailingWhiteSpace === undefined;
}

/** As Spark, this numbers the columns that have no name or share one. */
export function columnNames(fields: readonly string[], options: CsvOptions, settings: Settings): string[] {
  const names = fields.map((name) => (options.header === false ? "" : trimsNames(options) ? name.trim() : name));
  const uses = new Map<string, number>();
  for (const name of names) uses.set(nameKey(name, settings), (uses.get(nameKey(name, settings)) ?? 0) + 1);
  return names.map((name, index) => {
    if (name === "" || name === options.nullValue) return `_c${index}`;
    return uses.get(nameKey(name, settings)) === 1 ? name : `${name}${index}`;
  });
}

/** For each column, its field in a file whose header is not in the first file's order. */
export function fieldOrder(
  path: string,
  names: readonly string[],
  expected: readonly string[],
  options: CsvOptions,
  context: ConnectorContext,
): number[] | undefined {
  const { settings } = context.execution;
  const positions = new Map(names.map((name, index) => [nameKey(name, settings), index]));
  const order = expected.map((name) => positions.get(nameKey(name, settings)) ?? -1);
  if (options.header === false || options.enforceSchema || names.length === 0) return undefined;
  if (names.length === expected.length && order.every((field, column) => field === column)) return undefined;
  const difference = `The header of ${path} is ${names.join(", ")}, not ${expected.join(", ")}.`;
  if (options.enforceSchema === false)
    fail("FAILED_READ_FILE", difference, "Set `enforceSchema` to read it by position.");
  if (names.length !== expected.length || order.includes(-1)) {
    context.warn(`${difference} It is read by position.`);
    return undefined;
  }
  context.differs("csv-header-order", `${difference} It is read by name.`);
  return order;
}
