import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { addRunCommand } from "./run.ts";

const WRONG_CALL = 2;

const program = new Command("sparquet-local")
  .description("Runs Sparquet pipeline files with Spark's results, without a JVM.")
  .version(version)
  .exitOverride();
addRunCommand(program);

program.parseAsync().catch((error) => {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
});
