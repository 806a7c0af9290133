// The group-by and join questions of the public db-benchmark (H2O.ai, DuckDB Labs), as pipelines.
import type { Expr, LazyDataFrame } from "nodejs-polars";
import type { DataName } from "../data.ts";
import {
  copyTo,
  type PolarsModule,
  parquet,
  pipelineOf,
  select,
  sinkTo,
  WITHOUT_TIMESTAMP,
  type Workload,
} from "../workload.ts";

const GROUPS = "h2o-groups.parquet";

/** DuckDB sums integers into 128 bits, which it would write as doubles. */
function withoutHugeSum(aggregate: string): string {
  return aggregate.replace(/^sum\(v[12]\)/, "$&::BIGINT");
}

function grouping(question: number, by: string[], agg: string[], aggregates?: (pl: PolarsModule) => Expr[]): Workload {
  return {
    name: `h2o-group-${question}`,
    data: [GROUPS],
    pipeline: pipelineOf(GROUPS, { type: "group_by", by, agg }),
    duckdb: [copyTo(`SELECT ${by}, ${agg.map(withoutHugeSum)} FROM '${GROUPS}' GROUP BY ALL`)],
    polars:
      aggregates &&
      ((pl) =>
        sinkTo(
          pl
            .scanParquet(GROUPS)
            .groupBy(by)
            .agg(...aggregates(pl)),
        )),
  };
}

function joining(question: number, other: DataName, on: string, how: "inner" | "left"): Workload {
  // The other side has its key as a number and as text.
  const second = `id${((Number(on[2]) + 2) % 6) + 1}`;
  const right = (pl: PolarsModule): LazyDataFrame =>
    pl.scanParquet(other).select(on, pl.col(second).alias("other"), "v2");
  return {
    name: `h2o-join-${question}`,
    data: ["h2o-x.parquet", other],
    pipeline: pipelineOf("h2o-x.parquet", WITHOUT_TIMESTAMP, {
      type: "join",
      with: parquet(other),
      with_transformations: [select(on, `${second} AS other`, "v2")],
      on,
      how,
    }),
    duckdb: [
      copyTo(`SELECT x.*, y.${second} AS other, v2 FROM 'h2o-x.parquet' x ${how} JOIN '${other}' y USING (${on})`),
    ],
    polars: (pl) => sinkTo(pl.scanParquet("h2o-x.parquet").join(right(pl), { on, how })),
  };
}

const TOP_TWO = "row_number() OVER (PARTITION BY id6 ORDER BY v3 DESC)";

export const DB_BENCHMARK: readonly Workload[] = [
  grouping(1, ["id1"], ["sum(v1) AS v1"], (pl) => [pl.col("v1").sum()]),
  grouping(2, ["id1", "id2"], ["sum(v1) AS v1"], (pl) => [pl.col("v1").sum()]),
  grouping(3, ["id3"], ["sum(v1) AS v1", "avg(v3) AS v3"], (pl) => [pl.col("v1").sum(), pl.col("v3").mean()]),
  grouping(4, ["id4"], ["avg(v1) AS v1", "avg(v2) AS v2", "avg(v3) AS v3"], (pl) =>
    ["v1", "v2", "v3"].map((name) => pl.col(name).mean()),
  ),
  grouping(5, ["id6"], ["sum(v1) AS v1", "sum(v2) AS v2", "sum(v3) AS v3"], (pl) =>
    ["v1", "v2", "v3"].map((name) => pl.col(name).sum()),
  ),
  grouping(6, ["id4", "id5"], ["median(v3) AS median", "stddev(v3) AS sd"], (pl) => [
    pl.col("v3").median().alias("median"),
    pl.col("v3").std().alias("sd"),
  ]),
  grouping(7, ["id3"], ["max(v1) - min(v2) AS spread"], (pl) => [
    pl.col("v1").max().sub(pl.col("v2").min()).alias("spread"),
  ]),
  {
    name: "h2o-group-8",
    data: [GROUPS],
    pipeline: pipelineOf(
      GROUPS,
      select("id6", "v3", `${TOP_TWO} AS n`),
      { type: "filter", condition: "n <= 2" },
      select("id6", "v3"),
    ),
    duckdb: [copyTo(`SELECT id6, unnest(max(v3, 2)) AS v3 FROM '${GROUPS}' GROUP BY id6`)],
    spark: `SELECT id6, v3 FROM (SELECT *, ${TOP_TWO} AS n FROM '${GROUPS}') WHERE n <= 2`,
    polars: (pl) => sinkTo(pl.scanParquet(GROUPS).groupBy("id6").agg(pl.col("v3").sort(true).head(2)).explode("v3")),
  },
  grouping(9, ["id2", "id4"], ["pow(corr(v1, v2), 2) AS r2"], (pl) => [pl.pearsonCorr("v1", "v2").pow(2).alias("r2")]),
  grouping(10, ["id1", "id2", "id3", "id4", "id5", "id6"], ["sum(v3) AS v3", "count(*) AS n"], (pl) => [
    pl.col("v3").sum(),
    pl.len().alias("n"),
  ]),
  joining(1, "h2o-small.parquet", "id1", "inner"),
  joining(2, "h2o-medium.parquet", "id2", "inner"),
  joining(3, "h2o-medium.parquet", "id2", "left"),
  joining(4, "h2o-medium.parquet", "id5", "inner"),
  joining(5, "h2o-big.parquet", "id3", "inner"),
];
