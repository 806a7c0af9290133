import * as v from "valibot";
import type { Place } from "../document/place.ts";

export const threshold = v.union([v.string(), v.number()]);

const NUMBER = String.raw`([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*([%smhdw]?)`;
const COMPARISON = new RegExp(String.raw`^(>=|<=|==|!=|<>|[<>=])?\s*${NUMBER}$`);
const BETWEEN = new RegExp(String.raw`^(not\s+)?between\s+${NUMBER}\s+and\s+${NUMBER}$`);
const SECONDS: Record<string, number> = { m: 60, h: 3600, d: 86_400, w: 604_800 };

/** `> 10`, `between 1 and 5`, `< 2h` or a bare number, as a test. */
export function thresholdAt(place: Place): (value: number) => boolean {
  const text = place.text.trim().toLowerCase();
  const amount = (digits: string, unit: string): number => Number(digits) * (SECONDS[unit] ?? 1);
  const between = BETWEEN.exec(text);
  if (between) {
    const [low, high] = [amount(between[2], between[3]), amount(between[4], between[5])];
    return (value) => (value >= low && value <= high) === !between[1];
  }
  const [, operator = "=", digits, unit] =
    COMPARISON.exec(text) ??
    place.fail(`"${place.text}" is not a threshold.`, 'Write one like "> 0", "< 5%" or "between 1 and 9".');
  const limit = amount(digits, unit);
  if (operator === "!=" || operator === "<>") return (value) => value !== limit;
  return (value) => operator.includes(value < limit ? "<" : value > limit ? ">" : value === limit ? "=" : "never");
}
