// A destination's merge options as a MERGE statement.
import { fail, parseExpression, quoteName, type RelationOf, type Settings, sameName } from "@sparquet/engine";

interface MergeParts {
  /** Both as SQL names them. */
  readonly target: string;
  readonly source: string;
  readonly columns: readonly string[];
  readonly options: RelationOf<"read">["options"];
}

/** It is parsed first, so that it cannot reach past its parentheses. */
function condition(text: string | readonly string[]): string {
  parseExpression(String(text));
  return `(${text}\n)`;
}

export function mergeSql({ target, source, columns, options }: MergeParts, settings: Settings): string {
  const { merge_keys: listed = [], on, merge_condition: also, delete_when: deleteWhen, actions } = options;
  const keys = typeof listed === "string" ? listed.split(",").flatMap((name) => name.trim() || []) : listed;
  if (keys.length === 0 && on === undefined)
    fail("MISSING_OPTION", "The mode merge needs the option `merge_keys`.", 'Add "options": {"merge_keys": ["id"]}.');
  const equal = (name: string): string => `T.${quoteName(name)} = S.${quoteName(name)}`;
  const matches = [...(on === undefined ? keys.map(equal) : [condition(on)]), ...(also ? [condition(also)] : [])];

  const unmatched = String(options.delete_not_matched_by_source || "false");
  const deletesUnmatched = unmatched.toLowerCase() !== "false";
  if (actions && (deleteWhen || deletesUnmatched))
    fail("INVALID_OPTION_VALUE", "`actions` stands in place of `delete_when` and `delete_not_matched_by_source`.");
  const updated = columns.filter((name) => !keys.some((key) => sameName(key, name, settings)));
  const names = columns.map(quoteName);
  const clauses = actions ?? [
    deleteWhen && `WHEN MATCHED AND ${condition(deleteWhen)} THEN DELETE`,
    updated.length > 0 && `WHEN MATCHED THEN UPDATE SET ${updated.map(equal).join(", ")}`,
    `WHEN NOT MATCHED THEN INSERT (${names.join(", ")}) VALUES (${names.map((name) => `S.${name}`).join(", ")})`,
    deletesUnmatched && `WHEN NOT MATCHED BY SOURCE AND ${condition(unmatched)} THEN DELETE`,
  ];
  const evolution = String(options.mergeschema).toLowerCase() === "true" ? " WITH SCHEMA EVOLUTION" : "";
  const head = `MERGE${evolution} INTO ${target} AS T USING ${source} AS S ON ${matches.join(" AND ")}`;
  return [head, clauses].flat().filter(Boolean).join("\n");
}
