import { builderOf } from "../columns/builder.ts";
import type { Column } from "../columns/column.ts";
import type { DataType } from "../types/data-type.ts";
import type { Value } from "../types/value.ts";

export function resultColumn(type: DataType, groupCount: number, resultOf: (group: number) => Value): Column {
  const builder = builderOf(type);
  builder.reserve(groupCount);
  for (let group = 0; group < groupCount; group++) builder.appendValue(resultOf(group));
  return builder.build();
}
