import { columnRef, literal, named, outputOf, type Plan, project, type Settings } from "@sparquet/engine";
import { assign } from "./assign.ts";
import { completeRow, type TableColumn } from "./generated.ts";
import { nameFinder } from "./names.ts";

/** The rows with a table's columns, matched by name. A column that they lack is generated, or null. */
export function conformTo(columns: readonly TableColumn[], rows: Plan, settings: Settings): Plan {
  const output = outputOf(rows);
  const positionOf = nameFinder(output, settings);
  const given = columns.map(({ name, type }) => {
    const attribute = output[positionOf(name)];
    return attribute && assign(columnRef(attribute), type, settings);
  });
  const row = completeRow(columns, given, (position) => literal(null, columns[position].type), settings);
  return project(
    rows,
    columns.map(({ name }, position) => named(name, row[position])),
  );
}
