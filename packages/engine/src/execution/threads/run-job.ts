// One thread's share of a job.

import type { Batch } from "../../columns/column.ts";
import { retainBatch } from "../../columns/copy.ts";
import { withScratch } from "../../columns/scratch.ts";
import { inBatches } from "../../columns/take.ts";
import type { Scanner } from "../../io/source.ts";
import { ChunkWriter } from "../../memory/chunks.ts";
import { timed } from "../metering.ts";
import type { PartContext, PartSpec, Push, ScannerContext, Sink, SinkOutput, WrittenPiece } from "../parts.ts";
import { OPERATORS, SCANNERS, SINKS } from "../registry.ts";
import {
  type Branch,
  type BranchReport,
  checkCancelled,
  claimPiece,
  type Failure,
  failureOf,
  type Job,
  type ThreadReport,
  type ThreadResources,
  type Work,
} from "./job.ts";

const MILLISECONDS_BETWEEN_BREAKS = 25;

/** It does not throw: failures are in the report, beside the chunks that must still be released. */
export function runJob(job: Job, resources: ThreadResources): Promise<ThreadReport> {
  return job.work.kind === "task" ? runTask(job, job.work, resources) : runFlow(job, job.work, resources);
}

async function runTask(
  job: Job,
  { task, payload }: Work & { kind: "task" },
  { code }: ThreadResources,
): Promise<ThreadReport> {
  const written: WrittenPiece[] = [];
  let failure: Failure | undefined;
  let piece: number | undefined = 0;
  try {
    const run = await code.tasks[task](payload as never, job.settings);
    const takeBreak = breakTaker();
    for (
      piece = claimPiece(job);
      piece !== undefined;
      piece = Atomics.load(job.failed, 0) ? undefined : claimPiece(job)
    ) {
      checkCancelled(job.cancelled);
      written.push({ piece, rows: 0, result: await run(piece) });
      if (job.done) Atomics.add(job.done.pieces, 0, 1n);
      await takeBreak();
    }
  } catch (error) {
    Atomics.store(job.failed, 0, 1);
    failure = failureOf(error, piece ?? 0);
  }
  return { branches: [{ chunks: [], written, failure }], piecesScanned: 0, rowsScanned: 0 };
}

async function runFlow(job: Job, work: Work & { kind: "flow" }, resources: ThreadResources): Promise<ThreadReport> {
  const context = contextOf(job, resources);
  const branches = work.branches.map((branch, index) => new RunningBranch(branch, index, job, resources));
  const takeBreak = breakTaker();
  let scanner: Scanner | undefined;
  let piecesScanned = 0;
  let rowsScanned = 0;

  const scanPiece = async (source: Scanner, piece: number, push: Push): Promise<void> => {
    for await (const batches of source.read(piece)) {
      const iterator = (work.batchRows ? sliced(batches, work.batchRows) : batches)[Symbol.iterator]();
      const step = (): boolean => {
        const { done, value } = iterator.next();
        if (done) return false;
        rowsScanned += value.length;
        if (job.done) Atomics.add(job.done.rows, 0, BigInt(value.length));
        if (value.length > 0) push(value);
        return true;
      };
      while (withScratch(step)) {
        context.checkCancelled();
        if (!branches.some((branch) => branch.wantsRows())) return;
        for (const branch of branches) {
          const draining = branch.drain();
          if (draining) await draining;
        }
        const pause = takeBreak();
        if (pause) await pause;
      }
    }
    piecesScanned++;
    if (job.done) Atomics.add(job.done.pieces, 0, 1n);
  };

  try {
    const toBranches = (batch: Batch): void => {
      for (const branch of branches) branch.push(batch);
    };
    const push = chain(work.operators, toBranches, context);
    const { scanner: name, payload } = work.scan;
    scanner =
      SCANNERS[name]?.open(payload as never, scannerContext(context, push)) ??
      (await resources.code.scanners[name](payload as never, job.settings));
    for (const branch of branches) await branch.open();
    // A thread finishes the piece that it has claimed, so the earliest failure is found whatever the timing.
    while (branches.map((branch) => branch.goesOn()).includes(true)) {
      const piece = claimPiece(job);
      if (piece === undefined) break;
      context.position.piece = work.firstPiece + piece;
      for (const branch of branches) branch.beginPiece(piece);
      await timed(work.clocks, () => scanPiece(scanner as Scanner, piece, push));
      for (const branch of branches) await branch.endPiece();
    }
    await scanner.close?.();
  } catch (error) {
    for (const branch of branches) branch.fail(error);
    await scanner?.close?.().catch(() => {});
  }
  return { branches: await Promise.all(branches.map((branch) => branch.report())), piecesScanned, rowsScanned };
}

