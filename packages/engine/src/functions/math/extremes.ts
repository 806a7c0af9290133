import { compareSlices } from "../../columns/slice.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { js } from "../../expressions/code.ts";
import { isNullable } from "../../expressions/traverse.ts";
import { comparatorOf } from "../../types/value.ts";
import { checkOrderable } from "../comparisons.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, unified, VARIADIC } from "../signatures.ts";

function defineExtreme(name: string, direction: 1 | -1): ScalarFunction {
  return defineFunction({
    name,
    arity: [2, VARIADIC],
    nulls: "accept",
    resolve(types, site) {
      const kinds = new Set(types.map(({ kind }) => kind).filter((kind) => kind !== "null"));
      if (kinds.has("string") && kinds.size > 1)
        fail(
          "DATATYPE_MISMATCH.DATA_DIFF_TYPES",
          `\`${name}\` does not compare text with other types.`,
          "Cast the text.",
        );
      const { type, exprs } = unified(site.args, site);
      checkOrderable(type, site);
      return callOf(name, type, exprs, undefined, exprs.every(isNullable));
    },
    compile({ type }) {
      const compare = type.kind === "string" || type.kind === "binary" ? compareSlices : comparatorOf(type);
      return {
        emit([first, ...others], temporary) {
          const best = temporary();
          const steps = others.map(
            (next) =>
              js`${next} !== null && (${best} === null || ${direction} * ${compare}(${next}, ${best}) > 0) && (${best} = ${next}), `,
          );
          return js`(${best} = ${first}, ${steps} ${best})`;
        },
      };
    },
  });
}

export const EXTREMES: readonly ScalarFunction[] = [defineExtreme("greatest", 1), defineExtreme("least", -1)];
