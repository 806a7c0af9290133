/** Where a run's outcome is not that of Sparquet on Spark, and what the cluster would do. */
export const DIFFERENCES: Readonly<Record<string, string>> = {
  "unset-switch": "runs a step whose skip_if_false is a placeholder with no parameter",
  "parameter-quoting": "pastes the value in as it is, which breaks the JSON or changes the SQL",
  "variable-named-as-parameter": "substitutes the parameter inside {{name}}",
  "collect-literals": "writes dates, timestamps, nulls and backslashes as text that is no longer the value",
  "lenient-document": "rejects this document",
  "honoured-key": "ignores this key",
  "late-stop": "reports no rows written",
  "quarantine-scope": "puts a row that only another rule marks on neither side",
  "quarantine-metrics": "marks no rows by missing_* and invalid_* rules",
  "range-nan": "marks or misses NaN, depending on the key cache",
  "view-append": "replaces the view",
  "union-ingestion-ts": "fails, as the other side has no ingestion_ts",
  "join-on-without-spaces": "takes it as a column's name",
  "partition-leading-zeros": "reads the folder values as numbers, and loses the zeros",
  "merge-creates-table": "fails",
  "overwrite-of-input": "fails, and deletes the data",
  "csv-separator": "reads one column, unless the option sep is set",
  "csv-header-spaces": "keeps the spaces",
  "csv-header-order": "reads it by position, which mixes up the columns",
  "csv-quoted-line-break": "tears such rows apart, unless the option multiLine is set",
  "csv-leading-zeros": "reads numbers, and loses the zeros",
  "csv-single-null": "drops its row",
};

export type Differs = (difference: string, detail: string, origin?: string) => void;

export function describeDifference(difference: string, detail: string): string {
  const onSpark = DIFFERENCES[difference];
  return onSpark ? `${detail} Sparquet on Spark ${onSpark}.` : detail;
}
