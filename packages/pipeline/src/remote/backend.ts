// Runs unresolved plans on a cluster, for the length of one run.
import { randomInt, randomUUID } from "node:crypto";
import {
  type Batch,
  batchRows,
  containsType,
  isSparquetError,
  locate,
  notSupported,
  quoteName,
  quotePath,
  type Relation,
  type RelationOf,
  type Schema,
  type Settings,
  scanOf,
  structType,
  type Table,
  typeSql,
  typeText,
} from "@sparquet/engine";
import { RecordBatchReader, tableToIPC } from "apache-arrow";
import { batchesOf } from "../arrow/from-arrow.ts";
import { toArrow } from "../arrow/to-arrow.ts";
import type { LocalBackend } from "../run/local-backend.ts";
import type { Backend, Rows } from "../steps/step.ts";
import { briefly, type ConnectClient, type WirePlan } from "./client.ts";
import { type EncodedRelation, encodeRelation } from "./protocol.ts";
import { hasPaths, type Role, rejectRegistered, type SparkSource, sparkSource } from "./sources.ts";
import { type Catalog, Translator } from "./translate.ts";
import { schemaOfWire, type WireType } from "./types.ts";

const EXPLAIN_SIMPLE = 1;
/** Arrow carries these in a layout that is not ours. */
const UNFETCHABLE = ["variant", "year_month_interval", "calendar_interval"];

function uniqueName(): string {
  return `sparquet_${randomUUID().replaceAll("-", "")}`;
}

function inputsOf(node: Relation): readonly Relation[] {
  if (node.kind === "with") return node.definitions.map(({ query }) => query);
  if ("left" in node) return [node.left, node.right];
  return "inputs" in node ? node.inputs : "input" in node ? [node.input] : [];
}

export class RemoteBackend implements Backend, Catalog {
  readonly settings: Settings;
  /** What the run has opened so far. */
  readonly reads: SparkSource[] = [];
  private readonly translator: Translator;
  /** Rows on the cluster, by the made-up table name that stands for them in a plan. */
  private readonly held = new Map<string, EncodedRelation>();
  private readonly views = new Map<Relation, string>();
  private readonly cleanUps: WirePlan[] = [];

  /** `local` gives the settings, the folder and the mappings, and runs nothing but an injected input. */
  constructor(
    private readonly client: ConnectClient,
    readonly local: LocalBackend,
    private readonly signal?: AbortSignal,
  ) {
    this.settings = local.settings;
    this.translator = new Translator(this);
  }

  sparkSource(source: RelationOf<"read">, role: Role): SparkSource {
    rejectRegistered(this.local.formats, source.format, role);
    return sparkSource(source, role, this.local.context.workingDirectory);
  }

  async open(leaf: RelationOf<"table" | "read">): Promise<EncodedRelation> {
    if (leaf.kind === "table")
      return this.held.get(leaf.name[0]) ?? encodeRelation({ read: { table: { name: quotePath(leaf.name) } } });
    try {
      const source = this.sparkSource(this.local.formats.redirect(leaf), "Reader");
      const { format, path, table } = source;
      const { schema, ...options } = source.options;
      const paths = path === undefined ? [] : [path];
      const read = table ? { table: { name: table, options } } : { source: { format, schema, options, paths } };
      // The server keeps a plan with an id once it has analysed it, and so lists the files and infers a schema once.
      const root = encodeRelation({ common: { planId: randomInt(2 ** 47) }, read });
      await this.analyze("schema", root);
      this.reads.push(source);
      return root;
    } catch (error) {
      throw locate(error, leaf);
    }
  }

  /** A path or a mapped name in SQL is read as a source is. */
  readonly rename = async ({ name, origin }: RelationOf<"table">): Promise<string | undefined> => {
    if (name.length < 2) return undefined;
    const format = name[0].toLowerCase();
    if (name.length === 2 && (hasPaths(format) || this.local.formats.has(format, "Reader")))
      return this.viewOf({ kind: "read", format, path: name[1], options: {}, origin });
    const table = { kind: "read", format: "delta", path: name.join("."), options: {}, origin } as const;
    return this.local.formats.redirect(table) === table ? undefined : this.viewOf(table);
  };

