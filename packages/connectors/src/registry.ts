// Every format, by name. Its code loads when a run first uses it.
import { didYouMean, fail, quoteName, type ThreadCode } from "@sparquet/engine";
import type { Connector } from "./connector.ts";
import type { FileFormat } from "./files/format.ts";
import type { FileScanPayload } from "./files/scanner.ts";
import type { FileTaskPayload } from "./files/task.ts";
import type { FileSinkPayload } from "./files/writer.ts";
import type { IcebergSinkPayload } from "./iceberg/partitioning-writer.ts";
import type { KafkaScanPayload } from "./kafka/scanner.ts";

type Loaders<T> = Readonly<Record<string, () => Promise<T>>>;

const FILE_FORMATS: Loaders<FileFormat> = {
  parquet: async () => (await import("./parquet/format.ts")).parquet,
  csv: async () => (await import("./csv/format.ts")).csv,
  json: async () => (await import("./json/format.ts")).json,
  txt: async () => (await import("./text/format.ts")).txt,
};

const OTHER_FORMATS: Loaders<Connector> = {
  delta: async () => (await import("./delta/connector.ts")).delta,
  iceberg: async () => (await import("./iceberg/connector.ts")).iceberg,
  kafka: async () => (await import("./kafka/connector.ts")).kafka,
  view: async () => (await import("./view/connector.ts")).view,
};

export const FORMATS: readonly string[] = [...Object.keys(FILE_FORMATS), ...Object.keys(OTHER_FORMATS)];

export async function loadConnector(format: string): Promise<Connector> {
  const name = format.toLowerCase();
  if (!FORMATS.includes(name)) {
    fail("DATA_SOURCE_NOT_FOUND", `There is no format ${quoteName(format)}.`, didYouMean(name, FORMATS));
  }
  if (name in OTHER_FORMATS) return OTHER_FORMATS[name]();
  return (await import("./files/connector.ts")).fileConnector(await FILE_FORMATS[name]());
}

export function loadDeltaMaintenance(): Promise<typeof import("./delta/maintenance/index.ts")> {
  return import("./delta/maintenance/index.ts");
}

export const threadCode: ThreadCode = {
  scanners: {
    files: async (payload: FileScanPayload, settings) =>
      (await import("./files/scanner.ts")).openFileScanner(await FILE_FORMATS[payload.format](), payload, settings),
    kafka: async (payload: KafkaScanPayload) => (await import("./kafka/scanner.ts")).openKafkaScanner(payload),
  },
  writers: {
    files: async (payload: FileSinkPayload, settings) =>
      (await import("./files/writer.ts")).openFileWriter(await FILE_FORMATS[payload.format](), payload, settings),
    iceberg: async (payload: IcebergSinkPayload, settings) =>
      (await import("./iceberg/partitioning-writer.ts")).openPartitioningWriter(payload, settings),
  },
  tasks: {
    files: async (payload: FileTaskPayload, settings) =>
      (await import("./files/task.ts")).openFileTask(await FILE_FORMATS[payload.format](), payload, settings),
  },
};
