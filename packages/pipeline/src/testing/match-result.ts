// A case's `result`, which may name any part of a run's result.
import { didYouMean, quoteName } from "@sparquet/engine";
import type { Place } from "../document/place.ts";

const MATCHED_IN_PART = /(?:error|message|warnings\[\d+\])$/;

/** One line for each difference. A list's items may come in any order, among others; an empty list means none. */
export function resultDifferences(expected: Place, actual: unknown): string[] {
  const { value, path } = expected;
  const differs = (): string[] => [
    `${path.replace(/^.*?result/, "result")}: expected ${JSON.stringify(value)}, and found ${JSON.stringify(actual)}.`,
  ];
  if (Array.isArray(value)) {
    if (!Array.isArray(actual) || (value.length === 0 && actual.length > 0)) return differs();
    const unused = [...actual];
    return expected.items().flatMap((item, at) => {
      const found = unused.findIndex((other) => resultDifferences(item, other).length === 0);
      if (found >= 0) unused.splice(found, 1);
      const nearest = found >= 0 ? [] : resultDifferences(item, actual[at]);
      return found >= 0 || nearest.length > 0 ? nearest : differs();
    });
  }
  if (typeof value === "object" && value !== null) {
    if (typeof actual !== "object" || actual === null) return differs();
    return expected.entries().flatMap(([key, item]) => {
      if (!Object.hasOwn(actual, key))
        item.fail(`A result has no ${quoteName(key)}.`, didYouMean(key, Object.keys(actual)));
      return resultDifferences(item, (actual as Record<string, unknown>)[key]);
    });
  }
  if (typeof value === "string" && typeof actual === "string" && MATCHED_IN_PART.test(path))
    return actual.includes(value) ? [] : differs();
  const isClose =
    typeof value === "number" && typeof actual === "number" && Math.abs(value - actual) <= 1e-12 * Math.abs(value);
  return value === actual || isClose ? [] : differs();
}
