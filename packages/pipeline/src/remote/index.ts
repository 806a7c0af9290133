// A session's side of a Spark Connect server. Nothing here is loaded until a run asks for one.
import { type Batch, notSupported, quoteName, type Relation, type Schema, type Table } from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import { sourceAt } from "../document/syntax.ts";
import { sessionConfigs } from "../run/configs.ts";
import type { LocalBackend } from "../run/local-backend.ts";
import type { Performance } from "../run/performer.ts";
import { PipelineRun } from "../run/pipeline.ts";
import type { Input, Venue } from "../run/venue.ts";
import { queryAt } from "../steps/sql.ts";
import type { StepDefinition } from "../steps/step.ts";
import { type Address, parseAddress } from "./address.ts";
import { RemoteBackend } from "./backend.ts";
import { briefly, ConnectClient } from "./client.ts";
import { countOf, KeptPass, type Outlet } from "./kept-pass.ts";
import { encodeRelation } from "./protocol.ts";
import { ClusterOutlet } from "./writes.ts";

/** Text that we quote must be read as we quoted it, and `${...}` inside it must stay text. */
const PARSER_CONFIGS = [
  ["spark.sql.variable.substitute", "false"],
  ["spark.sql.parser.escapedStringLiterals", "false"],
] as const;

export class Cluster {
  private readonly address: Address;
  private client?: ConnectClient;
  private sentConfigs: readonly string[] = [];
  private readonly globalViews = new Set<string>();

  constructor(url: string) {
    this.address = parseAddress(url, process.env.SPARK_CONNECT_AUTHENTICATE_TOKEN);
  }

  /** `outletOf` may put another outlet in place of the one that writes. */
  run(
    { document, backend: local, progress, vocabulary }: Performance,
    injected?: Table,
    signal?: AbortSignal,
    outletOf = (writing: Outlet, _backend: RemoteBackend): Outlet => writing,
  ): Promise<void> {
    const steps = new Map([...vocabulary.steps].map(([type, step]) => [type, step.mapsBatches ? refused(step) : step]));
    return this.withBackend(local, signal, (backend) => {
      const venue = venueOf(document, backend, outletOf(new ClusterOutlet(backend, this.globalViews), backend));
      return new PipelineRun(document, venue, progress, { ...vocabulary, steps }).run(injected);
    });
  }

  query(sql: string, local: LocalBackend, signal?: AbortSignal): Promise<{ schema: Schema; batches: Batch[] }> {
    return this.withBackend(local, signal, (backend) => backend.batches(queryAt({ text: sql }, new Map())));
  }

  async close(): Promise<void> {
    const { client } = this;
    const drop = (text: string) =>
      client?.execute({ root: encodeRelation({ catalog: { dropGlobalView: { text } } }) }, briefly());
    if (!client?.isLost) await Promise.allSettled([...this.globalViews].map(drop));
    await client?.close();
    this.globalViews.clear();
    this.sentConfigs = [];
    this.client = undefined;
  }

  private async withBackend<Result>(
    local: LocalBackend,
    signal: AbortSignal | undefined,
    work: (backend: RemoteBackend) => Promise<Result>,
  ): Promise<Result> {
    if (this.client?.isLost) await this.close();
    this.client ??= new ConnectClient(this.address);
    await this.client.connect(signal);
    await this.configure(this.client, local, signal);
    const backend = new RemoteBackend(this.client, local, signal);
    try {
      return await work(backend);
    } finally {
      await backend.release();
    }
  }

  /** An earlier pipeline's own configs do not reach this one. */
  private async configure(client: ConnectClient, local: LocalBackend, signal?: AbortSignal): Promise<void> {
    const configs = new Map([...sessionConfigs(local.context.configs, local.settings), ...PARSER_CONFIGS]);
    const keys = this.sentConfigs.filter((key) => !configs.has(key));
    if (keys.length > 0) await client.call("Config", { change: { unset: { keys } } }, { signal });
    this.sentConfigs = [...configs.keys()];
    const pairs = [...configs].map(([key, value]) => ({ key, value }));
    await client.call("Config", { change: { set: { pairs } } }, { signal });
  }
}

function refused(step: StepDefinition): StepDefinition {
  const feature = `The step ${quoteName(step.type)}, which maps batches in this process, on a cluster`;
  return { ...step, check: (_, place) => place.check(() => notSupported(feature, "Write it with `expand`.")) };
}

function venueOf(document: Place, backend: RemoteBackend, outlet: Outlet): Venue {
  const inputOf = (rows: Relation): Input => ({
    rows,
    count: async () => ({ records: await countOf(rows, backend), dropped: 0 }),
  });
  return {
    backend,
    targetAt(destination) {
      const target = backend.local.formats.redirect(sourceAt(destination));
      destination.check(() => backend.sparkSource(target, "Writer"));
      return target;
    },
    async open(source) {
      await backend.encode(source);
      return inputOf(source);
    },
    inject: async (table) => inputOf(await backend.upload(table)),
    passOver: (main, context) => KeptPass.over(main, document, context, outlet),
  };
}
