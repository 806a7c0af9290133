// A list of added files as a table.
import {
  type ColumnStatistics,
  constantStatistics,
  type Execution,
  fail,
  INT,
  parserOf,
  quoteName,
  type Settings,
  type Table,
  typeText,
  type Value,
} from "@sparquet/engine";
import { unionOfPositions } from "../files/row-positions.ts";
import type { ColumnOrigin, TableFile } from "../files/scanner.ts";
import { fileTable, warmUpFor } from "../files/table.ts";
import { ADDRESS_COLUMNS, type DeletedRows, type TargetFiles } from "../merge/target.ts";
import { ParquetFiles } from "../parquet/read/file-set.ts";
import { TABLE_NAME_RULES } from "../schema/names.ts";
import type { Location } from "../storage/open.ts";
import type { AddFile } from "./actions.ts";
import { storedSchemaOf } from "./column-mapping.ts";
import { type Layout, partitionKeys, partitionPositions } from "./layout.ts";
import { absolutePath } from "./log.ts";
import { mappingMode } from "./properties.ts";
import { columnStatistics, type FileStatistics, liveRows, parseStatistics } from "./statistics.ts";

export interface DeltaFiles extends Layout {
  readonly files: readonly AddFile[];
}

interface TableOptions {
  /** The table holds only these files, and has `ADDRESS_COLUMNS` last. */
  readonly fileNumbers?: readonly number[];
  readonly deleted?: DeletedRows;
  readonly pieceOfFile?: readonly number[];
}

/** Gives a file's partition values, which come from the log and never from its folder. */
export function partitionReader(layout: Layout, settings: Settings): (file: AddFile) => Value[] {
  const keys = partitionKeys(layout);
  const readers = partitionPositions(layout).map((position, i) => {
    const { name, type } = layout.schema[position];
    const parse = parserOf(type, settings);
    return ({ partitionValues }: AddFile): Value => {
      const text = partitionValues[keys[i]];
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

/** What the log tells of each column of a file. */
export function statisticsReader(
  layout: Layout,
  settings: Settings,
): (file: AddFile) => (column: number) => ColumnStatistics | undefined {
  const partitions = partitionPositions(layout);
  const partitionsOf = partitionReader(layout, settings);
  return (file) => {
    let parsed: FileStatistics | undefined;
    return (column) => {
      if (column >= layout.schema.length) return undefined;
      if (partitions.includes(column)) return constantStatistics(partitionsOf(file)[partitions.indexOf(column)]);
      parsed ??= parseStatistics(file.stats);
      const statistics = columnStatistics(parsed, layout.storedSchema[column], settings);
      // A bound that was written for a float is not one for the double that it has become.
      const wasWidened = layout.jsonSchema.fields[column].metadata?.["delta.typeChanges"];
      return wasWidened && layout.schema[column].type.kind === "double"
        ? { ...statistics, min: undefined }
        : statistics;
    };
  };
}

export async function deltaTable(
  location: Location,
  state: DeltaFiles,
  execution: Execution,
  { fileNumbers, deleted, pieceOfFile }: TableOptions = {},
): Promise<Table> {
  const { storage } = location;
  const { settings } = execution;
  const added = fileNumbers?.map((number) => state.files[number]) ?? state.files;
  const partitionsOf = partitionReader(state, settings);
  const files: TableFile[] = [];
  let rowCount = 0;
  for (const file of added) {
    const constants = partitionsOf(file);
    if (fileNumbers) constants.push(fileNumbers[files.length]);
    const path = absolutePath(location, file.path);
    files.push({ path, size: file.size, constants });
    rowCount += liveRows(file);
  }
  for (const positions of deleted?.values() ?? []) rowCount -= positions.length;
  const partitions = partitionPositions(state);
  // A query on a partitioned table often reads little of it.
  if (partitions.length === 0) warmUpFor(files, execution);

  const stored = mappingMode(state) === "name" ? storedSchemaOf(state.jsonSchema, false) : state.storedSchema;
  let decoded = 0;
  const origins = state.schema.map(
    ({ type }, column): ColumnOrigin =>
      partitions.includes(column) ? { constant: partitions.indexOf(column), type } : { decoded: decoded++ },
  );
  if (fileNumbers) origins.push({ constant: partitions.length, type: INT }, { rowPosition: true });

  const knownRows = Number.isNaN(rowCount) ? undefined : rowCount;
  const dataSchema = stored.filter((_, column) => !partitions.includes(column));
  const content = await new ParquetFiles(storage, files, TABLE_NAME_RULES).read(dataSchema, knownRows);
  const readStatistics = statisticsReader(state, settings);
  const statistics: ReturnType<typeof readStatistics>[] = [];
  return fileTable({
    label: `delta ${location.path}`,
    format: "parquet",
    storage,
    schema: [
      ...state.schema.map(({ name, type, nullable }) => ({ name, type, nullable })),
      ...(fileNumbers ? ADDRESS_COLUMNS : []),
    ],
    origins,
    files,
    pieceOfFile,
    // A footer's count would include deleted rows.
    content: { ...content, rowCount: knownRows },
    statisticsOf(file, column) {
      statistics[file] ??= readStatistics(added[file]);
      return statistics[file](column);
    },
    async deletedRowsOf(file) {
      const own = fileNumbers && deleted?.get(fileNumbers[file]);
      const vector = added[file].deletionVector;
      if (!vector) return own;
      const earlier = await (await import("./deletion-vectors.ts")).readDeletionVector(location, vector);
      return own ? unionOfPositions(earlier, own) : earlier;
    },
  });
}

export function targetFiles(location: Location, state: DeltaFiles, execution: Execution): TargetFiles {
  return (fileNumbers = [...state.files.keys()], deleted) =>
    deltaTable(location, state, execution, { fileNumbers, deleted });
}
