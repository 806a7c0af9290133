import { parseArgs } from "node:util";
import { Sparquet } from "@sparquet/pipeline";
import { Answerer } from "../conformance/support/sql-answers.ts";
import { compareExamples } from "./examples.ts";
import { compareRandom } from "./random.ts";
import { Spark } from "./spark.ts";

const { values } = parseArgs({
  options: {
    examples: { type: "boolean" },
    loose: { type: "boolean" },
    stress: { type: "boolean" },
    seed: { type: "string", default: `${Date.now() % 1e9}` },
    expressions: { type: "string", default: "1000" },
    queries: { type: "string", default: "50" },
    shrink: { type: "string", default: "30" },
  },
});
const [seed, expressions, queries, shrink] = [values.seed, values.expressions, values.queries, values.shrink].map(
  Number,
);
const spark = new Spark();
const engine = new Answerer((options) => new Sparquet({ spark: options, threads: 1, stress: values.stress }));
try {
  if (!values.examples) console.log(`Seed ${seed}`);
  const passed = await (values.examples
    ? compareExamples(spark, engine)
    : compareRandom(spark, engine, { seed, expressions, queries, shrink, loose: values.loose }));
  process.exitCode = passed ? 0 : 1;
} finally {
  spark.stop();
  await engine.stop();
}
