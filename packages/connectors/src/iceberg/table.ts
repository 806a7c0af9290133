// Data files as a table.

import {
  type ColumnStatistics,
  constantStatistics,
  type Execution,
  INT,
  isFloating,
  isNested,
  type Table,
  type Value,
} from "@sparquet/engine";
import { unionOfPositions } from "../files/row-positions.ts";
import type { ColumnOrigin, TableFile } from "../files/scanner.ts";
import { fileTable, warmUpFor } from "../files/table.ts";
import { ADDRESS_COLUMNS, type DeletedRows } from "../merge/target.ts";
import { ParquetFiles } from "../parquet/read/file-set.ts";
import type { NumberedField } from "../schema/field-ids.ts";
import { asNullable } from "../schema/merge.ts";
import { TABLE_NAME_RULES } from "../schema/names.ts";
import { mapOn } from "../storage/concurrent.ts";
import { type Entry, metricOf } from "./manifests.ts";
import { locateFile, specOf, type TableState } from "./metadata.ts";
import { decodeBound } from "./values.ts";

interface Selection {
  readonly columns: readonly NumberedField[];
  readonly entries: readonly Entry[];
  /** The table holds only these entries, and has `ADDRESS_COLUMNS` last. */
  readonly fileNumbers?: readonly number[];
  /** By position in `entries`. */
  readonly deleted?: readonly (DeletedRows | undefined)[];
}

export async function icebergTable(state: TableState, selection: Selection, execution: Execution): Promise<Table> {
  const { columns, fileNumbers } = selection;
  const { storage } = state.root;
  const numbers = fileNumbers ?? [...selection.entries.keys()];
  const entries = numbers.map((number) => selection.entries[number]);
  // A file that was added as it stood may lack the columns of its partition. A float's partition holds both zeros.
  const identityValue = ({ specId, partition, file }: Entry, { fieldId, type }: NumberedField): Value | undefined => {
    if (isFloating(type) && metricOf(file.value_counts, fieldId) !== undefined) return undefined;
    const { fields } = specOf(state.metadata, specId);
    return partition[fields.findIndex((own) => own.transform === "identity" && own["source-id"] === fieldId)];
  };
  const constants = columns.filter((column) => entries.some((entry) => identityValue(entry, column) !== undefined));
  const decoded = columns.filter((column) => entries.some((entry) => identityValue(entry, column) === undefined));

  const deletedRows = numbers.map((number) => {
    const lists = (selection.deleted ?? []).flatMap((rows) => rows?.get(number) ?? []);
    return lists.length > 1 ? unionOfPositions(...lists) : lists.at(0);
  });
  let rowCount = 0;
  const files = await mapOn(storage, entries, async (entry, at): Promise<TableFile> => {
    const { file_path, file_size_in_bytes, record_count } = entry.file;
    const values = constants.map((column) => identityValue(entry, column) as Value);
    const path = locateFile(state, file_path);
    // Some writers record a size that is not the file's, and its footer is found from its end.
    const size = (await storage.stat(path))?.size ?? file_size_in_bytes;
    rowCount += record_count - (deletedRows[at]?.length ?? 0);
    return { path, size, constants: [...values, numbers[at]] };
  });
  if (constants.length === 0) warmUpFor(files, execution);

  const origins = columns.map((column): ColumnOrigin => {
    const inFiles = { decoded: decoded.indexOf(column) };
    const inPartitions = { constant: constants.indexOf(column), type: column.type };
    if (inFiles.decoded < 0) return inPartitions;
    return inPartitions.constant < 0 ? inFiles : { ...inFiles, ...inPartitions };
  });
  if (fileNumbers) origins.push({ constant: constants.length, type: INT }, { rowPosition: true });
  const schema = asNullable(columns).map((column, at) => ({ ...column, nullable: columns[at].nullable }));
  return fileTable({
    label: `iceberg ${state.root.path}`,
    format: "parquet",
    storage,
    schema: [...schema, ...(fileNumbers ? ADDRESS_COLUMNS : [])],
    origins,
    files,
    content: await new ParquetFiles(storage, files, TABLE_NAME_RULES).read(decoded, rowCount),
    statisticsOf(file, column) {
      const value = identityValue(entries[file], columns[column]);
      return value === undefined ? statisticsOf(entries[file], columns[column]) : constantStatistics(value);
    },
    deletedRowsOf: async (file) => deletedRows[file],
  });
}

function statisticsOf({ file }: Entry, { fieldId, type }: NumberedField): ColumnStatistics {
  if (isNested(type)) return {};
  const nulls = metricOf(file.null_value_counts, fieldId);
  const [min, max] = [file.lower_bounds, file.upper_bounds].map((bounds) =>
    decodeBound(type, metricOf(bounds, fieldId)),
  );
  const mayHaveNaN = isFloating(type) && metricOf(file.nan_value_counts, fieldId) !== 0;
  return { min, max: mayHaveNaN ? undefined : max, noNulls: nulls === 0, onlyNulls: nulls === file.record_count };
}
