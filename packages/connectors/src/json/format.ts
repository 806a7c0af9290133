import {
  addShape,
  emptyShape,
  encodeText,
  field,
  fieldsOfShape,
  jsonWriterOf,
  type Schema,
  STRING,
  structColumn,
  structType,
} from "@sparquet/engine";
import type { FileFormat } from "../files/format.ts";
import { readOptions } from "../options.ts";
import { CORRUPT_RECORD } from "../records/misfits.ts";
import { recordEncoders } from "../records/output.ts";
import { cutIntoRanges, estimateRows, type FileRange, splitsOf, surveyRanges } from "../records/ranges.ts";
import { extensionOf, transportOf } from "../records/transport.ts";
import { rejectRepeatedNames } from "../schema/names.ts";
import { type JsonDecoding, openJsonDecoder } from "./decoder.ts";
import { JSON_OPTIONS, type JsonOptions } from "./options.ts";
import { openSurvey, type Survey } from "./survey.ts";

interface JsonEncoding {
  readonly options: JsonOptions;
  readonly schema: Schema;
}

function inferSchema(surveys: readonly Survey[], options: JsonOptions): Schema {
  const fields = fieldsOfShape(surveys.map(({ shape }) => shape).reduce(addShape, emptyShape()), options);
  if (options.mode !== "PERMISSIVE" || surveys.every(({ malformed }) => malformed === 0)) return fields;
  const corrupt = field(options.columnNameOfCorruptRecord ?? CORRUPT_RECORD, STRING);
  return [
    ...fields.filter(({ name }) => name < corrupt.name),
    corrupt,
    ...fields.filter(({ name }) => name > corrupt.name),
  ];
}

export const json: FileFormat<JsonDecoding, FileRange, JsonEncoding> = {
  name: "json",
  optionNames: Object.keys(JSON_OPTIONS),

  async open(input, { execution }) {
    const options = readOptions(input.options, JSON_OPTIONS);
    const ranges = await cutIntoRanges(input, transportOf(options), { wholeFiles: options.multiLine });
    const isInferred = input.schema === undefined;
    const surveys = isInferred ? await surveyRanges<Survey>("json", options, ranges, input.storage, execution) : [];
    const schema = input.schema ?? inferSchema(surveys, options);
    rejectRepeatedNames(schema, execution.settings);
    const rows = isInferred ? surveys.map((survey) => survey.rows + survey.malformed) : ranges.map(estimateRows);
    const total = rows.reduce((sum, count) => sum + count, 0);
    return {
      schema,
      rowCount: isInferred && options.mode !== "DROPMALFORMED" ? total : undefined,
      estimatedRows: total,
      planScan: async (files, { columns }) => ({
        decoding: { options, schema, columns, isInferred },
        splits: splitsOf(ranges, rows, files),
      }),
    };
  },
  openTask: async (work, storage, settings) => openSurvey(work, storage, settings),
  openDecoder: async (decoding, storage, settings) => openJsonDecoder(decoding, storage, settings),

  planWrite(schema, given, { execution }) {
    const options = readOptions(given, JSON_OPTIONS);
    // Making the writer checks the types and the patterns.
    jsonWriterOf(structType(schema), options, execution.settings);
    return { extension: extensionOf("json", transportOf(options)), encoding: { options, schema } };
  },

  openEncoder({ options, schema }, settings) {
    const writerOf = jsonWriterOf(structType(schema), options, settings);
    const lineEnd = encodeText(options.lineSep ?? "\n");
    return recordEncoders(transportOf(options), (out, { length, columns }) => {
      const write = writerOf(structColumn(length, columns));
      for (let row = 0; row < length; row++) {
        write(out, row);
        out.append(lineEnd);
      }
    });
  },
};
