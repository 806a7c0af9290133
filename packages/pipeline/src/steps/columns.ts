// Steps that change the columns and keep the rows.
import {
  aliasSyntax,
  callSyntax,
  parseColumnName,
  parseDataType,
  type Relation,
  type Syntax,
  selectFrom,
} from "@sparquet/engine";
import * as v from "valibot";
import type { Place } from "../document/place.ts";
import { mapOf, name, names, scalar, someNames } from "../document/schema.ts";
import { columnAt, expressionAt, literalAt } from "../document/syntax.ts";
import { defineStep, type StepDefinition } from "./step.ts";

export function withColumn(input: Relation, name: string, operand: Syntax): Relation {
  return { kind: "with_columns", input, columns: [{ name, operand }] };
}

/** Applies a map's entries in order, each to the result of the one before. */
function inOrder(
  map: Place,
  input: Relation,
  change: (input: Relation, key: string, value: Place) => Relation,
): Relation {
  let relation = input;
  for (const [key, value] of map.entries()) relation = { ...change(relation, key, value), origin: value.origin };
  return relation;
}

const select = defineStep(
  "select",
  { columns: someNames },
  {
    lower: (_, input, { place }) => selectFrom(input, place.at("columns").items().map(expressionAt)),
  },
);

const drop = defineStep(
  "drop",
  { columns: names },
  {
    lower: ({ columns }, input) => ({ kind: "drop", input, names: columns }),
  },
);

const rename = defineStep(
  "rename",
  { mappings: mapOf(name) },
  {
    lower: (_, input, { place }) =>
      inOrder(place.at("mappings"), input, (input, from, to) => ({ kind: "rename", input, from, to: to.text })),
  },
);

const cast = defineStep(
  "cast",
  { columns: mapOf(name) },
  {
    lower: (_, input, { place }) =>
      inOrder(place.at("columns"), input, (input, column, { text, origin }) => {
        const operand = parseColumnName(column, origin);
        return withColumn(input, column, {
          kind: "cast",
          operand,
          type: parseDataType(text, origin),
          span: operand.span,
        });
      }),
  },
);

const columnKeys = { column: v.nullish(name), name: v.nullish(name) };

const withColumnStep = defineStep(
  "with_column",
  { ...columnKeys, expression: v.nullish(name), columns: v.nullish(mapOf(name)) },
  {
    check({ column, name, expression, columns }, place) {
      const isValid = columns ? !(column ?? name ?? expression) : (column ?? name) && expression;
      if (!isValid) place.fail('with_column takes either "column" and "expression", or a map in "columns".');
    },
    lower: ({ columns }, input, { place }) =>
      columns
        ? inOrder(place.at("columns"), input, (input, column, value) => withColumn(input, column, expressionAt(value)))
        : withColumn(input, place.atAny("column", "name").text, expressionAt(place.at("expression"))),
  },
);

type FieldTree = Map<string, FieldTree | Place>;

/** Dotted keys and nested maps merge, in order of first mention. */
function addFields(tree: FieldTree, fields: Place): FieldTree {
  if (Array.isArray(fields.value) || fields.entries().length === 0)
    fields.fail("Expected an expression, or a map of fields.");
  for (const [key, value] of fields.entries()) {
    const path = key.split(".");
    const leaf = typeof value.value === "string" ? path.pop() : undefined;
    const clash = (): never =>
      value.fail(`The field "${key}" clashes with another: a path is a value or a map, and only once.`);
    let parent = tree;
    for (const part of path) {
      const child = parent.get(part) ?? new Map();
      parent.set(part, child);
      parent = child instanceof Map ? child : clash();
    }
    if (leaf === undefined) addFields(parent, value);
    else if (parent.has(leaf)) clash();
    else parent.set(leaf, value);
  }
  return tree;
}

function structOf(tree: FieldTree): Syntax {
  const fields = [...tree].map(([name, child]) =>
    aliasSyntax(child instanceof Map ? structOf(child) : expressionAt(child), name),
  );
  return callSyntax("struct", ...fields);
}

const struct = defineStep(
  "struct",
  { ...columnKeys, fields: mapOf(v.unknown()) },
  {
    check({ column, name }, place) {
      if (!(column ?? name)) place.fail("The key `column` is missing.");
    },
    lower: (_, input, { place }) =>
      withColumn(input, place.atAny("column", "name").text, structOf(addFields(new Map(), place.at("fields")))),
  },
);

const fillNa = defineStep(
  "fill_na",
  { value: v.union([scalar, mapOf(scalar)]), columns: v.nullish(names) },
  {
    lower({ value, columns }, input, { place }) {
      if (typeof value === "object") {
        return inOrder(place.at("value"), input, (input, column, fill) => {
          const columns = [parseColumnName(column, fill.origin)];
          return { kind: "fill_na", input, value: literalAt(fill), columns, matchingType: false };
        });
      }
      const listed = columns?.length ? place.at("columns").items().map(columnAt) : undefined;
      return { kind: "fill_na", input, value: literalAt(place.at("value")), columns: listed, matchingType: true };
    },
  },
);

export const COLUMN_STEPS: readonly StepDefinition[] = [select, drop, rename, cast, withColumnStep, struct, fillNa];
