import { type CheckResult, countText } from "@sparquet/pipeline/internal";
import { colours } from "./colours.ts";

export function checkText({ file, problems, warnings, unchecked, destinations }: CheckResult): string {
  const schemas = destinations.flatMap(({ format, path, columns }) => {
    if (!columns) return [];
    const width = Math.max(...columns.map(({ name }) => name.length));
    return [
      `${format} ${path}`,
      ...columns.map(({ name, type }) => `  ${name.padEnd(width)}  ${colours.dim(type)}`),
    ].join("\n");
  });
  const remarks = [
    ...warnings.map((warning) => `${colours.yellow("warning:")} ${warning}`),
    ...unchecked.map((reason) => `${colours.dim("not checked:")} ${reason}`),
  ];
  const verdict =
    problems.length > 0 ? colours.red(countText(problems.length, "problem")) : colours.green("no problems");
  return [
    ...schemas,
    ...problems.map((problem) => problem.replace(/^.*/, (origin) => colours.bold(origin))),
    remarks.join("\n"),
    `${colours.bold(file)}: ${verdict}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
