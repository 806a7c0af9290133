// The outcomes of a test run, for a person or for a CI system.
import type { CaseOutcome } from "@sparquet/pipeline/internal";

export interface TestReport {
  readonly files: readonly { readonly file: string; readonly cases: readonly CaseOutcome[] }[];
  /** Absent unless it was asked for. */
  readonly coverageGaps?: readonly string[];
}

function indented(text: string): string {
  return text.replace(/^/gm, "    ");
}

function failed({ problems }: CaseOutcome): boolean {
  return problems.length > 0;
}

function text({ files, coverageGaps }: TestReport): string {
  const lines = files.flatMap(({ file, cases }) => [
    file,
    ...cases.flatMap((each) => [
      `  ${failed(each) ? "FAIL" : each.edits.length > 0 ? "updated" : "ok"} ${each.name}`,
      ...each.problems.map(indented),
    ]),
    ...[...new Set(cases.flatMap(({ warnings }) => warnings))].map((warning) => `  warning: ${warning}`),
  ]);
  if (coverageGaps)
    lines.push(
      "",
      ...(coverageGaps.length > 0
        ? ["Not covered:", ...coverageGaps.map(indented)]
        : ["Every step ran, and every filter both kept and dropped a row."]),
    );
  const cases = files.flatMap((each) => each.cases);
  const failures = cases.filter(failed).length;
  return [...lines, "", `${cases.length - failures} passed, ${failures} failed`].join("\n");
}

function json({ files, coverageGaps }: TestReport): string {
  const cases = files.flatMap(({ file, cases }) =>
    cases.map(({ edits, ...each }) => ({ file, ...each, passed: each.problems.length === 0 })),
  );
  return JSON.stringify({ success: cases.every(({ passed }) => passed), cases, coverage_gaps: coverageGaps });
}

function xml(raw: string): string {
  // XML has no way to write most control characters.
  return raw.replace(/[&<>"\p{Cc}]/gu, (character) =>
    /[&<>"\n\r\t]/.test(character) ? `&#${character.charCodeAt(0)};` : "?",
  );
}

function junit({ files }: TestReport): string {
  const suites = files.flatMap(({ file, cases }) => [
    `  <testsuite name="${xml(file)}" tests="${cases.length}" failures="${cases.filter(failed).length}">`,
    ...cases.map((each) => {
      const failure = failed(each)
        ? `<failure message="${xml(each.problems[0].split("\n")[0])}">${xml(each.problems.join("\n"))}</failure>`
        : "";
      const warnings = each.warnings.length > 0 ? `<system-err>${xml(each.warnings.join("\n"))}</system-err>` : "";
      return `    <testcase classname="${xml(file)}" name="${xml(each.name)}" time="${(each.milliseconds / 1000).toFixed(3)}">${failure}${warnings}</testcase>`;
    }),
    "  </testsuite>",
  ]);
  return ['<?xml version="1.0" encoding="UTF-8"?>', "<testsuites>", ...suites, "</testsuites>"].join("\n");
}

/** The text, and a workflow command for each failure so that it shows on its line. */
function github(report: TestReport): string {
  const escaped = (raw: string, special: RegExp): string => raw.replace(special, encodeURIComponent);
  const annotations = report.files.flatMap(({ file, cases }) =>
    cases.filter(failed).map(({ name, position, problems }) => {
      const properties = Object.entries({ file, line: position.split(":").at(-2) as string, title: name });
      const listed = properties.map(([key, value]) => `${key}=${escaped(value, /[%\r\n:,]/g)}`);
      return `::error ${listed.join(",")}::${escaped(problems.join("\n"), /[%\r\n]/g)}`;
    }),
  );
  // Data in a diff must not be read as a command.
  const token = crypto.randomUUID();
  return [...annotations, `::stop-commands::${token}`, text(report), `::${token}::`].join("\n");
}

export const REPORTERS = { text, json, junit, github };
