import { parseQuery, type Relation } from "@sparquet/engine";
import * as v from "valibot";
import { name } from "../document/schema.ts";
import { defineStep, type StepDefinition } from "./step.ts";

/** A query that sees the frames by name, as they are now. */
export function queryAt(
  { text, origin }: { text: string; origin?: string },
  frames: ReadonlyMap<string, Relation>,
): Relation {
  const definitions = [...frames].map(([name, query]) => ({ name, query }));
  return {
    kind: "with",
    definitions,
    closed: true,
    written: text,
    input: { kind: "alias", input: parseQuery(text, origin) },
  };
}

export const sql: StepDefinition = defineStep(
  "sql",
  { query: name, view_name: v.nullish(name) },
  {
    lower({ view_name: viewName }, input, { place, frames }) {
      frames.set(viewName ?? "_df", input);
      return queryAt(place.at("query"), frames);
    },
  },
);
