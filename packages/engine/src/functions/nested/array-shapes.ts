// Functions that move an array's elements without looking at them.

import { fail, notSupported } from "../../errors/sparquet-error.ts";
import type { Expr } from "../../expressions/expr.ts";
import { isNullable } from "../../expressions/traverse.ts";
import { arrayType, field, INT, isIntegral, STRING, type StructType, structType } from "../../types/data-type.ts";
import type { Value } from "../../types/value.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { entropyOf } from "../math/entropy.ts";
import { requireText, VARIADIC, wrongType } from "../signatures.ts";
import { arrayArgument, checkLength, tightestElement } from "./arguments.ts";
import { zeroIndex } from "./elements.ts";

type Items = Value[];

const compact = defineFunction({
  name: "array_compact",
  arity: 1,
  resolve: (_, site) => ({ args: [arrayArgument(site)], returns: arrayType(arrayArgument(site).element, false) }),
  compile: () => ({ values: (items: Items) => items.filter((item) => item !== null) }),
});

const repeat = defineFunction({
  name: "array_repeat",
  arity: 2,
  nulls: "accept",
  expands: true,
  resolve([type, count], site) {
    if (count.kind !== "int" && count.kind !== "null") wrongType(site, 1, "INT");
    const [item, times] = site.args;
    return { args: [type, INT], returns: arrayType(type, isNullable(item)), nullable: isNullable(times) };
  },
  compile: () => ({
    values(item: Value, count: number | null) {
      if (count === null) return null;
      checkLength(count);
      return new Array<Value>(Math.max(count, 0)).fill(item);
    },
  }),
});

/** The item is the last argument, and may be null. */
function defineInsertion(
  name: string,
  arity: 2 | 3,
  insert: (items: Items, ...rest: never[]) => Value,
): ScalarFunction {
  return defineFunction({
    name,
    arity,
    nulls: "accept",
    expands: arity === 3,
    resolve(types, site) {
      if (types[0].kind !== "array") return wrongType(site, 0, "an array");
      if (arity === 3 && (!isIntegral(types[1]) || types[1].kind === "long")) wrongType(site, 1, "INT");
      const element = tightestElement(types[0].element, types[arity - 1], site);
      const type = arrayType(element);
      return {
        args: arity === 3 ? [type, INT, element] : [type, element],
        returns: type,
        nullable: site.args.slice(0, -1).some(isNullable),
      };
    },
    compile: () => ({ values: (items: Items | null, ...rest: never[]) => items && insert(items, ...rest) }),
  });
}

/** A position beyond either end is reached by padding with nulls. */
function insertAt(items: Items, position: number | null, item: Value): Value {
  if (position === null) return null;
  if (position === 0) zeroIndex();
  checkLength(Math.abs(position));
  const padding = new Array<Value>(Math.max(0, Math.abs(position) - 1 - items.length)).fill(null);
  const padded = position > 0 ? [...items, ...padding] : [...padding, ...items];
  padded.splice(position > 0 ? position - 1 : padded.length + position + 1, 0, item);
  return padded;
}

const slice = defineFunction({
  name: "slice",
  arity: 3,
  resolve: (_, site) => ({ args: [arrayArgument(site), INT, INT], returns: arrayArgument(site) }),
  compile: () => ({
    values(items: Items, start: number, length: number) {
      if (start === 0) fail("INVALID_PARAMETER_VALUE.START", "`slice` counts from 1, or back from -1.");
      if (length < 0) fail("INVALID_PARAMETER_VALUE.LENGTH", `\`slice\` cannot take ${length} elements.`);
      const from = start < 0 ? items.length + start : start - 1;
      return from < 0 ? [] : items.slice(from, from + length);
    },
  }),
});

const flattenArrays = defineFunction({
  name: "flatten",
  arity: 1,
  resolve: ([type], site) =>
    type.kind === "array" && type.element.kind === "array"
      ? { args: [type], returns: type.element, nullable: type.containsNull || undefined }
      : wrongType(site, 0, "an array of arrays"),
  compile: () => ({ values: (arrays: (Items | null)[]) => (arrays.includes(null) ? null : arrays.flat()) }),
});

const join = defineFunction({
  name: "array_join",
  arity: [2, 3],
  resolve(types, site) {
    for (let position = 1; position < types.length; position++) requireText(site, position);
    return { args: [arrayType(STRING), STRING, STRING], returns: STRING };
  },
  compile: () => ({
    values: (items: Items, separator: string, forNull?: string) =>
      (forNull === undefined ? items.filter((item) => item !== null) : items.map((item) => item ?? forNull)).join(
        separator,
      ),
  }),
});

function zippedName(arg: Expr, position: number): string {
  if (arg.kind === "column" || arg.kind === "variable") return arg.name;
  if (arg.kind !== "call" || arg.name !== ".") return String(position);
  const { type } = arg.args[0];
  return ((type.kind === "array" ? type.element : type) as StructType).fields[arg.options as number].name;
}

const zip = defineFunction({
  name: "arrays_zip",
  arity: [0, VARIADIC],
  resolve(_, site) {
    const args = site.args.map((_, position) => arrayArgument(site, position));
    const fields = args.map(({ element }, position) => field(zippedName(site.args[position], position), element));
    return { args, returns: arrayType(structType(fields), false) };
  },
  compile: () => ({
    values: (...arrays: Items[]) =>
      Array.from({ length: Math.max(0, ...arrays.map(({ length }) => length)) }, (_, at) =>
        arrays.map((items) => items[at] ?? null),
      ),
  }),
});

const reverse = defineFunction({
  name: "reverse",
  arity: 1,
  resolve([input]) {
    const type = input.kind === "array" ? input : STRING;
    return { args: [type], returns: type };
  },
  compile: ({ type }) => ({
    values:
      type.kind === "array" ? (items: Items) => [...items].reverse() : (text: string) => [...text].reverse().join(""),
  }),
});

const shuffle = defineFunction({
  name: "shuffle",
  arity: [1, 2],
  volatile: true,
  display: ([array]) => `shuffle(${array})`,
  resolve(types, site) {
    if (types.length === 2) notSupported("`shuffle` with a seed");
    return { args: [arrayArgument(site)], returns: arrayArgument(site) };
  },
  compile: (_, { settings }) => ({
    values(items: Items) {
      const random = entropyOf(settings);
      const shuffled: Items = [];
      for (const [at, item] of items.entries()) {
        const other = Math.floor(random() * (at + 1));
        shuffled[at] = shuffled[other];
        shuffled[other] = item;
      }
      return shuffled;
    },
  }),
});

export const ARRAY_SHAPES: readonly ScalarFunction[] = [
  compact,
  repeat,
  defineInsertion("array_append", 2, (items, item: Value) => [...items, item]),
  defineInsertion("array_prepend", 2, (items, item: Value) => [item, ...items]),
  defineInsertion("array_insert", 3, insertAt),
  slice,
  flattenArrays,
  join,
  zip,
  reverse,
  shuffle,
];
