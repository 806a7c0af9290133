// A misspelt `given` for a destination would leave it empty, and the case would test another thing than it says.
import { didYouMean } from "@sparquet/engine";
import { partsOf } from "../document/parts.ts";
import type { Place } from "../document/place.ts";

/** What a skipped step names counts as used, so that cases can share their fixtures. */
export function requireUsed(given: Place, documents: readonly Place[], reached: ReadonlySet<string>): void {
  const parts = documents.map((document) => partsOf(document));
  const declared = parts.flatMap(({ sources, destinations }) => [...sources, ...destinations]);
  const paths = new Set([...reached, ...declared.map((place) => place.at("path").text)]);
  const tables = new Set(parts.flatMap(({ steps }) => steps.flatMap(namesInQueries)));
  for (const [path, fixture] of given.entries()) {
    if (paths.has(path) || tables.has(path.toLowerCase())) continue;
    fixture.fail(`Nothing reads or writes ${path}.`, didYouMean(path, paths));
  }
}

/** Every name that may be a table's, in lower case. */
function namesInQueries(place: Place): string[] {
  if (typeof place.value !== "string") return place.entries().flatMap(([, child]) => namesInQueries(child));
  if (!/\b(?:from|table)\b/i.test(place.value)) return [];
  const sql = place.value.toLowerCase();
  return [...sql.split("`"), ...sql.replaceAll("`", "").split(/[^\w.]+/)];
}
