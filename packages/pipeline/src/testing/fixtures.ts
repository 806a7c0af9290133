// The rows of a `given` or an `expect`, inline or in a file.
import { readFile } from "node:fs/promises";
import { extname, resolve } from "node:path";
import { type ConnectorContext, loadConnector } from "@sparquet/connectors";
import {
  batchOf,
  field,
  memoryTable,
  parseSchema,
  quoteName,
  type Schema,
  type Settings,
  scanOf,
  type Table,
  typeText,
  type Value,
} from "@sparquet/engine";
import { Place } from "../document/place.ts";
import { readJson } from "../document/read-json.ts";
import { rowsOf } from "../run/local-backend.ts";
import { type Cell, cellAt, cellJson, cellOfValue, typeOfCells, valueOfCell } from "./cells.ts";

export interface Fixture {
  readonly place: Place;
  /** The one that it declares. */
  readonly schema?: Schema;
  /** The one that its file has. */
  readonly fileSchema?: Schema;
  readonly rows: readonly { readonly cells: Cell; readonly place: Place }[];
}

/** Without `infers`, a CSV file's cells stay text, for whoever knows their types. */
export async function readFixture(place: Place, infers: boolean, context: ConnectorContext): Promise<Fixture> {
  const [declared, file, inline] = [place.at("schema"), place.at("file"), place.at("rows")];
  if (file.isSet === inline.isSet) place.fail('Give either "rows" or "file".');
  const schema = declared.isSet ? declared.check(() => parseSchema(declared.text)) : undefined;
  const rowsAt = (list: Place): Fixture["rows"] => list.items().map((row) => ({ cells: cellAt(row), place: row }));
  if (inline.isSet) return { place, schema, rows: rowsAt(inline) };

  const format = extname(file.text).slice(1).toLowerCase();
  if (["json", "jsonl", "ndjson"].includes(format)) {
    const text = await readFile(resolve(context.workingDirectory, file.text), "utf8").catch(({ message }) =>
      file.fail(message),
    );
    // One value a line becomes a list, and each line keeps its number.
    const list = /^\s*\[/.test(text) ? text.trimStart() : `[${text.trim().replace(/\}[ \t\r]*\n(?=\s*\{)/g, "},\n")}]`;
    return { place, schema, rows: rowsAt(Place.root(readJson({ file: file.text, text: list }, {}, () => {}))) };
  }
  if (format !== "csv" && format !== "parquet") file.fail("A fixture's file ends in .csv, .json or .parquet.");
  const options = new Map(format === "csv" && (schema || !infers) ? [["inferschema", "false"]] : []);
  const read = await file.during(async () => {
    const table = await (await loadConnector(format)).open(
      { path: resolve(context.workingDirectory, file.text), options },
      { ...context, differs: () => {} },
    );
    return rowsOf(scanOf(table), context.execution);
  });
  const cellsOf = (row: readonly Value[]): Cell =>
    cellOfValue(row, { kind: "struct", fields: read.schema }, context.execution.settings);
  return {
    place,
    schema,
    fileSchema: read.schema,
    rows: read.rows.map((row) => ({ cells: cellsOf(row), place: file })),
  };
}

/** The names that the fixture's object rows use. */
export function namesIn({ rows, fileSchema }: Omit<Fixture, "place">): string[] {
  return (
    fileSchema?.map(({ name }) => name) ?? [
      ...new Set(rows.flatMap(({ cells }) => (cells instanceof Map ? [...cells.keys()] : []))),
    ]
  );
}

/** Each row's cells in the schema's order. A name that an object leaves out is null. */
export function cellsIn(fixture: Fixture, schema: Schema): (readonly Cell[])[] {
  const names = schema.map(({ name }) => name);
  return fixture.rows.map(({ cells, place }) => {
    if (Array.isArray(cells)) {
      return cells.length === names.length
        ? cells
        : place.fail(`This row has ${cells.length} cells, for the columns ${names.join(", ")}.`);
    }
    if (!(cells instanceof Map)) return place.fail("A row is a list or an object.");
    const unknown = [...cells.keys()].find((name) => !names.includes(name));
    if (unknown !== undefined)
      place.fail(`There is no column ${quoteName(unknown)}.`, `The columns are ${names.join(", ")}.`);
    return names.map((name) => cells.get(name) ?? null);
  });
}

export function tableOfFixture(label: string, fixture: Fixture, settings: Settings): Table {
  const inferred = (): Schema => {
    const names = namesIn(fixture);
    if (names.length === 0) fixture.place.fail('These rows need a "schema", such as "id BIGINT, name STRING".');
    const rows = cellsIn(
      fixture,
      names.map((name) => field(name, { kind: "null" })),
    );
    return names.map((name, at) =>
      field(
        name,
        typeOfCells(
          rows.map((row) => row[at]),
          settings,
        ),
      ),
    );
  };
  const schema = fixture.schema ?? fixture.fileSchema ?? inferred();
  const rows = cellsIn(fixture, schema).map((cells, row) =>
    schema.map(({ name, type }, at) => {
      const value = valueOfCell(cells[at], type, settings);
      return value !== undefined
        ? value
        : fixture.rows[row].place.fail(
            `${cellJson(cells[at])} is no ${typeText(type)}, for the column ${quoteName(name)}.`,
          );
    }),
  );
  return memoryTable(label, schema, [
    batchOf(
      schema.map(({ type }) => type),
      rows,
    ),
  ]);
}
