import { isEnglish, NO_CHARACTER, notSupported } from "@sparquet/engine";
import type { Options } from "../connector.ts";
import {
  flag,
  invalidOption,
  type OptionParser,
  type OptionValues,
  oneOf,
  readOptions,
  text,
  wholeNumber,
} from "../options.ts";
import { RECORD_OPTIONS } from "../records/misfits.ts";
import { TRANSPORT_OPTIONS } from "../records/transport.ts";

const SEPARATOR_ESCAPES: Record<string, string> = { t: "\t", r: "\r", b: "\b", f: "\f", u0000: "\0" };

const character: OptionParser<number> = (value, name) => {
  const given = text(value, name);
  if (given === "" || given === "\0") return NO_CHARACTER;
  return given.length === 1 && given < "\x80" ? given.charCodeAt(0) : invalidOption(name, value, "one ASCII character");
};

const separator: OptionParser<string> = (value, name) => {
  const given = text(value, name).replace(
    /\\(u0000|[trbf"'\\])/g,
    (_, escaped) => SEPARATOR_ESCAPES[escaped] ?? escaped,
  );
  return /^[^\r\n]+$/.test(given) ? given : invalidOption(name, value, "one or more characters, and no line break");
};

const locale: OptionParser<string> = (value, name) => {
  const tag = text(value, name);
  const isKnown =
    /^[a-z]{2,3}(-[a-z]{2})?$/i.test(tag) && (isEnglish(tag) || Intl.NumberFormat.supportedLocalesOf(tag).length > 0);
  return isKnown ? tag : invalidOption(name, value, "a language tag such as en-US or pt-BR");
};

export const CSV_OPTIONS = {
  ...TRANSPORT_OPTIONS,
  ...RECORD_OPTIONS,
  locale,
  sep: separator,
  delimiter: separator,
  quote: character,
  escape: character,
  comment: character,
  header: flag,
  skipRows: wholeNumber,
  inferSchema: flag,
  enforceSchema: flag,
  preferDate: flag,
  multiLine: flag,
  ignoreLeadingWhiteSpace: flag,
  ignoreTrailingWhiteSpace: flag,
  nullValue: text,
  emptyValue: text,
  nanValue: text,
  positiveInf: text,
  negativeInf: text,
  unescapedQuoteHandling: oneOf("STOP_AT_DELIMITER"),
  quoteAll: flag,
  escapeQuotes: flag,
  escapeFormulas: flag,
  maxColumns: wholeNumber,
  maxCharsPerColumn: text,
};

export type CsvOptions = OptionValues<typeof CSV_OPTIONS>;

export function readCsvOptions(given: Options): CsvOptions {
  const options = readOptions(given, CSV_OPTIONS);
  const patterns = [options.dateFormat, options.timestampFormat, options.timestampNTZFormat].join(" ");
  if (!isEnglish(options.locale) && /MMM|LLL|QQQ|[EaGz]/.test(patterns)) {
    notSupported(`Names of months, days and zones in the \`locale\` ${options.locale}`);
  }
  return { ...options, sep: options.sep ?? options.delimiter };
}

export function checkReadable({ lineSep = "\n", emptyValue = "" }: CsvOptions): void {
  if (!["\n", "\r\n", "\r"].includes(lineSep)) notSupported("Reading CSV with a `lineSep` that is not a line break");
  if (emptyValue !== "") notSupported("Reading CSV with `emptyValue`");
}
