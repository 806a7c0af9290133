// Reading and writing each format, with as little else to do as can be.
import type { DataName } from "../data.ts";
import { copyTo, parquet, pipelineOf, RESULT, select, sinkTo, WITHOUT_TIMESTAMP, type Workload } from "../workload.ts";

const ORDER_COLUMNS =
  "order_id customer_id product_id session_id status country quantity price score ordered_at ship_date reference".split(
    " ",
  );
const EVENT_COLUMNS = ["order_id", "status", "country", "quantity", "score", "reference"];
const ORDER_SCHEMA = `order_id bigint, customer_id bigint, product_id int, session_id bigint, status text, country text,
  quantity int, price decimal(10, 2), score double, ordered_at timestamptz, ship_date date, reference text`;

function greatest(columns: readonly string[]): string[] {
  return columns.map((column) => `max(${column}) AS ${column}`);
}

/** The greatest value of each column. An engine must decode them all, unless the file's statistics have the answer. */
function reading(
  name: string,
  file: DataName,
  columns: readonly string[],
  source: object,
  from = `'${file}'`,
): Workload {
  const agg = greatest(columns);
  return {
    name,
    suite: "formats",
    data: [file],
    pipeline: { input: { path: file, ...source }, transformations: [select(...agg)], output: RESULT },
    duckdb: [copyTo(`SELECT ${agg} FROM ${from}`)],
  };
}

function writing(format: "csv" | "json"): Workload {
  const path = `out/result/part.${format}`;
  return {
    name: `write-${format}`,
    suite: "formats",
    data: ["orders.parquet"],
    outputs: [`out/result/*.${format}`],
    pipeline: {
      input: parquet("orders.parquet"),
      transformations: [select(...EVENT_COLUMNS)],
      output: { ...RESULT, format },
    },
    duckdb: [`COPY (SELECT ${EVENT_COLUMNS} FROM 'orders.parquet') TO '${path}'`],
    polars:
      format === "csv"
        ? (pl) =>
            pl
              .scanParquet("orders.parquet")
              .select(...EVENT_COLUMNS)
              .sinkCSV(path)
              .collect()
        : undefined,
  };
}

function copying(name: string, file: DataName): Workload {
  return {
    name,
    suite: "formats",
    data: [file],
    pipeline: pipelineOf(file, WITHOUT_TIMESTAMP),
    duckdb: [copyTo(`FROM '${file}'`)],
    polars: (pl) => sinkTo(pl.scanParquet(file)),
  };
}

export const FORMATS: readonly Workload[] = [
  {
    ...reading("max-of-parquet", "orders.parquet", ORDER_COLUMNS, { format: "parquet" }),
    polars: (pl) => sinkTo(pl.scanParquet("orders.parquet").max()),
  },
  {
    // The filter keeps DuckDB from answering with the statistics alone.
    ...reading("read-parquet", "orders.parquet", ORDER_COLUMNS, {}, "'orders.parquet' WHERE quantity <> 7"),
    pipeline: pipelineOf(
      "orders.parquet",
      { type: "filter", condition: "quantity <> 7" },
      select(...greatest(ORDER_COLUMNS)),
    ),
    polars: (pl) => sinkTo(pl.scanParquet("orders.parquet").filter(pl.col("quantity").neq(7)).max()),
  },
  {
    ...reading("read-csv-inferred", "orders.csv", ORDER_COLUMNS, { format: "csv" }),
    polars: (pl) => sinkTo(pl.scanCSV("orders.csv", { parseDates: true }).max()),
  },
  reading(
    "read-csv-with-schema",
    "orders.csv",
    ORDER_COLUMNS,
    {
      format: "csv",
      options: { schema: ORDER_SCHEMA.replaceAll("text", "string").replace("timestamptz", "timestamp") },
    },
    `read_csv('orders.csv', header = true, columns = {${ORDER_SCHEMA.replace(/(\w+) (\w+(?:\(.*?\))?)/g, "$1: '$2'")}})`,
  ),
  {
    ...reading("read-json", "events.json", EVENT_COLUMNS, { format: "json" }),
    polars: (pl) => sinkTo(pl.scanJson("events.json").max()),
  },
  copying("copy-parquet", "orders.parquet"),
  copying("copy-nested-parquet", "baskets.parquet"),
  writing("csv"),
  writing("json"),
];
