// Records that do not fit, and what the option `mode` does with them.
import { type Batch, SparquetError } from "@sparquet/engine";
import { oneOf, text } from "../options.ts";
import { LineReader } from "./lines.ts";
import { type ByteRange, type TextSource, WHOLE_FILE, type Window, windowsOf } from "./window.ts";

export const RECORD_OPTIONS = {
  mode: oneOf("PERMISSIVE", "DROPMALFORMED", "FAILFAST"),
  columnNameOfCorruptRecord: text,
  dateFormat: text,
  timestampFormat: text,
  timestampNTZFormat: text,
  timeZone: text,
  locale: oneOf("en-US", "en"),
  // Types are always inferred from every row.
  samplingRatio: text,
};

type ParseMode = ReturnType<typeof RECORD_OPTIONS.mode> | undefined;

export const CORRUPT_RECORD = "_corrupt_record";

export interface Misfit {
  /** Where the record starts in the file's text. */
  readonly position: number;
  readonly problem: string;
  readonly hint?: string;
}

/** Without `mode` a misfit is an error, since Spark's default loses data in silence. */
export function tolerates(mode: ParseMode): boolean {
  return mode === "PERMISSIVE" || mode === "DROPMALFORMED";
}

export async function misfitError(
  source: TextSource,
  { position, problem, hint = "" }: Misfit,
): Promise<SparquetError> {
  const lines = new LineReader(source.transport.lineSep);
  let line = 1;
  for await (const window of windowsOf(source, { ...WHOLE_FILE, end: position })) while (lines.next(window)) line++;
  return new SparquetError({
    errorClass: "MALFORMED_RECORD_IN_PARSING",
    message: `The record on line ${line} ${problem}.`,
    hint: `${hint}Set the option \`mode\` to PERMISSIVE to keep such records, or to DROPMALFORMED to drop them.`,
    origin: `${source.file.path}:${line}`,
  });
}

/** Takes a batch from the window; nothing when it needs more text; or a record that must fail the read. */
export type BatchReader = (window: Window) => Batch | Misfit | undefined;

export async function* readBatches(
  source: TextSource,
  range: ByteRange,
  read: BatchReader,
): AsyncIterable<Iterable<Batch>> {
  let misfit: Misfit | undefined;
  function* batchesOf(window: Window): Iterable<Batch> {
    for (let next = read(window); next; next = read(window)) {
      if ("problem" in next) {
        misfit = next;
        return;
      }
      if (next.length > 0) yield next;
    }
  }
  for await (const window of windowsOf(source, range)) {
    yield batchesOf(window);
    if (misfit) throw await misfitError(source, misfit);
  }
}
