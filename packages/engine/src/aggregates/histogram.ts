// Ben-Haim and Tom-Tov's streaming histogram: the result is Spark's when it reads the rows in one partition.
import { defineAggregate } from "../functions/definition.ts";
import { arrayType, DOUBLE, field, structType } from "../types/data-type.ts";
import { constantInRange, fromDouble, measurableArgument, overDoubles } from "./doubles.ts";

const TIE_SEED = 31183n;

interface Bin {
  centre: number;
  height: number;
}

function histogramOf(values: Float64Array, mostBins: number): Bin[] {
  const bins: Bin[] = [];
  const random = javaDoubles(TIE_SEED);
  for (const value of values) {
    const at = placeOf(value, bins);
    if (bins[at]?.centre === value) bins[at].height++;
    else bins.splice(at, 0, { centre: value, height: 1 });
    if (bins.length > mostBins) mergeClosest(bins, random);
  }
  return bins;
}

/** A NaN stops the search wherever it is, as in Spark. */
function placeOf(value: number, bins: readonly Bin[]): number {
  let [low, high] = [0, bins.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (bins[middle].centre > value) high = middle;
    else if (bins[middle].centre < value) low = middle + 1;
    else return middle;
  }
  return low;
}

function mergeClosest(bins: Bin[], random: () => number): void {
  let [closest, least, ties] = [0, bins[1].centre - bins[0].centre, 1];
  for (let at = 1; at < bins.length - 1; at++) {
    const gap = bins[at + 1].centre - bins[at].centre;
    if (gap < least) [closest, least, ties] = [at, gap, 1];
    else if (gap === least && random() <= 1 / ++ties) closest = at;
  }
  const bin = bins[closest];
  const [next] = bins.splice(closest + 1, 1);
  const height = bin.height + next.height;
  bin.centre = bin.centre * (bin.height / height) + (next.centre / height) * next.height;
  bin.height = height;
}

/** `java.util.Random#nextDouble`. */
function javaDoubles(seed: bigint): () => number {
  const multiplier = 0x5deece66dn;
  let state = seed ^ multiplier;
  const next = (bits: bigint): number => {
    state = BigInt.asUintN(48, state * multiplier + 11n);
    return Number(state >> (48n - bits));
  };
  return () => (next(26n) * 2 ** 27 + next(27n)) / 2 ** 53;
}

export const histogramNumeric = defineAggregate({
  name: "histogram_numeric",
  arity: 2,
  ordered: true,
  resolve(_, site) {
    const type = measurableArgument(site);
    const returns = arrayType(structType([field("x", type), field("y", DOUBLE)]));
    return { args: [type], returns, options: constantInRange(site, 1, 2), inputs: ([values]) => [values] };
  },
  accumulator: (call) =>
    overDoubles(call, ([values], from, to) =>
      histogramOf(values.subarray(from, to), call.options as number).map(({ centre, height }) => [
        fromDouble(centre, call.args[0].type),
        height,
      ]),
    ),
});
