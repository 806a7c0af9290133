// Greenwald and Khanna's summary, built in Spark's steps: the result is Spark's when it reads the rows in one partition.
import { defineAggregate } from "../functions/definition.ts";
import {
  atFractions,
  constantInRange,
  type Fractions,
  fractionsArgument,
  fromDouble,
  measurableArgument,
  overDoubles,
  typeForFractions,
} from "./doubles.ts";

const DEFAULT_ACCURACY = 10_000;
const VALUES_PER_INSERTION = 50_000;
const SAMPLES_BEFORE_COMPRESSING = 10_000;

interface Sample {
  readonly value: number;
  /** How far its least possible rank is past that of the sample before. */
  gap: number;
  /** How far its greatest possible rank is past its least. */
  readonly doubt: number;
}

function summaryOf(values: Float64Array, error: number): Sample[] {
  let samples: Sample[] = [];
  for (let from = 0; from < values.length; from += VALUES_PER_INSERTION) {
    const sorted = values.subarray(from, from + VALUES_PER_INSERTION).sort();
    samples = inserted(samples, sorted, from, error);
    if (sorted.length === VALUES_PER_INSERTION && samples.length >= SAMPLES_BEFORE_COMPRESSING) {
      samples = compressed(samples, 2 * error * (from + sorted.length));
    }
  }
  return compressed(samples, 2 * error * values.length);
}

function inserted(samples: readonly Sample[], sorted: Float64Array, countBefore: number, error: number): Sample[] {
  const merged: Sample[] = [];
  let next = 0;
  for (let at = 0; at < sorted.length; at++) {
    const value = sorted[at];
    while (next < samples.length && samples[next].value <= value) merged.push(samples[next++]);
    const isExtreme = merged.length === 0 || (next === samples.length && at === sorted.length - 1);
    merged.push({ value, gap: 1, doubt: isExtreme ? 0 : Math.floor(2 * error * (countBefore + at + 1)) });
  }
  return merged.concat(samples.slice(next));
}

function compressed(samples: readonly Sample[], threshold: number): Sample[] {
  let head = samples[samples.length - 1];
  const kept = [head];
  for (let at = samples.length - 2; at >= 1; at--) {
    if (samples[at].gap + head.gap + head.doubt < threshold) head.gap += samples[at].gap;
    else {
      head = samples[at];
      kept.push(head);
    }
  }
  if (samples.length > 1 && samples[0].value <= head.value) kept.push(samples[0]);
  return kept.reverse();
}

function quantile(samples: readonly Sample[], count: number, fraction: number, error: number): number {
  if (fraction <= error) return samples[0].value;
  if (fraction < 1 - error) {
    const tolerance = Math.floor(samples.reduce((most, { gap, doubt }) => Math.max(most, gap + doubt), 0) / 2);
    const rank = Math.ceil(fraction * count);
    let leastRank = 0;
    for (const { value, gap, doubt } of samples) {
      leastRank += gap;
      if (leastRank + doubt - tolerance <= rank && rank <= leastRank + tolerance) return value;
    }
  }
  return samples[samples.length - 1].value;
}

export const approxPercentile = defineAggregate({
  name: "percentile_approx",
  aliases: ["approx_percentile"],
  arity: [2, 3],
  ordered: true,
  display: ([values, fractions, accuracy = `${DEFAULT_ACCURACY}`], { name }) =>
    `${name}(${values}, ${fractions}, ${accuracy})`,
  resolve(types, site) {
    const type = measurableArgument(site);
    const fractions = fractionsArgument(site, 1);
    const error = 1 / (types.length > 2 ? constantInRange(site, 2, 1) : DEFAULT_ACCURACY);
    const returns = typeForFractions(fractions, type);
    return { args: [type], returns, options: { fractions, error }, inputs: ([values]) => [values] };
  },
  accumulator(call) {
    const { fractions, error } = call.options as { fractions: Fractions; error: number };
    return overDoubles(call, ([values], from, to) => {
      const samples = summaryOf(values.subarray(from, to), error);
      return atFractions(fractions, (at) => fromDouble(quantile(samples, to - from, at, error), call.args[0].type));
    });
  },
});
