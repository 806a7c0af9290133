// What a pipeline document names, wherever it stands.
import type { Place } from "./place.ts";

export const STEP_LISTS = ["transformations", "with_transformations"];
const SOURCE_KEYS = ["input", "with"];

interface DocumentParts {
  readonly steps: Place[];
  readonly sources: Place[];
  readonly destinations: Place[];
}

export function partsOf(
  place: Place,
  parts: DocumentParts = { steps: [], sources: [], destinations: [] },
): DocumentParts {
  for (const [key, child] of place.entries()) {
    if (STEP_LISTS.includes(key)) parts.steps.push(...child.items());
    if (child.at("format").isSet && child.at("path").isSet)
      (SOURCE_KEYS.includes(key) ? parts.sources : parts.destinations).push(child);
    if (!["options", "columns", "fields", "mappings"].includes(key)) partsOf(child, parts);
  }
  return parts;
}
