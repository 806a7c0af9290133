// The schema and partitioning that a table has after a write.
import {
  containsType,
  type DataType,
  fail,
  quoteName,
  type Schema,
  sameType,
  schemaToJson,
  structType,
  typeText,
} from "@sparquet/engine";
import { resolvePartitioning } from "../files/sink.ts";
import { asNullable, mergeSchemas, type Reconcile } from "../schema/merge.ts";
import { TABLE_NAME_RULES } from "../schema/names.ts";
import type { SchemaRequest } from "../tables/intent.ts";
import { mapNewFields } from "./column-mapping.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { isEnabled, mappingMode } from "./properties.ts";

const SMALL_INTEGERS = ["byte", "short", "int"];
const FEED_COLUMNS = ["_change_type", "_commit_version", "_commit_timestamp"];
const UNSTORABLE = ["null", "year_month_interval", "day_time_interval", "calendar_interval"];

const widenSmallIntegers: Reconcile = (table, incoming) => {
  if (incoming.kind === "null") return table;
  const [own, other] = [table, incoming].map(({ kind }) => SMALL_INTEGERS.indexOf(kind));
  return own < 0 || other < 0 ? undefined : own > other ? table : incoming;
};

export function layoutAfter(request: SchemaRequest, current: Layout | undefined): Layout {
  const { incoming, partitionBy, schemaChange } = request;
  if (!current || schemaChange === "replace")
    return checked(asNullable(incoming), partitionBy, current?.configuration ?? {});

  const describe = (names: readonly string[]): string => names.map(quoteName).join(", ") || "nothing";
  if (
    partitionBy.length > 0 &&
    describe(partitionBy).toLowerCase() !== describe(current.partitionColumns).toLowerCase()
  ) {
    const message = `The table is partitioned by ${describe(current.partitionColumns)}, not by ${describe(partitionBy)}.`;
    fail("DELTA_METADATA_MISMATCH", message, "Leave out `partition_by`, or overwrite with `overwriteSchema`.");
  }
  const schema = mergeSchemas(
    current.schema,
    request.merged ?? incoming,
    request.merged ? (table) => table : widenSmallIntegers,
    TABLE_NAME_RULES,
  );
  if (sameSchema(schema, current.schema)) return current;
  if (schemaChange === "none") {
    const known = new Map(current.schema.map(({ name, type }) => [name, type]));
    const changed = schema.filter(({ name, type }) => !known.has(name) || !sameType(known.get(name) as DataType, type));
    fail(
      "DELTA_METADATA_MISMATCH",
      `A schema mismatch: the table lacks ${changed.map(({ name, type }) => `${quoteName(name)} ${typeText(type)}`).join(", ")}.`,
      "Drop what it lacks, or set the option `mergeSchema` (or `overwriteSchema`, when overwriting).",
    );
  }
  return checked(schema, current.partitionColumns, current.configuration, current.jsonSchema);
}

function sameSchema(a: Schema, b: Schema): boolean {
  return sameType(structType(a), structType(b));
}

/** The fields that `previous` has keep their metadata. */
function checked(
  schema: Schema,
  partitionBy: readonly string[],
  configuration: Layout["configuration"],
  previous?: Layout["jsonSchema"],
): Layout {
  const isMapped = mappingMode({ configuration }) !== "none";
  for (const { name, type } of schema) {
    if (FEED_COLUMNS.includes(name.toLowerCase()) && isEnabled({ configuration }, "enableChangeDataFeed")) {
      fail(
        "RESERVED_CDC_COLUMNS_ON_WRITE",
        `The table's change data feed needs the name ${quoteName(name)}.`,
        "Rename the column.",
      );
    }
    if (containsType(type, ({ kind }) => UNSTORABLE.includes(kind))) {
      fail(
        "DELTA_UNSUPPORTED_DATA_TYPES",
        `Delta cannot hold ${quoteName(name)}, which is ${typeText(type)}.`,
        "Cast it to another type.",
      );
    }
    if (!isMapped && /[ ,;{}()\n\t=]/.test(name)) {
      fail(
        "DELTA_INVALID_CHARACTERS_IN_COLUMN_NAMES",
        `The name ${quoteName(name)} has a space or one of ,;{}()=.`,
        "Rename the column.",
      );
    }
  }
  const partitions = resolvePartitioning(schema, partitionBy, TABLE_NAME_RULES).map((position) => schema[position]);
  const jsonSchema = schemaToJson(schema, previous);
  const mapped = isMapped ? mapNewFields(jsonSchema, configuration) : { jsonSchema, configuration };
  return layoutOf(
    mapped.jsonSchema,
    partitions.map(({ name }) => name),
    mapped.configuration,
  );
}
