import { copyTo, parquet, RESULT, WITHOUT_TIMESTAMP, type Workload } from "../workload.ts";

const PRODUCT = "product_id = 4321";

function filter(condition: string): object {
  return { type: "filter", condition };
}

function fromOrders(output: object, ...steps: object[]): object {
  return { input: parquet("orders.parquet"), transformations: [WITHOUT_TIMESTAMP, ...steps], output };
}

/** DuckDB finds the files by their keys, and writes their other rows and the new ones. It keeps no log. */
function merge(name: string, format: "delta" | "iceberg", changed: (rows: number) => string): Workload {
  const path = `orders-${format}`;
  const data = format === "delta" ? "out/table" : "out/table/data";
  const changes = `${name}-changes`;
  const source = `'${changes}/*.parquet'`;
  const restock = { type: "with_column", column: "quantity", expression: "quantity + 1" };
  return {
    name,
    suite: "tables",
    data: ["orders.parquet"],
    made: {
      [path]: () => fromOrders({ format, path }),
      [changes]: (rows) => fromOrders({ format: "parquet", path: changes }, filter(changed(rows)), restock),
    },
    freshTable: path,
    outputs: [`${data}/*.parquet`],
    pipeline: {
      input: { format: "parquet", path: changes },
      transformations: [WITHOUT_TIMESTAMP],
      output: { format, path: "out/table", mode: "merge", options: { merge_keys: ["order_id"] } },
    },
    duckdb: [
      `SET VARIABLE touched = (SELECT list(DISTINCT filename) FROM read_parquet('${data}/*.parquet', filename = true) t
        SEMI JOIN ${source} s USING (order_id))`,
      `COPY (SELECT t.* FROM read_parquet(getvariable('touched')) t ANTI JOIN ${source} s USING (order_id) UNION ALL FROM ${source})
        TO '${data}' (FORMAT parquet, COMPRESSION snappy, PER_THREAD_OUTPUT, OVERWRITE_OR_IGNORE)`,
    ],
  };
}

function merges(name: string, changed: (rows: number) => string): Workload[] {
  return [merge(name, "delta", changed), { ...merge(`${name}-iceberg`, "iceberg", changed), baseline: name }];
}

function readPartition(name: string, kept: string): Workload {
  const path = `${name}-delta`;
  const table = { format: "delta", path, partition_by: ["product_id"] };
  return {
    name,
    suite: "tables",
    data: ["orders.parquet"],
    made: {
      [path]: () =>
        fromOrders(table, filter(`order_id < 1000000 AND ${kept}`), { type: "sort", columns: ["product_id"] }),
    },
    pipeline: {
      input: { format: "delta", path },
      transformations: [WITHOUT_TIMESTAMP, filter(PRODUCT)],
      output: RESULT,
    },
    // It is told the folder, and reads no log.
    duckdb: [copyTo(`FROM '${path}/${PRODUCT.replaceAll(" ", "")}/*.parquet'`)],
  };
}

function scan(format: string): Workload {
  const path = `orders-${format}`;
  const totals = { type: "group_by", by: ["status"], agg: ["sum(price) AS total"] };
  return {
    name: `scan-${format}`,
    suite: "tables",
    data: ["orders.parquet"],
    made: { [path]: () => fromOrders({ format, path }) },
    pipeline: { input: { format, path }, transformations: [totals], output: RESULT },
    duckdb: [copyTo(`SELECT status, sum(price) AS total FROM '${path}/**/*.parquet' GROUP BY status`)],
  };
}

export const TABLES: readonly Workload[] = [
  { ...merge("delta-merge", "delta", () => "order_id % 100 = 0"), suite: undefined },
  ...merges("merge-spread", () => "order_id % 100 = 0"),
  ...merges("merge-one-file", (rows) => `order_id < ${Math.ceil(rows / 100)}`),
  readPartition("partition-alone", PRODUCT),
  { ...readPartition("partition-of-10000", "true"), baseline: "partition-alone" },
  scan("delta"),
  { ...scan("iceberg"), baseline: "scan-delta" },
];
