// A list of added files as a table.
import {
  type Execution,
  fail,
  parserOf,
  quoteName,
  type Settings,
  type Table,
  typeText,
  type Value,
} from "@sparquet/engine";
import { unescapePercents } from "../files/partition-path.ts";
import type { ColumnOrigin } from "../files/scanner.ts";
import { fileTable, warmUpFor } from "../files/table.ts";
import { FILE_COLUMN, type TargetFiles } from "../merge/target.ts";
import { ParquetFiles } from "../parquet/read/file-set.ts";
import { nameFinder, requireColumn } from "../schema/names.ts";
import { type Location, resolveLocation } from "../storage/open.ts";
import type { AddFile } from "./actions.ts";
import type { Layout } from "./snapshot.ts";
import { columnStatistics, type FileStatistics, parseStatistics, recordCount } from "./statistics.ts";

/** Delta's column names never depend on letter case. */
export const NAME_RULES = { caseSensitive: false };

export interface DeltaFiles extends Layout {
  readonly files: readonly AddFile[];
}

export function partitionPositions({ schema, partitionColumns }: Layout): number[] {
  return partitionColumns.map((name) => requireColumn(schema, name, "table's partitioning", NAME_RULES));
}

/** Gives a file's partition values, which come from the log and never from its folder. */
export function partitionReader(layout: Layout, settings: Settings): (file: AddFile) => Value[] {
  const readers = partitionPositions(layout).map((position, i) => {
    const { name, type } = layout.schema[position];
    const parse = parserOf(type, settings);
    return ({ partitionValues }: AddFile): Value => {
      const text = partitionValues[layout.partitionColumns[i]];
      if (typeof text !== "string" || text === "") return null;
      return (
        parse(text) ??
        fail(
          "INVALID_PARTITION_VALUE",
          `The value ${text} of the partition ${quoteName(name)} is not ${typeText(type)}.`,
        )
      );
    };
  });
  return (file) => readers.map((read) => read(file));
}

/** With `fileNumbers`, the table holds only those files, and has `FILE_COLUMN` as its last column. */
export async function deltaTable(
  location: Location,
  state: DeltaFiles,
  execution: Execution,
  fileNumbers?: readonly number[],
): Promise<Table> {
  const { storage } = location;
  const { settings } = execution;
  const added = fileNumbers?.map((number) => state.files[number]) ?? state.files;
  const partitionsOf = partitionReader(state, settings);
  const files = await Promise.all(
    added.map(async (file, i) => ({
      path: await absolutePath(location, file),
      size: file.size,
      constants: fileNumbers ? [...partitionsOf(file), fileNumbers[i]] : partitionsOf(file),
    })),
  );
  warmUpFor(files, execution);

  const partitionAt = nameFinder(
    state.partitionColumns.map((name) => ({ name })),
    NAME_RULES,
  );
  const dataSchema = state.schema.filter(({ name }) => partitionAt(name) < 0);
  let decoded = 0;
  const origins = state.schema.map(
    ({ name, type }): ColumnOrigin =>
      partitionAt(name) < 0 ? { decoded: decoded++ } : { constant: partitionAt(name), type },
  );
  if (fileNumbers) origins.push({ constant: state.partitionColumns.length, type: FILE_COLUMN.type });

  const rowCount = added.reduce((sum, file) => sum + (recordCount(file.stats) ?? NaN), 0);
  const statistics: FileStatistics[] = [];
  return fileTable({
    label: `delta ${location.path}`,
    format: "parquet",
    storage,
    schema: fileNumbers ? [...state.schema, FILE_COLUMN] : state.schema,
    origins,
    files,
    content: await new ParquetFiles(storage, files, NAME_RULES).read(
      dataSchema,
      Number.isNaN(rowCount) ? undefined : rowCount,
    ),
    statisticsOf(file, column) {
      statistics[file] ??= parseStatistics(added[file].stats);
      return columnStatistics(statistics[file], state.schema[column], settings);
    },
  });
}

export function targetFiles(location: Location, state: DeltaFiles, execution: Execution): TargetFiles {
  return (files = [...state.files.keys()]) => deltaTable(location, state, execution, files);
}

async function absolutePath({ path: root }: Location, file: AddFile): Promise<string> {
  const path = unescapePercents(file.path);
  return /^([a-z][a-z0-9+.-]*:)?\//i.test(file.path) ? (await resolveLocation(path, root)).path : `${root}/${path}`;
}
