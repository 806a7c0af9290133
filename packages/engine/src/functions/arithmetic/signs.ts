import { coerce, failureModeOf } from "../../coercion/cast.ts";
import { js } from "../../expressions/code.ts";
import type { Call } from "../../expressions/expr.ts";
import { type DataType, isFloating } from "../../types/data-type.ts";
import { type Exact, negateExact } from "../../types/exact.ts";
import { isInterval, isUnitInterval } from "../../types/families.ts";
import type { Settings } from "../../types/settings.ts";
import { type CallSite, defineFunction, type ScalarFunction, type Signature } from "../definition.ts";
import { numericArgument } from "../signatures.ts";
import { rangeCheck } from "./failures.ts";

function keepsType(accepts: (type: DataType) => boolean): (types: readonly DataType[], site: CallSite) => Signature {
  return ([input], site) => {
    const type = accepts(input) ? input : numericArgument(site, 0);
    return { args: [type], returns: type };
  };
}

/** The smallest integer has no positive twin. */
function checkedNegation({ type }: Call, settings: Settings): (value: Exact) => Exact | null {
  const check = rangeCheck(type, isInterval(type) ? "ansi" : failureModeOf(settings));
  return (value) => check(negateExact(value));
}

const negative = defineFunction({
  name: "negative",
  aliases: ["unary-"],
  arity: 1,
  display: ([x], { name }) => (name === "negative" ? `negative(${x})` : `(- ${x})`),
  resolve: keepsType(isInterval),
  compile(call, { settings }) {
    if (isFloating(call.type)) return { emit: ([x]) => js`(-${x})` };
    if (call.type.kind === "calendar_interval") return { values: (parts: Exact[]) => parts.map(negateExact) };
    const negate = checkedNegation(call, settings);
    return { emit: ([x]) => js`${negate}(${x})` };
  },
});

const positive = defineFunction({
  name: "positive",
  arity: 1,
  display: ([x]) => `(+ ${x})`,
  resolve: (types, site) => coerce(site.args[0], keepsType(isInterval)(types, site).returns, site),
});

const abs = defineFunction({
  name: "abs",
  arity: 1,
  resolve: keepsType(isUnitInterval),
  compile(call, { settings }) {
    if (isFloating(call.type)) return { emit: ([x]) => js`Math.abs(${x})` };
    const negate = checkedNegation(call, settings);
    return { emit: ([x]) => js`(${x} < 0 ? ${negate}(${x}) : ${x})` };
  },
});

export const SIGNS: readonly ScalarFunction[] = [negative, positive, abs];
