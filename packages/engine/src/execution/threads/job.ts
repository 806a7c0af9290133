// A job is one phase of work, cut into pieces. Every thread gets the same job, and claims pieces until none is left.
import { type ErrorDetails, fail, isSparquetError, SparquetError } from "../../errors/sparquet-error.ts";
import type { ScanPlan } from "../../io/source.ts";
import type { ThreadCode } from "../../io/thread-code.ts";
import type { BlockPool } from "../../memory/block-pool.ts";
import type { Chunk } from "../../memory/chunks.ts";
import type { Settings } from "../../types/settings.ts";
import type { PartSpec, WrittenPiece } from "../parts.ts";

export interface Branch {
  readonly operators: readonly PartSpec[];
  readonly sink: PartSpec;
  /** The sequence number, for this sink, of the scan's first piece. */
  readonly firstPiece: number;
}

export type Work =
  | { readonly kind: "task"; readonly task: string; readonly payload: unknown }
  | {
      readonly kind: "flow";
      readonly scan: ScanPlan;
      readonly firstPiece: number;
      readonly operators: readonly PartSpec[];
      readonly branches: readonly Branch[];
      readonly batchRows?: number;
      readonly clocks?: readonly BigInt64Array[];
    };

export interface Job {
  readonly work: Work;
  readonly pieces: number;
  readonly settings: Settings;
  /** Shared: the next piece to claim. */
  readonly counter: Int32Array;
  /** Shared: a flag for each branch, set when it fails in any thread. */
  readonly failed: Int32Array;
  /** Shared by the whole run: set to cancel it. */
  readonly cancelled: Int32Array;
  /** Shared, and there only when someone watches. */
  readonly done?: { readonly rows: BigInt64Array; readonly pieces: BigInt64Array };
}

/** What one thread made of one branch. A task has one branch, and its results are `written`. */
export interface BranchReport {
  readonly chunks: readonly Chunk[];
  readonly written: readonly WrittenPiece[];
  readonly failure?: Failure;
}

export interface ThreadReport {
  readonly branches: readonly BranchReport[];
  /** Of the pieces that were scanned to their end. */
  readonly piecesScanned: number;
  readonly rowsScanned: number;
}

/** What a thread has for all its jobs. */
export interface ThreadResources {
  readonly code: ThreadCode;
  readonly pool: BlockPool;
}

export interface Failure {
  readonly piece: number;
  readonly details?: ErrorDetails;
  readonly error?: unknown;
}

/** Cloning an error drops its own properties, so ours travel as their details. */
export function failureOf(error: unknown, piece: number): Failure {
  return isSparquetError(error) ? { piece, details: error.details } : { piece, error };
}

export function errorOf({ details, error }: Failure): unknown {
  return details ? new SparquetError(details) : error;
}

export function claimPiece({ counter, pieces }: Job): number | undefined {
  const piece = Atomics.add(counter, 0, 1);
  return piece < pieces ? piece : undefined;
}

export function checkCancelled(cancelled: Int32Array): void {
  if (Atomics.load(cancelled, 0) !== 0) fail("CANCELLED", "The run was cancelled.");
}
