import {
  fail,
  isNested,
  outputOf,
  type Plan,
  type PlanRunner,
  quoteName,
  type Schema,
  typeText,
} from "@sparquet/engine";
import { type NameRules, rejectRepeatedNames, requireColumn } from "../schema/names.ts";
import type { FileSinkPayload, WrittenFile } from "./writer.ts";

/** Without the attributes' ids. */
export function schemaOf(plan: Plan): Schema {
  return outputOf(plan).map(({ name, type, nullable }) => ({ name, type, nullable }));
}

/** Checks a schema and its `partition_by`, and gives the positions of the partition columns. */
export function resolvePartitioning(schema: Schema, partitionBy: readonly string[], rules: NameRules): number[] {
  if (schema.length === 0) fail("EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE", "There are no columns to write.");
  rejectRepeatedNames(schema, rules);
  const positions = partitionBy.map((name) => requireColumn(schema, name, "partitioning", rules));
  const columns = positions.map((position) => schema[position]);
  rejectRepeatedNames(columns, rules);
  for (const { name, type } of columns) {
    if (!isNested(type) && type.kind !== "variant") continue;
    fail("INVALID_PARTITION_COLUMN_DATA_TYPE", `Cannot partition by ${quoteName(name)}, which is ${typeText(type)}.`);
  }
  if (positions.length === schema.length) {
    fail("ALL_PARTITION_COLUMNS_NOT_ALLOWED", "Cannot partition by all the columns: the files would hold none.");
  }
  return positions;
}

export async function writeFiles(runner: PlanRunner, plan: Plan, payload: FileSinkPayload): Promise<WrittenFile[]> {
  const { results } = await runner.write<WrittenFile[]>(plan, { writer: "files", payload });
  return results.flat();
}

export function totalRows(files: readonly WrittenFile[]): number {
  return files.reduce((sum, file) => sum + file.rows, 0);
}
