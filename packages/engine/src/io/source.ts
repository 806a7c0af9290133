// How rows get in: a `Table` plans a scan on the main thread, and every thread opens a `Scanner` from that plan.
import type { Batch } from "../columns/column.ts";
import type { Schema } from "../types/data-type.ts";
import type { ScanPredicate } from "./scan-predicate.ts";

export interface Table {
  /** For messages and plans, such as `parquet data/orders`. */
  readonly label: string;
  readonly schema: Schema;
  /** Exact, where metadata tells it. */
  readonly rowCount?: number;
  /** Set where scans drop malformed records: the number of records with those, which is what Spark counts. */
  readonly recordCount?: number;
  /** For choosing a join's build side, and whether threads are worth starting. */
  readonly estimatedRows: number;
  planScan(request: ScanRequest): Promise<ScanPlan>;
}

export interface ScanRequest {
  /** Positions in the schema, ascending. There may be none, when only rows are counted. */
  readonly columns: readonly number[];
  /** Rows that fail one of these may be left out. The engine filters again, so a table is free to ignore them. */
  readonly predicates: readonly ScanPredicate[];
}

export interface ScanPlan {
  /** A name in `ThreadCode.scanners`. */
  readonly scanner: string;
  /** Whatever the scanner needs, as data that `structuredClone` can copy. */
  readonly payload: unknown;
  /** The work is cut by the input alone. The pieces in order hold the rows in order, and each becomes a part file. */
  readonly pieces: number;
  /** Set when the scan gives every row of the table, so that counting them gives the table's row count. */
  readonly complete?: boolean;
  readonly statistics?: ScanStatistics;
}

/** What a scan of files leaves to read. Row groups are those of the files whose footers it reads. */
export interface ScanStatistics {
  readonly bytes: number;
  readonly files: number;
  readonly filesSkipped: number;
  readonly rowGroups?: number;
  readonly rowGroupsSkipped?: number;
}

export interface Scanner {
  /**
   * Each outer step awaits bytes, and each inner step decodes one batch from them. An inner step runs in a scratch
   * scope of its own, and its batch is finished with before the next step: buffers may be reused.
   */
  read(piece: number): AsyncIterable<Iterable<Batch>> | Iterable<Iterable<Batch>>;
  close?(): Promise<void>;
}
