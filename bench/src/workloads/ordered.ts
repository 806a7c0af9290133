import { copyTo, pipelineOf, select, sinkTo, type Workload } from "../workload.ts";

const BY_CUSTOMER = "PARTITION BY customer_id ORDER BY ordered_at";
const COLUMNS = ["order_id", "customer_id", "status", "price", "ordered_at"];

export const ORDERED: readonly Workload[] = [
  {
    name: "sort",
    orderedBy: "status, ordered_at",
    data: ["orders.parquet"],
    pipeline: pipelineOf("orders.parquet", select(...COLUMNS), { type: "sort", columns: ["status", "ordered_at"] }),
    duckdb: [copyTo(`SELECT ${COLUMNS} FROM 'orders.parquet' ORDER BY status, ordered_at`)],
    polars: (pl) => sinkTo(pl.scanParquet("orders.parquet").select(COLUMNS).sort(["status", "ordered_at"])),
  },
  {
    name: "latest-per-key",
    data: ["orders.parquet"],
    pipeline: pipelineOf(
      "orders.parquet",
      { type: "with_column", column: "n", expression: `row_number() OVER (${BY_CUSTOMER} DESC)` },
      { type: "filter", condition: "n = 1" },
      select(...COLUMNS),
    ),
    duckdb: [
      copyTo(`SELECT unnest(arg_max(struct_pack(${COLUMNS}), ordered_at)) FROM 'orders.parquet' GROUP BY customer_id`),
    ],
    spark: `SELECT ${COLUMNS} FROM (SELECT *, row_number() OVER (${BY_CUSTOMER} DESC) AS n FROM 'orders.parquet') WHERE n = 1`,
    polars: (pl) =>
      sinkTo(
        pl
          .scanParquet("orders.parquet")
          .select(COLUMNS)
          .filter(pl.col("ordered_at").eq(pl.col("ordered_at").max().over("customer_id"))),
      ),
  },
  {
    name: "running-total",
    data: ["orders.parquet"],
    pipeline: pipelineOf(
      "orders.parquet",
      select("order_id", `sum(price) OVER (${BY_CUSTOMER} ROWS UNBOUNDED PRECEDING) AS spent`),
    ),
    duckdb: [
      copyTo(
        `SELECT order_id, sum(price) OVER (${BY_CUSTOMER} ROWS UNBOUNDED PRECEDING) AS spent FROM 'orders.parquet'`,
      ),
    ],
    // Its streaming writer fails on this plan.
    polars: async (pl) =>
      pl
        .scanParquet("orders.parquet")
        .sort("ordered_at")
        .select("order_id", pl.col("price").cumSum().over("customer_id").alias("spent"))
        .collectSync()
        .writeParquet("out/result/part.parquet", { compression: "snappy" }),
  },
];
