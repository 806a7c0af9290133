// Functions of where and how a query runs.
import { notSupported } from "../../errors/sparquet-error.ts";
import { literal } from "../../expressions/expr.ts";
import { INT, LONG, STRING } from "../../types/data-type.ts";
import { addExact, multiplyExact } from "../../types/exact.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";
import { entropyOf } from "../math/entropy.ts";

const IDS_PER_PIECE = 2 ** 33;

function defineName(name: string, value: string, ...aliases: string[]): ScalarFunction {
  return defineFunction({ name, aliases, arity: 0, display: () => `${name}()`, resolve: () => literal(value, STRING) });
}

export const ENVIRONMENT: readonly ScalarFunction[] = [
  defineName("current_schema", "default", "current_database"),
  defineName("current_catalog", "spark_catalog"),
  defineFunction({
    name: "uuid",
    arity: [0, 1],
    resolve: (types) => (types.length > 0 ? notSupported("`uuid` with a seed") : { args: [], returns: STRING }),
    volatile: true,
    compile(_, { settings }) {
      if (settings.seed !== undefined) {
        const random = entropyOf(settings);
        const digit = (mark: string): string =>
          Math.floor(mark === "x" ? random() * 16 : 8 + random() * 4).toString(16);
        return { values: () => "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, digit) };
      }
      const { randomUUID } = process.getBuiltinModule("node:crypto");
      return { values: () => randomUUID() };
    },
  }),
  defineFixed({
    name: "spark_partition_id",
    args: [],
    returns: INT,
    volatile: true,
    display: () => "SPARK_PARTITION_ID()",
    compile: (_, { position }) => ({ slices: () => position.piece }),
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
