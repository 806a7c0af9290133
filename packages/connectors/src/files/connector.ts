import type { Connector } from "../connector.ts";
import { rejectUnknownOptions } from "../options.ts";
import type { FileFormat } from "./format.ts";
import { openFiles, READ_OPTIONS } from "./open.ts";
import { prepareFolder, WRITE_OPTIONS } from "./prepare.ts";

const TUNING_OPTIONS = ["maxRecordsPerFile", "optimizeWrite"];

export function fileConnector(format: FileFormat): Connector {
  return {
    async open(source, context) {
      rejectUnknownOptions(source.options, format.name, [...format.optionNames, ...Object.keys(READ_OPTIONS)]);
      return openFiles(format, source, context);
    },
    async prepare(destination, rows, context) {
      const known = [...format.optionNames, ...Object.keys(WRITE_OPTIONS), ...TUNING_OPTIONS];
      rejectUnknownOptions(destination.options, format.name, known);
      return prepareFolder(format, destination, rows, context);
    },
  };
}
