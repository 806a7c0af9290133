// Spark's rules for the precision and scale of decimal results.
import type { Expr } from "../expressions/expr.ts";
import {
  type DataType,
  type DecimalType,
  decimalType,
  INTEGRAL_DIGITS,
  MAX_DECIMAL_PRECISION,
} from "../types/data-type.ts";

const MIN_ADJUSTED_SCALE = 6;

export type DecimalOperator = "+" | "-" | "*" | "/" | "%";

/** The decimal type that holds every value of an exact numeric type. */
export function asDecimal(type: DataType): DecimalType | undefined {
  if (type.kind === "decimal") return type;
  const digits = INTEGRAL_DIGITS[type.kind];
  return digits === undefined ? undefined : decimalType(digits, 0);
}

/** Beside a decimal, an integer literal counts only the digits that it has. */
export function operandTypeBeside(operand: Expr, other: DataType): DataType {
  if (other.kind !== "decimal" || operand.kind !== "literal" || operand.value === null) return operand.type;
  if (!["short", "int", "long"].includes(operand.type.kind)) return operand.type;
  return decimalType(String(operand.value).replace("-", "").length, 0);
}

export function wholeDigits({ precision, scale }: DecimalType): number {
  return precision - scale;
}

/** When both do not fit, the whole digits are kept and the fraction gives way. */
export function widerDecimal(a: DecimalType, b: DecimalType): DecimalType {
  const whole = Math.max(wholeDigits(a), wholeDigits(b));
  const scale = Math.min(Math.max(a.scale, b.scale), MAX_DECIMAL_PRECISION - whole);
  return decimalType(whole + scale, scale);
}

export function decimalResult(operator: DecimalOperator, a: DecimalType, b: DecimalType): DecimalType {
  const scale = Math.max(a.scale, b.scale);
  switch (operator) {
    case "+":
    case "-":
      return adjusted(Math.max(wholeDigits(a), wholeDigits(b)) + 1, scale);
    case "*":
      return adjusted(wholeDigits(a) + wholeDigits(b) + 1, a.scale + b.scale);
    case "/":
      return adjusted(wholeDigits(a) + b.scale, Math.max(MIN_ADJUSTED_SCALE, a.scale + b.precision + 1));
    case "%":
      return adjusted(Math.min(wholeDigits(a), wholeDigits(b)), scale);
  }
}

function adjusted(whole: number, scale: number): DecimalType {
  if (whole + scale <= MAX_DECIMAL_PRECISION) return decimalType(whole + scale, scale);
  return decimalType(
    MAX_DECIMAL_PRECISION,
    Math.max(MAX_DECIMAL_PRECISION - whole, Math.min(scale, MIN_ADJUSTED_SCALE)),
  );
}
