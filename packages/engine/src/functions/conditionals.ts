import { coerce } from "../coercion/cast.ts";
import { canCastImplicitly } from "../coercion/castable.ts";
import { js } from "../expressions/code.ts";
import { type Expr, literal } from "../expressions/expr.ts";
import { BOOLEAN, DOUBLE, FLOAT, INT, isFloating, NULL } from "../types/data-type.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "./definition.ts";
import { conditionArgument } from "./logic.ts";
import { unified, VARIADIC, wrongType } from "./signatures.ts";

/** The arguments are conditions and results in turn, and an odd last one is the `ELSE`. */
function resolveCase(site: CallSite): Expr {
  const count = site.args.length >> 1;
  const results = Array.from({ length: count }, (_, branch) => site.args[2 * branch + 1]);
  const { type, exprs } = unified([...results, site.args[2 * count] ?? literal(null, NULL)], site);
  const branches = results.map((_, branch) => ({ when: conditionArgument(site, 2 * branch), result: exprs[branch] }));
  return { kind: "case", type, branches, otherwise: exprs[count] };
}

function resolveCoalesce(site: CallSite): Expr {
  const { type, exprs } = unified(site.args, site);
  const args = exprs.flatMap((expr) => (expr.kind === "coalesce" ? expr.args : [expr]));
  return { kind: "coalesce", type, args };
}

const when = defineFunction({
  name: "when",
  arity: [2, VARIADIC],
  display(args) {
    const words = args.map((arg, i) => `${i % 2 === 1 ? "THEN" : i === args.length - 1 ? "ELSE" : "WHEN"} ${arg}`);
    return `CASE ${words.join(" ")} END`;
  },
  resolve(types, site) {
    // Unlike IF, CASE takes no untyped NULL for a condition.
    const untyped = types.findIndex(({ kind }, at) => kind === "null" && at % 2 === 0 && at + 1 < types.length);
    return untyped < 0 ? resolveCase(site) : wrongType(site, untyped, "BOOLEAN");
  },
});

const ifElse = defineFunction({
  name: "if",
  arity: 3,
  display: (args) => `(IF(${args.join(", ")}))`,
  resolve: (_, site) => resolveCase(site),
});

const coalesce = defineFunction({
  name: "coalesce",
  arity: [1, VARIADIC],
  resolve: (_, site) => resolveCoalesce(site),
});

const nvl = defineFunction({ name: "nvl", aliases: ["ifnull"], arity: 2, resolve: (_, site) => resolveCoalesce(site) });

const nvl2 = defineFunction({
  name: "nvl2",
  arity: 3,
  resolve: (_, { call, args: [tested, present, absent] }) => call("if", call("isnotnull", tested), present, absent),
});

const nullif = defineFunction({
  name: "nullif",
  arity: 2,
  resolve: (_, { call, args: [value, other] }) => call("if", call("=", value, other), literal(null, value.type), value),
});

const isnan = defineFunction({
  name: "isnan",
  arity: 1,
  nulls: "accept",
  resolve: ([type]) => ({ args: [isFloating(type) ? type : DOUBLE], returns: BOOLEAN, nullable: false }),
  compile: () => ({ emit: ([x]) => js`(${x} !== ${x})` }),
});

const nanvl = defineFunction({
  name: "nanvl",
  arity: 2,
  resolve(types, site) {
    const type = types[0].kind === "float" && ["float", "null"].includes(types[1].kind) ? FLOAT : DOUBLE;
    const [value, other] = site.args.map((arg, position) =>
      canCastImplicitly(arg.type, type) ? coerce(arg, type, site) : wrongType(site, position, "DOUBLE"),
    );
    return site.call("if", site.call("isnan", value), other, value);
  },
});

const nullifzero = defineFunction({
  name: "nullifzero",
  arity: 1,
  resolve: (_, { call, args: [value] }) => call("nullif", value, literal(0, INT)),
});

const zeroifnull = defineFunction({
  name: "zeroifnull",
  arity: 1,
  resolve: (_, { call, args: [value] }) => call("coalesce", value, literal(0, INT)),
});

export const CONDITIONALS: readonly ScalarFunction[] = [
  when,
  ifElse,
  coalesce,
  nvl,
  nvl2,
  nullif,
  isnan,
  nanvl,
  nullifzero,
  zeroifnull,
];
