// Runs unresolved plans on this machine's engine.
import type { ConnectorContext, Source } from "@sparquet/connectors";
import {
  type Batch,
  batchRows,
  bindFrame,
  explainPlan,
  type Frame,
  isSparquetError,
  locate,
  optimize,
  outputOf,
  type Plan,
  type PlanRunner,
  planOf,
  type Relation,
  type RelationOf,
  type Schema,
  type Settings,
  type StoredTable,
  scanOf,
  type Table,
  tableLeavesOf,
  visibleColumns,
} from "@sparquet/engine";
import type { Backend, Rows } from "../steps/step.ts";
import type { Formats } from "./formats.ts";

type Leaf = RelationOf<"table" | "read">;

export function connectorSource({ path, options }: RelationOf<"read">): Source {
  return { path, options: new Map(Object.entries(options)) };
}

export async function rowsOf(plan: Plan, runner: PlanRunner): Promise<Rows> {
  const schema = outputOf(plan);
  const types = schema.map(({ type }) => type);
  return { schema, rows: (await runner.collect(plan)).flatMap((batch) => batchRows(types, batch)) };
}

function hasClass(error: unknown, errorClass: string): boolean {
  return isSparquetError(error) && error.errorClass === errorClass;
}

export class LocalBackend implements Backend {
  readonly settings: Settings;
  /** A leaf is opened once, so every stage sees the same files. */
  private readonly tables = new Map<Leaf, Table | undefined>();
  private readonly stored: StoredTable[] = [];

  constructor(
    readonly context: ConnectorContext,
    readonly formats: Formats,
  ) {
    this.settings = context.execution.settings;
  }

  async open(leaf: Leaf): Promise<Table | undefined> {
    try {
      if (!this.tables.has(leaf)) this.tables.set(leaf, await this.find(leaf));
      return this.tables.get(leaf);
    } catch (error) {
      throw locate(error, leaf);
    }
  }

  private async find(leaf: Leaf): Promise<Table | undefined> {
    if (leaf.kind === "read") {
      const source = this.formats.redirect(leaf);
      return (await this.formats.reader(source.format))(connectorSource(source), this.context);
    }
    const name = leaf.name.join(".");
    const [first, path] = leaf.name;
    const view = this.context.views.get(name);
    if (view || path === undefined || first.toLowerCase() === "global_temp") return view;
    // As in Spark, parquet.`data/orders` is a path.
    const format = first.toLowerCase().replace(/^text$/, "txt");
    const isPath = leaf.name.length === 2 && this.formats.has(format, "Reader");
    const read = (as: string, from: string) => this.find({ kind: "read", format: as, path: from, options: {} });
    if (isPath) return read(format, path);
    // Any other name is a table in the warehouse, in either format.
    return read("delta", name).catch((notDelta) => {
      if (!hasClass(notDelta, "DELTA_MISSING_DELTA_TABLE")) throw notDelta;
      return read("iceberg", name).catch((error) => {
        throw hasClass(error, "TABLE_OR_VIEW_NOT_FOUND") ? notDelta : error;
      });
    });
  }

  async bind(relation: Relation): Promise<Frame> {
    for (const leaf of tableLeavesOf(relation)) await this.open(leaf);
    return bindFrame(relation, this.settings, (leaf) => this.tables.get(leaf));
  }

  async plan(relation: Relation): Promise<Plan> {
    return planOf(await this.bind(relation));
  }

  async schemaOf(relation: Relation): Promise<Schema> {
    return outputOf(await this.plan(relation));
  }

  async rows(relation: Relation): Promise<Rows> {
    return rowsOf(await this.plan(relation), this.context.execution);
  }

  async batches(relation: Relation): Promise<{ schema: Schema; batches: Batch[] }> {
    const plan = await this.plan(relation);
    return { schema: outputOf(plan), batches: await this.context.execution.collect(plan) };
  }

  async explain(relation: Relation): Promise<string> {
    return explainPlan(optimize(await this.plan(relation), this.settings));
  }

  async checkpoint(relation: Relation): Promise<Relation> {
    const frame = await this.bind(relation);
    return this.keep(await this.context.execution.store(planOf(frame)), visibleColumns(frame));
  }

  /** Stored rows as a relation with these names and qualifiers. They last until `release`. */
  keep(table: StoredTable, columns: Frame["columns"]): Relation {
    this.stored.push(table);
    const plan = scanOf(table);
    return {
      kind: "bound",
      frame: { plan, columns: columns.map((column, at) => ({ ...column, attribute: plan.output[at] })) },
    };
  }

  release(): void {
    for (const table of this.stored.splice(0)) table.release();
  }
}
