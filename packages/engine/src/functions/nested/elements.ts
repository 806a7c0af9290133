// A collection's size, and one element of it by position or by key.

import { coerce } from "../../coercion/cast.ts";
import {
  type Column,
  type IntegerColumn,
  integerColumn,
  type ListColumn,
  type StructColumn,
} from "../../columns/column.ts";
import { scratch } from "../../columns/scratch.ts";
import { bothValid, flatten, maskColumn, replaceMissingRows, take } from "../../columns/take.ts";
import { repeater } from "../../columns/values.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { type Call, literal } from "../../expressions/expr.ts";
import type { Implementation } from "../../expressions/implementation.ts";
import { presentComparator } from "../../keys/compare-rows.ts";
import { type DataType, INT, isIntegral } from "../../types/data-type.ts";
import { comparatorOf, type Value } from "../../types/value.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, wrongType } from "../signatures.ts";
import { arrayArgument, orderable, tightestElement } from "./arguments.ts";

type IndexFailure = (index: number, length: number) => unknown;

function defineSize(name: string, ...aliases: string[]): ScalarFunction {
  return defineFunction({
    name,
    aliases,
    arity: 1,
    resolve([type], site) {
      const collection = type.kind === "map" && name === "size" ? type : arrayArgument(site);
      const size = callOf(name, INT, [coerce(site.args[0], collection, site)]);
      return site.settings.ansi || name !== "size"
        ? size
        : { kind: "coalesce", type: INT, args: [size, literal(-1, INT)] };
    },
    compile: () => ({
      columns([column], length) {
        const { starts, ends, validity } = column as ListColumn;
        const sizes = scratch.int32(length);
        for (let row = 0; row < length; row++) sizes[row] = ends[row] - starts[row];
        return integerColumn(1, sizes, validity);
      },
      values: (items: Value[]) => items.length,
    }),
  });
}

/** `locate` gives the position of a row's element among the list's elements, or -1. */
function pickElements(
  list: ListColumn,
  other: Column,
  elements: Column,
  type: DataType,
  locate: (row: number) => number,
): Column {
  const validity = bothValid(list.validity, other.validity);
  const rows = scratch.int32(list.length);
  for (let row = 0; row < rows.length; row++) rows[row] = validity === null || validity[row] === 1 ? locate(row) : -1;
  if (elements.length === 0) return repeater(type, null)(rows.length);
  const found = replaceMissingRows(rows);
  return maskColumn(take(elements, rows), found);
}

export function elementByIndex({ type }: Call, first: 0 | 1, onOutside?: IndexFailure): Implementation {
  const offsetOf = (index: number, length: number): number => {
    if (first === 1 && index === 0) zeroIndex();
    const offset = first === 1 && index < 0 ? length + index : index - first;
    if (offset >= 0 && offset < length) return offset;
    onOutside?.(index, length);
    return -1;
  };
  return {
    columns([column, indexes]) {
      const list = column as ListColumn;
      const { starts, ends } = list;
      const { words } = flatten(indexes) as IntegerColumn;
      return pickElements(list, indexes, list.elements, type, (row) => {
        const offset = offsetOf(words[row], ends[row] - starts[row]);
        return offset < 0 ? -1 : starts[row] + offset;
      });
    },
    values: (items: Value[], index: number) => items[offsetOf(index, items.length)] ?? null,
  };
}

export function elementByKey({ type, args: [, key] }: Call): Implementation {
  const compareValues = comparatorOf(key.type);
  return {
    columns([column, wanted]) {
      const list = column as ListColumn;
      const { starts, ends } = list;
      const [keys, values] = (list.elements as StructColumn).fields;
      const compare = presentComparator(key.type, keys, wanted);
      return pickElements(list, wanted, values, type, (row) => {
        for (let at = starts[row]; at < ends[row]; at++) if (compare(at, row) === 0) return at;
        return -1;
      });
    },
    values: (entries: Value[][], wanted: Value) =>
      entries.find(([own]) => compareValues(own, wanted) === 0)?.[1] ?? null,
  };
}

export function zeroIndex(): never {
  return fail("INVALID_INDEX_OF_ZERO", "The index 0 is invalid: the first element is 1, and the last is -1.");
}

export function outsideArray(errorClass: string, lenientFunction: string): IndexFailure {
  return (index, length) =>
    fail(
      errorClass,
      `The index ${index} is outside an array of ${length} elements.`,
      `Use ${lenientFunction}() to get null.`,
    );
}

const elementAt = defineFunction({
  name: "element_at",
  aliases: ["try_element_at"],
  arity: 2,
  resolve([type, index], site) {
    if (type.kind === "map") {
      const key = orderable(tightestElement(type.key, index, site), site);
      return { args: [{ ...type, key }, key], returns: type.value, nullable: true };
    }
    if (type.kind !== "array") return wrongType(site, 0, "an array or a map");
    if (!isIntegral(index) || index.kind === "long") wrongType(site, 1, "INT");
    const raises = site.settings.ansi && site.name === "element_at";
    return { args: [type, INT], returns: type.element, options: raises, nullable: true };
  },
  compile: (call) =>
    call.args[0].type.kind === "map"
      ? elementByKey(call)
      : elementByIndex(
          call,
          1,
          call.options ? outsideArray("INVALID_ARRAY_INDEX_IN_ELEMENT_AT", "try_element_at") : undefined,
        ),
});

const get = defineFunction({
  name: "get",
  arity: 2,
  resolve: ([type], site) =>
    type.kind === "array"
      ? { args: [type, INT], returns: type.element, nullable: true }
      : wrongType(site, 0, "an array"),
  compile: (call) => elementByIndex(call, 0),
});

export const ELEMENTS: readonly ScalarFunction[] = [
  defineSize("size", "cardinality"),
  defineSize("array_size"),
  elementAt,
  get,
];
