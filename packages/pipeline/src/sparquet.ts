import { parse, resolve } from "node:path";
import { threadCode } from "@sparquet/connectors";
import { Engine, locate, outputOf, parseQuery } from "@sparquet/engine";
import type { Table as ArrowTable } from "apache-arrow";
import { checked } from "./document/check.ts";
import { loadDocument } from "./document/load.ts";
import type { Parameters } from "./document/parameters.ts";
import { pipelineDocument } from "./document/schema.ts";
import { readerOf, ruleOf, stepOf, tableOf, writerOf } from "./extensions/adapters.ts";
import type { Reader, TableData, Transformation, Validator, Writer } from "./extensions/types.ts";
import type { PipelineResult } from "./result.ts";
import { RULES } from "./rules/registry.ts";
import { type Configs, checkConfig, settingsOf, WAREHOUSE } from "./run/configs.ts";
import { Formats } from "./run/formats.ts";
import { LocalBackend } from "./run/local-backend.ts";
import { PipelineRun } from "./run/pipeline.ts";
import { asFailure, Progress } from "./run/progress.ts";
import { SessionViews } from "./run/views.ts";
import { STEPS } from "./steps/registry.ts";

export interface SparquetOptions {
  /** Spark configs for the session. A pipeline's own apply over them while it runs. */
  readonly spark?: { readonly configs?: Readonly<Record<string, string | number | boolean>> };
  /** The folder of named tables, whatever the configs say. The default is `./spark-warehouse`. */
  readonly warehouse?: string;
  /** What relative paths resolve against. The default is the process's. */
  readonly workingDirectory?: string;
  /** The default is one for each core. */
  readonly threads?: number;
  /** In bytes. */
  readonly memoryLimit?: number;
  /** Makes every portability warning an error. */
  readonly strict?: boolean;
  /** Gets the text of `debug` steps and the message of `stop_if_empty`. The default is `console.log`. */
  readonly print?: (text: string) => void;
  /** @internal For this project's own tests: see `EngineOptions`. */
  readonly stress?: boolean;
}

export interface RunOptions {
  readonly params?: Parameters;
  /** Stands in for the document's input, and gets no `ingestion_ts`. */
  readonly input?: TableData;
  readonly signal?: AbortSignal;
}

/** A session: its runs share views, threads and one memory budget, and take turns. */
export class Sparquet {
  private engine?: Engine;
  private readonly views = new SessionViews();
  private readonly formats = new Formats();
  private readonly vocabulary = { steps: new Map(STEPS), rules: new Map(RULES) };
  private readonly configs: Configs;
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: SparquetOptions = {}) {
    this.configs = new Map(Object.entries(options.spark?.configs ?? {}).map(([name, value]) => [name, String(value)]));
    for (const [name, value] of this.configs) checkConfig(name, value);
  }

  /** Runs a pipeline file or document. A failure is in the result; it is never thrown. */
  run(pipeline: string | object, options: RunOptions = {}): Promise<PipelineResult> {
    const progress = this.newProgress(typeof pipeline === "string" ? parse(pipeline).name : "pipeline");
    return this.inTurn(() => this.runDocument(pipeline, options, progress)).then(
      () => progress.result(),
      (error) => progress.result(asFailure(error)),
    );
  }

  /** Runs a query over the session's views and the warehouse's tables. A failure is thrown, with an `errorClass`. */
  sql(query: string, { signal }: Pick<RunOptions, "signal"> = {}): Promise<ArrowTable> {
    return this.inTurn(async () => {
      const backend = this.newBackend(this.configs, this.newProgress("sql"), signal);
      const plan = await backend.plan(parseQuery(query));
      const batches = await backend.context.execution.collect(plan);
      return (await import("./arrow/to-arrow.ts")).toArrow(outputOf(plan), batches, backend.settings);
    });
  }

  /** Each of the four replaces a built-in or an earlier registration of the same name. */
  registerReader(format: string, reader: Reader): this {
    this.formats.readers.set(format.toLowerCase(), readerOf(format, reader));
    return this;
  }

  registerWriter(format: string, writer: Writer): this {
    this.formats.writers.set(format.toLowerCase(), writerOf(format, writer));
    return this;
  }

  registerTransformation(type: string, transformation: Transformation): this {
    this.vocabulary.steps.set(type.toLowerCase(), stepOf(type, transformation));
    return this;
  }

  registerValidator(type: string, validator: Validator): this {
    this.vocabulary.rules.set(type.toLowerCase(), ruleOf(type, validator));
    return this;
  }

  /** Ends the threads and drops the views. */
  stop(): Promise<void> {
    return this.inTurn(async () => {
      this.views.forget();
      await this.engine?.stop();
      this.engine = undefined;
    });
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
    { params = {}, input, signal }: RunOptions,
    progress: Progress,
  ): Promise<void> {
    signal?.throwIfAborted();
    const { workingDirectory } = this;
    const document = await loadDocument(source, { parameters: params, workingDirectory, differs: progress.differs });
    const name = document.at("name");
    if (typeof name.value === "string") progress.name = name.value;
    checked(pipelineDocument, document);
    if (!name.isSet) progress.differs("lenient-document", "The pipeline has no name.", document.origin);

    const configs = new Map(this.configs);
    for (const [key, value] of document.at("spark").at("configs").entries()) {
      const isHonoured = await value.during(() => checkConfig(key, value.text));
      if (isHonoured && configs.get(key) !== value.text)
        progress.differs("honoured-key", "The config is applied.", value.origin);
      configs.set(key, value.text);
    }
    const backend = this.newBackend(configs, progress, signal);
    try {
      const run = new PipelineRun(document, backend, progress, this.vocabulary);
      await run.run(input && (await tableOf(input)));
    } catch (error) {
      throw locate(error, { origin: typeof source === "string" ? source : undefined });
    } finally {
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
    });
    const folder = warehouse ?? configs.get(WAREHOUSE)?.replace(/^file:(?:\/\/)?/, "") ?? "spark-warehouse";
    return new LocalBackend(
      {
        execution: this.engine.begin({ settings: settingsOf(configs), signal }),
        workingDirectory,
        warehouse: folder.includes("://") ? folder : resolve(workingDirectory, folder),
        configs,
        views,
        warn: (message) => progress.warn(message),
        differs: progress.differs,
      },
      this.formats,
    );
  }
}

/** The default export of a file given to `--plugin`. */
export type Plugin = (sparquet: Sparquet) => unknown;
