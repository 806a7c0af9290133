import type { Parameters } from "../document/parameters.ts";
import type { TableData } from "../extensions/types.ts";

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
  /** A Spark Connect server, as `sc://host:port`, for pipelines and `sql` to run on. */
  readonly remote?: string;
  /** @internal For this project's own tests: see `EngineOptions`. */
  readonly stress?: boolean;
}

export interface RunOptions {
  readonly params?: Parameters;
  /** Stands in for the document's input, and gets no `ingestion_ts`. */
  readonly input?: TableData;
  readonly signal?: AbortSignal;
  /** Adds `stepMetrics` to the result. */
  readonly metrics?: boolean;
  /** A Spark Connect server for this run, in place of the session's. */
  readonly remote?: string;
}
