// Java's datetime patterns, as Spark restricts them.
import { fail } from "../../errors/sparquet-error.ts";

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
  G: 4,
  Q: 4,
  q: 4,
  F: 1,
  V: 2,
  z: 4,
  O: 4,
};
export const ERA_NAMES = { short: ["BC", "AD"], long: ["Before Christ", "Anno Domini"] };

/** Spark gives another error for a pattern that its second version took. */
export function rejectPattern(pattern: string, reason: string): never {
  const unquoted = pattern.replace(/'[^']*'/g, "");
  const wasValid = !/[^\W\d_GyMdkHmsSEDFwWahKzZYuXL]|'|XXXX/.test(unquoted) || /[ec]/.test(unquoted);
  const errorClass = wasValid
    ? "INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION"
    : "INVALID_DATETIME_PATTERN";
  return fail(errorClass, `The pattern '${pattern}' ${reason}.`);
}

export function hasLetter(pattern: string, letters: RegExp): boolean {
  return letters.test(pattern.replace(/'[^']*'/g, ""));
}

export function parsePattern(pattern: string): PatternPart[] {
  const invalid = (reason: string): never => rejectPattern(pattern, reason);
  const open: PatternPart[][] = [[]];
  for (const [token, letter] of pattern.matchAll(/([a-zA-Z])\1*|'(?:[^']|'')*'|./gsu)) {
    const parts = open[open.length - 1];
    if (letter) {
      if (token.length > (MOST_LETTERS[letter] ?? 0) || ["V", "OO", "OOO"].includes(token))
        invalid(`may not hold '${token}'`);
      parts.push({ kind: "field", letter: token === "ZZZZ" ? "O" : letter, count: token.length });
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
