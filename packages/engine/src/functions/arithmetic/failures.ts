import type { FailureMode } from "../../coercion/cast.ts";
import { fail } from "../../errors/sparquet-error.ts";
import type { Call } from "../../expressions/expr.ts";
import { typeSql } from "../../text/format-value.ts";
import type { DataType } from "../../types/data-type.ts";
import type { Exact } from "../../types/exact.ts";
import { bitsOf, fitsBits, fitsPrecision, wrapToBits } from "../../types/numeric.ts";

interface ArithmeticOptions {
  readonly mode: FailureMode;
}

const HINT = "Use a wider type, or a try_ function such as try_add to get null.";

export function modeOf(call: Call): FailureMode {
  return (call.options as ArithmeticOptions).mode;
}

/** Gives a function that passes an exact result on if the type holds it, and otherwise does as the mode says. */
export function rangeCheck(
  type: DataType,
  mode: FailureMode,
  errorClass = "ARITHMETIC_OVERFLOW",
): (result: Exact) => Exact | null {
  const message = `The result is out of range for ${typeSql(type)}.`;
  if (type.kind === "decimal") {
    return (result) => {
      if (fitsPrecision(result, type)) return result;
      return mode === "ansi" ? fail("NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION", message, HINT) : null;
    };
  }
  const bits = bitsOf(type);
  return (result) => {
    if (fitsBits(result, bits)) return result;
    if (mode === "ansi") return fail(errorClass, message, HINT);
    return mode === "legacy" ? wrapToBits(result, bits) : null;
  };
}

export function zeroDivisor(mode: FailureMode, errorClass = "DIVIDE_BY_ZERO"): () => null {
  return () =>
    mode === "ansi" ? fail(errorClass, "Division by zero.", "Use try_divide or try_mod to get null.") : null;
}
