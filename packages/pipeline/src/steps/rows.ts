// Steps that keep the columns, and drop or order rows.
import type { Ordering, Syntax } from "@sparquet/engine";
import * as v from "valibot";
import { count, flag, name, names, someNames } from "../document/schema.ts";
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

const MAX_PARTITIONS = 65_536;

const repartition = defineStep(
  "repartition",
  {
    num_partitions: v.nullish(
      v.pipe(
        count,
        v.minValue(1, "There must be at least one partition."),
        v.maxValue(MAX_PARTITIONS, `The most is ${MAX_PARTITIONS}.`),
      ),
    ),
    columns: v.nullish(names),
    coalesce: flag,
    range: flag,
  },
  {
    check({ num_partitions: parts, columns, coalesce, range }, place) {
      if (!parts && !columns?.length) place.fail('A repartition needs "num_partitions" or "columns".');
      if (coalesce && (columns?.length || range)) place.at("coalesce").fail('"coalesce" takes only "num_partitions".');
      if (range && !columns?.length) place.at("range").fail('"range" needs "columns".');
    },
    lower({ num_partitions: parts, coalesce, range }, input, { place }) {
      const keys = place.at("columns").items().map(expressionAt);
      const node = {
        kind: "repartition",
        input,
        count: parts ?? undefined,
        keys,
        onlyFewer: coalesce ?? false,
      } as const;
      return range
        ? { ...node, keys: [], input: { kind: "sort", input, keys: keys.map((key) => orderingOf(key)) } }
        : node;
    },
  },
);

export const ROW_STEPS: readonly StepDefinition[] = [filter, distinct, dropDuplicates, sort, repartition];
