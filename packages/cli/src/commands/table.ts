import { type DeltaTable, Sparquet } from "@sparquet/pipeline";
import { type Command, InvalidArgumentError } from "commander";
import type { ImportModule } from "../plugins.ts";
import { inSession, openProject, type ProjectFlags, withProjectOptions } from "../project.ts";

interface TableFlags extends ProjectFlags {
  readonly json?: boolean;
  readonly limit?: number;
  readonly retainHours?: number;
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

export function addTableCommand(program: Command, importModule: ImportModule): void {
  const parent = program
    .command("table")
    .description("Look after a Delta table.")
    .addHelpText("after", "\nExample:\n  sparquet-local table history sales.orders");
  const add = <Result>(
    name: string,
    description: string,
    work: (table: DeltaTable, flags: TableFlags) => Promise<Result>,
    linesOf: (result: Result, flags: TableFlags) => string[],
  ): Command =>
    withProjectOptions(parent.command(name), "warehouse")
      .description(description)
      .argument("<table>", "a path, or a name such as sales.orders")
      .addHelpText("after", `\nExample:\n  sparquet-local table ${name} sales.orders`)
      .option("--json", "print the result as one line of JSON")
      .action(async (pathOrName: string, flags: TableFlags) => {
        const result = await inSession(await openProject(flags, importModule), {}, (session) =>
          work(Sparquet.over(session).table(pathOrName), flags),
        );
        process.stdout.write(`${flags.json ? JSON.stringify(result) : linesOf(result, flags).join("\n")}\n`);
      });

  add(
    "history",
    "List the commits, the latest first.",
    (table, flags) => table.history(flags),
    (entries) =>
      entries.map(({ version, timestamp, operation = "", operationParameters, operationMetrics }) => {
        const details = Object.entries({ ...operationParameters, ...operationMetrics }).map(
          ([name, value]) => `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`,
        );
        return [String(version).padStart(String(entries[0].version).length), timestamp, operation, details.join(" ")]
          .join("  ")
          .trimEnd();
      }),
  ).option("--limit <count>", "only this many", amount);

  add(
    "vacuum",
    "Delete the data files that no version of the last 7 days needs.",
    (table, flags) => table.vacuum(flags),
    ({ files, bytes }, { dryRun }) => [
      ...(dryRun ? files : []),
      `${dryRun ? "Would delete" : "Deleted"} ${fileCount(files.length)} (${bytes} bytes).`,
    ],
  )
    .option("--dry-run", "list the files, and delete nothing")
    .option("--retain-hours <hours>", "in place of the table's own retention", amount)
    .option("--force", "allow a retention below the table's own");

  add(
    "optimize",
    "Pack small files into large ones.",
    (table) => table.optimize(),
    ({ filesRemoved, filesAdded }) => [
      filesRemoved === 0 ? "Nothing to pack." : `Packed ${fileCount(filesRemoved)} into ${filesAdded}.`,
    ],
  );
}

function amount(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError("It must be a number, 0 or more.");
  return Number(text);
}

function fileCount(count: number): string {
  return `${count} ${count === 1 ? "file" : "files"}`;
}
