// Stands in for every format, so that a test reads and writes no real path, table or broker.
import {
  type Connector,
  type ConnectorContext,
  type Destination,
  loadConnector,
  loadTestSupport,
  type Source,
} from "@sparquet/connectors";
import {
  batchOf,
  castTo,
  columnRef,
  fail,
  memoryTable,
  named,
  newAttribute,
  outputOf,
  type Plan,
  project,
  resolveContextOf,
  STRING,
  scanOf,
  type Table,
  totalLength,
} from "@sparquet/engine";
import { Formats, TABLE_FORMATS } from "../run/formats.ts";
import { rowsOf } from "../run/local-backend.ts";

const TABLE_WRITE_OPTIONS =
  /^(?:merge_|delete_|on$|actions$|mergeschema$|overwriteschema$|replacewhere$|partitionoverwritemode$)/;

export class Sandbox extends Formats {
  /** By path: what was given, and then what was written. */
  readonly tables = new Map<string, Table>();
  /** The paths that were read or written. */
  readonly reached = new Set<string>();

  override has(format: string, role: "Reader" | "Writer"): boolean {
    return this.knows(format) || super.has(format, role);
  }

  override async reader(format: string): Promise<Connector["open"]> {
    this.require(format, "Reader");
    return async (source, context) => {
      const key = keyOf(format, source);
      this.reached.add(key);
      const table = this.tables.get(key) ?? missing(source.path, format);
      return format === "kafka" ? asReadFromKafka(table, source.path, context) : table;
    };
  }

  override async writer(format: string): Promise<Connector["prepare"]> {
    this.require(format, "Writer");
    return async (destination, rows, context) => {
      const key = keyOf(format, destination);
      this.reached.add(key);
      let staged: Table;
      return {
        plan: format === "kafka" ? await asSentToKafka(rows, destination, context) : rows,
        async stage(runner, plan) {
          const batches = await runner.collect(plan);
          staged = memoryTable(key, outputOf(plan), batches);
          return totalLength(batches);
        },
        publish: async () => {
          const written = await afterWrite(format, destination, this.tables.get(key), staged, context);
          this.tables.set(key, written);
          if (format === "view") context.views.set(key, { ...written, release() {} });
        },
        dispose: async () => {},
      };
    };
  }
}

function keyOf(format: string, { path, options }: Source): string {
  const isGlobal = format === "view" && String(options.get("scope")).toLowerCase() === "global";
  return isGlobal && !/^global_temp\./i.test(path) ? `global_temp.${path}` : path;
}

function missing(path: string, format: string): never {
  const fixture =
    format === "kafka"
      ? '{ "rows": [{ "key": "k", "value": "v" }] }'
      : '{ "schema": "id BIGINT, name STRING", "rows": [[1, "a"]] }';
  return fail(
    "MISSING_FIXTURE",
    `The test gives no rows for ${path}, and a test reads nothing real.`,
    `Add to "given":\n  ${JSON.stringify(path)}: ${fixture}`,
  );
}

async function afterWrite(
  format: string,
  destination: Destination,
  before: Table | undefined,
  added: Table,
  context: ConnectorContext,
): Promise<Table> {
  const { mode, path } = destination;
  const isTable = TABLE_FORMATS.includes(format);
  if (mode === "merge" && !isTable)
    fail("UNSUPPORTED_SAVE_MODE", `The format ${format} cannot merge.`, "Use the format delta.");
  if (before && mode === "error" && format !== "kafka") fail("PATH_ALREADY_EXISTS", `${path} already exists.`);
  if (before && mode === "ignore" && format !== "kafka") return before;
  const overwriteMode =
    destination.options.get("partitionoverwritemode") ??
    context.configs.get("spark.sql.sources.partitionOverwriteMode");
  const isDynamic =
    mode === "overwrite" && destination.partitionBy.length > 0 && String(overwriteMode).toLowerCase() === "dynamic";
  if (mode === "merge" || (before && (isTable || isDynamic))) return throughDelta(destination, before, added, context);
  if (!before || (mode === "overwrite" && format !== "kafka")) return added;
  const { conformTo, mergeSchemas } = await loadTestSupport();
  const { settings } = context.execution;
  const schema = mergeSchemas(before.schema, added.schema, (kept) => kept, settings);
  const inputs = [before, added].map((table) => conformTo(schema, scanOf(table), settings));
  return collected({ kind: "union", inputs, output: schema.map(newAttribute) }, context);
}

/** The real table format on files in memory, so that a test meets its real merge and its real schema checks. */
async function throughDelta(
  destination: Destination,
  before: Table | undefined,
  added: Table,
  context: ConnectorContext,
): Promise<Table> {
  const [delta, { withMemoryFolder }] = await Promise.all([loadConnector("delta"), loadTestSupport()]);
  return withMemoryFolder(async (path) => {
    const write = async (rows: Table, rest: Pick<Destination, "mode" | "options">): Promise<void> => {
      const prepared = await delta.prepare({ ...destination, path, ...rest }, scanOf(rows), { ...context });
      await prepared.stage(context.execution, prepared.plan);
      await prepared.publish();
    };
    if (before) await write(before, { mode: "overwrite", options: new Map() });
    await write(added, {
      mode: destination.mode,
      options: new Map([...destination.options].filter(([name]) => TABLE_WRITE_OPTIONS.test(name))),
    });
    return collected(scanOf(await delta.open({ path, options: new Map() }, { ...context })), context);
  });
}

async function collected(plan: Plan, { execution }: ConnectorContext): Promise<Table> {
  return memoryTable("test rows", outputOf(plan), await execution.collect(plan));
}

async function asSentToKafka(
  rows: Plan,
  { options }: Destination,
  { execution: { settings } }: ConnectorContext,
): Promise<Plan> {
  const messages = (await loadTestSupport()).messagesOf(rows, options, settings);
  const texts = outputOf(messages)
    .slice(0, 2)
    .map((column) => named(column.name, castTo(columnRef(column), STRING, resolveContextOf(settings))));
  return project(messages, texts);
}

/** The messages lie in order in partition 0, and were sent just now, unless the rows say otherwise. */
async function asReadFromKafka(given: Table, topic: string, { execution }: ConnectorContext): Promise<Table> {
  const { conformTo, MESSAGE_COLUMNS } = await loadTestSupport();
  const { rows } = await rowsOf(conformTo(MESSAGE_COLUMNS, scanOf(given), execution.settings), execution);
  const filled = rows.map((row, offset) =>
    [null, null, topic, 0, offset, execution.settings.now, 0].map((usual, at) => row[at] ?? usual),
  );
  return memoryTable(topic, MESSAGE_COLUMNS, [
    batchOf(
      MESSAGE_COLUMNS.map(({ type }) => type),
      filled,
    ),
  ]);
}
