import type { Settings } from "../../types/settings.ts";
import { XorShiftRandom } from "./xor-shift.ts";

const generators = new WeakMap<Settings, XorShiftRandom>();

/** `Math.random`, or the one repeatable sequence of a run that has a seed. */
export function entropyOf(settings: Settings): () => number {
  if (settings.seed === undefined) return Math.random;
  const generator = generators.get(settings) ?? new XorShiftRandom(settings.seed);
  generators.set(settings, generator);
  return () => generator.nextDouble();
}
