// Data files that are written but not yet part of the table.

import { notSupported, type Plan, type PlanRunner, type Settings } from "@sparquet/engine";
import type { ConnectorContext, Options } from "../connector.ts";
import type { FileWritePlan } from "../files/format.ts";
import { writeFiles } from "../files/sink.ts";
import type { WrittenFile } from "../files/writer.ts";
import { CHANGE_TYPE_COLUMN } from "../merge/target.ts";
import { parquet } from "../parquet/format.ts";
import type { LeafSummary } from "../parquet/write/encoder.ts";
import { mapOn } from "../storage/concurrent.ts";
import type { Location } from "../storage/open.ts";
import { TableStaging } from "../tables/staging.ts";
import { type AddFile, decodePath, encodePath } from "./actions.ts";
import { bindConstraints } from "./constraints.ts";
import { type Layout, partitionKeys, partitionPositions } from "./layout.ts";
import { logPath, writeCommit } from "./log.ts";
import { statisticsJson } from "./statistics.ts";
import { deltaTable } from "./table.ts";

// Hive leaves these in a folder's name. delta-rs then spells the path otherwise when it removes the file, and goes on reading it.
const MISREAD_IN_PATHS = /[ <>|`}]/g;

export class StagedFiles {
  private readonly staging: TableStaging;

  constructor(
    private readonly table: Location,
    private readonly options: Options,
    private readonly context: ConnectorContext,
  ) {
    this.staging = new TableStaging(table);
  }

  /** Where the files are until they are published. */
  location(): Promise<Location> {
    return this.staging.location();
  }

  planWrite(layout: Layout): FileWritePlan {
    const schema = layout.storedSchema;
    const positions = partitionPositions(layout);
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
  async write(runner: PlanRunner, rows: Plan, layout: Layout, subfolder = ""): Promise<AddFile[]> {
    const files = await this.staging.write(async ({ storage, path }, writeId) => {
      const written = await writeFiles(runner, rows, {
        ...this.planWrite(layout),
        format: parquet.name,
        storage: storage.spec,
        folder: subfolder ? `${path}/${subfolder}` : path,
        writeId,
        schema: layout.storedSchema,
        partitionColumns: partitionPositions(layout),
        partitionTimeZone: "UTC",
      });
      return mapOn(storage, written, async (file) => {
        const own = subfolder ? `${subfolder}/${file.path}` : file.path;
        const escaped = own.replace(MISREAD_IN_PATHS, encodeURIComponent);
        if (escaped !== own) await storage.move(`${path}/${own}`, `${path}/${escaped}`);
        return { ...file, path: escaped };
      });
    });
    return files.map((file) => toAddFile(file, layout, this.context.execution.settings));
  }

  /** For rows that are new to the table, and so must meet its constraints. */
  async writeChecked(runner: PlanRunner, rows: Plan, layout: Layout): Promise<AddFile[]> {
    const { execution } = this.context;
    const files = await this.write(runner, rows, layout);
    const check = bindConstraints(layout, execution.settings);
    await check(async () => deltaTable(await this.location(), { ...layout, files }, execution), execution);
    return files;
  }

  /** The rows have the layout's columns, and then `CHANGE_TYPE_COLUMN`. */
  writeChanges(rows: Plan, layout: Layout): Promise<AddFile[]> {
    const storedSchema = [...layout.storedSchema, CHANGE_TYPE_COLUMN];
    return this.write(this.context.execution, rows, { ...layout, storedSchema }, "_change_data");
  }

  /** False, with the files still staged, if it loses its race. */
  async commit(files: readonly AddFile[], version: number, actions: readonly object[]): Promise<boolean> {
    const { table } = this;
    const paths = files.map((file) => decodePath(file.path));
    const marker = logPath(table, version, "json").slice(table.path.length + 1);
    return this.staging.commit({ paths, marker, isFirst: version === 0 }, () => writeCommit(table, version, actions));
  }

  dispose(): Promise<void> {
    return this.staging.dispose();
  }
}

function toAddFile(file: WrittenFile, layout: Layout, settings: Settings): AddFile {
  const partitions = partitionPositions(layout).map((position, i) => ({
    type: layout.schema[position].type,
    text: file.partitionValues[i],
  }));
  // An instant is written in UTC and says so, since a reader takes a bare one in its own zone.
  const texts = partitions.map(({ type, text }) => (text && type.kind === "timestamp" ? isoInstant(text) : text));
  return {
    path: encodePath(file.path),
    partitionValues: Object.fromEntries(partitionKeys(layout).map((name, i) => [name, texts[i]])),
    size: file.size,
    stats: statisticsJson(file.rows, file.summary as LeafSummary[], settings),
  };
}

function isoInstant(utcText: string): string {
  const [seconds, fraction = ""] = utcText.split(".");
  return `${seconds.replace(" ", "T")}.${fraction.padEnd(6, "0")}Z`;
}
