// The functions that take a lambda.

import { coerce } from "../../coercion/cast.ts";
import { widerType } from "../../coercion/widen.ts";
import { fail } from "../../errors/sparquet-error.ts";
import type { Expr, Lambda } from "../../expressions/expr.ts";
import { isNullable } from "../../expressions/traverse.ts";
import { typeSql } from "../../text/format-value.ts";
import {
  type ArrayType,
  arrayType,
  BOOLEAN,
  childTypes,
  type DataType,
  INT,
  isNested,
  type MapType,
  mapType,
  NULL,
} from "../../types/data-type.ts";
import type { Settings } from "../../types/settings.ts";
import { sameType } from "../../types/type-text.ts";
import { comparatorOf, identityOf, type Value } from "../../types/value.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, wrongType } from "../signatures.ts";
import { arrayArgument, checkedKeyType, orderable } from "./arguments.ts";
import { defineMapMaker } from "./maps.ts";

type Items = Value[];
type Entries = Value[][];
type Step = (...args: Value[]) => Value;
type Arguments = readonly (Expr | undefined)[];

const VARIABLE = "namedlambdavariable()";

function collectionAt<Kind extends "array" | "map">(
  args: Arguments,
  position: number,
  kind: Kind,
): Extract<DataType, { kind: Kind }> {
  const type = args[position]?.type;
  if (type?.kind === kind) return type as Extract<DataType, { kind: Kind }>;
  return fail(
    "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
    `Argument ${position + 1} must be ${kind === "map" ? "a map" : "an array"}.`,
  );
}

const element = (args: Arguments): DataType[] => [collectionAt(args, 0, "array").element];
const elementAndIndex = (args: Arguments, _: number, count: number): DataType[] =>
  count === 2 ? [...element(args), INT] : element(args);
const keyAndValue = (args: Arguments): readonly DataType[] => childTypes(collectionAt(args, 0, "map"));

/** Any other expression in a lambda's place is a lambda that ignores its parameters. */
function lambdaAt(site: CallSite, position: number, returns?: DataType): Lambda {
  const arg = site.args[position];
  const { parameters, body } = arg.kind === "lambda" ? arg : { parameters: [], body: arg };
  if (returns && body.type.kind !== "null" && !sameShape(body.type, returns))
    wrongType(site, position, `a lambda that gives ${typeSql(returns)}`);
  const result = returns ? coerce(body, returns, site) : body;
  return { kind: "lambda", type: result.type, parameters, body: result };
}

function sameShape(a: DataType, b: DataType): boolean {
  if (!isNested(a) || a.kind !== b.kind) return sameType(a, b);
  const [left, right] = [childTypes(a), childTypes(b)];
  return left.length === right.length && left.every((child, at) => sameShape(child, right[at]));
}

/** Resolves a call of a collection and then a lambda. */
function overOne<Kind extends "array" | "map">(
  kind: Kind,
  resultOf: (collection: Extract<DataType, { kind: Kind }>, lambda: Lambda) => DataType,
  returns?: DataType,
): ScalarFunction["resolve"] {
  return (_, site) => {
    const collection = collectionAt(site.args, 0, kind);
    const lambda = lambdaAt(site, 1, returns);
    const type = resultOf(collection, lambda);
    return callOf(site.name, type, [site.args[0], lambda], undefined, type === BOOLEAN || undefined);
  };
}

const transform = defineFunction({
  name: "transform",
  arity: 2,
  lambdaParameters: elementAndIndex,
  resolve: overOne("array", (_, { type, body }) => arrayType(type, isNullable(body))),
  compile: () => ({ values: (items: Items, change: Step) => items.map((item, at) => change(item, at)) }),
});

const filter = defineFunction({
  name: "filter",
  arity: 2,
  lambdaParameters: elementAndIndex,
  resolve: overOne("array", (array) => array, BOOLEAN),
  compile: () => ({ values: (items: Items, keeps: Step) => items.filter((item, at) => keeps(item, at)) }),
});

function defineQuantifier(name: string, decisive: boolean): ScalarFunction {
  return defineFunction({
    name,
    arity: 2,
    lambdaParameters: element,
    resolve: overOne("array", () => BOOLEAN, BOOLEAN),
    compile: () => ({
      values(items: Items, test: Step) {
        let isUnknown = false;
        for (const item of items) {
          const result = test(item);
          if (result === decisive) return decisive;
          isUnknown ||= result === null;
        }
        return isUnknown ? null : !decisive;
      },
    }),
  });
}

const aggregate = defineFunction({
  name: "aggregate",
  aliases: ["reduce"],
  arity: [3, 4],
  nulls: "accept",
  display: ([array, zero, merge, finish = `lambdafunction(${VARIABLE}, ${VARIABLE})`], { name }) =>
    `${name}(${array}, ${zero}, ${merge}, ${finish})`,
  lambdaParameters: (args, position) => [args[1]?.type ?? NULL, ...(position === 2 ? element(args) : [])],
  resolve(types, site) {
    collectionAt(site.args, 0, "array");
    const merge = lambdaAt(site, 2, types[1]);
    const lambdas = types.length === 4 ? [merge, lambdaAt(site, 3)] : [merge];
    const [array, start] = site.args;
    // Spark does not evaluate the start, which may fail, for a null array.
    const zero = start.kind === "literal" ? start : site.call("when", site.call("isnotnull", array), start);
    return callOf("aggregate", (lambdas[1] ?? merge).type, [array, zero, ...lambdas], undefined, true);
  },
  compile: () => ({
    values(items: Items | null, zero: Value, merge: Step, finish?: Step) {
      if (items === null) return null;
      const total = items.reduce((sum, item) => merge(sum, item), zero);
      return finish ? finish(total) : total;
    },
  }),
});

