/** A range of one SQL text, in UTF-16 code units. It carries the text so that an error can quote it. */
export interface Span {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Where the text came from, such as `orders.json:7:18, transformations[2].condition`. */
  readonly origin?: string;
}

/** An error as plain data, which is how it crosses threads. */
export interface ErrorDetails {
  /** Spark's error condition where Spark has one. `NOT_SUPPORTED` is for what Spark can do and we cannot. */
  readonly errorClass: string;
  readonly message: string;
  /** What to try. */
  readonly hint?: string;
  readonly span?: Span;
  /** The file, or the place in a pipeline document, that is at fault. */
  readonly origin?: string;
}

const QUOTED_CHARACTERS_EACH_SIDE = 60;

/** A failure that is the user's to mend. It is shown without a stack trace. */
export class SparquetError extends Error {
  override readonly name = "SparquetError";
  readonly errorClass: string;
  readonly details: ErrorDetails;

  constructor(details: ErrorDetails) {
    super(describe(details));
    this.errorClass = details.errorClass;
    this.details = details;
  }
}

/** Tests by name, since `instanceof` fails across realms. */
export function isSparquetError(error: unknown): error is SparquetError {
  return (error as Error | null)?.name === "SparquetError";
}

export function fail(errorClass: string, message: string, hint?: string): never {
  throw new SparquetError({ errorClass, message, hint });
}

export function notSupported(feature: string, hint?: string): never {
  return fail("NOT_SUPPORTED", `${feature} is not supported by sparquet-local.`, hint);
}

/** Adds a location to an error that lacks one: the innermost location wins. */
export function locate(error: unknown, where: Pick<ErrorDetails, "span" | "origin">): unknown {
  if (!isSparquetError(error)) return error;
  const { span = where.span, origin = where.origin } = error.details;
  return new SparquetError({ ...error.details, span, origin });
}

function describe({ errorClass, message, hint, span, origin }: ErrorDetails): string {
  const lines = [span?.origin ?? origin, `[${errorClass}] ${message}`, span && underline(span), hint];
  return lines.filter(Boolean).join("\n");
}

function underline({ text, start, end }: Span): string {
  const lineStart = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
  const lineBreak = text.indexOf("\n", start);
  const lineEnd = lineBreak < 0 ? text.length : lineBreak;
  const from = Math.max(lineStart, start - QUOTED_CHARACTERS_EACH_SIDE);
  const markEnd = Math.min(lineEnd, end, start + QUOTED_CHARACTERS_EACH_SIDE);
  const to = Math.min(lineEnd, markEnd + QUOTED_CHARACTERS_EACH_SIDE);
  const before = from > lineStart ? "..." : "";
  const quoted = `${before}${text.slice(from, to)}${to < lineEnd ? "..." : ""}`;
  return `  ${quoted}\n  ${" ".repeat(before.length + start - from)}${"^".repeat(Math.max(1, markEnd - start))}`;
}
