// Steps that keep the columns, and drop or order rows.
import type { Ordering, Syntax } from "@sparquet/engine";
import * as v from "valibot";
import { name, names, someNames } from "../document/schema.ts";
import { columnAt, expressionAt } from "../document/syntax.ts";
import { defineStep, type StepDefinition } from "./step.ts";

export function orderingOf(operand: Syntax, ascending = true): Ordering {
  return { operand, descending: !ascending, nullsFirst: ascending };
}

const filter = defineStep(
  "filter",
  { condition: name },
  {
    lower: (_, input, { place }) => ({ kind: "filter", input, condition: expressionAt(place.at("condition")) }),
  },
);

const distinct = defineStep("distinct", {}, { lower: (_, input) => ({ kind: "drop_duplicates", input }) });

const dropDuplicates = defineStep(
  "drop_duplicates",
  { columns: v.nullish(names) },
  {
    lower: ({ columns }, input) => ({ kind: "drop_duplicates", input, keys: columns?.length ? columns : undefined }),
  },
);

const sort = defineStep(
  "sort",
  { columns: someNames, ascending: v.nullish(v.union([v.boolean(), v.array(v.boolean())])) },
  {
    check({ columns, ascending }, place) {
      if (Array.isArray(ascending) && ascending.length !== columns.length) {
        place
          .at("ascending")
          .fail(`There are ${columns.length} columns to sort by, but ${ascending.length} directions.`);
      }
    },
    lower({ ascending }, input, { place }) {
      const directionAt = (at: number): boolean => (Array.isArray(ascending) ? ascending[at] : (ascending ?? true));
      const keys = place
        .at("columns")
        .items()
        .map((column, at) => orderingOf(columnAt(column), directionAt(at)));
      return { kind: "sort", input, keys };
    },
  },
);

export const ROW_STEPS: readonly StepDefinition[] = [filter, distinct, dropDuplicates, sort];