/** Each is copied first, since its slices outlive the scratch scope that it was read in. */
function* sliced(batches: Iterable<Batch>, rows: number): Iterable<Batch> {
  for (const batch of batches) yield* inBatches(retainBatch(batch), rows);
}

function contextOf(
  { settings, cancelled }: Job,
  { code }: ThreadResources,
): PartContext & { position: { piece: number } } {
  return { settings, code, position: { piece: 0 }, checkCancelled: () => checkCancelled(cancelled) };
}

function scannerContext(context: PartContext, next: Push): ScannerContext {
  function* pushing(batches: Iterable<Batch>, push: Push): Iterable<Batch> {
    for (const batch of batches) {
      if (batch.length > 0) push(batch);
      yield { length: 0, columns: [] };
    }
  }
  const own: ScannerContext = {
    ...context,
    *runFeed({ scan, operators }) {
      const scanner = SCANNERS[scan.scanner].open(scan.payload as never, own);
      const push = chain(operators, next, context);
      for (let piece = 0; piece < scan.pieces; piece++) {
        for (const batches of scanner.read(piece) as Iterable<Iterable<Batch>>) yield pushing(batches, push);
      }
    },
  };
  return own;
}

function chain(operators: readonly PartSpec[], last: Push, context: PartContext): Push {
  return operators.reduceRight(
    (next, { name, payload }) => OPERATORS[name].open(payload as never, next, context),
    last,
  );
}

/** Lets the event loop run now and then, for signals, timers and messages. */
function breakTaker(): () => Promise<void> | undefined {
  let lastBreak = Date.now();
  return () => {
    if (Date.now() - lastBreak < MILLISECONDS_BETWEEN_BREAKS) return undefined;
    lastBreak = Date.now();
    return new Promise((resume) => setImmediate(resume));
  };
}

/** A branch fails by itself: the others go on. */
class RunningBranch {
  private readonly context: ReturnType<typeof contextOf>;
  private readonly output: SinkOutput;
  private sink: Sink | undefined;
  private first: Push | undefined;
  private failure: Failure | undefined;
  private failedElsewhere = false;

  constructor(
    private readonly spec: Branch,
    private readonly index: number,
    private readonly job: Job,
    resources: ThreadResources,
  ) {
    this.context = contextOf(job, resources);
    this.output = { store: new ChunkWriter(resources.pool), written: [] };
  }

  open(): Promise<void> {
    return this.attempt(async () => {
      const sink = await SINKS[this.spec.sink.name].open(this.spec.sink.payload as never, this.output, this.context);
      this.sink = sink;
      this.first = chain(this.spec.operators, (batch) => sink.push(batch), this.context);
    });
  }

  /** Asked between pieces. */
  goesOn(): boolean {
    this.failedElsewhere = Atomics.load(this.job.failed, this.index) !== 0;
    return this.wantsRows();
  }

  wantsRows(): boolean {
    return !this.failure && !this.failedElsewhere && !this.sink?.isSatisfied?.();
  }

  beginPiece(piece: number): void {
    this.context.position.piece = this.spec.firstPiece + piece;
  }

  push(batch: Batch): void {
    try {
      if (this.wantsRows()) withScratch(() => this.first?.(batch));
    } catch (error) {
      this.fail(error);
    }
  }

  drain(): Promise<void> | undefined {
    return this.failure ? undefined : this.sink?.drain?.()?.catch((error) => this.fail(error));
  }

  endPiece(): Promise<void> {
    return timed(this.spec.sink.clocks, () => this.attempt(() => this.sink?.endPiece?.()));
  }

  fail(error: unknown): void {
    this.failure ??= failureOf(error, this.context.position.piece);
    Atomics.store(this.job.failed, this.index, 1);
  }

  async report(): Promise<BranchReport> {
    await timed(this.spec.sink.clocks, () => this.attempt(() => this.sink?.finish?.()));
    // The failure that led here is the one to report.
    if (this.failure) await this.sink?.abort?.()?.catch(() => {});
    return { chunks: this.output.store.chunks, written: this.output.written, failure: this.failure };
  }

  private async attempt(work: () => Promise<void> | void): Promise<void> {
    try {
      if (!this.failure) await work();
    } catch (error) {
      this.fail(error);
    }
  }
}
