// Jobs whose work is in the formats and shapes of their inputs and outputs.
import { copyTo, parquet, pipelineOf, RESULT, select, sinkTo, WITHOUT_TIMESTAMP, type Workload } from "../workload.ts";

const IS_VALID =
  "country IS NOT NULL AND quantity BETWEEN 1 AND 19 AND coalesce(score <= 99, true) AND regexp_matches(status, '^[A-Z]+$')";
const CHECKED = ["order_id", "status", "country", "quantity", "price", "score"];

export const SHAPES: readonly Workload[] = [
  {
    name: "csv-to-partitions",
    data: ["orders.csv"],
    outputs: ["out/result/*/*.parquet"],
    pipeline: {
      input: { format: "csv", path: "orders.csv" },
      transformations: [WITHOUT_TIMESTAMP],
      output: { ...RESULT, partition_by: ["status"] },
    },
    duckdb: ["COPY (FROM 'orders.csv') TO 'out/result' (FORMAT parquet, COMPRESSION snappy, PARTITION_BY (status))"],
  },
  {
    name: "json-struct-to-json",
    data: ["events.json"],
    spark:
      "SELECT order_id, to_json(struct(order_id AS id, struct(status, quantity) AS order, reference AS ref)) AS value FROM 'events.json'",
    pipeline: {
      input: { format: "json", path: "events.json" },
      transformations: [
        {
          type: "struct",
          column: "payload",
          fields: { id: "order_id", "order.status": "status", "order.quantity": "quantity", ref: "reference" },
        },
        select("order_id", "to_json(payload) AS value"),
      ],
      output: RESULT,
    },
    duckdb: [
      copyTo(
        `SELECT order_id, to_json({'id': order_id, 'order': {'status': status, 'quantity': quantity}, 'ref': reference})::VARCHAR AS value FROM 'events.json'`,
      ),
    ],
  },
  {
    name: "explode",
    data: ["baskets.parquet"],
    spark: "SELECT order_id, address.city AS city, explode(products) AS product FROM 'baskets.parquet'",
    pipeline: pipelineOf("baskets.parquet", select("order_id", "address.city AS city", "explode(products) AS product")),
    duckdb: [copyTo("SELECT order_id, address.city AS city, unnest(products) AS product FROM 'baskets.parquet'")],
    polars: (pl) =>
      sinkTo(
        pl
          .scanParquet("baskets.parquet")
          .select("order_id", pl.col("address").struct.field("city"), pl.col("products").alias("product"))
          .explode("product")
          .filter(pl.col("product").isNotNull()),
      ),
  },
  {
    name: "validate-three-outputs",
    data: ["orders.parquet"],
    outputs: ["out/result/*.parquet", "out/rejected/*.parquet", "out/totals/*.parquet", "out/returns/*.csv"],
    pipeline: {
      input: parquet("orders.parquet"),
      transformations: [select(...CHECKED)],
      validations: {
        on_failure: "warn",
        rules: [
          { type: "not_null", columns: ["country"] },
          { type: "range", column: "quantity", min: 1, max: 19 },
          { type: "range", column: "score", max: 99 },
          { type: "regex", column: "status", pattern: "^[A-Z]+$" },
          { type: "row_count", min: 1 },
          { type: "avg", column: "price", must_be: "> 0" },
        ],
        outputs: { invalid: { format: "parquet", path: "out/rejected" } },
      },
      outputs: [
        RESULT,
        {
          format: "parquet",
          path: "out/totals",
          transformations: [{ type: "group_by", by: ["country"], agg: ["sum(price) AS total"] }],
        },
        {
          format: "csv",
          path: "out/returns",
          columns: ["order_id", "quantity"],
          transformations: [{ type: "filter", condition: "status = 'RETURNED'" }],
        },
      ],
    },
    duckdb: [
      `CREATE VIEW orders AS SELECT ${CHECKED} FROM 'orders.parquet'`,
      `SELECT count_if(country IS NULL), count_if(quantity NOT BETWEEN 1 AND 19), count_if(score > 99),
        count_if(NOT regexp_matches(status, '^[A-Z]+$')), count(*), avg(price) FROM orders`,
      copyTo(`FROM orders WHERE NOT (${IS_VALID})`, "out/rejected"),
      copyTo("FROM orders"),
      copyTo("SELECT country, sum(price) AS total FROM orders GROUP BY ALL", "out/totals"),
      "COPY (SELECT order_id, quantity FROM orders WHERE status = 'RETURNED') TO 'out/returns/part.csv'",
    ],
  },
];
