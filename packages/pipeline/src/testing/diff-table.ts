export interface DiffLine {
  readonly kind: "missing" | "extra" | "changed";
  /** A changed cell reads `expected -> actual`. */
  readonly cells: readonly string[];
}

const MAX_LINES = 25;

export function diffTable(names: readonly string[], lines: readonly DiffLine[]): string {
  const rows = [["", ...names], ...lines.slice(0, MAX_LINES).map(({ kind, cells }) => [kind, ...cells])];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const [head, ...body] = rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")}`.trimEnd(),
  );
  const rule = `  ${widths.map((width) => "-".repeat(width)).join("-+-")}`;
  return [head, rule, ...body, ...(lines.length > MAX_LINES ? [`  and ${lines.length - MAX_LINES} more`] : [])].join(
    "\n",
  );
}
