import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { measureProcess, median } from "./measure.ts";

const CASES = 200;
const RUNS = 5;

/** Many cases of a pipeline with a filter, a join and a computed decimal, as one process. */
export function timeTestRunner(cli: string, folder: string, bareNodeMs: number): void {
  const pipeline = {
    name: "tested",
    input: { format: "delta", path: "sales.orders" },
    transformations: [
      { type: "filter", condition: "status <> 'CANCELLED' AND id >= {first}" },
      { type: "join", with: { format: "postgresql", path: "rates" }, on: "currency" },
      { type: "with_column", column: "total", expression: "amount * rate" },
    ],
    output: { format: "delta", path: "analytics.orders" },
  };
  const cases = Array.from({ length: CASES }, (_, id) => ({
    name: `case ${id}`,
    params: { first: id },
    given: {
      "sales.orders": {
        schema: "id BIGINT, status STRING, currency STRING, amount DECIMAL(10,2)",
        rows: [
          [id, "OK", "BRL", id],
          [id + 1, "CANCELLED", "BRL", 3],
        ],
      },
      rates: { rows: [{ currency: "BRL", rate: 2 }] },
    },
    expect: { "analytics.orders": { rows: [{ id, total: 2 * id }] } },
  }));
  writeFileSync(join(folder, "tested.json"), JSON.stringify(pipeline));
  writeFileSync(join(folder, "tested.test.json"), JSON.stringify({ pipeline: "tested.json", cases }));
  const wallMs = median(
    Array.from({ length: RUNS }, () => measureProcess([cli, "test", "tested.test.json"], folder).wallMs),
  );
  console.log(
    `${CASES} test cases as one process: ${wallMs.toFixed(0)} ms, ${(wallMs / bareNodeMs).toFixed(1)} times node -e 0`,
  );
}
