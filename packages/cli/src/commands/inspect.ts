// The commands `check` and `explain`.
import { loadInspection } from "@sparquet/pipeline/internal";
import type { Command } from "commander";
import type { ImportModule } from "../plugins.ts";
import { aside, interruption, jsonLine, out } from "../print.ts";
import { inSession, openProject, type Project, type ProjectFlags, withProjectOptions } from "../project.ts";

interface CheckFlags extends ProjectFlags {
  readonly json?: boolean;
}

export function addInspectCommands(program: Command, importModule: ImportModule): void {
  const checking = program
    .command("check")
    .description("Find every problem in pipelines from schemas alone, and write nothing.")
    .argument("<pipeline...>", "pipeline JSON files, in the order that they run")
    .option("--json", "print only one line of JSON for each pipeline")
    .option("--strict", "make portability warnings problems");
  withProjectOptions(checking, "parameters", "warehouse")
    .addHelpText("after", "\nExample:\n  sparquet-local check orders.json --param region=br")
    .action(async (files, flags) => check(files, flags, await openProject(flags, importModule)));
  const explaining = program
    .command("explain")
    .description("Show the optimised plan, with the columns and filters that reach each scan.")
    .argument("<pipeline>", "a pipeline JSON file");
  withProjectOptions(explaining, "parameters", "warehouse", "resources")
    .addHelpText("after", "\nExample:\n  sparquet-local explain orders.json --param region=br")
    .action(async (file, flags) => explain(file, await openProject(flags, importModule)));
}

async function check(files: readonly string[], flags: CheckFlags, project: Project): Promise<void> {
  const { CheckFormats, checkPipeline, watchParameters } = await loadInspection();
  const { params, used } = watchParameters(project.params);
  // Warnings are collected in full, and only then held against the pipeline.
  const lenient = { ...project, options: { ...project.options, strict: false } };
  await inSession(lenient, { formats: new CheckFormats(project.redirect) }, async (session) => {
    for (const file of files) {
      const result = await checkPipeline(file, params, session, flags.strict);
      out(flags.json ? jsonLine(result) : (await import("../terminal/check.ts")).checkText(result));
      if (result.problems.length > 0) process.exitCode = 1;
    }
  });
  // The config's parameters serve many pipelines, so only those of the call must be used.
  for (const name of Object.keys({ ...flags.params, ...flags.param }))
    if (!used.has(name)) aside(`warning: The parameter ${name} is not used.`);
}

async function explain(file: string, project: Project): Promise<void> {
  const { Rehearsal, explain: perform } = await loadInspection();
  const { error, warnings } = await inSession(
    project,
    { formats: new Rehearsal(project.redirect), print: out },
    (session) => session.run(file, { params: project.params, perform, signal: interruption() }),
  );
  for (const warning of warnings) aside(`warning: ${warning}`);
  if (!error) return;
  aside(error);
  process.exitCode = 1;
}
