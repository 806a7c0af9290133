import { isSparquetError } from "@sparquet/pipeline";
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { addInspectCommands } from "./commands/inspect.ts";
import { addRunCommand } from "./commands/run.ts";
import { addSqlCommand } from "./commands/sql.ts";
import { addTableCommand } from "./commands/table.ts";
import { addTestCommands } from "./commands/test.ts";
import { addVerifyCommand } from "./commands/verify.ts";
import type { ImportModule } from "./plugins.ts";

const FAILED = 1;
const WRONG_CALL = 2;

export async function main(importModule: ImportModule): Promise<void> {
  const program = new Command("sparquet-local")
    .description("Runs Sparquet pipeline files with Spark's results, without a JVM.")
    .version(version)
    // A mistyped option is quoted whole, and a connection string may hold a token.
    .configureOutput({ outputError: (text, write) => write(text.replace(/(?<=token=)[^;'\s]+/gi, "***")) })
    .exitOverride();
  addRunCommand(program, importModule);
  addInspectCommands(program, importModule);
  addVerifyCommand(program, importModule);
  addSqlCommand(program, importModule);
  addTestCommands(program, importModule);
  addTableCommand(program, importModule);
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
      return;
    }
    if (!isSparquetError(error)) throw error;
    process.stderr.write(`${error.message}\n`);
    process.exitCode = FAILED;
  }
}
