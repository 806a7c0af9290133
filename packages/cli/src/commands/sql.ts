import { once } from "node:events";
import { asFailure, loadInspection, type QueryOutput } from "@sparquet/pipeline/internal";
import { type Command, Option } from "commander";
import { wholeNumber } from "../arguments.ts";
import type { ImportModule } from "../plugins.ts";
import { aside, interruption } from "../print.ts";
import { inSession, openProject, type Project, type ProjectFlags, withProjectOptions } from "../project.ts";

type SqlFlags = ProjectFlags & Pick<QueryOutput, "format" | "rows">;

export function addSqlCommand(program: Command, importModule: ImportModule): void {
  const command = program
    .command("sql")
    .description("Query files and warehouse tables with Spark SQL.")
    .argument("[query]", "without one, queries are read from a prompt or from stdin")
    .addOption(
      new Option("--format <name>", "how to print the rows").choices(["table", "csv", "json"]).default("table"),
    )
    .option("--rows <count>", "the most rows that a table shows", wholeNumber, 50);
  withProjectOptions(command, "warehouse", "resources")
    .addHelpText("after", "\nExample:\n  sparquet-local sql 'SELECT count(*) FROM delta.`out/orders`'")
    .action(async (query, flags) => sql(query, flags, await openProject(flags, importModule)));
}

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

async function sql(query: string | undefined, { format, rows }: SqlFlags, project: Project): Promise<void> {
  const { printQuery } = await loadInspection();
  // A reader such as `head` may close the pipe once it has enough.
  process.stdout.on("error", ({ code }) => process.exit(code === "EPIPE" ? 0 : 1));
  await inSession(project, {}, async (session) => {
    const answer = (text: string, signal: AbortSignal): Promise<void> =>
      session
        .withBackend(
          (backend) => printQuery(text, { format, rows, write }, backend),
          signal,
          (warning) => aside(`warning: ${warning}`),
        )
        .catch((error) => Promise.reject(asFailure(error)));
    await (query === undefined
      ? (await import("../terminal/prompt.ts")).prompt(answer)
      : answer(query, interruption()));
  });
}
