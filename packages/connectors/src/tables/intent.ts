// What a destination asks of a table, whatever its format.
import { fail, type Plan, type Schema } from "@sparquet/engine";
import type { ConnectorContext, Destination } from "../connector.ts";
import { overwritesDynamically } from "../files/prepare.ts";
import { schemaOf } from "../files/sink.ts";
import { columnsToHold, MERGE_OPTIONS, type MergeRequest } from "../merge/clauses.ts";
import { flag, readOptions, text } from "../options.ts";
import { rejectRepeatedNames, TABLE_NAME_RULES } from "../schema/names.ts";

const WRITE_OPTIONS = { mergeSchema: flag, overwriteSchema: flag, replaceWhere: text };
const AUTO_MERGE_CONFIG = "spark.databricks.delta.schema.autoMerge.enabled";

export const WRITE_OPTION_NAMES: readonly string[] = [
  ...Object.keys({ ...WRITE_OPTIONS, ...MERGE_OPTIONS }),
  "partitionOverwriteMode",
  "compression",
];

export interface SchemaRequest {
  readonly incoming: Schema;
  readonly partitionBy: readonly string[];
  /** What may happen to an existing table's schema. */
  readonly schemaChange: "none" | "merge" | "replace";
  /** For a merge, the incoming columns that it writes. It casts them to the table's types. */
  readonly merged?: Schema;
}

/** Which of the table's rows the written ones replace. */
export type Replaces = "nothing" | "everything" | "partitions" | { readonly where: string };

export interface Intent {
  readonly request: SchemaRequest;
  readonly replaces: Replaces;
  readonly merge?: MergeRequest;
}

export function intentOf(destination: Destination, rows: Plan, context: ConnectorContext): Intent {
  const { mode, partitionBy } = destination;
  const options = readOptions(destination.options, WRITE_OPTIONS);
  const incoming = schemaOf(rows);
  rejectRepeatedNames(incoming, TABLE_NAME_RULES);

  let replaces: Replaces = "nothing";
  if (mode === "overwrite" && options.replaceWhere !== undefined) replaces = { where: options.replaceWhere };
  else if (mode === "overwrite") replaces = overwritesDynamically(destination, context) ? "partitions" : "everything";
  const replacesSchema = mode === "overwrite" && options.overwriteSchema;
  if (replacesSchema && replaces !== "everything") {
    fail(
      "INVALID_OPTION_VALUE",
      "`overwriteSchema` needs all rows replaced: no `replaceWhere`, and no dynamic overwrite.",
    );
  }
  const mergesSchema =
    options.mergeSchema ?? flag(context.configs.get(AUTO_MERGE_CONFIG) ?? "false", AUTO_MERGE_CONFIG);
  const schemaChange = replacesSchema ? "replace" : mergesSchema ? "merge" : "none";
  const merge = mode === "merge" ? { options: destination.options, incoming, mergesSchema } : undefined;
  const merged = merge && columnsToHold(merge, { ...context.execution.settings, ...TABLE_NAME_RULES });
  return { request: { incoming, partitionBy, schemaChange, merged }, replaces, merge };
}
