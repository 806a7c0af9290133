import {
  didYouMean,
  fail,
  newAttribute,
  type Plan,
  quoteName,
  type StoredTable,
  scanOf,
  type Table,
} from "@sparquet/engine";
import type { Connector, ConnectorContext, Source } from "../connector.ts";
import { flag, oneOf, readOptions, rejectUnknownOptions } from "../options.ts";
import { conformTo } from "../schema/conform.ts";
import { asNullable, mergeSchemas } from "../schema/merge.ts";

const OPTIONS = { scope: oneOf("session", "global"), cache: flag };
const GLOBAL_PREFIX = "global_temp.";

export const view: Connector = {
  async open(source, { views }) {
    const name = viewName(source);
    const hint =
      didYouMean(name, views.names()) ?? "A view lasts for one session: run the pipeline that writes it first.";
    return views.get(name) ?? fail("TABLE_OR_VIEW_NOT_FOUND", `The view ${quoteName(name)} cannot be found.`, hint);
  },

  async prepare(destination, rows, context) {
    const { mode } = destination;
    const name = viewName(destination);
    if (mode === "merge") fail("UNSUPPORTED_SAVE_MODE", "A view cannot be merged into.", "Use the format delta.");
    if (mode === "append" && context.views.get(name)) {
      context.differs("view-append", `Rows are added to the view ${quoteName(name)}.`);
    }
    let staged: StoredTable | undefined;
    return {
      plan: rows,
      async stage(runner, plan) {
        staged = await runner.store(plan);
        return staged.rowCount;
      },
      async publish() {
        if (!staged) throw new Error("Nothing was staged.");
        const existing = context.views.get(name);
        if (!existing || mode === "overwrite") {
          context.views.set(name, staged);
          staged = undefined;
        } else if (mode === "append") {
          context.views.set(name, await context.execution.store(appended(existing, staged, context)));
        } else if (mode === "error") {
          fail("TEMP_TABLE_OR_VIEW_ALREADY_EXISTS", `The view ${quoteName(name)} already exists.`);
        }
      },
      dispose: async () => staged?.release(),
    };
  },
};

function viewName({ path, options }: Source): string {
  rejectUnknownOptions(options, "view", Object.keys(OPTIONS));
  const isGlobal = readOptions(options, OPTIONS).scope === "global";
  return isGlobal && !path.toLowerCase().startsWith(GLOBAL_PREFIX) ? GLOBAL_PREFIX + path : path;
}

function appended(existing: Table, added: Table, { execution: { settings } }: ConnectorContext): Plan {
  const schema = asNullable(
    mergeSchemas(
      existing.schema,
      added.schema,
      (a, b) => (b.kind === "null" ? a : a.kind === "null" ? b : undefined),
      settings,
    ),
  );
  const inputs = [existing, added].map((table) => conformTo(schema, scanOf(table), settings));
  return { kind: "union", inputs, output: schema.map(newAttribute) };
}
