// Rewrites a test file's expectations, and leaves the rest of its text as it is.
import type { Settings } from "@sparquet/engine";
import { applyEdits, findNodeAtLocation, modify, type Node, parseTree } from "jsonc-parser";
import type { Rows } from "../steps/step.ts";
import { type Cell, cellJson, cellOfValue } from "./cells.ts";
import { comparedColumns, schemaText } from "./compare-rows.ts";
import type { Fixture } from "./fixtures.ts";

/** A new value for a key of one destination's expectation: JSON text, or the lines of a list. */
export interface Edit {
  readonly destination: string;
  readonly key: "rows" | "schema";
  readonly json: string | readonly string[];
}

export function editsFor(
  destination: string,
  fixture: Fixture | undefined,
  actual: Rows | undefined,
  settings: Settings,
): Edit[] {
  if (!actual) return [{ destination, key: "rows", json: [] }];
  const named = comparedColumns(fixture ?? { rows: [] }, actual.schema);
  const columns = named.length > 0 ? named : comparedColumns({ rows: [] }, actual.schema);
  const asLists = Array.isArray(fixture?.rows[0]?.cells);
  const rows = actual.rows.map((row) => {
    const cells = columns.map((column): [string, Cell] => [
      column.name,
      cellOfValue(row[actual.schema.indexOf(column)], column.type, settings),
    ]);
    return cellJson(asLists ? cells.map(([, cell]) => cell) : new Map(cells));
  });
  const edits: Edit[] = [{ destination, key: "rows", json: rows }];
  return fixture?.schema
    ? [...edits, { destination, key: "schema", json: JSON.stringify(schemaText(actual.schema)) }]
    : edits;
}

export function applyEdit(text: string, caseNumber: number, { destination, key, json }: Edit): string {
  const path = ["cases", caseNumber, "expect", destination, key];
  const nodeIn = (source: string): Node | undefined => findNodeAtLocation(parseTree(source) as Node, path);
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const withKey = nodeIn(text)
    ? text
    : applyEdits(text, modify(text, path, 0, { formattingOptions: { insertSpaces: true, tabSize: 2, eol } }));
  const { offset, length } = nodeIn(withKey) as Node;
  const [indent] = /^[ \t]*/.exec(withKey.slice(withKey.lastIndexOf("\n", offset) + 1)) as RegExpExecArray;
  const list = (lines: readonly string[]): string =>
    lines.length > 0 ? `[${lines.map((line) => `${eol}${indent}  ${line}`).join(",")}${eol}${indent}]` : "[]";
  return withKey.slice(0, offset) + (typeof json === "string" ? json : list(json)) + withKey.slice(offset + length);
}
