import { availableParallelism, totalmem } from "node:os";
import { executionOf } from "./execution/run.ts";
import { Scheduler } from "./execution/scheduler.ts";
import { ThreadPool } from "./execution/threads/thread-pool.ts";
import type { ThreadCode } from "./io/thread-code.ts";
import { BlockPool } from "./memory/block-pool.ts";
import { type Budget, newBudget } from "./memory/budget.ts";
import type { Execution, Phase, StoredTable } from "./plan/execution.ts";
import type { Settings } from "./types/settings.ts";

const DEFAULT_SHARE_OF_MEMORY = 0.5;

interface EngineOptions {
  readonly threadCode: ThreadCode;
  /** A module that calls `serveJobs` with the same `threadCode`. */
  readonly workerUrl: URL;
  /** Counting the main thread. The default is one for each core. */
  readonly threads?: number;
  /** In bytes. The default is half of the machine's or the container's memory. */
  readonly memoryLimit?: number;
  /**
   * For tests of the engine: constants are not folded, `VALUES` is scanned as small dictionary-encoded batches, and
   * workers get every job of several pieces. No result may change.
   */
  readonly stress?: boolean;
  /** Called when all the workers that were started have loaded their code. */
  readonly onWorkersReady?: () => void;
}

interface ExecutionOptions {
  readonly settings: Settings;
  readonly signal?: AbortSignal;
  /** Told of each phase as it starts. */
  readonly watch?: (phase: Phase) => void;
}

/** The threads and the memory that a session's runs share. */
export class Engine {
  private readonly budget: Budget;
  private readonly threads: ThreadPool;
  private readonly stored = new Set<StoredTable>();

  constructor(options: EngineOptions) {
    const { threadCode, workerUrl, threads = availableParallelism(), memoryLimit, stress = false } = options;
    const available = Math.min(totalmem(), process.constrainedMemory() || Infinity);
    this.budget = newBudget(memoryLimit ?? available * DEFAULT_SHARE_OF_MEMORY);
    const resources = { code: threadCode, pool: new BlockPool(this.budget) };
    this.threads = new ThreadPool(resources, workerUrl, threads, stress, options.onWorkersReady);
  }

  begin({ settings, signal, watch }: ExecutionOptions): Execution {
    const scheduler = new Scheduler(this.threads, this.budget, settings, signal, watch);
    return executionOf({ scheduler, stored: this.stored, warmUp: () => void this.threads.start(Infinity) });
  }

  async stop(): Promise<void> {
    await this.threads.stop();
    for (const table of [...this.stored]) table.release();
  }
}
