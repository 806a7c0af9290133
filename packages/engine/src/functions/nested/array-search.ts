// Functions that compare an array's elements.

import { type ArrayType, arrayType, BOOLEAN, type DataType, LONG } from "../../types/data-type.ts";
import { type Comparator, comparatorOf, identityOf, type Value } from "../../types/value.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { wrongType } from "../signatures.ts";
import { arrayArgument, orderable, rejectUntypedNull, tightestElement, widerElement } from "./arguments.ts";

type Items = Value[];

function defineSearch(
  name: string,
  meet: typeof widerElement,
  resultOf: (array: ArrayType) => DataType,
  search: (items: Items, matches: (item: Value) => boolean) => Value,
): ScalarFunction {
  return defineFunction({
    name,
    arity: 2,
    resolve([, wanted], site) {
      if (name !== "array_remove") rejectUntypedNull(site);
      const array = arrayArgument(site);
      const element = orderable(meet(array.element, wanted, site), site);
      const type = { ...array, element };
      return {
        args: [type, element],
        returns: resultOf(type),
        nullable: (name === "array_contains" && array.containsNull) || undefined,
      };
    },
    compile({ args }) {
      const compare = comparatorOf(args[1].type);
      return { values: (items: Items, wanted: Value) => search(items, (item) => compare(item, wanted) === 0) };
    },
  });
}

function defineExtreme(name: string, sign: 1 | -1): ScalarFunction {
  return defineFunction({
    name,
    arity: 1,
    resolve(_, site) {
      const array = orderable(arrayArgument(site), site);
      return { args: [array], returns: array.element, nullable: true };
    },
    compile({ type }) {
      const compare = comparatorOf(type);
      const better = (best: Value, item: Value): Value =>
        item !== null && (best === null || sign * compare(item, best) > 0) ? item : best;
      return { values: (items: Items) => items.reduce(better, null) };
    },
  });
}

/** Spark's hash sets, unlike its comparisons, tell -0 from 0. */
function setKeyOf(item: Value): unknown {
  return Object.is(item, -0) ? "-0" : identityOf(item);
}

function distinct(items: Items): Items {
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size < seen.add(setKeyOf(item)).size);
}

function filterByMembership(items: Items, others: Items, wanted: boolean): Items {
  const members = new Set(others.map(setKeyOf));
  return distinct(items.filter((item) => members.has(setKeyOf(item)) === wanted));
}

function overlap(a: Items, b: Items): boolean | null {
  const members = new Set(b.map(setKeyOf));
  if (a.some((item) => item !== null && members.has(setKeyOf(item)))) return true;
  return a.length > 0 && b.length > 0 && (a.includes(null) || members.has(null)) ? null : false;
}

function defineSetOperation(
  name: string,
  values: (a: Items, b: Items) => Value,
  keepsNull?: (a: boolean, b: boolean) => boolean,
): ScalarFunction {
  return defineFunction({
    name,
    arity: 2,
    resolve(_, site) {
      rejectUntypedNull(site);
      const [a, b] = [arrayArgument(site, 0), arrayArgument(site, 1)];
      const element = orderable(tightestElement(a.element, b.element, site), site);
      const args = [
        { ...a, element },
        { ...b, element },
      ];
      if (keepsNull) return { args, returns: arrayType(element, keepsNull(a.containsNull, b.containsNull)) };
      return { args, returns: BOOLEAN, nullable: a.containsNull || b.containsNull || undefined };
    },
    compile: () => ({ values }),
  });
}

const arrayDistinct = defineFunction({
  name: "array_distinct",
  arity: 1,
  resolve(_, site) {
    const array = orderable(arrayArgument(site), site);
    return { args: [array], returns: array };
  },
  compile: () => ({ values: distinct }),
});

const sortArray = defineFunction({
  name: "sort_array",
  arity: [1, 2],
  display: ([array, ascending = "true"]) => `sort_array(${array}, ${ascending})`,
  resolve(_, site) {
    const order = site.args.at(1);
    const array = orderable(arrayArgument(site), site);
    if (order && typeof site.constant(order) !== "boolean") wrongType(site, 1, "true or false");
    return { args: [array, BOOLEAN], returns: array };
  },
  compile({ type }) {
    const compare = comparatorOf((type as ArrayType).element);
    const reversed: Comparator = (a, b) => compare(b, a);
    return { values: (items: Items, ascending = true) => [...items].sort(ascending ? compare : reversed) };
  },
});

export const ARRAY_SEARCHES: readonly ScalarFunction[] = [
  defineSearch(
    "array_contains",
    widerElement,
    () => BOOLEAN,
    (items, matches) => items.some(matches) || (items.includes(null) ? null : false),
  ),
  defineSearch(
    "array_position",
    tightestElement,
    () => LONG,
    (items, matches) => items.findIndex(matches) + 1,
  ),
  defineSearch(
    "array_remove",
    tightestElement,
    (array) => array,
    (items, matches) => items.filter((item) => !matches(item)),
  ),
  defineExtreme("array_max", 1),
  defineExtreme("array_min", -1),
  defineSetOperation(
    "array_union",
    (a, b) => distinct([...a, ...b]),
    (a, b) => a || b,
  ),
  defineSetOperation(
    "array_intersect",
    (a, b) => filterByMembership(a, b, true),
    (a, b) => a && b,
  ),
  defineSetOperation(
    "array_except",
    (a, b) => filterByMembership(a, b, false),
    (a) => a,
  ),
  defineSetOperation("arrays_overlap", overlap),
  arrayDistinct,
  sortArray,
];
