import { type Parameters, Sparquet } from "@sparquet/pipeline";
import type { Command } from "commander";
import { byteSize, jsonParameters, oneMore, oneParameter, threadCount } from "./arguments.ts";
import { type ImportModule, importPlugins } from "./plugins.ts";
import { resultLine, summary } from "./print.ts";

interface RunFlags {
  readonly params?: Parameters;
  readonly param?: Parameters;
  readonly json?: boolean;
  readonly strict?: boolean;
  readonly plugin?: readonly string[];
  readonly warehouse?: string;
  readonly memoryLimit?: number;
  readonly threads?: number;
}

export function addRunCommand(program: Command, importModule: ImportModule): void {
  program
    .command("run")
    .description("Run pipelines in one session, stopping at the first that fails.")
    .argument("<pipeline...>", "pipeline JSON files")
    .option("--params <json>", "parameters as a JSON object", jsonParameters)
    .option("--param <name=value>", "one parameter; may be repeated, and wins over --params", oneParameter)
    .option("--json", "print only one line of JSON for each pipeline")
    .option("--strict", "make portability warnings errors")
    .option("--plugin <file>", "a module that registers formats, steps or rules; may be repeated", oneMore)
    .option("--warehouse <folder>", "the folder of named tables (default: ./spark-warehouse)")
    .option("--memory-limit <size>", "the memory that a run may hold, such as 256MB", byteSize)
    .option("--threads <count>", "the threads to use (default: one for each core)", threadCount)
    .addHelpText("after", "\nExample:\n  sparquet-local run orders.json --param region=br")
    .action((files, flags) => run(files, flags, importModule));
}

async function run(
  files: string[],
  { params, param, json, plugin = [], ...options }: RunFlags,
  importModule: ImportModule,
): Promise<void> {
  const out = (text: string): void => void process.stdout.write(`${text}\n`);
  const aside = (text: string): void => void process.stderr.write(`${text}\n`);
  const sparquet = new Sparquet({ ...options, print: json ? aside : out });
  for (const register of await importPlugins(plugin, importModule)) await register(sparquet);
  // The first Ctrl-C lets the run remove what it staged; a second one ends the process.
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  for (const file of files) {
    const started = Date.now();
    const result = await sparquet.run(file, { params: { ...params, ...param }, signal: interrupt.signal });
    for (const warning of result.warnings) aside(`warning: ${warning}`);
    out(json ? resultLine(result) : summary(result, Date.now() - started));
    if (result.success) continue;
    if (!json) aside(`${result.error}`);
    process.exitCode = 1;
    break;
  }
  await sparquet.stop();
}
