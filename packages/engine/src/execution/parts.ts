// What a thread assembles a job from: a scanner, then operators that push batches on, then a sink.
import type { Batch } from "../columns/column.ts";
import type { KernelContext } from "../expressions/implementation.ts";
import type { Scanner, ScanPlan } from "../io/source.ts";
import type { ThreadCode } from "../io/thread-code.ts";
import type { ChunkWriter } from "../memory/chunks.ts";

export type Push = (batch: Batch) => void;

/** A part is plain data: its name in `registry.ts`, and what its opener needs. */
export interface PartSpec {
  readonly name: string;
  readonly payload: unknown;
  /** What gets the time that a metered sink takes between batches. */
  readonly clocks?: readonly BigInt64Array[];
}

export interface PartContext extends KernelContext {
  readonly code: ThreadCode;
  /** Throws once the run is cancelled. For operators that can push many batches for one. */
  checkCancelled(): void;
}

export interface ScannerContext extends PartContext {
  /** Runs a whole scan of the engine's own through operators, on this thread. Its steps push their rows on themselves. */
  runFeed(feed: { readonly scan: ScanPlan; readonly operators: readonly PartSpec[] }): Iterable<Iterable<Batch>>;
}

/** A scanner of the engine's own: over stored rows, or the second half of an operator that had to see all its input. */
export interface ScannerKind<Payload> {
  readonly name: string;
  open(payload: Payload, context: ScannerContext): Scanner;
}

export interface OperatorKind<Payload> {
  readonly name: string;
  open(payload: Payload, next: Push, context: PartContext): Push;
}

export interface WrittenPiece {
  readonly piece: number;
  readonly rows: number;
  readonly result: unknown;
}

/** Where a sink leaves what it makes. */
export interface SinkOutput {
  readonly store: ChunkWriter;
  readonly written: WrittenPiece[];
}

export interface Sink {
  /** The batch is never empty, and belongs to the piece at `context.position`. */
  push(batch: Batch): void;
  /** Awaited between batches. */
  drain?(): Promise<void> | undefined;
  /** Once true, this thread need not give it another row. */
  isSatisfied?(): boolean;
  endPiece?(): Promise<void> | void;
  /** Called after this thread's last piece. */
  finish?(): void;
  abort?(): Promise<void> | undefined;
}

export interface SinkKind<Payload> {
  readonly name: string;
  open(payload: Payload, output: SinkOutput, context: PartContext): Promise<Sink> | Sink;
}

export function specOf<Payload>(kind: OperatorKind<Payload> | SinkKind<Payload>, payload: Payload): PartSpec {
  return { name: kind.name, payload };
}

export function scanPlanOf<Payload>(kind: ScannerKind<Payload>, payload: Payload, pieces: number): ScanPlan {
  return { scanner: kind.name, payload, pieces };
}
