// What stands behind `Sparquet`, with the seams that the test runner needs.

import { parse, resolve } from "node:path";
import { threadCode } from "@sparquet/connectors";
import {
  type Batch,
  Engine,
  locate,
  notSupported,
  type Phase,
  parseQuery,
  type Schema,
  type Settings,
} from "@sparquet/engine";
import { checked } from "../document/check.ts";
import { loadDocument } from "../document/load.ts";
import type { Json, Place } from "../document/place.ts";
import { pipelineDocument } from "../document/schema.ts";
import { secretsIn } from "../document/secrets.ts";
import { tableOf } from "../extensions/adapters.ts";
import type { Cluster } from "../remote/index.ts";
import type { PipelineResult } from "../result.ts";
import { RULES } from "../rules/registry.ts";
import { type Configs, checkConfig, settingsOf, WAREHOUSE } from "../run/configs.ts";
import { Formats } from "../run/formats.ts";
import { LocalBackend } from "../run/local-backend.ts";
import { localVenue } from "../run/local-venue.ts";
import type { Performance, Performer } from "../run/performer.ts";
import { PipelineRun } from "../run/pipeline.ts";
import { asFailure, Progress } from "../run/progress.ts";
import type { Trace } from "../run/trace.ts";
import { SessionViews } from "../run/views.ts";
import { STEPS } from "../steps/registry.ts";
import type { StepContext } from "../steps/step.ts";
import type { RunOptions, SparquetOptions } from "./options.ts";

/** What the command line may ask of a run besides. */
export interface RunHooks {
  /** Gives the document to go on with, before its shape is checked. */
  mend?(document: Place, progress: Progress): Promise<Place>;
  readonly perform?: Performer;
  /** Gets all that a report shows, before the run starts to fill it in. */
  record?(trace: Trace, performance: Performance): void;
}

export interface SessionHooks extends Pick<StepContext, "afterStep"> {
  readonly formats?: Formats;
  readonly watch?: (phase: Phase) => void;
  readonly onWorkersReady?: () => void;
  settings?(usual: Settings): Settings;
  /** Called once the document's shape is checked. */
  beforeRun?(document: Place, backend: LocalBackend): Promise<void>;
}

