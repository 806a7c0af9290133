import type { Connector } from "../connector.ts";
import { rejectUnknownOptions } from "../options.ts";
import { openIceberg, READ_OPTIONS } from "./open.ts";

export const iceberg: Connector = {
  async open(source, context) {
    rejectUnknownOptions(source.options, "iceberg", Object.keys(READ_OPTIONS));
    return openIceberg(source, context);
  },
  async prepare(destination, rows, context) {
    const [{ prepareIceberg }, { WRITE_OPTION_NAMES }] = await Promise.all([
      import("./prepare.ts"),
      import("../tables/intent.ts"),
    ]);
    rejectUnknownOptions(destination.options, "iceberg", WRITE_OPTION_NAMES);
    return prepareIceberg(destination, rows, context);
  },
};
