// The library inside one warm process: many small runs, and Arrow tables going in and out.
import { pathToFileURL } from "node:url";
import type * as Library from "@sparquet/pipeline";
import { WORKLOADS } from "./workloads/index.ts";

const SMALL_RUNS = 1000;

export async function timeLibrary(entry: string, workingDirectory: string): Promise<void> {
  const { Sparquet }: typeof Library = await import(pathToFileURL(entry).href);
  const sparquet = new Sparquet({ workingDirectory });
  const run = async (pipeline: object, options?: Library.RunOptions): Promise<void> => {
    const { error } = await sparquet.run({ name: "library", ...pipeline }, options);
    if (error) throw new Error(error);
  };
  const timed = async <Result>(
    label: string,
    count: number,
    unit: string,
    work: () => Promise<Result>,
  ): Promise<Result> => {
    const started = performance.now();
    const result = await work();
    console.log(`${label}: ${((performance.now() - started) / count).toFixed(2)} ms ${unit}`);
    return result;
  };

  const small = WORKLOADS.find(({ name }) => name === "small")?.pipeline as object;
  await timed(`The 20-row job, ${SMALL_RUNS} times in one session`, SMALL_RUNS, "a run", async () => {
    for (let i = 0; i < SMALL_RUNS; i++) await run(small);
  });
  const table = await timed("Parquet to an Arrow table", 1, "in all", () =>
    sparquet.sql("SELECT * FROM parquet.`orders.parquet`"),
  );
  const totals = {
    transformations: [{ type: "group_by", by: ["status"], agg: ["sum(price) AS total"] }],
    output: { format: "view", path: "totals" },
  };
  await timed("That table in, and grouped", 1, "in all", () => run(totals, { input: table }));
  await sparquet.stop();
}
