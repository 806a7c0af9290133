import { loadVerification } from "@sparquet/pipeline/internal";
import type { Command } from "commander";
import type { ImportModule } from "../plugins.ts";
import { aside, interruption, jsonLine, out } from "../print.ts";
import { inSession, openProject, type Project, withProjectOptions } from "../project.ts";

interface VerifyFlags {
  readonly remote: string;
  readonly json?: boolean;
}

export function addVerifyCommand(program: Command, importModule: ImportModule): void {
  const command = program
    .command("verify")
    .description("Run a pipeline here and on a cluster, write nothing, and show how the results differ.")
    .argument("<pipeline>", "a pipeline JSON file")
    .requiredOption("--remote <url>", "a Spark Connect server, as sc://host:port")
    .option("--json", "print only one line of JSON");
  withProjectOptions(command, "parameters", "warehouse", "resources")
    .addHelpText("after", "\nExample:\n  sparquet-local verify orders.json --remote sc://localhost:15002")
    .action(async (file, flags) => verifyFile(file, flags, await openProject(flags, importModule)));
}

async function verifyFile(file: string, { remote, json }: VerifyFlags, project: Project): Promise<void> {
  const { verify } = await loadVerification();
  const options = { remote, params: project.params, signal: interruption() };
  const verification = await inSession(project, { print: () => {} }, (session) => verify(session, file, options));
  const { agrees, comparisons, local } = verification;
  if (!agrees) process.exitCode = 1;
  for (const warning of local.warnings) aside(`warning: ${warning}`);
  if (json) return out(jsonLine(verification));
  for (const { subject, difference } of comparisons)
    out(
      difference === null
        ? `${subject}: the same`
        : `${subject}: differs (local is expected, remote is found)\n${difference}`,
    );
  for (const side of ["local", "remote"] as const)
    if (verification[side].error) aside(`The ${side} run failed.\n${verification[side].error}`);
  if (agrees) out(`${local.pipelineName}: both runs agree, nothing written`);
}
