import {
  bindSqlExpression,
  type Expr,
  type Field,
  newAttribute,
  replaceColumns,
  type Settings,
} from "@sparquet/engine";
import { assign } from "./assign.ts";
import { asNullable } from "./merge.ts";

export interface TableColumn extends Field {
  /** SQL over the table's other columns, which gives the value when a write does not. */
  readonly generatedAs?: string;
}

/** A whole row from the values that a write gives. The rest are generated, or come from `otherwise`. */
export function completeRow(
  columns: readonly TableColumn[],
  given: readonly (Expr | undefined)[],
  otherwise: (position: number) => Expr,
  settings: Settings,
): Expr[] {
  const row = columns.map((_, position) => given[position] ?? otherwise(position));
  const attributes = asNullable(columns).map(newAttribute);
  const values = new Map(attributes.map(({ id }, position) => [id, row[position]]));
  return columns.map(({ generatedAs, type }, position) => {
    if (given[position] || generatedAs === undefined) return row[position];
    const generated = bindSqlExpression(generatedAs, { T: attributes }, settings);
    return assign(replaceColumns(generated, values), type, settings);
  });
}
