import { copyTo, parquet, pipelineOf, RESULT, select, sinkTo, WITHOUT_TIMESTAMP, type Workload } from "../workload.ts";

export const RELATIONAL: readonly Workload[] = [
  {
    name: "small",
    data: ["small.csv"],
    outputs: ["out/result/*.csv"],
    pipeline: {
      input: { format: "csv", path: "small.csv" },
      transformations: [
        { type: "filter", condition: "status <> 'CANCELLED'" },
        { type: "select", columns: ["order_id", "status", "quantity * 2 AS doubled"] },
      ],
      output: { format: "csv", path: "out/result" },
    },
    duckdb: [
      `COPY (SELECT order_id, status, quantity * 2 AS doubled FROM 'small.csv' WHERE status <> 'CANCELLED') TO 'out/result/part.csv'`,
    ],
    polars: async (pl) =>
      pl
        .scanCSV("small.csv")
        .filter(pl.col("status").neq(pl.lit("CANCELLED")))
        .select("order_id", "status", pl.col("quantity").mul(2).cast(pl.Int64).alias("doubled"))
        .collectSync()
        .writeCSV("out/result/part.csv"),
  },
  {
    name: "filter-compute-write",
    data: ["orders.parquet"],
    pipeline: {
      input: parquet("orders.parquet"),
      transformations: [
        { type: "filter", condition: "status <> 'CANCELLED' AND quantity > 8" },
        { type: "with_column", column: "revenue", expression: "quantity * price" },
        { type: "with_column", column: "grade", expression: "CASE WHEN score > 50 THEN 'high' ELSE 'low' END" },
        {
          type: "select",
          columns: ["order_id", "customer_id", "country", "revenue", "grade", "score", "ordered_at", "reference"],
        },
      ],
      output: RESULT,
    },
    duckdb: [
      copyTo(`SELECT order_id, customer_id, country, quantity * price AS revenue,
          CASE WHEN score > 50 THEN 'high' ELSE 'low' END AS grade, score, ordered_at, reference
        FROM 'orders.parquet' WHERE status <> 'CANCELLED' AND quantity > 8`),
    ],
    polars: (pl) =>
      sinkTo(
        pl
          .scanParquet("orders.parquet")
          .filter(pl.col("status").neq(pl.lit("CANCELLED")).and(pl.col("quantity").gt(8)))
          .select(
            "order_id",
            "customer_id",
            "country",
            pl.col("quantity").mul(pl.col("price")).alias("revenue"),
            pl.when(pl.col("score").gt(50)).then(pl.lit("high")).otherwise(pl.lit("low")).alias("grade"),
            "score",
            "ordered_at",
            "reference",
          ),
      ),
  },
  {
    name: "group-few",
    data: ["orders.parquet"],
    pipeline: {
      input: parquet("orders.parquet"),
      transformations: [
        {
          type: "group_by",
          by: ["country", "status"],
          agg: ["count(*) AS orders", "sum(price) AS total", "avg(score) AS score", "max(quantity) AS most"],
        },
      ],
      output: RESULT,
    },
    duckdb: [
      copyTo(`SELECT country, status, count(*) AS orders, sum(price) AS total, avg(score) AS score, max(quantity) AS most
        FROM 'orders.parquet' GROUP BY ALL`),
    ],
    polars: (pl) =>
      sinkTo(
        pl
          .scanParquet("orders.parquet")
          .groupBy(["country", "status"])
          .agg(
            pl.len().alias("orders"),
            pl.col("price").sum().alias("total"),
            pl.col("score").mean(),
            pl.col("quantity").max().alias("most"),
          ),
      ),
  },
  {
    name: "join-group",
    data: ["orders.parquet", "customers.parquet"],
    pipeline: {
      input: parquet("orders.parquet"),
      transformations: [
        { type: "join", with: parquet("customers.parquet"), on: "customer_id" },
        {
          type: "group_by",
          by: ["segment", "status"],
          agg: ["sum(quantity * price) AS revenue", "count(*) AS orders"],
        },
      ],
      output: RESULT,
    },
    duckdb: [
      copyTo(`SELECT segment, status, sum(quantity * price) AS revenue, count(*) AS orders
        FROM 'orders.parquet' JOIN 'customers.parquet' USING (customer_id) GROUP BY ALL`),
    ],
    polars: (pl) =>
      sinkTo(
        pl
          .scanParquet("orders.parquet")
          .join(pl.scanParquet("customers.parquet"), { on: "customer_id" })
          .groupBy(["segment", "status"])
          .agg(pl.col("quantity").mul(pl.col("price")).sum().alias("revenue"), pl.len().alias("orders")),
      ),
  },
  {
    name: "group-many",
    data: ["orders.parquet"],
    pipeline: pipelineOf("orders.parquet", {
      type: "group_by",
      by: ["session_id"],
      agg: ["count(*) AS orders", "sum(price) AS total", "max(ordered_at) AS latest"],
    }),
    duckdb: [
      copyTo(
        "SELECT session_id, count(*) AS orders, sum(price) AS total, max(ordered_at) AS latest FROM 'orders.parquet' GROUP BY ALL",
      ),
    ],
    polars: (pl) =>
      sinkTo(
        pl
          .scanParquet("orders.parquet")
          .groupBy("session_id")
          .agg(
            pl.len().alias("orders"),
            pl.col("price").sum().alias("total"),
            pl.col("ordered_at").max().alias("latest"),
          ),
      ),
  },
  {
    name: "distinct",
    data: ["orders.parquet"],
    pipeline: pipelineOf("orders.parquet", select("customer_id", "country", "status"), { type: "distinct" }),
    duckdb: [copyTo("SELECT DISTINCT customer_id, country, status FROM 'orders.parquet'")],
    polars: (pl) => sinkTo(pl.scanParquet("orders.parquet").select("customer_id", "country", "status").unique()),
  },
  {
    name: "star-join",
    data: ["orders.parquet", "customers.parquet", "products.parquet", "days.parquet"],
    pipeline: pipelineOf(
      "orders.parquet",
      { type: "join", with: parquet("customers.parquet"), on: "customer_id" },
      { type: "join", with: parquet("products.parquet"), on: "product_id" },
      { type: "join", with: parquet("days.parquet"), on: "ship_date" },
      { type: "filter", condition: "quarter < 4 AND segment <> 'segment_3'" },
      { type: "group_by", by: ["segment", "category", "quarter"], agg: ["sum(price) AS total"] },
    ),
    duckdb: [
      copyTo(`SELECT segment, category, quarter, sum(price) AS total FROM 'orders.parquet'
        JOIN 'customers.parquet' USING (customer_id) JOIN 'products.parquet' USING (product_id) JOIN 'days.parquet' USING (ship_date)
        WHERE quarter < 4 AND segment <> 'segment_3' GROUP BY ALL`),
    ],
    polars: (pl) =>
      sinkTo(
        pl
          .scanParquet("orders.parquet")
          .join(pl.scanParquet("customers.parquet"), { on: "customer_id" })
          .join(pl.scanParquet("products.parquet"), { on: "product_id" })
          .join(pl.scanParquet("days.parquet"), { on: "ship_date" })
          .filter(
            pl
              .col("quarter")
              .lt(4)
              .and(pl.col("segment").neq(pl.lit("segment_3"))),
          )
          .groupBy(["segment", "category", "quarter"])
          .agg(pl.col("price").sum().alias("total")),
      ),
  },
  {
    name: "text-join",
    data: ["orders.parquet", "payments.parquet"],
    pipeline: pipelineOf(
      "orders.parquet",
      { type: "join", with: parquet("payments.parquet"), on: "reference" },
      select("order_id", "price - paid AS owed"),
    ),
    duckdb: [
      copyTo("SELECT order_id, price - paid AS owed FROM 'orders.parquet' JOIN 'payments.parquet' USING (reference)"),
    ],
    polars: (pl) =>
      sinkTo(
        pl
          .scanParquet("orders.parquet")
          .join(pl.scanParquet("payments.parquet"), { on: "reference" })
          .select("order_id", pl.col("price").sub(pl.col("paid")).alias("owed")),
      ),
  },
  ...[true, false].map(keyLookUp),
];

/** A few neighbouring keys against a large table that is sorted by them. */
function keyLookUp(collects: boolean): Workload {
  const collect = [{ type: "checkpoint" }, { type: "collect", column: "order_id", as: "ids" }];
  const narrowing = collects ? [{ type: "filter", condition: "order_id IN ({{ids}})" }] : [];
  const join = {
    type: "join",
    with: parquet("sorted.parquet"),
    with_transformations: narrowing,
    on: "order_id",
    how: "left",
  };
  return {
    name: collects ? "collect-pushdown" : "join-pushdown",
    data: ["wanted.parquet", "sorted.parquet"],
    pipeline: pipelineOf("wanted.parquet", WITHOUT_TIMESTAMP, ...(collects ? collect : []), join),
    duckdb: [copyTo("FROM 'wanted.parquet' LEFT JOIN 'sorted.parquet' USING (order_id)")],
    polars: (pl) =>
      sinkTo(pl.scanParquet("wanted.parquet").join(pl.scanParquet("sorted.parquet"), { on: "order_id", how: "left" })),
  };
}
