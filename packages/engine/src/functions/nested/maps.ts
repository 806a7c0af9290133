import { type ListColumn, listColumn, type StructColumn } from "../../columns/column.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { type Lambda, literal, newAttribute } from "../../expressions/expr.ts";
import { isNullable } from "../../expressions/traverse.ts";
import { arrayType, elementType, field, INT, type MapType, mapType, STRING } from "../../types/data-type.ts";
import type { Value } from "../../types/value.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { unified, VARIADIC, wrongType } from "../signatures.ts";
import { arrayArgument, checkedKeyType, mapArgument, rejectUntypedNull } from "./arguments.ts";
import { checkedEntries } from "./constructors.ts";

type Entries = Value[][];

function defineSide(name: string, side: 0 | 1): ScalarFunction {
  return defineFunction({
    name,
    arity: 1,
    resolve(_, site) {
      const map = mapArgument(site);
      return { args: [map], returns: side === 0 ? arrayType(map.key) : arrayType(map.value) };
    },
    compile: () => ({
      columns([column]) {
        const { elements, starts, ends, validity } = column as ListColumn;
        return listColumn((elements as StructColumn).fields[side], starts, ends, validity);
      },
      values: (entries: Entries) => entries.map((entry) => entry[side]),
    }),
  });
}

const mapEntries = defineFunction({
  name: "map_entries",
  arity: 1,
  resolve: (_, site) => ({ args: [mapArgument(site)], returns: arrayType(elementType(mapArgument(site)), false) }),
  compile: () => ({ columns: ([column]) => column, values: (entries: Entries) => entries }),
});

const containsKey = defineFunction({
  name: "map_contains_key",
  arity: 2,
  resolve(_, site) {
    rejectUntypedNull(site);
    return site.call("array_contains", site.call("map_keys", site.args[0]), site.args[1]);
  },
});

/** A function that makes a map, whose keys are then checked. */
export function defineMapMaker(
  definition: Omit<ScalarFunction, "kind" | "compile">,
  entriesOf: (...args: never[]) => Entries | null,
): ScalarFunction {
  return defineFunction({
    ...definition,
    compile: ({ type }, { settings }) => ({
      values(...args: never[]) {
        const entries = entriesOf(...args);
        return entries && checkedEntries(entries, type as MapType, settings);
      },
    }),
  });
}

const mapConcat = defineMapMaker(
  {
    name: "map_concat",
    arity: [0, VARIADIC],
    resolve(types, site) {
      const wrong = types.findIndex(({ kind }) => kind !== "map");
      if (wrong >= 0) wrongType(site, wrong, "a map");
      const type = types.length === 0 ? mapType(STRING, STRING) : unified(site.args, site).type;
      return { args: types.map(() => type), returns: type };
    },
  },
  (...maps: Entries[]) => maps.flat(),
);

const fromArrays = defineMapMaker(
  {
    name: "map_from_arrays",
    arity: 2,
    resolve(_, site) {
      const [keys, values] = [arrayArgument(site, 0), arrayArgument(site, 1)];
      return {
        args: [keys, values],
        returns: mapType(checkedKeyType(keys.element), values.element, values.containsNull),
      };
    },
  },
  (keys: Value[], values: Value[]) => {
    if (keys.length !== values.length)
      fail("MAP_KEY_VALUE_DIFF_SIZES", `A map cannot have ${keys.length} keys and ${values.length} values.`);
    return keys.map((key, at) => [key, values[at]]);
  },
);

const fromEntries = defineMapMaker(
  {
    name: "map_from_entries",
    arity: 1,
    resolve([type], site) {
      if (type.kind !== "array" || type.element.kind !== "struct" || type.element.fields.length !== 2)
        return wrongType(site, 0, "an array of structs of two fields");
      const [key, value] = type.element.fields;
      return {
        args: [type],
        returns: mapType(checkedKeyType(key.type), value.type, value.nullable),
        nullable: type.containsNull || undefined,
      };
    },
  },
  (entries: (Value[] | null)[]) => (entries.includes(null) ? null : (entries as Entries)),
);

const fromText = defineFunction({
  name: "str_to_map",
  arity: [1, 3],
  display: ([text, between = ",", within = ":"]) => `str_to_map(${text}, ${between}, ${within})`,
  resolve(types, site) {
    const wrong = types.findIndex(({ kind }) => kind !== "string" && kind !== "null");
    if (wrong >= 0) wrongType(site, wrong, "STRING");
    const [text, between = literal(",", STRING), within = literal(":", STRING)] = site.args;
    const pair = newAttribute(field("pair", STRING));
    const halves = site.call("split", { kind: "variable", ...pair }, within, literal(2, INT));
    const body = site.call("struct", ...[0, 1].map((at) => site.call("get", halves, literal(at, INT))));
    const lambda: Lambda = { kind: "lambda", type: body.type, parameters: [pair], body };
    const map = site.call("map_from_entries", site.call("transform", site.call("split", text, between), lambda));
    if (!isNullable(within)) return map;
    return site.call("if", site.call("isnull", within), literal(null, map.type), map);
  },
});

export const MAPS: readonly ScalarFunction[] = [
  defineSide("map_keys", 0),
  defineSide("map_values", 1),
  mapEntries,
  containsKey,
  mapConcat,
  fromArrays,
  fromEntries,
  fromText,
];
