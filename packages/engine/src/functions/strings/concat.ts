import { ByteBuffer } from "../../columns/slice.ts";
import { js } from "../../expressions/code.ts";
import { BINARY, STRING } from "../../types/data-type.ts";
import type { Value } from "../../types/value.ts";
import { defineFunction } from "../definition.ts";
import { callOf, unified, VARIADIC } from "../signatures.ts";

export const concat = defineFunction({
  name: "concat",
  arity: [0, VARIADIC],
  evaluatesAll: true,
  resolve(types, site) {
    if (types.length > 0 && types.every(({ kind }) => kind === "array")) {
      const { type, exprs } = unified(site.args, site);
      return callOf("concat", type, exprs);
    }
    const type = types.length > 0 && types.every(({ kind }) => kind === "binary") ? BINARY : STRING;
    return { args: types.map(() => type), returns: type };
  },
  compile({ type }) {
    if (type.kind === "array") return { values: (...arrays: Value[][]) => arrays.flat() };
    const out = new ByteBuffer();
    return { emit: (parts) => js`(${out}.clear(), ${parts.map((part) => js`${out}.appendSlice(${part}), `)} ${out})` };
  },
});
