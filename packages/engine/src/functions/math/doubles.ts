// Functions from doubles to a double.
import { joinCode, js } from "../../expressions/code.ts";
import { literal } from "../../expressions/expr.ts";
import { DOUBLE } from "../../types/data-type.ts";
import { isUnitInterval } from "../../types/families.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";
import { power } from "./power.ts";

/** Spark prints the function's own name in upper case, and an alias as it is. */
function shouting(own: string): ScalarFunction["display"] {
  return (args, { name }) => `${name === own ? name.toUpperCase() : name}(${args.join(", ")})`;
}

function defineMath(name: string, compute: (x: number, y: number) => number, ...aliases: string[]): ScalarFunction {
  return defineFixed({
    name,
    aliases,
    args: Array.from({ length: compute.length }, () => DOUBLE),
    returns: DOUBLE,
    nullable: compute.length === 1 || undefined,
    display: shouting(name),
    compile: () => ({ emit: (args) => js`${compute}(${joinCode(args, js`, `)})` }),
  });
}

/** Null at and below the limit. */
function defineLogarithm(name: string, compute: (x: number) => number, limit = 0): ScalarFunction {
  return {
    ...defineMath(name, compute),
    compile: () => ({ mayReturnNull: true, emit: ([x]) => js`(${x} <= ${limit} ? null : ${compute}(${x}))` }),
  };
}

const log = defineFunction({
  name: "log",
  arity: [1, 2],
  display: (args) => `LOG(${args.length === 1 ? "E(), " : ""}${args.join(", ")})`,
  resolve: (types, site) =>
    types.length === 1 ? site.call("ln", ...site.args) : { args: [DOUBLE, DOUBLE], returns: DOUBLE, nullable: true },
  compile: () => ({ slices: (base: number, x: number) => (base <= 0 || x <= 0 ? null : Math.log(x) / Math.log(base)) }),
});

const signum = defineFunction({
  name: "signum",
  aliases: ["sign"],
  arity: 1,
  display: shouting("signum"),
  resolve: ([type]) => ({ args: [isUnitInterval(type) ? type : DOUBLE], returns: DOUBLE, nullable: true }),
  compile: () => ({ emit: ([x]) => js`Math.sign(Number(${x}))` }),
});

function rint(x: number): number {
  const nearest = Math.round(x);
  return nearest - x === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

/** Spark's `exp` and V8's are both fdlibm's, but for this one value, which V8 corrects. */
function exp(x: number): number {
  return x === 1 ? Math.E + 2 * Number.EPSILON : Math.exp(x);
}

function defineConstant(name: string, value: number): ScalarFunction {
  return defineFunction({ name, arity: 0, display: shouting(name), resolve: () => literal(value, DOUBLE) });
}

const AS_IN_JAVASCRIPT = [
  "sqrt",
  "cbrt",
  "expm1",
  "sin",
  "cos",
  "tan",
  "asin",
  "acos",
  "atan",
  "sinh",
  "cosh",
  "tanh",
  "hypot",
] as const;

export const DOUBLE_FUNCTIONS: readonly ScalarFunction[] = [
  ...AS_IN_JAVASCRIPT.map((name) => defineMath(name, Math[name])),
  defineMath("cot", (x) => 1 / Math.tan(x)),
  defineMath("sec", (x) => 1 / Math.cos(x)),
  defineMath("csc", (x) => 1 / Math.sin(x)),
  // These are Spark's formulas, which lose digits that JavaScript's own functions keep.
  defineMath("asinh", (x) => (x === Number.NEGATIVE_INFINITY ? x : Math.log(x + Math.sqrt(x * x + 1)))),
  defineMath("acosh", (x) => Math.log(x + Math.sqrt(x * x - 1))),
  defineMath("atanh", (x) => 0.5 * (Math.log1p(x) - Math.log1p(-x))),
  defineMath("atan2", (y, x) => Math.atan2(y + 0, x + 0)),
  defineMath("degrees", (x) => x * (180 / Math.PI)),
  defineMath("radians", (x) => x * (Math.PI / 180)),
  defineMath("power", power, "pow"),
  defineMath("exp", exp),
  { ...defineMath("rint", rint), display: undefined },
  { ...defineLogarithm("ln", Math.log), display: undefined },
  defineLogarithm("log10", Math.log10),
  defineLogarithm("log2", (x) => Math.log(x) / Math.LN2),
  defineLogarithm("log1p", Math.log1p, -1),
  log,
  signum,
  defineConstant("e", Math.E),
  defineConstant("pi", Math.PI),
];
