// The report: one page with no script, which may load nothing.
import { formatterOf } from "@sparquet/engine";
import { countText } from "../inspect/wording.ts";
import type { PipelineResult, ValidationResult } from "../result.ts";
import type { Performance } from "../run/performer.ts";
import type { Trace } from "../run/trace.ts";
import type { Rows } from "../steps/step.ts";
import { duration, graphOf } from "./graph.ts";
import { Html, html, table } from "./html.ts";
import { STYLE } from "./style.ts";

const MAX_CELL_CHARACTERS = 200;

export interface RecordedRun {
  readonly result: PipelineResult;
  readonly milliseconds: number;
  /** Absent when the document could not be read. */
  readonly recording?: { readonly trace: Trace; readonly performance: Performance };
}

export function reportPage(runs: readonly RecordedRun[]): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${runs.map(({ result }) => result.pipelineName).join(", ")}</title>
<style>${new Html(STYLE)}</style>
${runs.map(section)}
</html>
`.markup;
}

function section({ result, milliseconds, recording }: RecordedRun): Html {
  const { pipelineName, success, skipped, rowsRead, rowsWritten, validationResults, warnings, error } = result;
  const rules = validationResults.map((rule, at) => {
    const sample = rule.severity === "pass" ? undefined : recording?.trace.samples.get(at);
    return ruleCard(
      rule,
      recording?.trace.ruleCodes[at],
      recording && sample && sampleTable(sample, recording.performance),
      recording?.performance,
    );
  });
  return html`<section>
  <h1>${pipelineName}</h1>
  <p class="facts"><b class="${success ? "pass" : "fail"}">${success ? (skipped ? "Skipped" : "Done") : "Failed"}</b>
    in ${duration(milliseconds)} · ${countText(rowsRead, "row")} read · ${countText(rowsWritten, "row")} written</p>
  ${error && html`<pre class="card fail">${error}</pre>`}
  <div class="columns">
    <div>${recording && html`<h2>Flow</h2>${graphOf(recording.trace, recording.performance)}`}</div>
    <aside>
      ${rules.length > 0 && html`<h2>Validations</h2>${rules}`}
      ${warnings.length > 0 && html`<h2>Warnings</h2>${warnings.map((warning) => html`<p class="card">${warning}</p>`)}`}
    </aside>
  </div>
</section>`;
}

function ruleCard(rule: ValidationResult, code?: string, sample?: Html, performance?: Performance): Html {
  const { checkName, ruleType, severity, message } = rule;
  return html`<article class="card rule">
    <header><b>${checkName || code || ruleType}</b><span class="${severity}">${severity}</span></header>
    ${message && html`<p>${performance?.progress.masked(message) ?? message}</p>`}${sample}
  </article>`;
}

function sampleTable({ schema, rows }: Rows, { backend, progress }: Performance): Html {
  const writers = schema.map(({ type }) => formatterOf(type, backend.settings));
  const cells = rows.map((row) =>
    row.map((value, at) => {
      if (value === null) return html`<span class="null">NULL</span>`;
      const text = progress.masked(writers[at](value));
      return text.length > MAX_CELL_CHARACTERS ? `${text.slice(0, MAX_CELL_CHARACTERS)}…` : text;
    }),
  );
  return table(
    schema.map(({ name }) => name),
    cells,
  );
}
