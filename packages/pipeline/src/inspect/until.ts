import { scalarSyntax } from "@sparquet/engine";
import { localVenue } from "../run/local-venue.ts";
import type { Performer } from "../run/performer.ts";
import { PipelineRun } from "../run/pipeline.ts";
import { showRows, showSchema } from "../steps/show.ts";
import { LAYOUT } from "./rehearsal.ts";

/** Runs the first steps of the main chain, and shows their frame in place of validating and writing it. */
export function until(steps: number, limit: number): Performer {
  return async ({ document, backend, progress, vocabulary }) => {
    const list = document.at("transformations");
    const all = list.items();
    if (steps > all.length) list.fail(`There is no step ${steps}: the pipeline has ${all.length}.`);
    await new PipelineRun(document, localVenue(backend), progress, vocabulary).runSteps(
      all.slice(0, steps),
      async (frame) => {
        const rows = await backend.rows({ kind: "limit", input: frame, count: scalarSyntax(limit + 1) });
        const last = all[steps - 1];
        progress.print(`== ${last ? `after step ${steps}, ${last.at("type").text}` : "input"} ==`);
        progress.print(`${showRows(rows, { limit, ...LAYOUT }, backend.settings)}\n${showSchema(rows.schema)}`);
      },
    );
  };
}
