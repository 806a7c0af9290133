// Java's datetime patterns, as Spark restricts them.
import { fail, notSupported } from "../../errors/sparquet-error.ts";

export type PatternPart =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "field"; readonly letter: string; readonly count: number }
  | { readonly kind: "optional"; readonly parts: readonly PatternPart[] };

export const MONTH_NAMES =
  "January February March April May June July August September October November December".split(" ");
export const WEEKDAY_NAMES = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

const MOST_LETTERS: Record<string, number> = {
  y: 6,
  M: 4,
  L: 4,
  d: 2,
  D: 3,
  E: 4,
  a: 1,
  H: 2,
  h: 2,
  K: 2,
  k: 2,
  m: 2,
  s: 2,
  S: 9,
  X: 5,
  x: 5,
  Z: 5,
};
const KNOWN_TO_SPARK_ONLY = "GQqFVzO";

export function parsePattern(pattern: string): PatternPart[] {
  const invalid = (reason: string): never => fail("INVALID_DATETIME_PATTERN", `The pattern '${pattern}' ${reason}.`);
  const open: PatternPart[][] = [[]];
  for (const [token, letter] of pattern.matchAll(/([a-zA-Z])\1*|'(?:[^']|'')*'|./gsu)) {
    const parts = open[open.length - 1];
    if (letter) {
      if (KNOWN_TO_SPARK_ONLY.includes(letter) || token === "ZZZZ") notSupported(`'${token}' in a datetime pattern`);
      if (token.length > (MOST_LETTERS[letter] ?? 0)) invalid(`may not hold '${token}'`);
      parts.push({ kind: "field", letter, count: token.length });
    } else if (token === "[") {
      const inner: PatternPart[] = [];
      parts.push({ kind: "optional", parts: inner });
      open.push(inner);
    } else if (token === "]" && open.length > 1) {
      open.pop();
    } else if ("'{}#]".includes(token)) {
      invalid(`has a stray ${token}`);
    } else {
      const unquoted = token === "''" ? "'" : token.slice(1, -1).replaceAll("''", "'");
      parts.push({ kind: "text", text: token[0] === "'" ? unquoted : token });
    }
  }
  return open[0];
}

/** Three letters or fewer ask for the short name. */
export function namesFor(names: readonly string[], count: number): readonly string[] {
  return count < 4 ? names.map((name) => name.slice(0, 3)) : names;
}
