// Numbers to and from text, by a format.
import { coerce } from "../../coercion/cast.ts";
import { asDecimal } from "../../coercion/decimals.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { type Expr, literal } from "../../expressions/expr.ts";
import { decimalFormatter, type NumberFormatter } from "../../text/numbers/decimal-format.ts";
import { NumberPicture } from "../../text/numbers/number-picture.ts";
import { printfFormatter } from "../../text/printf.ts";
import { type DecimalType, decimalType, INT, MAX_DECIMAL_PRECISION, STRING } from "../../types/data-type.ts";
import type { Exact } from "../../types/exact.ts";
import { isDatetime } from "../../types/families.ts";
import type { Value } from "../../types/value.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, constantArgument, decimalArgument, numericArgument, VARIADIC, wrongType } from "../signatures.ts";
import { rememberingLast } from "./prepared.ts";

const MAX_DOUBLE_PLACES = 340;

const formatString = defineFunction({
  name: "format_string",
  aliases: ["printf"],
  arity: [1, VARIADIC],
  nulls: "accept",
  resolve: ([, ...types]) => ({ args: [STRING, ...types], returns: STRING }),
  compile({ args }, { settings }) {
    const types = args.slice(1).map((arg) => arg.type);
    const formatterFor = rememberingLast((format: string) => printfFormatter(format, types, settings));
    return { values: (format: string | null, ...values: Value[]) => format && formatterFor(format)(values) };
  },
});

function numberFormatter(format: string | number): NumberFormatter {
  if (typeof format === "string") return decimalFormatter(format || "#,##0");
  return decimalFormatter(format > 0 ? `#,##0.${"0".repeat(Math.min(format, MAX_DOUBLE_PLACES))}` : "#,##0");
}

const formatNumber = defineFunction({
  name: "format_number",
  arity: 2,
  resolve([value, format], site) {
    if (value.kind === "string") wrongType(site, 0, "a number");
    if (!["int", "string", "null"].includes(format.kind)) wrongType(site, 1, "INT or STRING");
    return { args: [numericArgument(site, 0), format.kind === "int" ? INT : STRING], returns: STRING, nullable: true };
  },
  compile({ args }) {
    const scale = asDecimal(args[0].type)?.scale;
    const formatterFor = rememberingLast(numberFormatter);
    return {
      values: (value: Exact, format: string | number) =>
        typeof format === "number" && format < 0 ? null : formatterFor(format)(value, scale),
    };
  },
});

function binaryToText(site: CallSite): Expr {
  const [value, formatArgument] = site.args;
  const format = site.constant(formatArgument);
  if (format === undefined) fail("NON_FOLDABLE_ARGUMENT", `The format of \`${site.name}\` must be a constant.`);
  const name = String(format).toLowerCase();
  if (name === "base64" || name === "hex") return site.call(name, value);
  if (name === "utf-8") return site.call("decode", value, literal("UTF-8", STRING));
  return fail("INVALID_PARAMETER_VALUE.BINARY_FORMAT", "The format of a binary value is 'base64', 'hex' or 'utf-8'.");
}

const toChar = defineFunction({
  name: "to_char",
  aliases: ["to_varchar"],
  arity: 2,
  display(args, { name, args: [{ type }] }) {
    const format = args[1].toLowerCase();
    const shown = format === "utf-8" ? `decode(${args.join(", ")})` : `${format}(${args[0]})`;
    if (type.kind === "binary") return name === "to_char" ? shown : shown.replace(/^\w+/, name);
    return `${isDatetime(type) ? "date_format" : "to_char"}(${args.join(", ")})`;
  },
  resolve([type], site) {
    if (isDatetime(type)) return site.call("date_format", ...site.args);
    if (type.kind === "binary") return binaryToText(site);
    const value = coerce(site.args[0], decimalArgument(site, 0), site);
    const format = constantArgument(site, 1, STRING) as string | null;
    if (format === null) return literal(null, STRING);
    new NumberPicture(format);
    return callOf("to_char", STRING, [value], format);
  },
  compile({ args, options }) {
    const picture = new NumberPicture(options as string);
    const { scale } = args[0].type as DecimalType;
    return { values: (value: Exact) => picture.format(value, scale) };
  },
});

function defineNumberParser(name: string): ScalarFunction {
  const tries = name.startsWith("try_");
  return defineFunction({
    name,
    arity: 2,
    resolve(_, site) {
      const format = constantArgument(site, 1, STRING) as string | null;
      if (format === null) return literal(null, decimalType(10, 0));
      const { precision, scale } = new NumberPicture(format);
      if (precision > MAX_DECIMAL_PRECISION)
        fail("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION", `'${format}' has too many digits.`);
      return {
        args: [STRING, STRING],
        returns: decimalType(precision, scale),
        options: format,
        nullable: tries || undefined,
      };
    },
    compile({ options: format }) {
      const picture = new NumberPicture(format as string);
      const reject = (text: string): null =>
        tries
          ? null
          : fail(
              "INVALID_FORMAT.MISMATCH_INPUT",
              `'${text}' does not fit the format '${format}'.`,
              "Use try_to_number to get null.",
            );
      return { values: (text: string) => picture.parse(text) ?? reject(text) };
    },
  });
}

export const FORMATTING: readonly ScalarFunction[] = [
  formatString,
  formatNumber,
  toChar,
  defineNumberParser("to_number"),
  defineNumberParser("try_to_number"),
];
