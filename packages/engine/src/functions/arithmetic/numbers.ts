// The kernels of the binary operators on numbers.
import { asDecimal } from "../../coercion/decimals.ts";
import { type Code, js } from "../../expressions/code.ts";
import type { Call } from "../../expressions/expr.ts";
import type { Implementation } from "../../expressions/implementation.ts";
import { type DecimalType, isFloating } from "../../types/data-type.ts";
import {
  addExact,
  divideHalfUp,
  type Exact,
  MAX_SAFE,
  multiplyExact,
  powerOfTen,
  subtractExact,
} from "../../types/exact.ts";
import { bitsOf, quotientExact, remainderExact, shiftDigits } from "../../types/numeric.ts";
import { modeOf, rangeCheck, zeroDivisor } from "./failures.ts";

const OPERATORS: Record<string, { code: Code; exact: (a: Exact, b: Exact) => Exact }> = {
  "+": { code: js`+`, exact: addExact },
  "-": { code: js`-`, exact: subtractExact },
  "*": { code: js`*`, exact: multiplyExact },
};

function scalesOf({ args }: Call): number[] {
  return args.map((arg) => asDecimal(arg.type)?.scale ?? 0);
}

/** `+`, `-` and `*`. */
export function ringKernel(call: Call): Implementation {
  const { type, name } = call;
  const { code, exact } = OPERATORS[name];
  if (type.kind === "double") return { emit: ([a, b]) => js`(${a} ${code} ${b})` };
  if (type.kind === "float") return { emit: ([a, b]) => js`Math.fround(${a} ${code} ${b})` };
  if (type.kind === "decimal") return decimalRingKernel(call, type);

  const mode = modeOf(call);
  const bits = bitsOf(type);
  const check = rangeCheck(type, mode, bits < 32 ? "BINARY_ARITHMETIC_OVERFLOW" : undefined);
  const cold = (a: Exact, b: Exact): Exact | null => check(exact(a, b));
  return {
    mayReturnNull: mode === "try",
    emit([a, b], temporary) {
      const result = temporary();
      if (bits === 64) {
        return js`(${bothNumbers(a, b)} && Math.abs(${result} = ${a} ${code} ${b}) <= ${MAX_SAFE} ? ${result} + 0 : ${cold}(${a}, ${b}))`;
      }
      const spare = 32 - bits;
      return js`((${result} = ${a} ${code} ${b}) === ${result} << ${spare} >> ${spare} ? ${result} | 0 : ${cold}(${a}, ${b}))`;
    },
  };
}

function bothNumbers(a: Code, b: Code): Code {
  return js`typeof ${a} === "number" && typeof ${b} === "number"`;
}

function decimalRingKernel(call: Call, type: DecimalType): Implementation {
  const { code, exact } = OPERATORS[call.name];
  const scales = scalesOf(call);
  const exactScale = call.name === "*" ? scales[0] + scales[1] : Math.max(...scales);
  const [leftShift, rightShift] = scales.map((scale) => (call.name === "*" ? 0 : exactScale - scale));
  const check = rangeCheck(type, modeOf(call));
  const general = (a: Exact, b: Exact): Exact | null =>
    check(shiftDigits(exact(shiftDigits(a, leftShift), shiftDigits(b, rightShift)), type.scale - exactScale));
  if (type.scale !== exactScale || leftShift + rightShift > 15) return { slices: general };

  // Under half the safe range, no operand can have lost a digit: at most one is scaled, and by an even factor.
  const limit = Math.min(Number(powerOfTen(type.precision)), 2 ** 52);
  const scaled = (value: Code, shift: number): Code => (shift === 0 ? value : js`${value} * ${powerOfTen(shift)}`);
  return {
    mayReturnNull: modeOf(call) !== "ansi",
    emit([a, b], temporary) {
      const result = temporary();
      const computed = js`${result} = ${scaled(a, leftShift)} ${code} ${scaled(b, rightShift)}`;
      return js`(${bothNumbers(a, b)} && Math.abs(${computed}) < ${limit} ? ${result} + 0 : ${general}(${a}, ${b}))`;
    },
  };
}

/** `/`, `%` and `div`. */
export function divisionKernel(call: Call): Implementation {
  const { type, name } = call;
  const mode = modeOf(call);
  const byZero = zeroDivisor(mode, name === "%" ? "REMAINDER_BY_ZERO" : undefined);
  const guarded = (compute: (a: Code, b: Code) => Code): Implementation => ({
    mayReturnNull: mode !== "ansi",
    emit: ([a, b]) => js`(${b} === 0 ? ${byZero}() : ${compute(a, b)})`,
  });
  if (isFloating(type)) return guarded((a, b) => (name === "/" ? js`${a} / ${b}` : js`${a} % ${b}`));
  if (name === "%" && type.kind !== "decimal") {
    // V8 has a fast remainder only for 32-bit integers.
    if (type.kind !== "long") return guarded((a, b) => js`(${a} % ${b}) | 0`);
    return guarded(
      (a, b) => js`(${bothNumbers(a, b)} ? ${a} - Math.trunc(${a} / ${b}) * ${b} : ${remainderExact}(${a}, ${b}))`,
    );
  }

  const [leftScale, rightScale] = scalesOf(call);
  // Spark keeps only the low 64 bits of a decimal's quotient.
  const check = rangeCheck(
    type,
    name === "div" && call.args.some((arg) => arg.type.kind === "decimal") ? "legacy" : mode,
  );
  const divide = name === "/" ? divideHalfUp : name === "%" ? remainderExact : quotientExact;
  const shift = rightScale - leftScale + (name === "/" ? (type as DecimalType).scale : 0);
  const [leftShift, rightShift] = [Math.max(shift, 0), Math.max(-shift, 0)];
  const exact = (a: Exact, b: Exact): Exact | null =>
    check(divide(shiftDigits(a, leftShift), shiftDigits(b, rightShift)));
  return guarded((a, b) => js`${exact}(${a}, ${b})`);
}
