// What `{name}` becomes, which depends on where it stands.

import { fail } from "@sparquet/engine";
import type { Place } from "./place.ts";

/** `digits` is a number with an exact spelling, such as `2.0`. */
type Scalar = string | number | bigint | boolean | { readonly digits: string };
export type ParameterValue = Scalar | null | readonly Scalar[];
export type Parameters = Readonly<Record<string, ParameterValue | undefined>>;
type Report = (difference: string, detail: string) => void;

/** Matches a variable too, so that its inside is never taken for a parameter. */
export const PLACEHOLDER = /\{\{(\w+)\}\}|\{(\w+)\}/g;
const SQL_PART =
  /\b[rR](?:'[^']*'|"[^"]*")|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|--[^\n]*|\/\*.*?\*\/|\{\{\w+\}\}|\{\w+\}/gs;

const SQL_KEYS = new Set(
  `condition expression query failed_rows on agg skip_if_false fields merge_condition delete_when
  delete_not_matched_by_source actions replacewhere`.split(/\s+/),
);

/** Whether the strings under a key are SQL. `type` is that of the step or rule that has the key. */
export function holdsSql(key: string, type: unknown): boolean {
  return SQL_KEYS.has(key.toLowerCase()) || (key === "columns" && (type === "select" || type === "with_column"));
}

export function quoteSql(text: string): string {
  return `'${escapeFor("'", text)}'`;
}

function escapeFor(opening: string, text: string): string {
  const quote = opening.at(-1) as string;
  if (quote === "`") return text.replaceAll("`", "``");
  // A raw string has no escapes, so a quote goes in a string of its own. Spark would drop a `${name}`, so it is split.
  if (opening.length === 2)
    return text.replaceAll(quote, `${quote} '\\${quote}' ${opening}`).replace(/\$(?=\{)/g, `$$${quote} ${opening}`);
  return text.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`).replace(/\$\{/g, "$$\\{");
}

/** `undefined` when there is no such parameter. */
export function parameterText(parameters: Parameters, name: string): string | undefined {
  const value = name in parameters && Object.hasOwn(parameters, name) ? parameters[name] : undefined;
  if (value === undefined) return undefined;
  if (value === false || value === null) return "";
  const textOf = (item: Scalar): string =>
    typeof item !== "object"
      ? String(item)
      : (item?.digits ??
        fail("INVALID_PARAMETER", `The parameter ${name} must be text, a number, a boolean or a list of those.`));
  if (!Array.isArray(value)) return textOf(value as Scalar);
  return value.map((item) => (typeof item === "string" ? quoteSql(item) : textOf(item))).join(", ");
}

/** Fills the placeholders of one JSON string. */
export function fillString(template: string, isSql: boolean, parameters: Parameters, report: Report): string {
  const fill = (text: string, opening?: string): string =>
    text.replace(PLACEHOLDER, (written, variable?: string, name?: string) => {
      const value = parameterText(parameters, variable ?? (name as string));
      if (value === undefined) return written;
      if (variable) {
        report("variable-named-as-parameter", `${written} stays a variable, though a parameter has its name.`);
        return written;
      }
      const escaped = opening ? escapeFor(opening, value) : value;
      if (escaped !== value || /["\\\n\r\t]/.test(value)) {
        report(
          "parameter-quoting",
          `The value of ${written} has a quote, a backslash or a line break, and stays exact.`,
        );
      }
      return escaped;
    });
  if (!template.includes("{")) return template;
  if (!isSql) return fill(template);
  return template.replace(SQL_PART, (part) => (/^[-/]/.test(part) ? part : fill(part, /^[rR]?['"`]/.exec(part)?.[0])));
}

/** Numbers keep their spelling. */
export function parametersAt(place: Place): Parameters {
  const valueAt = (item: Place): unknown =>
    Array.isArray(item.value) ? item.items().map(valueAt) : item.node?.digits ? { digits: item.text } : item.value;
  return Object.fromEntries(place.entries().map(([key, item]) => [key, valueAt(item) as ParameterValue]));
}
