// Generates schema/pipeline.schema.json from the definitions that check documents. Refresh it with `vitest -u`.
import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { configDocument } from "../src/config/schema.ts";
import { pipelineDocument, steps } from "../src/document/schema.ts";
import { RULES } from "../src/rules/registry.ts";
import { STEPS } from "../src/steps/registry.ts";

function convert(schema) {
  const { $schema, ...converted } = toJsonSchema(schema, {
    errorMode: "ignore",
    overrideSchema({ valibotSchema }) {
      if (valibotSchema === steps) return { type: ["array", "null"], items: { $ref: "#/definitions/step" } };
      const record = valibotSchema.pipe?.find(({ type }) => type === "record");
      return record && { type: "object", additionalProperties: convert(record.value) };
    },
  });
  return converted;
}

/** The keys of the definition that `type` names. Other types may come from plugins. */
function byType(registry, adapt = (schema) => schema) {
  return {
    type: "object",
    properties: { type: { type: "string", examples: [...registry.keys()] } },
    allOf: [...registry.values()].map(({ type, schema }) => ({
      if: { not: { properties: { type: { const: type } }, required: ["type"] } },
      else: adapt(convert(schema)),
    })),
  };
}

// With `targets`, a rule's keys may be in its items.
function withTargets({ properties, required, ...rest }) {
  const targets = { type: "array", minItems: 1, items: { type: "object" } };
  return { ...rest, properties: { ...properties, targets }, anyOf: [{ required }, { required: ["targets"] }] };
}

test("the shipped JSON Schema is current", async () => {
  const document = convert(pipelineDocument);
  document.properties.validations.anyOf[0].properties.rules = {
    type: ["array", "null"],
    items: { $ref: "#/definitions/rule" },
  };
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Sparquet pipeline",
    ...document,
    definitions: {
      step: { ...byType(STEPS), anyOf: [{ required: ["type"] }, { required: ["$include"] }] },
      rule: byType(RULES, withTargets),
    },
  };
  await expect(`${JSON.stringify(schema)}\n`).toMatchFileSnapshot("../../../schema/pipeline.schema.json");
});

test("the config's JSON Schema is current", async () => {
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "sparquet.config.json",
    ...convert(configDocument),
  };
  await expect(`${JSON.stringify(schema)}\n`).toMatchFileSnapshot("../../../schema/config.schema.json");
});
