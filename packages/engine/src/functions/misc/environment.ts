// Functions of where and how a query runs.
import { literal } from "../../expressions/expr.ts";
import { LONG, STRING } from "../../types/data-type.ts";
import { addExact, multiplyExact } from "../../types/exact.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";

const IDS_PER_PIECE = 2 ** 33;

function defineName(name: string, value: string, ...aliases: string[]): ScalarFunction {
  return defineFunction({ name, aliases, arity: 0, display: () => `${name}()`, resolve: () => literal(value, STRING) });
}

export const ENVIRONMENT: readonly ScalarFunction[] = [
  defineName("current_schema", "default", "current_database"),
  defineName("current_catalog", "spark_catalog"),
  defineFixed({
    name: "uuid",
    args: [],
    returns: STRING,
    volatile: true,
    compile() {
      const { randomUUID } = process.getBuiltinModule("node:crypto");
      return { values: () => randomUUID() };
    },
  }),
  defineFixed({
    name: "monotonically_increasing_id",
    args: [],
    returns: LONG,
    volatile: true,
    compile(_, { position }) {
      let [piece, count] = [-1, 0];
      return {
        slices() {
          if (piece !== position.piece) count = 0;
          piece = position.piece;
          return addExact(multiplyExact(piece, IDS_PER_PIECE), count++);
        },
      };
    },
  }),
];
