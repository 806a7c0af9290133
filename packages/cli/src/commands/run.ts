import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { PipelineResult } from "@sparquet/pipeline";
import { asFailure, loadInspection, loadReport, type RecordedRun } from "@sparquet/pipeline/internal";
import { type Command, Option } from "commander";
import { wholeNumber } from "../arguments.ts";
import type { ImportModule } from "../plugins.ts";
import { aside, interruption, isLively, jsonLine, out } from "../print.ts";
import { inSession, openProject, type Project, type ProjectFlags, withProjectOptions } from "../project.ts";

interface RunFlags extends ProjectFlags {
  readonly json?: boolean;
  readonly metrics?: boolean;
  readonly report?: string;
  readonly dryRun?: boolean;
  readonly until?: number;
  readonly rows: number;
  readonly remote?: string;
}

export function addRunCommand(program: Command, importModule: ImportModule): void {
  const command = program
    .command("run")
    .description("Run pipelines in one session, stopping at the first that fails.")
    .argument("<pipeline...>", "pipeline JSON files")
    .option("--json", "print only one line of JSON for each pipeline")
    .option("--strict", "make portability warnings errors")
    .option("--metrics", "give each step's rows and time")
    .option("--report <file>", "write the run as one HTML page")
    .option("--dry-run", "write nothing, and show the first rows of each destination")
    .addOption(
      new Option("--until <step>", "write nothing, and show the last pipeline's frame after this many steps")
        .argParser(wholeNumber)
        .implies({ dryRun: true })
        .conflicts(["metrics", "report"]),
    )
    .addOption(
      new Option("--remote <url>", "run on a Spark Connect server, as sc://host:port").conflicts([
        "metrics",
        "report",
        "dryRun",
        "until",
      ]),
    )
    .option("--rows <count>", "the rows that --dry-run and --until show", wholeNumber, 10);
  withProjectOptions(command, "parameters", "warehouse", "resources")
    .addHelpText("after", "\nExample:\n  sparquet-local run orders.json --param region=br --report run.html")
    .action(async (files, flags) => run(files, flags, await openProject(flags, importModule)));
}

async function run(files: string[], flags: RunFlags, project: Project): Promise<void> {
  const { json, metrics, report, dryRun, until, rows, remote } = flags;
  if (report && !mayBeReplaced(report)) {
    aside(`Will not write the report over ${report}, whose name does not end in .html.`);
    process.exitCode = 1;
    return;
  }
  const display =
    !json && isLively(process.stderr) ? new (await import("../progress.ts")).ProgressDisplay() : undefined;
  const print = (text: string): void => {
    display?.clear();
    (json ? aside : out)(text);
  };
  const inspection = dryRun ? await loadInspection() : undefined;
  const formats = inspection && new inspection.Rehearsal(project.redirect);
  if (formats && until === undefined) formats.show = { limit: rows, print };
  const signal = interruption();
  const runs: RecordedRun[] = [];
  await inSession(project, { print, formats, watch: display?.watch }, async (session) => {
    for (const [at, file] of files.entries()) {
      const started = Date.now();
      let recording: RecordedRun["recording"];
      const result = await session.run(file, {
        params: project.params,
        signal,
        metrics,
        remote,
        perform: until !== undefined && at === files.length - 1 ? inspection?.until(until, rows) : undefined,
        record: report
          ? (trace, performance) => {
              recording = { trace, performance };
            }
          : undefined,
      });
      const milliseconds = Date.now() - started;
      display?.clear();
      runs.push({ result, milliseconds, recording });
      await printResult(result, milliseconds, flags);
      if (result.success) continue;
      process.exitCode = 1;
      break;
    }
  });
  if (report) await writeReport(report, runs);
}

async function printResult(
  result: PipelineResult,
  milliseconds: number,
  { json, dryRun = false }: RunFlags,
): Promise<void> {
  for (const warning of result.warnings) aside(`warning: ${warning}`);
  if (json) return out(jsonLine(result));
  if (result.stepMetrics?.length) out((await import("../terminal/metrics.ts")).metricsTable(result.stepMetrics));
  out((await import("../terminal/summary.ts")).summary(result, milliseconds, dryRun));
  if (result.error) aside(result.error);
}

function mayBeReplaced(file: string): boolean {
  return /\.html?$/i.test(file) || !existsSync(file);
}

async function writeReport(file: string, runs: readonly RecordedRun[]): Promise<void> {
  const page = (await loadReport()).reportPage(runs);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, page);
  } catch (error) {
    throw asFailure(error);
  }
}
