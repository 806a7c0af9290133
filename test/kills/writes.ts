// Each kind of write, and what a destination holds.
import type { Sparquet } from "@sparquet/pipeline";

const PARTITIONED = { partition_by: ["part"] };
const MODES = {
  overwrite: { mode: "overwrite" },
  append: { mode: "append" },
  "partitioned overwrite": { mode: "overwrite", ...PARTITIONED },
  "partitioned append": { mode: "append", ...PARTITIONED },
  "dynamic overwrite": { mode: "overwrite", ...PARTITIONED, options: { partitionOverwriteMode: "dynamic" } },
  "first write": { mode: "error", ...PARTITIONED },
};
const MERGE = { mode: "merge", options: { merge_keys: ["id"] } };

export const WRITES = ["parquet", "csv", "json", "delta", "iceberg"].flatMap((format) =>
  Object.entries({ ...MODES, ...(["delta", "iceberg"].includes(format) && { merge: MERGE }) }).map(([name, how]) => ({
    name: `${format} ${name}`,
    output: { format, path: "./out", ...how },
  })),
);

/** Two partitions of `size` rows. Each generation shares one with the one before. */
export function pipelineOf(output: object, generation: number, size: number) {
  const query = `SELECT id, ${generation} AS generation, int(id DIV ${size}) AS part
    FROM range(${generation * size}, ${(generation + 2) * size})`;
  return {
    name: "write",
    input: { format: "csv", path: "people.csv" },
    transformations: [{ type: "sql", query }],
    output,
  };
}

/** Writes what the destination holds before the write under test. */
export async function writeOld(sparquet: Sparquet, output, size: number): Promise<void> {
  if (output.mode === "error") return;
  const { error } = await sparquet.run(pipelineOf({ ...output, mode: "overwrite", options: {} }, 0, size));
  if (error) throw new Error(error);
}

export async function contents(sparquet: Sparquet, { format, path }): Promise<string> {
  const query = `SELECT concat_ws(' ', count(*), sum(id), sum(generation), sum(part)) FROM ${format}.\`${path}\``;
  return sparquet.sql(query).then(
    (table) => table.getChildAt(0).get(0),
    (error) =>
      /PATH_NOT_FOUND|PATH_DOES_NOT_EXIST|DELTA_MISSING|DELTA_TABLE_NOT_FOUND|TABLE_OR_VIEW_NOT_FOUND/.test(
        error.errorClass,
      )
        ? "nothing"
        : error.message,
  );
}
