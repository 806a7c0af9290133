// What the terminal and the report both say.
import type { StepMetrics } from "../result.ts";

/** Starting `Intl` for this would take longer than a small run. */
export function countText(count: number, noun?: string): string {
  const digits = String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
  return noun ? `${digits} ${noun}${count === 1 ? "" : "s"}` : digits;
}

export function notesOn(step: StepMetrics): string[] {
  const { files = 0, filesSkipped, rowGroups = 0, rowGroupsSkipped, multipliedBy, filteredEarly } = step;
  const factor = multipliedBy && (multipliedBy < 1.005 ? "just over 1" : Number(multipliedBy.toFixed(2)));
  return [
    factor && `multiplied its left rows by ${factor}: keys repeat on the right`,
    filesSkipped && `skipped ${countText(filesSkipped)} of ${countText(files, "file")}`,
    rowGroupsSkipped && `skipped ${countText(rowGroupsSkipped)} of ${countText(rowGroups, "row group")}`,
    filteredEarly && "counted after a later filter",
  ].filter((note) => typeof note === "string");
}
