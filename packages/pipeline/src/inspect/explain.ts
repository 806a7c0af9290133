// The plans of a run. The stages that later plans depend on do run, so that those plans are the real ones.
import { type Execution, explainPlan, explainShared, optimize, type Plan } from "@sparquet/engine";
import { LocalBackend } from "../run/local-backend.ts";
import { localVenue } from "../run/local-venue.ts";
import type { Performer } from "../run/performer.ts";
import { PipelineRun } from "../run/pipeline.ts";
import { debug } from "../steps/debug.ts";

class Explained {}

export const explain: Performer = async ({ document, backend, progress, vocabulary }) => {
  const { execution } = backend.context;
  const print = (text: string): void => progress.print(`${progress.masked(text)}\n`);
  let stages = 0;
  const stage = (plan: Plan): Plan => {
    print(`Stage ${++stages}\n${explainPlan(optimize(plan, execution.settings), "  ")}`);
    return plan;
  };
  const explaining: Execution = {
    ...execution,
    collect: (plan) => execution.collect(stage(plan)),
    store: (plan) => execution.store(stage(plan)),
    async runShared(shared, consumers) {
      explainShared(shared, consumers, execution.settings).forEach(print);
      throw new Explained();
    },
  };
  const watched = new LocalBackend({ ...backend.context, execution: explaining }, backend.formats);
  const steps = new Map(vocabulary.steps).set("debug", { ...debug, lower: (_, input) => input });
  try {
    await new PipelineRun(document, localVenue(watched), progress, { ...vocabulary, steps }).run();
  } catch (error) {
    if (!(error instanceof Explained)) throw error;
  } finally {
    watched.release();
  }
};
