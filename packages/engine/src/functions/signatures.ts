// What definitions share when they resolve a call.
import { coerce } from "../coercion/cast.ts";
import { asDecimal } from "../coercion/decimals.ts";
import { widerType } from "../coercion/widen.ts";
import { fail } from "../errors/sparquet-error.ts";
import type { Call, Expr } from "../expressions/expr.ts";
import { typeSql } from "../text/format-value.ts";
import { type DataType, type DecimalType, DOUBLE, decimalType, isNumeric } from "../types/data-type.ts";
import type { Value } from "../types/value.ts";
import type { CallSite } from "./definition.ts";

export const VARIADIC = Number.POSITIVE_INFINITY;

export function callOf(
  name: string,
  type: DataType,
  args: readonly Expr[],
  options?: unknown,
  nullable?: boolean,
): Call {
  return { kind: "call", name, type, args, options, nullable };
}

export function wrongType(site: CallSite, position: number, expected: string): never {
  const actual = typeSql(site.args[position].type);
  return fail(
    "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
    `Argument ${position + 1} of \`${site.name}\` must be ${expected}, not ${actual}.`,
  );
}

export function wrongOperands(site: CallSite): never {
  const types = site.args.map((arg) => typeSql(arg.type)).join(" and ");
  return fail(
    "DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES",
    `\`${site.name}\` does not apply to ${types}.`,
    "Cast one side.",
  );
}

export function wrongCount(name: string, expected: string, actual: number): never {
  return fail("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", `\`${name}\` takes ${expected}, and was given ${actual}.`);
}

/** Spark reads a string or an untyped null as a double. */
export function numericArgument(site: CallSite, position: number): DataType {
  const { type } = site.args[position];
  if (type.kind === "string" || type.kind === "null") return DOUBLE;
  return isNumeric(type) ? type : wrongType(site, position, "a number");
}

/** For the few functions that cast nothing to text implicitly. */
export function requireText(site: CallSite, position: number): void {
  const { kind } = site.args[position].type;
  if (kind !== "string" && kind !== "null") wrongType(site, position, "STRING");
}

export function constantArgument(site: CallSite, position: number, type: DataType): Value {
  const value = site.constant(coerce(site.args[position], type, site));
  if (value !== undefined) return value;
  return fail(
    "DATATYPE_MISMATCH.NON_FOLDABLE_INPUT",
    `Argument ${position + 1} of \`${site.name}\` must be a constant.`,
  );
}

/** Casts the expressions to the type in which they all meet. */
export function unified(exprs: readonly Expr[], site: CallSite): { type: DataType; exprs: Expr[] } {
  const type = widerType(
    exprs.map((expr) => expr.type),
    site.settings,
  );
  if (type) return { type, exprs: exprs.map((expr) => coerce(expr, type, site)) };
  const types = [...new Set(exprs.map((expr) => typeSql(expr.type)))].join(", ");
  return fail(
    "DATATYPE_MISMATCH.DATA_DIFF_TYPES",
    `\`${site.name}\` needs values of one type, and was given ${types}.`,
  );
}

export function infix([left, right]: readonly string[], { name }: CallSite): string {
  return `(${left} ${name.toUpperCase()} ${right})`;
}

/** The decimal type that Spark reads an argument as, where any decimal will do. */
export function decimalArgument(site: CallSite, position: number): DecimalType {
  const { type } = site.args[position];
  if (type.kind === "string" || type.kind === "null") return decimalType(38, 18);
  if (type.kind === "float") return decimalType(14, 7);
  if (type.kind === "double") return decimalType(30, 15);
  return asDecimal(type) ?? wrongType(site, position, "a number");
}
