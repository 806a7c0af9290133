// Reads back what the command line wrote.
import { deepEqual } from "node:assert/strict";
import { type PipelineResult, Sparquet, SparquetError } from "sparquet-local";

const sparquet = new Sparquet({ threads: 2 });
const totals = await sparquet.sql("SELECT count(*), sum(bigint(text) - id * 7) FROM parquet.`large`");
deepEqual(totals.get(0)?.toArray(), [3_000_000n, 0n]);

const revenue = await sparquet.sql("SELECT count(*) > 0 FROM delta.`shop/out/orders` WHERE region = 'br'");
deepEqual(revenue.get(0)?.toArray(), [true]);

const result: PipelineResult = await sparquet.run({
  name: "copy",
  input: { format: "delta", path: "shop/out/orders" },
  output: { format: "iceberg", path: "./copy" },
});
deepEqual(result.error, null);

const error = await sparquet.sql("SELECT nothing").catch((thrown: unknown) => thrown);
// @ts-expect-error An import that the declarations cannot resolve would be `any`, and allow this.
deepEqual(error instanceof SparquetError && error.noSuchField, undefined);
await sparquet.stop();