  async viewOf(relation: Relation): Promise<string> {
    const known = this.views.get(relation);
    if (known) return known;
    const name = uniqueName();
    await this.command({ view: { input: await this.encode(relation), name } });
    this.cleanUps.push({ root: encodeRelation({ catalog: { dropView: { text: name } } }) });
    this.views.set(relation, name);
    return name;
  }

  encode(relation: Relation): Promise<EncodedRelation> {
    return this.translator.relation(relation);
  }

  async command(command: object): Promise<void> {
    await this.client.execute({ command }, { signal: this.signal });
  }

  async schemaOf(relation: Relation): Promise<Schema> {
    return schemaOfWire((await this.using(relation, (root) => this.analyze("schema", root))).schema.type);
  }

  /** Has the server resolve the plan, whatever its types. */
  async check(relation: Relation): Promise<void> {
    await this.using(relation, (root) => this.analyze("schema", root));
  }

  async explain(relation: Relation): Promise<string> {
    return (await this.using(relation, (root) => this.analyze("explain", root))).explain.text.trimEnd();
  }

  async batches(relation: Relation): Promise<{ schema: Schema; batches: Batch[] }> {
    const responses = await this.using(relation, (root) => this.client.execute({ root }, { signal: this.signal }));
    const schema = schemaOfWire(responses.find((response) => response.schema)?.schema as WireType);
    for (const { name, type } of schema) {
      if (containsType(type, ({ kind }) => UNFETCHABLE.includes(kind)))
        notSupported(
          `Fetching ${quoteName(name)}, of the type ${typeText(type)}, from a cluster`,
          "Cast it to a string.",
        );
    }
    // The copy is aligned, as typed arrays need.
    const records = responses.flatMap(({ batch }) =>
      batch ? RecordBatchReader.from(new Uint8Array(batch.data)).readAll() : [],
    );
    return { schema, batches: batchesOf(schema, records) };
  }

  async rows(relation: Relation): Promise<Rows> {
    const { schema, batches } = await this.batches(relation);
    const types = schema.map(({ type }) => type);
    return { schema, rows: batches.flatMap((batch) => batchRows(types, batch)) };
  }

  /** Unlike a cache, a checkpoint is never silently computed again. A local one needs no folder on the cluster. */
  async checkpoint(relation: Relation): Promise<Relation> {
    const responses = await this.using(relation, (input) =>
      this.client.execute(
        { command: { checkpoint: { input, isLocal: true, isEager: true } } },
        { signal: this.signal },
      ),
    );
    const cached = responses.find((response) => response.checkpoint)?.checkpoint?.relation;
    this.cleanUps.push({ command: { forget: { relation: cached } } });
    return this.hold({ cached });
  }

  async upload(table: Table): Promise<Relation> {
    const batches = await this.local.context.execution.collect(scanOf(table));
    const data = tableToIPC(toArrow(table.schema, batches, this.settings), "stream");
    return this.hold({ local: { data, schema: typeSql(structType(table.schema)) } });
  }

  /** What is not freed here goes with the session. */
  async release(): Promise<void> {
    const options = briefly();
    if (!this.client.isLost) await Promise.allSettled(this.cleanUps.map((plan) => this.client.execute(plan, options)));
  }

  private hold(fields: object): Relation {
    const name = uniqueName();
    this.held.set(name, encodeRelation(fields));
    return { kind: "table", name: [name] };
  }

  private async analyze(question: "schema" | "explain", root: EncodedRelation) {
    const request = { [question]: { plan: { root }, mode: question === "explain" ? EXPLAIN_SIMPLE : undefined } };
    return (await this.client.call("AnalyzePlan", request, { signal: this.signal }))[0];
  }

  private async using<Result>(relation: Relation, work: (root: EncodedRelation) => Promise<Result>): Promise<Result> {
    try {
      return await work(await this.encode(relation));
    } catch (error) {
      if (!isSparquetError(error) || error.details.origin || this.client.isLost) throw error;
      throw locate(error, { origin: await this.faultIn(relation) });
    }
  }

  /** The server names no step, so the plan is searched for the earliest one that it cannot resolve. */
  private async faultIn(node: Relation): Promise<string | undefined> {
    const resolves = await this.encode(node)
      .then((root) => this.analyze("schema", root))
      .catch(() => undefined);
    if (resolves) return undefined;
    for (const input of inputsOf(node)) {
      const origin = await this.faultIn(input);
      if (origin) return origin;
    }
    return node.origin;
  }
}
