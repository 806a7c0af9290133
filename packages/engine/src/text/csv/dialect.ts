import type { DatetimeFormats } from "../datetime-formats.ts";

/** In place of a character that is turned off: no byte equals it. */
export const NO_CHARACTER = -1;

/** The options that say how values are spelt in CSV. */
export interface CsvDialect extends DatetimeFormats {
  readonly sep?: string;
  readonly lineSep?: string;
  readonly quote?: number;
  readonly escape?: number;
  readonly comment?: number;
  /** Sets the separators in decimals. */
  readonly locale?: string;
  readonly preferDate?: boolean;
  readonly ignoreLeadingWhiteSpace?: boolean;
  readonly ignoreTrailingWhiteSpace?: boolean;
  readonly nullValue?: string;
  readonly emptyValue?: string;
  readonly nanValue?: string;
  readonly positiveInf?: string;
  readonly negativeInf?: string;
  readonly quoteAll?: boolean;
  readonly escapeQuotes?: boolean;
  readonly escapeFormulas?: boolean;
}

/** The numbers that the options spell as words. */
export function namedNumbers({
  nanValue = "NaN",
  positiveInf = "Inf",
  negativeInf = "-Inf",
}: CsvDialect): Map<string, number> {
  return new Map([
    [nanValue, Number.NaN],
    [positiveInf, Infinity],
    [negativeInf, -Infinity],
  ]);
}

export function isEnglish(locale: string | undefined): boolean {
  return locale === undefined || /^en(-US)?$/i.test(locale);
}

/** Turns a decimal as the locale spells it into a plain one. */
export function decimalRespeller({ locale }: CsvDialect): (text: string) => string {
  if (isEnglish(locale)) return (text) => text.replaceAll(",", "");
  const parts = new Intl.NumberFormat(locale).formatToParts(1_000_000.5);
  const [group, point] = ["group", "decimal"].map((kind) => parts.find(({ type }) => type === kind)?.value ?? "");
  // A point that means nothing in the locale is made a fault.
  return (text) => text.replaceAll(group, "").replace(/[.,\u066b]/g, (mark) => (mark === point ? "." : "?"));
}
