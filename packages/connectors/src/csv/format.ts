import {
  fail,
  field,
  inferredType,
  isEnglish,
  isNested,
  isNumeric,
  mergeEvidence,
  notSupported,
  quoteName,
  type Schema,
  STRING,
  typeText,
} from "@sparquet/engine";
import type { ConnectorContext } from "../connector.ts";
import type { FileFormat, FileInput, FileSet } from "../files/format.ts";
import { CORRUPT_RECORD } from "../records/misfits.ts";
import { cutIntoRanges, splitsOf } from "../records/ranges.ts";
import { extensionOf, transportOf } from "../records/transport.ts";
import { type CsvDecoding, openCsvDecoder } from "./decoder.ts";
import { type CsvEncoding, openCsvEncoder } from "./encoder.ts";
import { columnNames, type FileHead, fieldOrder, findSeparator, readHead, rejectTitle, trimsNames } from "./header.ts";
import { CSV_OPTIONS, type CsvOptions, checkReadable, readCsvOptions } from "./options.ts";
import { type CsvRange, openSurvey, type Survey, surveyFiles } from "./survey.ts";

export const csv: FileFormat<CsvDecoding, CsvRange, CsvEncoding> = {
  name: "csv",
  optionNames: Object.keys(CSV_OPTIONS),
  open,
  openTask: async (work, storage, settings) => openSurvey(work, storage, settings),
  openDecoder: async (decoding, storage, settings) => openCsvDecoder(decoding, storage, settings),

  planWrite(schema, given, context) {
    const options = readCsvOptions(given);
    checkTypes(schema);
    if (schema.length === 1 && schema[0].nullable && !options.nullValue && !options.quoteAll) {
      context.differs("csv-single-null", 'A null in a CSV of one column is written as "".');
    }
    if (options.escapeFormulas) context.differs("honoured-key", "The option `escapeFormulas` is honoured.");
    return { extension: extensionOf("csv", transportOf(options)), encoding: { options, schema } };
  },
  openEncoder: openCsvEncoder,
};

function checkTypes(schema: Schema): void {
  for (const { name, type } of schema) {
    if (!isNested(type) && !["binary", "variant", "null", "calendar_interval"].includes(type.kind)) continue;
    const message = `CSV does not support the column ${quoteName(name)} of the type ${typeText(type)}.`;
    fail("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", message, "Turn it into text first, with to_json or a cast.");
  }
}

async function open(input: FileInput, context: ConnectorContext): Promise<FileSet<CsvDecoding, CsvRange>> {
  const { storage, files, schema: declared } = input;
  const { execution } = context;
  const given = readCsvOptions(input.options);
  checkReadable(given);
  checkTypes(declared ?? []);
  if (declared?.some(({ name }) => name === (given.columnNameOfCorruptRecord ?? CORRUPT_RECORD)))
    notSupported("A column of corrupt CSV records");
  if (!isEnglish(given.locale) && !declared && given.inferSchema !== false) {
    notSupported(
      `Inferring types in the \`locale\` ${given.locale}`,
      "Give a `schema`, with such numbers as decimals.",
    );
  }
  if (given.skipRows) context.differs("honoured-key", "The option `skipRows` is honoured.");

  const transport = transportOf(given);
  const sources = files.map((file) => ({ storage, file, transport }));
  const guessesSeparator = given.sep === undefined && sources.length > 0 && declared?.length !== 1;
  const options = guessesSeparator ? { ...given, sep: await findSeparator(sources[0], given, context) } : given;
  const heads: FileHead[] = [];
  for (const source of sources) heads.push(await readHead(source, options));

  const firstFields = heads.find((head) => head.fields.length > 0)?.fields ?? [];
  for (const [i, head] of heads.entries()) await rejectTitle(sources[i], head, options);
  const names = columnNames(firstFields, options, execution.settings);
  if (
    !declared &&
    options.header !== false &&
    trimsNames(options) &&
    firstFields.some((name) => name !== name.trim())
  ) {
    context.differs("csv-header-spaces", "Spaces around the header's names are trimmed.");
  }
  const expected = declared && options.enforceSchema === false ? declared.map(({ name }) => name) : names;
  const orders = heads.map(({ fields }, i) =>
    fieldOrder(files[i].path, columnNames(fields, options, execution.settings), expected, options, context),
  );

  const cuts = await cutIntoRanges(input, transport, { starts: heads.map((head) => head.dataStart) });
  const infers = !declared && options.inferSchema !== false;
  const setup = { options, width: (declared ?? names).length, infers };
  const surveys = await surveyFiles(
    setup,
    cuts.map((range) => ({ ...range, order: orders[range.index], dropsReturns: heads[range.index].dropsReturns })),
    storage,
    execution,
  );
  const torn = options.multiLine ? undefined : surveys.find((survey) => survey.sawQuotedBreak);
  if (torn || (!options.multiLine && firstFields.some((name) => /[\r\n]/.test(name)))) {
    context.differs("csv-quoted-line-break", `${(torn?.range.file ?? files[0]).path} has line breaks inside quotes.`);
  }

  const hollow = surveys.find((survey) => survey.sawOnlySeparators);
  if (hollow) context.warn(`${hollow.range.file.path} has a row of only separators, which is read as a row of nulls.`);

  const schema =
    declared ?? (infers ? inferSchema(names, surveys, options, context) : names.map((name) => field(name, STRING)));
  const [ranges, rows] = [surveys.map((survey) => survey.range), surveys.map((survey) => survey.rows)];
  const total = rows.reduce((sum, count) => sum + count, 0);
  const drops = options.mode === "DROPMALFORMED";
  const dropsByType = drops && declared !== undefined;
  return {
    schema,
    rowCount: dropsByType ? undefined : total,
    recordCount: drops ? surveys.reduce((sum, survey) => sum + survey.dropped, total) : undefined,
    estimatedRows: total,
    planScan: async (needed, { columns }) => ({
      decoding: { options, schema, columns, dropsByType },
      splits: splitsOf(ranges, rows, needed),
    }),
  };
}

function inferSchema(
  names: readonly string[],
  surveys: readonly Survey[],
  options: CsvOptions,
  context: ConnectorContext,
): Schema {
  return names.map((name, column) => {
    const evidence = surveys.map((survey) => survey.evidence[column]).reduce(mergeEvidence);
    const type = inferredType(evidence, options);
    if (options.inferSchema || !evidence.hasLeadingZeros || !isNumeric(type)) return field(name, type);
    context.differs("csv-leading-zeros", `${quoteName(name)} has leading zeros and stays text.`);
    return field(name, STRING);
  });
}