export class Session {
  readonly formats: Formats;
  readonly vocabulary = { steps: new Map(STEPS), rules: new Map(RULES) };
  private engine?: Engine;
  private readonly views = new SessionViews();
  private readonly clusters = new Map<string, Cluster>();
  private readonly configs: Configs;
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly options: SparquetOptions,
    private readonly hooks: SessionHooks = {},
  ) {
    this.formats = hooks.formats ?? new Formats();
    this.configs = new Map(Object.entries(options.spark?.configs ?? {}).map(([name, value]) => [name, String(value)]));
    for (const [name, value] of this.configs) checkConfig(name, value);
  }

  run(pipeline: string | object, options: RunOptions & RunHooks = {}): Promise<PipelineResult> {
    const progress = this.newProgress(typeof pipeline === "string" ? parse(pipeline).name : "pipeline");
    return this.inTurn(() => this.runDocument(pipeline, options, progress)).then(
      () => progress.result(),
      (error) => progress.result(asFailure(error)),
    );
  }

  /** For work outside a pipeline, in its turn. */
  withBackend<Result>(
    work: (backend: LocalBackend) => Promise<Result>,
    signal?: AbortSignal,
    warn?: (warning: string) => void,
  ): Promise<Result> {
    const progress = this.newProgress("sql");
    return this.inTurn(() => work(this.newBackend(this.configs, progress, signal))).finally(() => {
      for (const warning of progress.result().warnings) warn?.(warning);
    });
  }

  /** A query's rows, from the session's cluster if it has one. */
  query(sql: string, signal?: AbortSignal): Promise<{ schema: Schema; batches: readonly Batch[]; settings: Settings }> {
    const { remote } = this.options;
    return this.withBackend(async (backend) => {
      const answer =
        remote === undefined
          ? backend.batches(parseQuery(sql))
          : (await this.clusterAt(remote)).query(sql, backend, signal);
      return { ...(await answer), settings: backend.settings };
    }, signal);
  }

  /** The same one until the session stops, so that its views last. */
  async clusterAt(url: string): Promise<Cluster> {
    const cluster = this.clusters.get(url) ?? new (await import("../remote/index.ts")).Cluster(url);
    this.clusters.set(url, cluster);
    return cluster;
  }

  stop(): Promise<void> {
    return this.inTurn(async () => {
      for (const cluster of this.clusters.values()) await cluster.close();
      this.clusters.clear();
      this.views.forget();
      await this.engine?.stop();
      this.engine = undefined;
    });
  }

  /** The session's, under the document's own. */
  configsOf(document: Place, progress: Progress): Configs {
    const configs = new Map(this.configs);
    for (const [key, value] of document.at("spark").at("configs").entries()) {
      const isHonoured = value.check(() => checkConfig(key, value.text));
      if (isHonoured && configs.get(key) !== value.text)
        progress.differs("honoured-key", "The config is applied.", value.origin);
      configs.set(key, value.text);
    }
    return configs;
  }

  private get workingDirectory(): string {
    return resolve(this.options.workingDirectory ?? ".");
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.lastTurn.then(work);
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }

  private async runDocument(
    source: string | object,
    { params = {}, input, signal, metrics, mend, perform, record, remote = this.options.remote }: RunOptions & RunHooks,
    progress: Progress,
  ): Promise<void> {
    signal?.throwIfAborted();
    const { workingDirectory } = this;
    const written = await loadDocument(source, { parameters: params, workingDirectory, differs: progress.differs });
    progress.secrets = [
      ...secretsIn(written.value),
      ...secretsIn([Object.fromEntries(this.configs), params] as Json, true),
    ];
    const document = (await mend?.(written, progress)) ?? written;
    const name = document.at("name");
    if (typeof name.value === "string") progress.name = name.value;
    checked(pipelineDocument, document);
    if (!name.isSet) progress.differs("lenient-document", "The pipeline has no name.", document.origin);

    const configs = this.configsOf(document, progress);
    const backend = this.newBackend(configs, progress, signal);
    const { vocabulary } = this;
    const performance = { document, backend, progress, vocabulary };
    const trace =
      metrics || record
        ? new (await import("../run/trace.ts")).Trace(record && ((relation) => backend.schemaOf(relation)))
        : undefined;
    if (trace) record?.(trace, performance);
    try {
      await this.hooks.beforeRun?.(document, backend);
      if (perform) return await perform(performance);
      if (remote !== undefined) {
        if (trace) notSupported("Measuring the steps of a remote run", "Spark's own UI has them.");
        return await (await this.clusterAt(remote)).run(performance, input && (await tableOf(input)), signal);
      }
      const run = new PipelineRun(document, localVenue(backend), progress, {
        ...vocabulary,
        afterStep: this.hooks.afterStep,
        trace,
      });
      await run.run(input && (await tableOf(input)));
    } catch (error) {
      throw locate(error, { origin: typeof source === "string" ? source : undefined });
    } finally {
      if (metrics) progress.stepMetrics = trace?.metrics();
      backend.release();
      this.views.releaseReplaced();
    }
  }

  private newProgress(name: string): Progress {
    return new Progress(name, this.options.strict ?? false, this.options.print ?? console.log);
  }

  private newBackend(configs: Configs, progress: Progress, signal?: AbortSignal): LocalBackend {
    const { threads, memoryLimit, warehouse } = this.options;
    const { workingDirectory, views } = this;
    this.engine ??= new Engine({
      threadCode,
      workerUrl: new URL("./worker.js", import.meta.url),
      threads,
      memoryLimit,
      stress: this.options.stress,
      onWorkersReady: this.hooks.onWorkersReady,
    });
    const settings = settingsOf(configs);
    const folder = warehouse ?? configs.get(WAREHOUSE) ?? "spark-warehouse";
    return new LocalBackend(
      {
        execution: this.engine.begin({
          settings: this.hooks.settings?.(settings) ?? settings,
          signal,
          watch: this.hooks.watch,
        }),
        workingDirectory,
        warehouse: /^file:|:\/\//.test(folder) ? folder : resolve(workingDirectory, folder),
        configs,
        views,
        warn: (message) => progress.warn(message),
        differs: progress.differs,
      },
      this.formats,
    );
  }
}
