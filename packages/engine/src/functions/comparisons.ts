import { type CastOptions, coerce } from "../coercion/cast.ts";
import { operandTypeBeside } from "../coercion/decimals.ts";
import { operandsType } from "../coercion/widen.ts";
import { layoutOf } from "../columns/column.ts";
import { compareSlices, slicesEqual } from "../columns/slice.ts";
import { fail } from "../errors/sparquet-error.ts";
import { type Code, js } from "../expressions/code.ts";
import { anyOf, type Expr } from "../expressions/expr.ts";
import type { Implementation } from "../expressions/implementation.ts";
import { typeSql } from "../text/format-value.ts";
import {
  BOOLEAN,
  childTypes,
  containsType,
  type DataType,
  isFloating,
  isNested,
  isNumeric,
} from "../types/data-type.ts";
import { sameType, typeText } from "../types/type-text.ts";
import { comparatorOf, type Value } from "../types/value.ts";
import { valueConverter } from "./cast/index.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "./definition.ts";
import { callOf, infix, unified, VARIADIC, wrongOperands } from "./signatures.ts";

type Emitter = (a: Code, b: Code) => Code;

interface Relation {
  readonly holds: (order: number) => boolean;
  readonly exact: Emitter;
  /** NaN equals itself, and is above every other number. */
  readonly floating: Emitter;
}

const EQUAL: Relation = {
  holds: (order) => order === 0,
  exact: (a, b) => js`(${a} === ${b})`,
  floating: (a, b) => js`(${a} === ${b} || (${a} !== ${a} && ${b} !== ${b}))`,
};
const LESS: Relation = {
  holds: (order) => order < 0,
  exact: (a, b) => js`(${a} < ${b})`,
  floating: (a, b) => js`(${a} < ${b} || (${b} !== ${b} && ${a} === ${a}))`,
};
const AT_MOST: Relation = {
  holds: (order) => order <= 0,
  exact: (a, b) => js`(${a} <= ${b})`,
  floating: (a, b) => js`(${a} <= ${b} || ${b} !== ${b})`,
};

function mirrored({ holds, exact, floating }: Relation): Relation {
  return { holds: (order) => holds(-order), exact: (a, b) => exact(b, a), floating: (a, b) => floating(b, a) };
}

function emitterOf(relation: Relation, type: DataType): Emitter | undefined {
  if (isFloating(type)) return relation.floating;
  if (layoutOf(type) === "integer") return relation.exact;
  if (layoutOf(type) !== "bytes") return undefined;
  if (relation === EQUAL) return (a, b) => js`${slicesEqual}(${a}, ${b})`;
  return (a, b) => relation.exact(js`${compareSlices}(${a}, ${b})`, js`0`);
}

function implement(relation: Relation, type: DataType, nullSafe: boolean): Implementation {
  const emit = emitterOf(relation, type);
  if (emit) {
    return {
      emit: ([a, b]) => (nullSafe ? js`(${a} === null || ${b} === null ? ${a} === ${b} : ${emit(a, b)})` : emit(a, b)),
    };
  }
  const compare = comparatorOf(type);
  return { values: (a: Value, b: Value) => relation.holds(compare(a, b)) };
}

export function checkOrderable(type: DataType, site: CallSite, equalityOnly = false): void {
  const lacksOrder = ({ kind }: DataType): boolean =>
    kind === "map" || kind === "variant" || (kind === "calendar_interval" && !equalityOnly);
  if (containsType(type, lacksOrder)) {
    fail("DATATYPE_MISMATCH.INVALID_ORDERING_TYPE", `\`${site.name}\` cannot compare values of ${typeSql(type)}.`);
  }
}

/** Structs compare by position, whatever their fields are called. */
function haveSameShape(a: DataType, b: DataType): boolean {
  if (!isNested(a) || a.kind !== b.kind) return sameType(a, b);
  const [left, right] = [childTypes(a), childTypes(b)];
  return left.length === right.length && left.every((child, index) => haveSameShape(child, right[index]));
}

