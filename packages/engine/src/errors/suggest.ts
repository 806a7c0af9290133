import { distance } from "fastest-levenshtein";

/** The candidates nearest in spelling to a name, nearest first. */
export function closestNames(name: string, candidates: Iterable<string>, count: number): string[] {
  const wanted = name.toLowerCase();
  return [...new Set(candidates)]
    .map((candidate) => ({ candidate, edits: distance(wanted, candidate.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}

export function quoteName(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}

export function quotePath(parts: readonly string[]): string {
  return parts.map(quoteName).join(".");
}

export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  const [nearest] = closestNames(name, candidates, 1);
  return nearest === undefined ? undefined : `Did you mean ${quoteName(nearest)}?`;
}
