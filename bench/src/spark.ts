// Real Spark on the same job, through the Python in SPARK_PYTHON, which must have pyspark.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Workload } from "./workload.ts";

export interface SparkTimes {
  /** A whole process that runs the job once. */
  readonly coldMs: number;
  /** The job again, in that same session. */
  readonly warmMs: number;
}

const DRIVER = `
import sys, time
from pyspark.sql import SparkSession
spark = (SparkSession.builder.master(f"local[{sys.argv[2]}]").config("spark.ui.enabled", "false")
    .config("spark.ui.showConsoleProgress", "false").config("spark.driver.memory", "6g").getOrCreate())
for attempt in range(2):
    started = time.perf_counter()
    spark.sql(sys.argv[1]).write.mode("overwrite").parquet("out/spark")
print((time.perf_counter() - started) * 1000)
`;

export function timeSpark(workload: Workload, folder: string, threads: number): SparkTimes | undefined {
  const query = workload.spark ?? /^COPY \((.*)\) TO '[^']*parquet'/s.exec(workload.duckdb[0])?.[1];
  if (!query) return undefined;
  const sql = query.replace(/^FROM/, "SELECT * FROM").replace(/'([\w-]+\.(parquet|json))'/g, "$2.`$1`");
  const started = performance.now();
  const printed = execFileSync(process.env.SPARK_PYTHON ?? "python3", ["-c", DRIVER, sql, `${threads}`], {
    cwd: folder,
    env: { ...process.env, SPARK_LOCAL_IP: "127.0.0.1", TZ: "UTC" },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
  });
  const warmMs = Number(printed.trim().split("\n").at(-1));
  const coldMs = performance.now() - started - warmMs;
  rmSync(join(folder, "out"), { recursive: true, force: true });
  return { coldMs, warmMs };
}
