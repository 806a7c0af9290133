import type { ColumnRef } from "../expressions/expr.ts";
import type { Frame, FrameColumn } from "../sql/relation.ts";
import { Aggregation } from "./aggregation.ts";
import { requireComparable } from "./errors.ts";
import { refOf, visibleColumns } from "./frame.ts";
import type { Environment } from "./scope.ts";

/** The first row of each key, which is the whole row unless `keys` are given. */
export function distinctRows(frame: Frame, keys: readonly FrameColumn[] | undefined, environment: Environment): Frame {
  const aggregation = new Aggregation(environment);
  const visible = visibleColumns(frame);
  for (const key of keys ?? visible) {
    requireComparable(key);
    aggregation.addKey(refOf(key));
  }
  const columns = visible.map((column) => {
    const ref = refOf(column);
    const result = aggregation.hasKey(ref) ? aggregation.addKey(ref) : aggregation.addMeasure("first", [ref]);
    return { ...column, attribute: { ...column.attribute, id: (result as ColumnRef).id } };
  });
  return { plan: aggregation.over(frame.plan), columns };
}
