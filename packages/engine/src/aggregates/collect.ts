import { listColumn, type StructColumn } from "../columns/column.ts";
import { fail } from "../errors/sparquet-error.ts";
import { type AggregateFunction, defineAggregate } from "../functions/definition.ts";
import { requireBinaryCollation } from "../keys/key-table.ts";
import { arrayType, containsType } from "../types/data-type.ts";
import { rowsWithoutNulls } from "./count.ts";
import { RowCollector } from "./row-collector.ts";

function collector(name: string, aliases: readonly string[], distinct: boolean): AggregateFunction {
  return defineAggregate({
    name,
    aliases,
    arity: 1,
    ordered: true,
    display: ([value]) => `${name}(${value})`,
    resolve(types) {
      if (distinct && containsType(types[0], ({ kind }) => kind === "map")) {
        fail("DATATYPE_MISMATCH.UNSUPPORTED_INPUT_TYPE", `${name} cannot compare maps.`);
      }
      if (distinct) requireBinaryCollation(types, "Collecting a set");
      return { args: types, returns: arrayType(types[0], false), nullable: false };
    },
    accumulator: ({ args }) =>
      new RowCollector({
        types: [args[0].type],
        distinct,
        keeps: rowsWithoutNulls,
        finish: ({ elements, starts, ends }) => listColumn((elements as StructColumn).fields[0], starts, ends),
      }),
  });
}

export const COLLECTING: readonly AggregateFunction[] = [
  collector("collect_list", ["array_agg"], false),
  collector("collect_set", [], true),
];
