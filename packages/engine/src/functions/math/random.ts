// Random values. As in Spark, each piece of the input adds its number to the seed.
import { castTo, coerce } from "../../coercion/cast.ts";
import { widerType } from "../../coercion/widen.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { type Call, literal } from "../../expressions/expr.ts";
import type { Position } from "../../expressions/implementation.ts";
import { type DataType, DOUBLE, FLOAT, INT, isIntegral, LONG, STRING } from "../../types/data-type.ts";
import { addExact, type Exact } from "../../types/exact.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, constantArgument, numericArgument, wrongType } from "../signatures.ts";
import { entropyOf } from "./entropy.ts";
import { XorShiftRandom } from "./xor-shift.ts";

const ALPHANUMERICS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

function seedArgument(site: CallSite, position: number): Exact {
  const seed = site.args[position];
  if (!seed) return Math.floor(entropyOf(site.settings)() * Number.MAX_SAFE_INTEGER);
  if (site.constant(seed) === undefined)
    fail("SEED_EXPRESSION_IS_UNFOLDABLE", `The seed of \`${site.name}\` must be a constant.`);
  if (!["int", "long", "null"].includes(seed.type.kind)) wrongType(site, position, "INT or BIGINT");
  return (site.constant(seed) as Exact | null) ?? 0;
}

function generatorsOf({ options: seed }: Call, position: Readonly<Position>): () => XorShiftRandom {
  let piece: number | undefined;
  let generator: XorShiftRandom;
  return () => {
    if (piece !== position.piece) generator = new XorShiftRandom(addExact(seed as Exact, position.piece));
    piece = position.piece;
    return generator;
  };
}

function defineRandom(name: string, draw: (generator: XorShiftRandom) => number, ...aliases: string[]): ScalarFunction {
  return defineFunction({
    name,
    aliases,
    arity: [0, 1],
    volatile: true,
    display: (args) => `${name}(${args.join("")})`,
    resolve: (_, site) => callOf(name, DOUBLE, [], seedArgument(site, 0), false),
    compile(call, { position }) {
      const generator = generatorsOf(call, position);
      return { slices: () => draw(generator()) };
    },
  });
}

function uniformType(bounds: readonly DataType[], site: CallSite): DataType {
  if (bounds.some(({ kind }) => kind === "double")) return DOUBLE;
  if (bounds.some(({ kind }) => kind === "float")) return FLOAT;
  const decimals = bounds.filter((type) => !isIntegral(type));
  return widerType(decimals.length > 0 ? decimals : bounds, site.settings) ?? DOUBLE;
}

const uniform = defineFunction({
  name: "uniform",
  arity: [2, 3],
  resolve(types, site) {
    const text = types.findIndex(({ kind }) => kind === "string");
    if (text >= 0) wrongType(site, text, "a number");
    const type = uniformType([numericArgument(site, 0), numericArgument(site, 1)], site);
    const [least, most] = [0, 1].map((position) => literal(constantArgument(site, position, DOUBLE), DOUBLE));
    if (site.args[2]) constantArgument(site, 2, LONG);
    const fraction = site.call("rand", ...site.args.slice(2).map((seed) => coerce(seed, LONG, site)));
    return castTo(site.call("+", least, site.call("*", site.call("-", most, least), fraction)), type, site);
  },
});

const randstr = defineFunction({
  name: "randstr",
  arity: [1, 2],
  volatile: true,
  resolve(_, site) {
    const length = (constantArgument(site, 0, INT) as number | null) ?? 0;
    if (site.args[1]) constantArgument(site, 1, LONG);
    if (length < 0) fail("INVALID_PARAMETER_VALUE.LENGTH", "The length of `randstr` cannot be negative.");
    return callOf("randstr", STRING, [literal(length, INT)], seedArgument(site, 1), false);
  },
  compile(call, { position }) {
    const generator = generatorsOf(call, position);
    const draw = (): string => ALPHANUMERICS[Math.abs(generator().nextInt() % ALPHANUMERICS.length)];
    return { values: (length: number) => Array.from({ length }, draw).join("") };
  },
});

export const RANDOM: readonly ScalarFunction[] = [
  defineRandom("rand", (generator) => generator.nextDouble(), "random"),
  defineRandom("randn", (generator) => generator.nextGaussian()),
  uniform,
  randstr,
];