function comparedType(relation: Relation, site: CallSite): DataType {
  const [a, b] = site.args;
  if (haveSameShape(a.type, b.type)) return a.type;
  const common = operandsType(operandTypeBeside(a, b.type), operandTypeBeside(b, a.type), site.settings);
  if (common) return common;
  const readsBooleanAsNumber =
    relation === EQUAL && !site.settings.ansi && site.args.some(({ type }) => type.kind === "boolean");
  return (readsBooleanAsNumber && [a.type, b.type].find(isNumeric)) || wrongOperands(site);
}

function defineComparison(name: string, relation: Relation, ...aliases: string[]): ScalarFunction {
  const nullSafe = name === "<=>";
  return defineFunction({
    name,
    aliases,
    arity: 2,
    nulls: nullSafe ? "accept" : "propagate",
    display: (args, site) =>
      site.name === "equal_null" ? `equal_null(${args.join(", ")})` : infix(args, { ...site, name }),
    resolve(_, site) {
      const type = comparedType(relation, site);
      checkOrderable(type, site, relation === EQUAL);
      return callOf(
        name,
        BOOLEAN,
        site.args.map((arg) => coerce(arg, type, site)),
        undefined,
        nullSafe ? false : undefined,
      );
    },
    compile: ({ args }) => implement(relation, args[0].type, nullSafe),
  });
}

const notEqual = defineFunction({
  name: "!=",
  aliases: ["<>"],
  arity: 2,
  display: ([a, b]) => `(NOT (${a} = ${b}))`,
  resolve: (_, site) => site.call("not", site.call("=", ...site.args)),
});

const between = defineFunction({
  name: "between",
  arity: 3,
  resolve(_, site) {
    const [value, low, high] = site.args;
    return site.call("and", site.call(">=", value, low), site.call("<=", value, high));
  },
});

const isIn = defineFunction({
  name: "in",
  arity: [2, VARIADIC],
  display: ([operand, ...items]) => `(${operand} IN (${items.join(", ")}))`,
  resolve(types, site) {
    const sameShape = isNested(types[0]) && types.every((type) => haveSameShape(type, types[0]));
    const { type, exprs } = unified(sameShape ? site.args.map((arg) => coerce(arg, types[0], site)) : site.args, site);
    checkOrderable(type, site);
    const [operand, ...items] = exprs;
    const constantOf = constantReader(type, site);
    const values: Value[] = [];
    const tests: Expr[] = [];
    for (const item of items) {
      const value = constantOf(item);
      if (value === undefined) tests.push(site.call("=", operand, item));
      else values.push(value);
    }
    return anyOf(values.length > 0 ? [{ kind: "in", type: BOOLEAN, operand, values }, ...tests] : tests);
  },
});

/** Casts the literals of a long list with one converter for each type, in place of a kernel for each item. */
function constantReader(to: DataType, site: CallSite): (item: Expr) => Value | undefined {
  const converters = new Map<string, (value: Value) => Value>();
  return (item) => {
    if (item.kind === "literal") return item.value;
    if (item.kind !== "call" || item.name !== "cast" || item.args[0].kind !== "literal") return site.constant(item);
    const [{ type: from, value }] = item.args;
    const { mode } = item.options as CastOptions;
    const key = `${mode} ${typeText(from)}`;
    const convert = converters.get(key) ?? valueConverter({ from, to, mode, settings: site.settings });
    converters.set(key, convert);
    return convert(value);
  };
}

export const COMPARISONS: readonly ScalarFunction[] = [
  defineComparison("=", EQUAL, "=="),
  defineComparison("<=>", EQUAL, "equal_null"),
  defineComparison("<", LESS),
  defineComparison("<=", AT_MOST),
  defineComparison(">", mirrored(LESS)),
  defineComparison(">=", mirrored(AT_MOST)),
  notEqual,
  between,
  isIn,
];
