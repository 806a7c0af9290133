import type { PipelineResult } from "@sparquet/pipeline";
import { countText } from "@sparquet/pipeline/internal";
import { colours } from "./colours.ts";

export function summary(result: PipelineResult, milliseconds: number, isDry: boolean): string {
  const { pipelineName, success, skipped, rowsRead, outputMetrics, validationResults } = result;
  const outcome = success
    ? `${skipped ? colours.yellow("skipped") : colours.green("done")} in ${(milliseconds / 1000).toFixed(2)} s, ${countText(rowsRead, "row")} read`
    : colours.red("failed");
  const passed = validationResults.filter((rule) => rule.passed).length;
  return [
    `${colours.bold(pipelineName)}: ${outcome}${isDry ? ", nothing written" : ""}`,
    ...(validationResults.length > 0 ? [`  ${passed} of ${validationResults.length} rules passed`] : []),
    ...outputMetrics.map(
      ({ format, path, mode, rowsWritten }) =>
        `  ${countText(rowsWritten, "row")} ${isDry ? "for" : "to"} ${format} ${path} ${colours.dim(`(${mode})`)}`,
    ),
  ].join("\n");
}
