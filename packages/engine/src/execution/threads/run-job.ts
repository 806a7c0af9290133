// One thread's share of a job.

import type { Batch } from "../../columns/column.ts";
import { retainBatch } from "../../columns/copy.ts";
import { withScratch } from "../../columns/scratch.ts";
import { inBatches } from "../../columns/take.ts";
import type { Scanner } from "../../io/source.ts";
import { timed } from "../metering.ts";
import type { PartContext, Push, ScannerContext, WrittenPiece } from "../parts.ts";
import { SCANNERS } from "../registry.ts";
import {
  checkCancelled,
  claimPiece,
  type Failure,
  failureOf,
  type Job,
  type ThreadReport,
  type ThreadResources,
  type Work,
} from "./job.ts";
import { chain, contextOf, RunningBranch } from "./running-branch.ts";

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

/** Lets the event loop run now and then, for signals, timers and messages. */
function breakTaker(): () => Promise<void> | undefined {
  let lastBreak = Date.now();
  return () => {
    if (Date.now() - lastBreak < MILLISECONDS_BETWEEN_BREAKS) return undefined;
    lastBreak = Date.now();
    return new Promise((resume) => setImmediate(resume));
  };
}
