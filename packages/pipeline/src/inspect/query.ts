// A query's rows as text.
import {
  aliasSyntax,
  batchRows,
  callSyntax,
  fail,
  formatterOf,
  isNumeric,
  parseQuery,
  quoteName,
  type Relation,
  type Schema,
  STAR,
  scalarSyntax,
  selectFrom,
} from "@sparquet/engine";
import type { LocalBackend } from "../run/local-backend.ts";
import { showRows } from "../steps/show.ts";

export interface QueryOutput {
  readonly format: "table" | "csv" | "json";
  /** The most rows in a table. */
  readonly rows: number;
  write(text: string): Promise<void>;
}

export async function printQuery(sql: string, output: QueryOutput, backend: LocalBackend): Promise<void> {
  const query = parseQuery(sql.replace(/;\s*$/, ""));
  const { settings } = backend;
  if (output.format === "table") {
    const limit = output.rows;
    const rows = await backend.rows({ kind: "limit", input: query, count: scalarSyntax(limit + 1) });
    return output.write(`${showRows(rows, { limit, truncate: 0, vertical: false }, settings)}\n`);
  }
  if (output.format === "json") requireDistinctNames(await backend.schemaOf(query));
  const table = await backend.context.execution.store(
    await backend.plan(output.format === "json" ? asJson(query) : query),
  );
  try {
    const types = table.schema.map(({ type }) => type);
    const writers = types.map((type) => {
      const format = formatterOf(type, settings);
      return output.format === "json" || isNumeric(type) ? format : (value: never) => csvCell(format(value));
    });
    if (output.format === "csv") await output.write(`${table.schema.map(({ name }) => csvCell(name)).join()}\n`);
    for (const batch of table.batches()) {
      const lines = batchRows(types, batch).map(
        (row) => `${row.map((value, at) => (value === null ? "" : writers[at](value as never))).join()}\n`,
      );
      await output.write(lines.join(""));
    }
  } finally {
    table.release();
  }
}

/** A reader of JSON would keep only one of two equal keys. */
function requireDistinctNames(schema: Schema): void {
  const repeated = schema.find(({ name }, at) => schema.findIndex((other) => other.name === name) < at);
  if (repeated)
    fail("COLUMN_ALREADY_EXISTS", `Two columns are named ${quoteName(repeated.name)}.`, "Rename one with AS.");
}

function asJson(query: Relation): Relation {
  const keepNulls = callSyntax("map", scalarSyntax("ignoreNullFields"), scalarSyntax("false"));
  const line = callSyntax("to_json", callSyntax("struct", STAR), keepNulls);
  return selectFrom({ kind: "alias", input: query }, [aliasSyntax(line, "line")]);
}

/** Empty text is quoted, which tells it from null. */
function csvCell(text: string): string {
  return /^$|[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
