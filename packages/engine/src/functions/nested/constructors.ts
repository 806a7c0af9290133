import { type Column, listColumn, structColumn } from "../../columns/column.ts";
import { concatColumns } from "../../columns/copy.ts";
import { scratch } from "../../columns/scratch.ts";
import { take } from "../../columns/take.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { type Expr, literal } from "../../expressions/expr.ts";
import { isNullable } from "../../expressions/traverse.ts";
import { formatterOf } from "../../text/format-value.ts";
import { arrayType, field, type MapType, mapType, STRING, structType } from "../../types/data-type.ts";
import type { Settings } from "../../types/settings.ts";
import { identityOf, type Value } from "../../types/value.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, unified, VARIADIC, wrongCount } from "../signatures.ts";
import { checkedKeyType } from "./arguments.ts";

function everyOther<T>(items: readonly T[], first: 0 | 1): T[] {
  return items.filter((_, index) => index % 2 === first);
}

/** Its call holds only the values: the names are in its type. */
const namedStruct = defineFunction({
  name: "named_struct",
  arity: [0, VARIADIC],
  nulls: "accept",
  resolve(types, site) {
    if (types.length % 2 !== 0) wrongCount("named_struct", "names and values in pairs", types.length);
    const values = everyOther(site.args, 1);
    const fields = everyOther(site.args, 0).map((label, index) => {
      const name = label.type.kind === "string" ? site.constant(label) : undefined;
      if (typeof name !== "string") {
        fail(
          "DATATYPE_MISMATCH.CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING",
          "A field's name must be a constant string.",
        );
      }
      return field(name, values[index].type, isNullable(values[index]));
    });
    return callOf("named_struct", structType(fields), values, undefined, false);
  },
  compile: () => ({
    columns: (fields, length) => structColumn(length, fields),
    values: (...fields: Value[]) => fields,
  }),
});

/** The binder, which knows the arguments' names, calls `named_struct` itself where they have any. */
const struct = defineFunction({
  name: "struct",
  arity: [0, VARIADIC],
  resolve(_, site) {
    const nameOf = (arg: Expr, index: number): Expr =>
      literal(arg.kind === "column" ? arg.name : `col${index + 1}`, STRING);
    return site.call("named_struct", ...site.args.flatMap((arg, index) => [nameOf(arg, index), arg]));
  },
});

/** A list of each column's value in turn, for each row. */
function interleaved(columns: readonly Column[], length: number): Column {
  const width = columns.length;
  const rows = scratch.int32(length * width);
  const offsets = scratch.int32(length + 1);
  for (let row = 0; row <= length; row++) offsets[row] = row * width;
  for (let item = 0; item < width; item++) {
    for (let row = 0; row < length; row++) rows[row * width + item] = item * length + row;
  }
  return listColumn(take(concatColumns(columns, scratch), rows), offsets.subarray(0, length), offsets.subarray(1));
}

const array = defineFunction({
  name: "array",
  arity: [0, VARIADIC],
  nulls: "accept",
  resolve(_, site) {
    const { type, exprs } = unified(site.args, site);
    return callOf("array", arrayType(type, exprs.some(isNullable)), exprs, undefined, false);
  },
  compile: ({ args }) => ({
    values: (...items: Value[]) => items,
    ...(args.length > 0 && { columns: interleaved }),
  }),
});

const map = defineFunction({
  name: "map",
  arity: [0, VARIADIC],
  nulls: "accept",
  resolve(types, site) {
    if (types.length % 2 !== 0) wrongCount("map", "keys and values in pairs", types.length);
    const [keys, values] = [unified(everyOther(site.args, 0), site), unified(everyOther(site.args, 1), site)];
    checkedKeyType(keys.type);
    const args = keys.exprs.flatMap((key, index) => [key, values.exprs[index]]);
    return callOf("map", mapType(keys.type, values.type, values.exprs.some(isNullable)), args, undefined, false);
  },
  compile: ({ type }, { settings }) => ({
    values: (...items: Value[]) =>
      checkedEntries(
        everyOther(items, 0).map((key, index) => [key, items[2 * index + 1]]),
        type as MapType,
        settings,
      ),
  }),
});

export function checkedEntries(entries: Value[][], type: MapType, settings: Settings): Value[][] {
  const seen = new Set<Value>();
  for (const [key] of entries) {
    if (key === null) fail("NULL_MAP_KEY", "A map's key cannot be null.");
    if (seen.has(identityOf(key)))
      fail("DUPLICATED_MAP_KEY", `The map has the key ${formatterOf(type.key, settings)(key)} twice.`);
    seen.add(identityOf(key));
  }
  return entries;
}

export const CONSTRUCTORS: readonly ScalarFunction[] = [namedStruct, struct, array, map];
