import { fail, type Relation, type Syntax, scalarSyntax, valueSyntax } from "@sparquet/engine";
import * as v from "valibot";
import { name, names, scalar, someNames } from "../document/schema.ts";
import { columnAt, expressionAt, literalAt } from "../document/syntax.ts";
import { orderingOf } from "./rows.ts";
import { defineStep, type StepDefinition, type StepSite } from "./step.ts";

/** Spark's `spark.sql.pivotMaxValues`. */
const MAX_PIVOT_VALUES = 10_000;

const pivot = v.union([name, v.strictObject({ column: name, values: v.nullish(v.array(v.nullable(scalar))) })]);

export const groupBy: StepDefinition = defineStep(
  "group_by",
  { by: names, agg: someNames, pivot: v.nullish(pivot) },
  {
    async lower(step, input, site) {
      const { place } = site;
      const by = place.at("by").items().map(columnAt);
      const aggregates = place.at("agg").items().map(expressionAt);
      if (!step.pivot)
        return { kind: "select", input, items: [...by, ...aggregates], grouping: { kind: "keys", keys: by } };
      const column = columnAt(typeof step.pivot === "string" ? place.at("pivot") : place.at("pivot").at("column"));
      const listed = place.at("pivot").at("values").items().map(literalAt);
      const values = listed.length > 0 ? listed : await valuesOf(column, input, site);
      return { kind: "pivot", input, by, column, values, aggregates };
    },
  },
);

async function valuesOf(column: Syntax, input: Relation, { backend }: StepSite): Promise<Syntax[]> {
  const distinct: Relation = { kind: "select", input, items: [column], distinct: true };
  const sorted: Relation = { kind: "sort", input: distinct, keys: [orderingOf(scalarSyntax(1))], positional: true };
  const { schema, rows } = await backend.rows({
    kind: "limit",
    input: sorted,
    count: scalarSyntax(MAX_PIVOT_VALUES + 1),
  });
  if (rows.length > MAX_PIVOT_VALUES) {
    fail(
      "TOO_MANY_PIVOT_VALUES",
      `The pivot column has more than ${MAX_PIVOT_VALUES} values.`,
      'List the wanted ones in "values".',
    );
  }
  return rows.map(([value]) => valueSyntax(value, schema[0].type));
}
