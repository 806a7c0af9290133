// One workload on one peer, as a process of its own: run-peer.js PEER WORKLOAD THREADS
import type { Workload } from "./workload.ts";
import { WORKLOADS } from "./workloads/index.ts";

const [peer, name, threads] = process.argv.slice(2);
const workload = WORKLOADS.find((each) => each.name === name) as Workload;

if (peer === "duckdb") {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const connection = await (await DuckDBInstance.create(":memory:", { threads })).connect();
  for (const statement of workload.duckdb) await connection.run(statement);
} else {
  await workload.polars?.((await import("nodejs-polars")).default);
}
