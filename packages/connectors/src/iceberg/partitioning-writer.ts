// The thread's side of a write: it computes each row's partition, and the files' writer does the rest.
import { type Batch, type Column, columnOf, columnValues, type Settings, type Writer } from "@sparquet/engine";
import { type FileSinkPayload, openFileWriter, type WrittenFile } from "../files/writer.ts";
import { parquet } from "../parquet/format.ts";
import { transformer } from "./transforms.ts";

/** The schema has the rows' columns, and then one for each transform. */
export interface IcebergSinkPayload extends FileSinkPayload {
  readonly transforms: readonly { readonly transform: string; readonly source: number }[];
}

export async function openPartitioningWriter(
  payload: IcebergSinkPayload,
  settings: Settings,
): Promise<Writer<WrittenFile[]>> {
  const { schema, partitionColumns } = payload;
  const writer = await openFileWriter(parquet, payload, settings);
  const computers = payload.transforms.map(({ transform, source }, at) => {
    const apply = transformer(transform, schema[source].type);
    return ({ columns }: Batch): Column => {
      if (transform === "identity") return columns[source];
      const values = columnValues(schema[source].type, columns[source]);
      return columnOf(
        schema[partitionColumns[at]].type,
        values.map((value) => (value === null ? null : apply(value))),
      );
    };
  });
  return {
    open(piece) {
      const files = writer.open(piece);
      const write = (batch: Batch): void =>
        files.write({
          length: batch.length,
          columns: [...batch.columns, ...computers.map((compute) => compute(batch))],
        });
      return { ...files, write };
    },
  };
}
