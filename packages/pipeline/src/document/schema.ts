// The shape of a pipeline document. Each step and rule brings its own.
import { didYouMean } from "@sparquet/engine";
import * as v from "valibot";

/** In any letter case. */
export function choice(...choices: string[]): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.check(
      (text) => choices.includes(text.toLowerCase()),
      ({ input }) => `"${input}" is not one of ${choices.join(", ")}. ${didYouMean(input, choices)}`,
    ),
    v.examples(choices),
  );
}

export const name = v.pipe(v.string(), v.nonEmpty("This cannot be empty."));
export const names = v.array(name);
export const someNames = v.pipe(names, v.nonEmpty("This list cannot be empty."));
export const scalar = v.union([v.string(), v.number(), v.boolean()]);
export const flag = v.nullish(v.boolean());
export const count = v.pipe(
  v.number(),
  v.integer("This must be a whole number."),
  v.minValue(0, "This cannot be negative."),
);
/** Checked one by one, against the registry. */
export const steps = v.nullish(v.array(v.unknown()));

export function mapOf<Value extends v.GenericSchema>(
  value: Value,
): v.GenericSchema<Record<string, v.InferInput<Value>>> {
  // A record alone would take a list, as a map from its positions.
  const isNoList = v.check((input: unknown) => !Array.isArray(input), "Expected an object, but found a list.");
  return v.pipe(v.any(), isNoList, v.record(v.string(), value));
}

const sourceEntries = {
  format: name,
  path: name,
  options: v.nullish(mapOf(v.nullable(v.union([scalar, v.array(scalar)])))),
};
export const source = v.strictObject(sourceEntries);

const destinationEntries = {
  ...sourceEntries,
  mode: v.nullish(choice("overwrite", "append", "merge", "error", "errorifexists", "ignore")),
  partition_by: v.nullish(names),
  columns: v.nullish(names),
  transformations: steps,
};
export const destination = v.strictObject(destinationEntries);

const validations = v.strictObject({
  on_failure: v.nullish(choice("fail", "warn", "skip")),
  rules: v.nullish(v.array(v.unknown())),
  report: v.nullish(destination),
  outputs: v.nullish(
    v.strictObject({
      valid: v.nullish(destination),
      invalid: v.nullish(v.strictObject({ ...destinationEntries, rules: v.nullish(names), annotate: v.nullish(name) })),
    }),
  ),
  cache: flag,
});

const spark = v.nullish(
  v.strictObject({ app_name: v.nullish(v.string()), master: v.nullish(v.string()), configs: v.nullish(mapOf(scalar)) }),
);

export const pipelineDocument = v.strictObject({
  $schema: v.nullish(v.string()),
  name: v.nullish(v.string()),
  description: v.nullish(v.string()),
  spark,
  input: v.nullish(source),
  transformations: steps,
  validations: v.nullish(validations),
  output: v.nullish(destination),
  outputs: v.nullish(v.array(destination)),
});
