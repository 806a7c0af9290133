// Turns streams into jobs, and the threads' reports into one result for each sink.

import type { Table } from "../io/source.ts";
import type { Budget } from "../memory/budget.ts";
import { countRows, releaseChunks } from "../memory/chunks.ts";
import type { Phase } from "../plan/execution.ts";
import { sharedCounter } from "../plan/meter.ts";
import type { Settings } from "../types/settings.ts";
import type { PartSpec } from "./parts.ts";
import type { Drained, ScanFeed } from "./stream.ts";
import {
  type Branch,
  type BranchReport,
  checkCancelled,
  errorOf,
  type Job,
  type ThreadReport,
  type Work,
} from "./threads/job.ts";
import type { ThreadPool } from "./threads/thread-pool.ts";

// Under this many rows, a worker costs more to start or to warm up than it saves.
const PARALLEL_ROWS = 150_000;

/** What one sink has been given so far. */
export class Intake {
  pieces = 0;
  private readonly reports: BranchReport[] = [];

  /** `enoughRows` is how many of the first rows are of use, as under a limit. */
  constructor(
    readonly sink: PartSpec,
    private readonly enoughRows = Infinity,
  ) {}

  get hasFailed(): boolean {
    return this.reports.some((report) => report.failure);
  }

  add(reports: readonly BranchReport[], pieces: number): void {
    this.reports.push(...reports);
    this.pieces += pieces;
  }

  /** Throws the failure of the earliest piece, after releasing what the sink had stored. */
  result(budget: Budget): Drained {
    const chunks = this.reports.flatMap((report) => report.chunks);
    const [failure] = this.reports.flatMap((report) => report.failure ?? []).sort((a, b) => a.piece - b.piece);
    // Whether a failure past the rows of use is met at all depends on the threads, so it must not count.
    if (failure && countRows(chunks.filter(({ piece }) => piece <= failure.piece)) < this.enoughRows) {
      releaseChunks(chunks, budget);
      throw errorOf(failure);
    }
    return {
      chunks: chunks.sort((a, b) => a.partition - b.partition || a.piece - b.piece),
      written: this.reports.flatMap((report) => report.written).sort((a, b) => a.piece - b.piece),
    };
  }
}

/** A way from a feed to a sink. */
export interface Outlet {
  readonly operators: readonly PartSpec[];
  readonly intake: Intake;
}

/** One run's access to the threads. */
export class Scheduler {
  /** The row counts that complete scans have found. */
  readonly rowCounts = new WeakMap<Table, number>();
  private readonly cancelled = new Int32Array(new SharedArrayBuffer(4));

  constructor(
    private readonly threads: ThreadPool,
    readonly budget: Budget,
    readonly settings: Settings,
    readonly signal?: AbortSignal,
    private readonly watch?: (phase: Phase) => void,
  ) {}

  /** The number of threads when `EngineOptions.stress` is set. */
  get stress(): number | undefined {
    return this.threads.stress ? this.threads.threads : undefined;
  }

  /** `firstPiece` is the sequence number that the feed's own operators see. */
  async pump(
    { scan, operators, estimatedRows, table, clocks, batchRows }: ScanFeed,
    outlets: readonly Outlet[],
    firstPiece: number,
  ): Promise<void> {
    const open = outlets.filter(({ intake }) => !intake.hasFailed);
    if (open.length === 0) return;
    const branches = open.map(
      ({ operators, intake }): Branch => ({ operators, sink: intake.sink, firstPiece: intake.pieces }),
    );
    const work: Work = { kind: "flow", scan, firstPiece, operators, branches, clocks, batchRows };
    const reports =
      scan.pieces > 0 ? await this.run(work, scan.pieces, open.length, estimatedRows >= PARALLEL_ROWS, table) : [];
    for (const [index, { intake }] of open.entries())
      intake.add(
        reports.map(({ branches }) => branches[index]),
        scan.pieces,
      );
    const total = (key: "piecesScanned" | "rowsScanned"): number =>
      reports.reduce((sum, report) => sum + report[key], 0);
    if (table && scan.complete && total("piecesScanned") === scan.pieces)
      this.rowCounts.set(table, total("rowsScanned"));
  }

  async runTasks<Result>(task: string, payload: unknown, pieces: number): Promise<Result[]> {
    const intake = new Intake({ name: task, payload });
    const reports = await this.run({ kind: "task", task, payload }, pieces, 1, true);
    intake.add(
      reports.map(({ branches }) => branches[0]),
      pieces,
    );
    return intake.result(this.budget).written.map(({ result }) => result as Result);
  }

  private announce(work: Work, pieces: number, source?: Table): Job["done"] {
    if (!this.watch) return undefined;
    const counters = { rows: sharedCounter(), pieces: sharedCounter() };
    this.watch({
      estimatedRows: source?.estimatedRows,
      pieces,
      bytes: work.kind === "flow" ? work.scan.statistics?.bytes : undefined,
      done: () => ({ rows: Number(Atomics.load(counters.rows, 0)), pieces: Number(Atomics.load(counters.pieces, 0)) }),
    });
    return counters;
  }

  private async run(
    work: Work,
    pieces: number,
    branchCount: number,
    isLarge: boolean,
    source?: Table,
  ): Promise<ThreadReport[]> {
    const { signal, settings, cancelled } = this;
    const cancel = (): void => void Atomics.store(cancelled, 0, 1);
    if (signal?.aborted) cancel();
    checkCancelled(cancelled);
    const cells = new SharedArrayBuffer(4 + 4 * branchCount);
    const job = {
      work,
      pieces,
      settings,
      cancelled,
      counter: new Int32Array(cells, 0, 1),
      failed: new Int32Array(cells, 4),
      done: this.announce(work, pieces, source),
    };
    signal?.addEventListener("abort", cancel);
    try {
      return await this.threads.run(job, isLarge);
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }
}
