// What the binder lowers subqueries to. SQL cannot spell a name that starts with $.
import { fail, notSupported } from "../errors/sparquet-error.ts";
import type { Value } from "../types/value.ts";
import { defineFunction, type ScalarFunction } from "./definition.ts";

export const SUBQUERY_SUPPORT: readonly ScalarFunction[] = [
  defineFunction({
    name: "$only_row",
    arity: 2,
    nulls: "accept",
    resolve: (types) => ({ args: types, returns: types[0], nullable: true }),
    compile: () => ({
      values: (value: Value, rows: number | null) =>
        (rows ?? 0) > 1
          ? fail("SCALAR_SUBQUERY_TOO_MANY_ROWS", "A subquery used as a value gave more than one row.")
          : value,
    }),
  }),
  // Where SQL says null, Spark says true or false, by how its optimizer has moved a NOT, even one of a later step.
  defineFunction({
    name: "$known_membership",
    arity: 2,
    nulls: "accept",
    resolve: (types) => ({ args: types, returns: types[0], nullable: true }),
    compile: () => ({
      values: (isFound: Value, isUnknown: Value) =>
        !isFound && isUnknown
          ? notSupported(
              "An IN subquery that is used as a value and meets a null",
              "Write coalesce(x IN (SELECT ...), false), or the same around NOT IN, which is what Spark selects.",
            )
          : isFound,
    }),
  }),
];
