import type { StepMetrics } from "@sparquet/pipeline";
import { countText, notesOn } from "@sparquet/pipeline/internal";
import Table from "cli-table3";
import { colours } from "./colours.ts";

export function metricsTable(steps: readonly StepMetrics[]): string {
  const table = new Table({
    head: ["step", "type", "rows in", "rows out", "ms"],
    colAligns: ["left", "left", "right", "right", "right"],
    style: { head: [], border: [], compact: true },
  });
  const rows = (count: number | null): string => (count === null ? "" : countText(count));
  // An included step's path is one in its own file.
  const nameOf = ({ step, position }: StepMetrics): string => (/^[a-z]/.test(step) ? step : position);
  for (const step of steps)
    table.push([nameOf(step), step.type, rows(step.rowsIn), rows(step.rowsOut), step.milliseconds.toFixed(1)]);
  const notes = steps.flatMap((step) =>
    notesOn(step).map((note) => (step.multipliedBy ? colours.yellow : String)(`  ${nameOf(step)}: ${note}`)),
  );
  return [table.toString(), ...notes].join("\n");
}
