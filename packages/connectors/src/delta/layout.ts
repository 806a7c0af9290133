// What decides how a table's files are read and written.
import { type JsonStruct, type Schema, schemaFromJson } from "@sparquet/engine";
import type { TableColumn } from "../schema/generated.ts";
import { requireColumn, TABLE_NAME_RULES } from "../schema/names.ts";
import type { Configuration } from "./actions.ts";
import { storedSchemaOf } from "./column-mapping.ts";
import { mappingMode } from "./properties.ts";

export interface Layout {
  readonly jsonSchema: JsonStruct;
  readonly partitionColumns: readonly string[];
  readonly configuration: Configuration;
  readonly schema: readonly TableColumn[];
  /** The same columns under the names that files, statistics and partition values have, with their field ids. */
  readonly storedSchema: Schema;
}

export function layoutOf(
  jsonSchema: JsonStruct,
  partitionColumns: readonly string[],
  configuration: Configuration,
): Layout {
  const schema = schemaFromJson(jsonSchema).map((column, i): TableColumn => {
    const generatedAs = jsonSchema.fields[i].metadata?.["delta.generationExpression"];
    return typeof generatedAs === "string" ? { ...column, generatedAs } : column;
  });
  const storedSchema = mappingMode({ configuration }) === "none" ? schema : storedSchemaOf(jsonSchema, true);
  return { jsonSchema, partitionColumns, configuration, schema, storedSchema };
}

export function sameLayout(a: Layout, b: Layout): boolean {
  const textOf = (own: Layout): string => JSON.stringify([own.jsonSchema, own.partitionColumns, own.configuration]);
  return textOf(a) === textOf(b);
}

export function partitionPositions({ schema, partitionColumns }: Layout): number[] {
  return partitionColumns.map((name) => requireColumn(schema, name, "table's partitioning", TABLE_NAME_RULES));
}

/** The keys of a file's `partitionValues`. */
export function partitionKeys(layout: Layout): readonly string[] {
  if (mappingMode(layout) === "none") return layout.partitionColumns;
  return partitionPositions(layout).map((position) => layout.storedSchema[position].name);
}
