import { coerce } from "../coercion/cast.ts";
import { js } from "../expressions/code.ts";
import type { Expr } from "../expressions/expr.ts";
import { BOOLEAN } from "../types/data-type.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "./definition.ts";
import { VARIADIC, wrongType } from "./signatures.ts";

export function conditionArgument(site: CallSite, position: number, readsText = false): Expr {
  const condition = site.args[position];
  const { kind } = condition.type;
  const fits = kind === "boolean" || kind === "null" || (kind === "string" && readsText);
  return fits ? coerce(condition, BOOLEAN, site) : wrongType(site, position, "BOOLEAN");
}

function defineConnective(kind: "and" | "or"): ScalarFunction {
  return defineFunction({
    name: kind,
    arity: [2, VARIADIC],
    display: (args) => args.reduce((chain, next) => `(${chain} ${kind.toUpperCase()} ${next})`),
    resolve(types, site) {
      const readsText = site.settings.ansi && types.some((type) => type.kind === "boolean");
      const conditions = site.args.map((_, position) => conditionArgument(site, position, readsText));
      return { kind, type: BOOLEAN, args: conditions.flatMap((part) => (part.kind === kind ? part.args : [part])) };
    },
  });
}

const not = defineFunction({
  name: "not",
  aliases: ["!"],
  arity: 1,
  display: ([condition]) => `(NOT ${condition})`,
  resolve: ([type], site) =>
    type.kind === "string" && !site.settings.ansi
      ? wrongType(site, 0, "BOOLEAN")
      : { args: [BOOLEAN], returns: BOOLEAN },
  compile: () => ({ emit: ([condition]) => js`(!${condition})` }),
});

function defineNullTest(name: string, words: string, wantsNull: boolean): ScalarFunction {
  return defineFunction({
    name,
    arity: 1,
    nulls: "accept",
    display: ([value]) => `(${value} ${words})`,
    resolve: (types) => ({ args: types, returns: BOOLEAN, nullable: false }),
    compile: () => ({ emit: ([value]) => (wantsNull ? js`(${value} === null)` : js`(${value} !== null)`) }),
  });
}

export const LOGIC: readonly ScalarFunction[] = [
  defineConnective("and"),
  defineConnective("or"),
  not,
  defineNullTest("isnull", "IS NULL", true),
  defineNullTest("isnotnull", "IS NOT NULL", false),
];
