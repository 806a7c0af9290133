// Formats that read what is real and write nothing.
import type { Connector, ConnectorContext, Destination } from "@sparquet/connectors";
import { type StoredTable, scanOf, type Table } from "@sparquet/engine";
import { Formats } from "../run/formats.ts";
import { rowsOf } from "../run/local-backend.ts";
import { showRows } from "../steps/show.ts";

export class Rehearsal extends Formats {
  /** By path, what later reads get in place of what is really there. */
  protected readonly standIns = new Map<string, Table>();
  private readonly unchanged = new Set<string>();
  /** Gets the first rows of each destination. */
  show?: { readonly limit: number; print(text: string): void };

  override async reader(format: string): Promise<Connector["open"]> {
    const open = await super.reader(format);
    return async (source, context) => {
      const key = keyOf(source.path);
      if (this.unchanged.has(key)) context.warn(`${source.path} is read without the rows that were not written to it.`);
      return (format !== "view" && this.standIns.get(key)) || open(source, context);
    };
  }

  override async writer(format: string): Promise<Connector["prepare"]> {
    const prepare = await super.writer(format);
    return async (destination, rows, context) => {
      const { path } = destination;
      // A view is only memory, and later pipelines need it.
      const real = format === "view" ? await prepare(destination, rows, context) : undefined;
      if (!real && !this.standIns.has(keyOf(path))) await (await prepare(destination, rows, context)).dispose();
      let staged: StoredTable;
      return {
        plan: rows,
        async stage(runner, plan) {
          staged = await runner.store(plan);
          return staged.rowCount;
        },
        publish: async () => {
          await this.preview(format, destination, staged, context);
          if (real) {
            await real.stage(context.execution, scanOf(staged));
            await real.publish();
            staged.release();
          } else if (replacesAll(format, destination, context)) this.standIns.set(keyOf(path), staged);
          else this.unchanged.add(keyOf(path));
        },
        dispose: async () => real?.dispose(),
      };
    };
  }

  private async preview(
    format: string,
    { path, mode }: Destination,
    table: Table,
    context: ConnectorContext,
  ): Promise<void> {
    if (!this.show) return;
    const { limit, print } = this.show;
    const rows = await rowsOf({ kind: "limit", input: scanOf(table), offset: 0, count: limit + 1 }, context.execution);
    print(`== ${format} ${path} (${mode}) ==\n${showRows(rows, { limit, ...LAYOUT }, context.execution.settings)}`);
  }
}

/** Whether the incoming rows are all that the destination holds afterwards. */
export function replacesAll(format: string, { mode, options }: Destination, { configs }: ConnectorContext): boolean {
  const overwriteMode =
    options.get("partitionoverwritemode") ?? configs.get("spark.sql.sources.partitionOverwriteMode");
  const isPartial = options.has("replacewhere") || String(overwriteMode).toLowerCase() === "dynamic";
  return format !== "kafka" && (mode === "error" || (mode === "overwrite" && !isPartial));
}

export const LAYOUT = { truncate: 40, vertical: false };

export function keyOf(path: string): string {
  return path.replace(/^\.\/|\/+$/g, "");
}
