// Data files that are written but not yet part of the table.
import { fail, notSupported, type Plan, type PlanRunner, quoteName, type Settings } from "@sparquet/engine";
import type { ConnectorContext, Options } from "../connector.ts";
import type { FileWritePlan } from "../files/format.ts";
import { unescapePercents } from "../files/partition-path.ts";
import { writeFiles } from "../files/sink.ts";
import { newStaging } from "../files/staging.ts";
import type { WrittenFile } from "../files/writer.ts";
import { parquet } from "../parquet/format.ts";
import type { LeafSummary } from "../parquet/write/encoder.ts";
import type { Location } from "../storage/open.ts";
import { type AddFile, encodePath } from "./actions.ts";
import type { Layout } from "./snapshot.ts";
import { statisticsJson } from "./statistics.ts";
import { partitionPositions } from "./table.ts";

export class StagedFiles {
  private folder: string | undefined;

  constructor(
    private readonly table: Location,
    private readonly options: Options,
    private readonly context: ConnectorContext,
  ) {}

  /** Where the files are until they are published. */
  async location(): Promise<Location> {
    this.folder ??= await newStaging(this.table);
    return { storage: this.table.storage, path: this.folder };
  }

  planWrite({ schema, partitionColumns }: Layout): FileWritePlan {
    const positions = partitionPositions({ schema, partitionColumns });
    if (positions.some((column) => schema[column].type.kind === "binary")) {
      notSupported("Writing a Delta table that is partitioned by a binary column");
    }
    return parquet.planWrite(
      schema.filter((_, column) => !positions.includes(column)),
      this.options,
      this.context,
    );
  }

  /** The rows have the layout's columns. */
  async write(runner: PlanRunner, rows: Plan, layout: Layout): Promise<AddFile[]> {
    const { storage, path } = await this.location();
    const written = await writeFiles(runner, rows, {
      ...this.planWrite(layout),
      format: parquet.name,
      storage: storage.spec,
      folder: path,
      writeId: crypto.randomUUID(),
      schema: layout.schema,
      partitionColumns: partitionPositions(layout),
      partitionTimeZone: "UTC",
    });
    return written.map((file) => toAddFile(file, layout, this.context.execution.settings));
  }

  /** Moves the files into the table for a commit, and back if it loses its race. */
  async commit(files: readonly AddFile[], attempt: () => Promise<boolean>): Promise<boolean> {
    const { storage, path: staging } = await this.location();
    const moveAll = async (from: string, to: string): Promise<void> => {
      for (const path of files.map((file) => unescapePercents(file.path)))
        await storage.move(`${from}/${path}`, `${to}/${path}`);
    };
    await moveAll(staging, this.table.path);
    // After an error the commit may stand, so the files stay.
    const committed = await attempt();
    if (!committed) await moveAll(this.table.path, staging);
    return committed;
  }

  async dispose(): Promise<void> {
    if (this.folder) await this.table.storage.remove(this.folder);
  }
}

function toAddFile(file: WrittenFile, layout: Layout, settings: Settings): AddFile {
  const summaries = file.summary as LeafSummary[];
  const partitions = partitionPositions(layout).map((position, i) => ({
    ...layout.schema[position],
    text: file.partitionValues[i],
  }));
  const withNulls = new Set([
    ...summaries.flatMap(({ leaf, nulls }) => (nulls > 0 ? leaf.path[0] : [])),
    ...partitions.flatMap(({ name, text }) => (text === null ? name : [])),
  ]);
  const violated = layout.schema.find(({ name, nullable }) => !nullable && withNulls.has(name));
  if (violated)
    fail(
      "DELTA_NOT_NULL_CONSTRAINT_VIOLATED",
      `The column ${quoteName(violated.name)} is NOT NULL, and a row has a null.`,
    );

  // An instant is written in UTC and says so, since a reader takes a bare one in its own zone.
  const texts = partitions.map(({ type, text }) => (text && type.kind === "timestamp" ? isoInstant(text) : text));
  return {
    path: encodePath(file.path),
    partitionValues: Object.fromEntries(layout.partitionColumns.map((name, i) => [name, texts[i]])),
    size: file.size,
    stats: statisticsJson(file.rows, summaries, settings),
  };
}

function isoInstant(utcText: string): string {
  const [seconds, fraction = ""] = utcText.split(".");
  return `${seconds.replace(" ", "T")}.${fraction.padEnd(6, "0")}Z`;
}
