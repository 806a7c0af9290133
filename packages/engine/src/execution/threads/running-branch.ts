// One thread's operators and sink for one branch of a job.

import type { Batch } from "../../columns/column.ts";
import { withScratch } from "../../columns/scratch.ts";
import { ChunkWriter } from "../../memory/chunks.ts";
import { timed } from "../metering.ts";
import type { PartContext, PartSpec, Push, Sink, SinkOutput } from "../parts.ts";
import { OPERATORS, SINKS } from "../registry.ts";
import {
  type Branch,
  type BranchReport,
  checkCancelled,
  type Failure,
  failureOf,
  type Job,
  type ThreadResources,
} from "./job.ts";

/** A branch fails by itself: the others go on. */
export class RunningBranch {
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

export function contextOf(
  { settings, cancelled }: Job,
  { code }: ThreadResources,
): PartContext & { position: { piece: number } } {
  return { settings, code, position: { piece: 0 }, checkCancelled: () => checkCancelled(cancelled) };
}

export function chain(operators: readonly PartSpec[], last: Push, context: PartContext): Push {
  return operators.reduceRight(
    (next, { name, payload }) => OPERATORS[name].open(payload as never, next, context),
    last,
  );
}
