// How rows get out: each piece that has rows gets a `PieceWriter`, on whichever thread computes it.
import type { Batch } from "../columns/column.ts";

export interface SinkPlan {
  /** A name in `ThreadCode.writers`. */
  readonly writer: string;
  /** Whatever the writer needs, as data that `structuredClone` can copy. */
  readonly payload: unknown;
}

export interface Writer<Result = unknown> {
  open(piece: number): PieceWriter<Result>;
}

export interface PieceWriter<Result = unknown> {
  /** Encodes or copies the batch, which is never empty. It may start I/O, but does not wait for it. */
  write(batch: Batch): void;
  /** The engine awaits this between batches: a writer that is behind on its I/O pushes back here. */
  drain?(): Promise<void> | undefined;
  /** The result goes to the main thread as plain data. */
  close(): Promise<Result>;
  /** Called in place of `close` after a failure. */
  abort(): Promise<void>;
}

export interface Written<Result = unknown> {
  readonly rows: number;
  /** One for each piece that had rows, in order. */
  readonly results: readonly Result[];
}
