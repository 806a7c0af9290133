// Pipelines whose results were recorded from Sparquet on Spark.
import { describe, test } from "vitest";
import { casesOf, checkCase } from "./support/pipeline-cases.ts";

const SUITES = ["seeds", "parameters", "joins", "validations", "transformations", "jobs", "delta", "formats"];

describe.each(SUITES)("%s", (suite) => {
  for (const recorded of casesOf(suite)) test(recorded.name, () => checkCase(recorded));
});
