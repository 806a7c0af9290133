// The shape of sparquet.config.json.
import * as v from "valibot";
import { mapOf, name, names, scalar } from "../document/schema.ts";

const target = v.union([
  name,
  v.strictObject({ path: name, format: v.optional(name), options: v.optional(mapOf(v.nullable(scalar))) }),
]);

function described<Schema extends v.GenericSchema>(schema: Schema, text: string): v.GenericSchema {
  return v.pipe(v.optional(schema), v.description(text));
}

const settings = {
  warehouse: described(name, "The folder of named tables."),
  params: described(mapOf(v.nullable(v.union([scalar, v.array(scalar)]))), "Default parameters."),
  configs: described(mapOf(scalar), "Spark configs. A pipeline's own apply over them."),
  plugins: described(names, "Modules that register formats, steps or rules."),
  tables: described(mapOf(target), "From a table's name, or schema.*, to a local path."),
  paths: described(mapOf(target), "From a path's prefix to a local folder."),
};

export const configDocument = v.strictObject({
  $schema: v.optional(v.string()),
  ...settings,
  profiles: described(mapOf(v.strictObject(settings)), "Settings that --profile applies over the others."),
});