function defaultComparatorText(): string {
  const isNull = `(${VARIABLE} IS NULL)`;
  const branches = [
    `(${isNull} AND ${isNull}), 0`,
    `${isNull}, 1`,
    `${isNull}, -1`,
    `(${VARIABLE} < ${VARIABLE}), -1`,
    `(${VARIABLE} > ${VARIABLE}), 1`,
  ];
  return `lambdafunction(${branches.reduceRight((rest, branch) => `(IF(${branch}, ${rest}))`, "0")}, ${VARIABLE}, ${VARIABLE})`;
}

const arraySort = defineFunction({
  name: "array_sort",
  arity: [1, 2],
  display: ([array, comparator = defaultComparatorText()]) => `array_sort(${array}, ${comparator})`,
  lambdaParameters: (args) => [...element(args), ...element(args)],
  resolve(types, site) {
    if (types.length === 2) return overOne("array", (array) => array, INT)(types, site);
    const array = orderable(arrayArgument(site), site);
    return { args: [array], returns: array };
  },
  compile({ type }) {
    const compare = comparatorOf((type as ArrayType).element);
    const nullsLast: Step = (a, b) => (a === null || b === null ? compare(b, a) : compare(a, b));
    return {
      values: (items: Items, order = nullsLast) =>
        [...items].sort(
          (a, b) =>
            (order(a, b) as number | null) ??
            fail("COMPARATOR_RETURNS_NULL", "The comparator of `array_sort` gave null."),
        ),
    };
  },
});

const zipWith = defineFunction({
  name: "zip_with",
  arity: 3,
  lambdaParameters: (args) => [0, 1].map((position) => collectionAt(args, position, "array").element),
  resolve(_, site) {
    for (const position of [0, 1]) collectionAt(site.args, position, "array");
    const lambda = lambdaAt(site, 2);
    return callOf("zip_with", arrayType(lambda.type, isNullable(lambda.body)), [site.args[0], site.args[1], lambda]);
  },
  compile: () => ({
    values: (a: Items, b: Items, merge: Step) =>
      (a.length > b.length ? a : b).map((_, at) => merge(a[at] ?? null, b[at] ?? null)),
  }),
});

const mapFilter = defineFunction({
  name: "map_filter",
  arity: 2,
  lambdaParameters: keyAndValue,
  resolve: overOne("map", (map) => map, BOOLEAN),
  compile: () => ({ values: (entries: Entries, keeps: Step) => entries.filter(([key, value]) => keeps(key, value)) }),
});

const transformKeys = defineMapMaker(
  {
    name: "transform_keys",
    arity: 2,
    lambdaParameters: keyAndValue,
    resolve: overOne("map", (map, { type }) => ({ ...map, key: checkedKeyType(type) })),
  },
  (entries: Entries, change: Step) => entries.map(([key, value]) => [change(key, value), value]),
);

const transformValues = defineFunction({
  name: "transform_values",
  arity: 2,
  lambdaParameters: keyAndValue,
  resolve: overOne("map", ({ key }, { type, body }) => mapType(key, type, isNullable(body))),
  compile: () => ({
    values: (entries: Entries, change: Step) => entries.map(([key, value]) => [key, change(key, value)]),
  }),
});

/** The two maps, with the type in which their keys meet. */
function zippedMaps(args: Arguments, settings: Settings): MapType[] {
  const maps = [0, 1].map((position) => collectionAt(args, position, "map"));
  const key =
    widerType(
      maps.map((map) => map.key),
      settings,
    ) ?? fail("DATATYPE_MISMATCH.MAP_ZIP_WITH_DIFF_TYPES", "The keys of the two maps differ in type.");
  return maps.map((map) => ({ ...map, key }));
}

const mapZipWith = defineFunction({
  name: "map_zip_with",
  arity: 3,
  lambdaParameters(args, _, __, settings) {
    const [a, b] = zippedMaps(args, settings);
    return [a.key, a.value, b.value];
  },
  resolve(_, site) {
    const types = zippedMaps(site.args, site.settings);
    const maps = types.map((type, position) => coerce(site.args[position], type, site));
    const lambda = lambdaAt(site, 2);
    return callOf("map_zip_with", mapType(types[0].key, lambda.type, isNullable(lambda.body)), [...maps, lambda]);
  },
  compile: () => ({
    values(a: Entries, b: Entries, merge: Step) {
      const rows = new Map(a.map(([key, value]) => [identityOf(key), [key, value, null]]));
      for (const [key, value] of b) rows.set(identityOf(key), [key, rows.get(identityOf(key))?.[1] ?? null, value]);
      return [...rows.values()].map((row) => [row[0], merge(...row)]);
    },
  }),
});

export const LAMBDA_FUNCTIONS: readonly ScalarFunction[] = [
  transform,
  filter,
  defineQuantifier("exists", true),
  defineQuantifier("forall", false),
  aggregate,
  arraySort,
  zipWith,
  mapFilter,
  transformKeys,
  transformValues,
  mapZipWith,
];
