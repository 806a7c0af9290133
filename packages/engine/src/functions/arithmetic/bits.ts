import { operandsType } from "../../coercion/widen.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { type Code, js } from "../../expressions/code.ts";
import { BYTE, INT, isIntegral, LONG } from "../../types/data-type.ts";
import { type Exact, subtractExact, toExact } from "../../types/exact.ts";
import { bitsOf, wrapToBits } from "../../types/numeric.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { infix, wrongOperands, wrongType } from "../signatures.ts";

function defineBitwise(name: string, operator: Code, wide: (a: bigint, b: bigint) => bigint): ScalarFunction {
  const cold = (a: Exact, b: Exact): Exact => toExact(wide(BigInt(a), BigInt(b)));
  const isInt = (value: Code): Code => js`typeof ${value} === "number" && ${value} === (${value} | 0)`;
  return defineFunction({
    name,
    arity: 2,
    display: infix,
    resolve([a, b], site) {
      const common = operandsType(a, b, site.settings);
      const type = common?.kind === "null" ? INT : common;
      return type && isIntegral(type) ? { args: [type, type], returns: type } : wrongOperands(site);
    },
    compile: ({ type }) => ({
      emit: ([a, b]) =>
        type.kind === "long"
          ? js`(${isInt(a)} && ${isInt(b)} ? ${a} ${operator} ${b} : ${cold}(${a}, ${b}))`
          : js`(${a} ${operator} ${b})`,
    }),
  });
}

const complement = defineFunction({
  name: "~",
  arity: 1,
  display: ([value]) => `~${value}`,
  resolve([input], site) {
    const type = input.kind === "null" ? INT : input;
    return isIntegral(type) ? { args: [type], returns: type } : wrongType(site, 0, "an integer");
  },
  compile: () => ({ slices: (value: Exact) => subtractExact(-1, value) }),
});

function defineShift(
  name: string,
  alias: string,
  operator: Code,
  wide: (value: bigint, count: bigint) => bigint,
): ScalarFunction {
  return defineFunction({
    name,
    aliases: [alias],
    arity: 2,
    display: (args, site) => (site.name === name ? infix(args, site) : `${alias}(${args.join(", ")})`),
    resolve: ([{ kind }]) =>
      kind === "long" ? { args: [LONG, INT], returns: LONG } : { args: [INT, INT], returns: INT },
    compile({ type }) {
      if (type.kind === "int") return { emit: ([value, count]) => js`((${value} ${operator} ${count}) | 0)` };
      return { slices: (value: Exact, count: number) => wrapToBits(wide(BigInt(value), BigInt(count & 63)), 64) };
    },
  });
}

/** Spark counts the bits of every integer as a BIGINT's, so -1 has 64. */
const bitCount = defineFunction({
  name: "bit_count",
  arity: 1,
  resolve: ([type], site) =>
    isIntegral(type) || type.kind === "boolean" || type.kind === "null"
      ? { args: [type], returns: INT }
      : wrongType(site, 0, "an integer"),
  compile: () => ({
    slices: (value: Exact) => BigInt.asUintN(64, BigInt(value)).toString(2).replaceAll("0", "").length,
  }),
});

const bitGet = defineFunction({
  name: "bit_get",
  aliases: ["getbit"],
  arity: 2,
  resolve: ([type], site) =>
    isIntegral(type) || type.kind === "null"
      ? { args: [type.kind === "null" ? INT : type, INT], returns: BYTE }
      : wrongType(site, 0, "an integer"),
  compile({ args }) {
    const bits = bitsOf(args[0].type);
    return {
      slices: (value: Exact, position: number) =>
        position >= 0 && position < bits
          ? Number((BigInt(value) >> BigInt(position)) & 1n)
          : fail(
              "INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE",
              `There is no bit ${position}: they go from 0 to ${bits - 1}.`,
            ),
    };
  },
});

export const BITS: readonly ScalarFunction[] = [
  bitCount,
  bitGet,
  defineBitwise("&", js`&`, (a, b) => a & b),
  defineBitwise("|", js`|`, (a, b) => a | b),
  defineBitwise("^", js`^`, (a, b) => a ^ b),
  complement,
  defineShift("<<", "shiftleft", js`<<`, (value, count) => value << count),
  defineShift(">>", "shiftright", js`>>`, (value, count) => value >> count),
  defineShift(">>>", "shiftrightunsigned", js`>>>`, (value, count) => BigInt.asUintN(64, value) >> count),
];
