import { callSyntax, type Relation, STAR, scalarSyntax, selectFrom, typeText } from "@sparquet/engine";
import * as v from "valibot";
import { choice, count, flag, steps } from "../document/schema.ts";
import { type ShowOptions, showRows, showSchema } from "./show.ts";
import { type Backend, defineStep, type StepDefinition } from "./step.ts";

type Action = (frame: Relation, backend: Backend, options: ShowOptions) => Promise<string>;

const DEFAULT_ROWS = 20;
const DEFAULT_CELL_WIDTH = 20;

const ACTIONS: Readonly<Record<string, Action>> = {
  async show(frame, backend, options) {
    const rows = await backend.rows({ kind: "limit", input: frame, count: scalarSyntax(options.limit + 1) });
    return showRows(rows, options, backend.settings);
  },
  print_schema: async (frame, backend) => showSchema(await backend.schemaOf(frame)),
  count: async (frame, backend) =>
    `count: ${(await backend.rows(selectFrom(frame, [callSyntax("count", STAR)]))).rows[0][0]}`,
  explain: (frame, backend) => backend.explain(frame),
  // The plan shows the columns and predicates that reach each scan.
  pushdown: (frame, backend) => backend.explain(frame),
  columns: async (frame, backend) => `[${(await backend.schemaOf(frame)).map(({ name }) => `'${name}'`).join(", ")}]`,
  dtypes: async (frame, backend) =>
    `[${(await backend.schemaOf(frame)).map(({ name, type }) => `('${name}', '${typeText(type)}')`).join(", ")}]`,
};

const keys = {
  label: v.nullish(v.string()),
  actions: v.nullish(v.array(choice(...Object.keys(ACTIONS)))),
  transformations: steps,
  show_rows: v.nullish(count),
  truncate: v.nullish(v.union([v.boolean(), count])),
  vertical: flag,
  extended: flag,
};

export const debug: StepDefinition = defineStep("debug", keys, {
  async lower(step, input, { backend, reporter, place, apply }) {
    const frame = await apply(place.at("transformations"), input);
    const truncate = (step.truncate ?? true) === true ? DEFAULT_CELL_WIDTH : Number(step.truncate);
    const options = { limit: step.show_rows ?? DEFAULT_ROWS, truncate, vertical: step.vertical ?? false };
    reporter.print(`== ${step.label ?? place.path} ==`);
    for (const action of step.actions ?? ["show", "print_schema"]) {
      reporter.print(await ACTIONS[action.toLowerCase()](frame, backend, options));
    }
    return input;
  },
  async preview(_, input, { backend, place, apply }) {
    await backend.schemaOf(await apply(place.at("transformations"), input));
    return input;
  },
});
