/** For each row, a range of rows. Neither end ever moves back from one row to the next. */
export interface RowRanges {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** Rows that are sorted by partition, and within each by the window's order. */
export interface WindowLayout {
  readonly length: number;
  readonly partitions: RowRanges;
  /** The rows that tie with each row. */
  peers(): RowRanges;
  /** A frame may be empty, and its end is then at or before its start. */
  frames(): RowRanges;
}
