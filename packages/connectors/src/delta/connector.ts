import type { Connector } from "../connector.ts";
import { rejectUnknownOptions } from "../options.ts";
import { openDelta, READ_OPTIONS } from "./open.ts";

const TUNING_OPTIONS = ["maxRecordsPerFile", "optimizeWrite", "autoCompact"];

export const delta: Connector = {
  async open(source, context) {
    rejectUnknownOptions(source.options, "delta", [...Object.keys(READ_OPTIONS), "mergeSchema"]);
    return openDelta(source, context);
  },
  async prepare(destination, rows, context) {
    const [{ prepareDelta }, { WRITE_OPTION_NAMES }] = await Promise.all([
      import("./prepare.ts"),
      import("../tables/intent.ts"),
    ]);
    rejectUnknownOptions(destination.options, "delta", [...WRITE_OPTION_NAMES, ...TUNING_OPTIONS]);
    return prepareDelta(destination, rows, context);
  },
};
