// The commands `test` and `init`.
import { statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SparquetError } from "@sparquet/pipeline";
import { loadTestRunner } from "@sparquet/pipeline/internal";
import { type Command, Option } from "commander";
import type { ImportModule } from "../plugins.ts";
import { inSession, openProject, type Project, type ProjectFlags, withProjectOptions } from "../project.ts";
import { REPORTERS, type TestReport } from "../reporters.ts";
import { onChanges } from "../watch.ts";

interface TestFlags extends ProjectFlags {
  readonly update?: boolean;
  readonly watch?: boolean;
  readonly filter?: string;
  readonly reporter: keyof typeof REPORTERS;
  readonly coverage?: boolean;
}

export function addTestCommands(program: Command, importModule: ImportModule): void {
  withProjectOptions(program.command("test"))
    .description("Run the cases of *.test.json files, with no real source or destination.")
    .argument("[path...]", "test files, or folders to search (default: this one)")
    .option("--update", "rewrite the expected rows from the actual ones")
    .option("--watch", "run again when a file changes")
    .option("--filter <text>", "run only the cases whose name or file has this text")
    .addOption(
      new Option("--reporter <name>", "how to print the outcome").choices(Object.keys(REPORTERS)).default("text"),
    )
    .option("--coverage", "list the steps that no case ran, and the filters that never dropped or kept a row")
    .option("--strict", "make portability warnings fail a case")
    .addHelpText("after", "\nExample:\n  sparquet-local test pipelines --coverage")
    .action(async (paths: string[], flags: TestFlags) => {
      const roots = paths.length > 0 ? paths : ["."];
      const project = await openProject(flags, importModule);
      await test(roots, flags, project);
      if (!flags.watch) return;
      // Pipelines and includes may lie outside the tests' folders.
      const folders = [".", ...roots.map((root) => (statSync(root).isDirectory() ? root : dirname(root)))];
      await onChanges(folders, () => test(roots, flags, project));
    });
  withProjectOptions(program.command("init"), "parameters", "warehouse")
    .description("Write a first test file beside a pipeline, with the schemas of its sources.")
    .argument("<pipeline>", "a pipeline JSON file")
    .addHelpText("after", "\nExample:\n  sparquet-local init orders.json --param region=br")
    .action(async (pipeline: string, flags: ProjectFlags) => init(pipeline, await openProject(flags, importModule)));
}

function refuse(message: string, hint?: string): never {
  throw new SparquetError({ errorClass: "INVALID_TEST_RUN", message, hint });
}

async function testFilesAt(path: string): Promise<string[]> {
  const stats = statSync(path, { throwIfNoEntry: false }) ?? refuse(`There is no file or folder ${path}.`);
  if (!stats.isDirectory()) return [path];
  const { glob } = await import("tinyglobby");
  return (await glob("**/*.test.json", { cwd: path, ignore: ["**/node_modules"] }))
    .sort()
    .map((file) => join(path, file));
}

async function test(roots: readonly string[], flags: TestFlags, { plugins, params, options }: Project): Promise<void> {
  const { Coverage, runTestFile } = await loadTestRunner();
  const coverage = flags.coverage ? new Coverage() : undefined;
  const files: TestReport["files"][number][] = [];
  for (const file of new Set((await Promise.all(roots.map(testFilesAt))).flat())) {
    const cases = await runTestFile(file, { ...flags, spark: options.spark, params, plugins, coverage });
    if (cases.length > 0) files.push({ file, cases });
  }
  if (files.length === 0) refuse("No test case was found.", "`sparquet-local init PIPELINE` writes a first test file.");
  process.stdout.write(`${REPORTERS[flags.reporter]({ files, coverageGaps: coverage?.gaps() })}\n`);
  process.exitCode = files.some(({ cases }) => cases.some(({ problems }) => problems.length > 0)) ? 1 : 0;
}

async function init(pipeline: string, project: Project): Promise<void> {
  const file = `${pipeline.replace(/\.json$/i, "")}.test.json`;
  if (statSync(file, { throwIfNoEntry: false })) refuse(`${file} exists already.`);
  const { firstTestOf } = await loadTestRunner();
  const { text, unread } = await inSession(project, {}, (session) => firstTestOf(pipeline, project.params, session));
  writeFileSync(file, text, { flag: "wx" });
  for (const reason of unread) process.stderr.write(`warning: write this source's schema yourself. ${reason}\n`);
  process.stdout.write(`Wrote ${file}. Add rows to its "given", then run: sparquet-local test ${file} --update\n`);
}
