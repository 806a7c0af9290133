// Has the cluster write a destination.
import {
  aliasSyntax,
  fail,
  isSparquetError,
  nameSyntax,
  notSupported,
  quoteName,
  quotePath,
  type Relation,
  type RelationOf,
  sameName,
  scalarSyntax,
  selectFrom,
} from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import { sourceAt, textsAt } from "../document/syntax.ts";
import { modeAt, rejectForgottenMode } from "../run/delivery.ts";
import type { RemoteBackend } from "./backend.ts";
import { countOf, type Outlet } from "./kept-pass.ts";
import { mergeSql } from "./merge.ts";
import { overwriteReaches } from "./overlap.ts";
import { encodeRelation } from "./protocol.ts";
import { isPlainFiles, isTableFormat, type SparkSource, viewAt } from "./sources.ts";

const SAVE_MODES: Record<string, number> = { append: 1, overwrite: 2, error: 3, errorifexists: 3, ignore: 4 };
const SAVE_AS_TABLE = 1;
const PARTITION_OVERWRITE_MODE = "spark.sql.sources.partitionOverwriteMode";
/** Readers skip it, and a local overwrite takes one that a failure left for our own. */
const TRIAL_FOLDER = ".sparquet-trial";

export class ClusterOutlet implements Outlet {
  readonly workingDirectory: string;

  /** `globalViews` gets the names of those that are made, since they would outlast the session. */
  constructor(
    private readonly backend: RemoteBackend,
    private readonly globalViews: Set<string>,
  ) {
    this.workingDirectory = backend.local.context.workingDirectory;
  }

  async check(place: Place, rows?: Relation): Promise<void> {
    if (rows) await this.backend.check(rows);
    const target = this.targetAt(place);
    const destination = this.backend.sparkSource(target, "Writer");
    const mode = modeAt(place);
    rejectForgottenMode(place);
    if (mode === "overwrite") this.rejectOverwriteOfInput(destination);
    if (mode === "merge") {
      if (!isTableFormat(target.format))
        fail("UNSUPPORTED_SAVE_MODE", `The format ${target.format} cannot be merged into.`, "Use delta or iceberg.");
      mergeSql({ target: "", source: "", columns: [], options: target.options }, this.backend.settings);
    }
    const partitionBy = textsAt(place.at("partition_by"));
    const transform = target.format === "iceberg" && partitionBy.find((name) => name.endsWith(")"));
    if (transform && mode !== "merge")
      notSupported(
        `Partitioning by ${transform} on a cluster`,
        "Create the table there, and append without partition_by.",
      );
    if (!rows) return;
    if (target.format === "kafka") await this.messagesOf(rows, target);
    else if (mode !== "merge")
      await this.backend.check(
        selectFrom(
          rows,
          partitionBy.map((name) => nameSyntax(name)),
        ),
      );
  }

  async write(place: Place, rows: Relation): Promise<number> {
    const { backend } = this;
    // Since the first check, a destination's own steps may have read more.
    await this.check(place);
    const target = this.targetAt(place);
    const mode = modeAt(place);
    const count = await countOf(rows, backend);
    const { format, path, table, options } = backend.sparkSource(target, "Writer");
    if (format === "view") {
      await this.writeView(target, mode, rows);
    } else if (mode === "merge") {
      const columns = (await backend.schemaOf(rows)).map(({ name }) => name);
      const names = { target: table ?? quotePath([format, path as string]), source: await backend.viewOf(rows) };
      const text = mergeSql({ ...names, columns, options: target.options }, backend.settings);
      await backend.command({ sql: { input: encodeRelation({ sql: { text } }) } });
    } else {
      const isKafka = format === "kafka";
      const write = {
        format,
        options,
        mode: SAVE_MODES[isKafka ? "append" : mode],
        table: table && { name: table, method: SAVE_AS_TABLE },
        partitionBy: textsAt(place.at("partition_by")),
      };
      const send = async (relation: Relation, to?: string): Promise<void> =>
        backend.command({ write: { ...write, input: await backend.encode(relation), path: to } });
      // Spark empties the folder before it looks at the types and options. So one row is tried first, where the overwrite removes it.
      if (mode === "overwrite" && isPlainFiles(format) && !this.replacesPartitions(write))
        await send({ kind: "limit", input: rows, count: scalarSyntax(1) }, `${path}/${TRIAL_FOLDER}`);
      await send(isKafka ? await this.messagesOf(rows, target) : rows, path);
    }
    return count;
  }

  /** Such an overwrite removes nothing until its files are written. */
  private replacesPartitions({
    options,
    partitionBy,
  }: Pick<SparkSource, "options"> & { partitionBy: readonly string[] }): boolean {
    const mode = options.partitionoverwritemode ?? this.backend.local.context.configs.get(PARTITION_OVERWRITE_MODE);
    return partitionBy.length > 0 && mode?.toLowerCase() === "dynamic";
  }

  private targetAt(place: Place): RelationOf<"read"> {
    return this.backend.local.formats.redirect(sourceAt(place));
  }

  /** Spark deletes the folder first, so a failure would lose the input. A table keeps its files until it commits. */
  private rejectOverwriteOfInput({ format, path }: SparkSource): void {
    if (path === undefined || isTableFormat(format)) return;
    const read = this.backend.reads.find((source) => source.path !== undefined && overwriteReaches(path, source.path));
    if (!read) return;
    const message = `A cluster cannot safely overwrite ${path}, since this run reads ${read.path}.`;
    fail("UNSUPPORTED_OVERWRITE.PATH", message, "Write to another path, or use a Delta or Iceberg table.");
  }

  private async writeView(target: RelationOf<"read">, mode: string, rows: Relation): Promise<void> {
    const { name, isGlobal } = viewAt(target);
    const exists = mode !== "overwrite" && (await this.exists(target));
    if (exists && mode === "ignore") return;
    const all: Relation = exists && mode === "append" ? { kind: "union_by_name", left: target, right: rows } : rows;
    const view = { input: await this.backend.encode(all), name: quoteName(name), isGlobal };
    await this.backend.command({ view: { ...view, replaces: !mode.startsWith("error") } });
    if (isGlobal) this.globalViews.add(name);
  }

  private async exists(view: RelationOf<"read">): Promise<boolean> {
    try {
      await this.backend.check(view);
      return true;
    } catch (error) {
      if (isSparquetError(error) && error.errorClass === "TABLE_OR_VIEW_NOT_FOUND") return false;
      throw error;
    }
  }

  /** The columns that Spark's Kafka sink knows, under its names. */
  private async messagesOf(rows: Relation, { options }: RelationOf<"read">): Promise<Relation> {
    const { value_column: value = "payload", key_column: key } = options as Partial<Record<string, string>>;
    const schema = await this.backend.schemaOf(rows);
    const find = (...names: string[]): string | undefined =>
      names.find((name) => schema.some((column) => sameName(column.name, name, this.backend.settings)));
    const columns = {
      key: key ? (find(key, "key") ?? key) : key === "" ? find("key") : find("header", "key"),
      value: find(value, "value") ?? value,
      partition: find("partition"),
      timestamp: find("timestamp"),
      headers: find("headers"),
    };
    const items = Object.entries(columns).flatMap(([name, from]) => (from ? aliasSyntax(nameSyntax(from), name) : []));
    const messages = selectFrom(rows, items);
    await this.backend.check(messages);
    return messages;
  }
}
