// The options that commands share, over those of sparquet.config.json.
import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { type Parameters, type Plugin, Sparquet, SparquetError, type SparquetOptions } from "@sparquet/pipeline";
import {
  type Config,
  Formats,
  loadConfigReader,
  type Redirect,
  Session,
  type SessionHooks,
} from "@sparquet/pipeline/internal";
import type { Command } from "commander";
import { byteSize, jsonParameters, oneMore, oneParameter, threadCount } from "./arguments.ts";
import { type ImportModule, importPlugins } from "./plugins.ts";
import { tuneOptimizer } from "./tuning.ts";

const CONFIG_NAME = "sparquet.config.json";

export interface ProjectFlags extends Pick<SparquetOptions, "warehouse" | "strict" | "threads" | "memoryLimit"> {
  readonly config?: string;
  readonly profile?: string;
  readonly plugin?: readonly string[];
  readonly params?: Parameters;
  readonly param?: Parameters;
}

export interface Project {
  readonly params: Parameters;
  readonly plugins: readonly Plugin[];
  readonly redirect?: Redirect;
  readonly options: SparquetOptions;
}

const OPTION_GROUPS = {
  parameters: (command: Command) =>
    command
      .option("--params <json>", "parameters as a JSON object", jsonParameters)
      .option("--param <name=value>", "one parameter; may be repeated, and wins over --params", oneParameter),
  warehouse: (command: Command) =>
    command.option("--warehouse <folder>", "the folder of named tables (default: ./spark-warehouse)"),
  resources: (command: Command) =>
    command
      .option("--memory-limit <size>", "the memory that a run may hold, such as 256MB", byteSize)
      .option("--threads <count>", "the threads to use (default: one for each core)", threadCount),
};

export function withProjectOptions(command: Command, ...groups: (keyof typeof OPTION_GROUPS)[]): Command {
  for (const group of groups) OPTION_GROUPS[group](command);
  return command
    .option("--plugin <file>", "a module that registers formats, steps or rules; may be repeated", oneMore)
    .option("--config <file>", `the config (default: the nearest ${CONFIG_NAME})`)
    .option("--profile <name>", "a profile of the config");
}

function nearestConfig(folder: string): string | undefined {
  const file = join(folder, CONFIG_NAME);
  if (existsSync(file)) return relative(".", file);
  return dirname(folder) === folder ? undefined : nearestConfig(dirname(folder));
}

async function configOf({ config: file = nearestConfig(process.cwd()), profile }: ProjectFlags): Promise<Config> {
  if (file !== undefined) return (await loadConfigReader()).loadConfig(file, profile);
  if (profile === undefined) return {};
  const message = `--profile needs a ${CONFIG_NAME}, and there is none in this folder or above it.`;
  throw new SparquetError({ errorClass: "INVALID_CONFIG", message });
}

export async function openProject(flags: ProjectFlags, importModule: ImportModule): Promise<Project> {
  const config = await configOf(flags);
  const { strict, threads, memoryLimit, warehouse = config.warehouse } = flags;
  return {
    params: { ...config.params, ...flags.params, ...flags.param },
    plugins: await importPlugins([...(config.plugins ?? []), ...(flags.plugin ?? [])], importModule),
    redirect: config.redirect,
    options: { strict, threads, memoryLimit, warehouse, spark: { configs: config.configs } },
  };
}

/** Does some work in a session of the project, and stops the session. */
export async function inSession<Result>(
  { options, plugins, redirect }: Project,
  { print, ...hooks }: SessionHooks & Pick<SparquetOptions, "print">,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = new Session(
    { ...options, print },
    { ...hooks, formats: hooks.formats ?? new Formats(redirect), onWorkersReady: tuneOptimizer },
  );
  try {
    for (const register of plugins) await register(Sparquet.over(session));
    return await work(session);
  } finally {
    await session.stop();
  }
}
