import type { PipelineResult } from "@sparquet/pipeline";
import { snakeCased } from "@sparquet/pipeline/internal";

export function resultLine(result: PipelineResult): string {
  return JSON.stringify(snakeCased(result));
}

function rows(count: number): string {
  return `${String(count).replace(/\B(?=(?:\d{3})+$)/g, ",")} ${count === 1 ? "row" : "rows"}`;
}

export function summary(result: PipelineResult, milliseconds: number): string {
  const { pipelineName, success, skipped, rowsRead, outputMetrics, validationResults } = result;
  const outcome = success
    ? `${skipped ? "skipped" : "done"} in ${(milliseconds / 1000).toFixed(2)} s, ${rows(rowsRead)} read`
    : "failed";
  const passed = validationResults.filter((rule) => rule.passed).length;
  return [
    `${pipelineName}: ${outcome}`,
    ...(validationResults.length > 0 ? [`  ${passed} of ${validationResults.length} rules passed`] : []),
    ...outputMetrics.map(
      ({ format, path, mode, rowsWritten }) => `  ${rows(rowsWritten)} to ${format} ${path} (${mode})`,
    ),
  ].join("\n");
}
