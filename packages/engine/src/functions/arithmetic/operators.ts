import { coerce, type FailureMode, failureModeOf } from "../../coercion/cast.ts";
import { asDecimal, type DecimalOperator, decimalResult, operandTypeBeside } from "../../coercion/decimals.ts";
import { operandsType } from "../../coercion/widen.ts";
import type { Expr } from "../../expressions/expr.ts";
import { type DataType, DOUBLE, isFloating, isIntegral, isNumeric, LONG } from "../../types/data-type.ts";
import { isDatetime, isInterval } from "../../types/families.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, wrongOperands } from "../signatures.ts";
import { divisionKernel, ringKernel } from "./numbers.ts";
import { isTemporal, isWholeDays, resolveTemporal, temporalKernel } from "./times.ts";

type Operator = DecimalOperator | "div";

function divides(operator: Operator): boolean {
  return operator === "/" || operator === "%" || operator === "div";
}

function resolveOperator(operator: Operator, mode: FailureMode, site: CallSite): Expr {
  if (site.args.some((arg) => isTemporal(arg.type))) return resolveTemporal(operator, mode, site);
  const [a, b] = site.args.map((arg) =>
    arg.type.kind === "string" && !site.settings.ansi ? coerce(arg, DOUBLE, site) : arg,
  );
  const [left, right] = [operandTypeBeside(a, b.type), operandTypeBeside(b, a.type)];
  const common = operandsType(left, right, site.settings) ?? wrongOperands(site);
  const isUntyped = common.kind === "null";
  if (!isNumeric(common) && !isUntyped) return wrongOperands(site);
  const call = (type: DataType, args: Expr[]): Expr => {
    const nullable = mode === "try" || divides(operator) || (type.kind === "decimal" && mode === "legacy");
    return callOf(operator, type, args, { mode }, nullable || undefined);
  };

  if (common.kind === "decimal") {
    // The kernels take operands of any scale, so neither side is cast.
    const [leftDecimal, rightDecimal] = [asDecimal(left) ?? common, asDecimal(right) ?? common];
    const args = [a, b].map((arg) => (arg.type.kind === "null" ? coerce(arg, common, site) : arg));
    return call(operator === "div" ? LONG : decimalResult(operator, leftDecimal, rightDecimal), args);
  }
  if (operator === "div" && isFloating(common)) return wrongOperands(site);
  const type = operator === "div" ? LONG : operator === "/" || isUntyped ? DOUBLE : common;
  // In ANSI mode a string beside an integer must hold an integer, even to be divided.
  const viaCommon = (arg: Expr): Expr => (arg.type.kind === "string" ? coerce(arg, common, site) : arg);
  return call(
    type,
    [a, b].map((arg) => coerce(viaCommon(arg), type, site)),
  );
}

function display(operator: Operator, [a, b]: readonly string[], { name, args }: CallSite): string {
  if (name !== operator) return `${name}(${a}, ${b})`;
  const scaled = args.findIndex(({ type }) => type.kind === "calendar_interval");
  if (scaled >= 0 && (operator === "*" || operator === "/"))
    return `${operator === "*" ? "multiply" : "divide"}_interval(${scaled === 0 ? `${a}, ${b}` : `${b}, ${a}`})`;
  const startsRight = operator === "+" && isDatetime(args[1].type);
  const [start, step] = startsRight ? [args[1].type, args[0].type] : [args[0].type, args[1].type];
  const [startName, stepName] = startsRight ? [b, a] : [a, b];
  if (operator === "*" && isInterval(step)) return `(${b} * ${a})`;
  if (start.kind === "date" && isIntegral(step))
    return `${operator === "+" ? "date_add" : "date_sub"}(${startName}, ${stepName})`;
  if (start.kind === "date" && isWholeDays(step)) {
    const days = `extractansiintervaldays(${stepName})`;
    return `date_add(${startName}, ${operator === "+" ? days : `(- ${days})`})`;
  }
  const addsNull = operator === "+" && isDatetime(start) && step.kind === "null";
  if (addsNull || (isInterval(step) && !isInterval(start))) return `${startName} ${operator} ${stepName}`;
  return `(${a} ${operator} ${b})`;
}

function defineOperator(operator: Operator, ...aliases: string[]): ScalarFunction {
  return defineFunction({
    name: operator,
    aliases,
    arity: 2,
    display: (args, site) => display(operator, args, site),
    resolve(types, site) {
      if (!site.name.startsWith("try_")) return resolveOperator(operator, failureModeOf(site.settings), site);
      const tried = resolveOperator(operator, "try", site);
      // Unless both operands are numbers, Spark swallows their own failures too.
      return types.every(isNumeric) ? tried : site.call("$try", tried);
    },
    evaluatesBackwards: ({ name, args }) => divides(operator) && (name === "div" || !isTemporal(args[0].type)),
    compile(call, { settings }) {
      if (isTemporal(call.args[0].type)) return temporalKernel(call, settings);
      return divides(operator) ? divisionKernel(call) : ringKernel(call);
    },
  });
}

const attempt = defineFunction({
  name: "$try",
  arity: 1,
  catchesFailures: true,
  resolve: (types) => ({ args: types, returns: types[0], nullable: true }),
  compile: () => ({ emit: ([value]) => value }),
});

export const OPERATORS: readonly ScalarFunction[] = [
  attempt,
  defineOperator("+", "try_add"),
  defineOperator("-", "try_subtract"),
  defineOperator("*", "try_multiply"),
  defineOperator("/", "try_divide"),
  defineOperator("%", "mod", "try_mod"),
  defineOperator("div"),
];
