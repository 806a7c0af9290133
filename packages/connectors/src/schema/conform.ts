import { columnRef, literal, named, outputOf, type Plan, project, type Schema, type Settings } from "@sparquet/engine";
import { assign } from "./assign.ts";
import { nameFinder } from "./names.ts";

/** The rows with a table's columns, matched by name. A column that they lack is null. */
export function conformTo(schema: Schema, rows: Plan, settings: Settings): Plan {
  const output = outputOf(rows);
  const positionOf = nameFinder(output, settings);
  const columns = schema.map(({ name, type }) => {
    const attribute = output[positionOf(name)];
    return named(name, attribute ? assign(columnRef(attribute), type, settings) : literal(null, type));
  });
  return project(rows, columns);
}
