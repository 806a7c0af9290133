// Functions that go through a text character by character.
import { fail } from "../../errors/sparquet-error.ts";
import { withoutLoneSurrogates } from "../../text/utf8.ts";
import { BOOLEAN, INT, LONG, STRING } from "../../types/data-type.ts";
import type { Exact } from "../../types/exact.ts";
import { remainderExact } from "../../types/numeric.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed, showingDefaults } from "../fixed.ts";
import { constantArgument, wrongType } from "../signatures.ts";

const translate = defineFixed({
  name: "translate",
  args: [STRING, STRING, STRING],
  returns: STRING,
  compile() {
    let known = { from: "", to: "", table: new Map<string, string>() };
    return {
      values(text: string, from: string, to: string) {
        if (from !== known.from || to !== known.to) {
          const targets = [...to].map((target) => (target === "\0" ? "" : target));
          // The first mention of a character counts.
          const pairs = [...from].map((source, index): [string, string] => [source, targets[index] ?? ""]).reverse();
          known = { from, to, table: new Map(pairs) };
        }
        let result = "";
        for (const character of text) result += known.table.get(character) ?? character;
        return result;
      },
    };
  },
});

/** The characters whose title case is not their upper case. */
const TITLES = new Map(Object.entries({ ǆ: "ǅ", ǉ: "ǈ", ǌ: "ǋ", ǳ: "ǲ", ŉ: "ʼN" }));

function titleCase(character: string): string {
  if (/\p{Script=Georgian}/u.test(character)) return character;
  const [first, ...rest] = character.toUpperCase();
  return TITLES.get(character) ?? first + rest.join("").toLowerCase();
}

function initcap(text: string): string {
  return text.replace(/[^ ]+/g, (word) => {
    const [first] = word;
    const lower = first.toLowerCase();
    return (first === "İ" ? first : titleCase(lower)) + word.toLowerCase().slice(lower.length);
  });
}

const SOUNDEX_CODES = "01230127022455012623017202";
const SOUNDEX_VOWEL = "0";
const SOUNDEX_SILENT = "7";

function soundex(text: string): string {
  if (!/^[a-zA-Z]/.test(text)) return text;
  const codeOf = (letter: string): string =>
    /[a-zA-Z]/.test(letter) ? SOUNDEX_CODES[(letter.charCodeAt(0) & 31) - 1] : SOUNDEX_VOWEL;
  let result = text[0].toUpperCase();
  let last = codeOf(text[0]);
  for (const code of Array.from(text.slice(1), codeOf)) {
    if (code === SOUNDEX_SILENT) continue;
    if (code !== SOUNDEX_VOWEL && code !== last) result += code;
    last = code;
  }
  return result.padEnd(4, "0").slice(0, 4);
}

/** Counts code points, which the libraries for this do not. */
function levenshtein(left: string, right: string, threshold = Number.POSITIVE_INFINITY): number {
  const columns = [...right];
  const costs = Int32Array.from({ length: columns.length + 1 }, (_, column) => column);
  for (const character of left) {
    let diagonal = costs[0]++;
    for (let column = 1; column <= columns.length; column++) {
      const above = costs[column];
      costs[column] = Math.min(above + 1, costs[column - 1] + 1, diagonal + Number(character !== columns[column - 1]));
      diagonal = above;
    }
  }
  return costs[columns.length] > threshold ? -1 : costs[columns.length];
}

function passesLuhn(text: string): boolean {
  if (!/^\d+$/.test(text)) return false;
  const weighted = [...text].reverse().map((digit, index) => Number(digit) * (1 + (index % 2)));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

type Mark = string | null;

function masked(text: string, upper: Mark = "X", lower: Mark = "x", digit: Mark = "n", other: Mark = null): string {
  const markOf = (unit: string): Mark =>
    /\p{Lu}/u.test(unit) ? upper : /\p{Ll}/u.test(unit) ? lower : /\p{Nd}/u.test(unit) ? digit : other;
  // Spark masks UTF-16 units.
  return withoutLoneSurrogates(text.replace(/./gs, (unit) => markOf(unit) ?? unit));
}

const mask = defineFunction({
  name: "mask",
  arity: [1, 5],
  nulls: "accept",
  parameters: { str: undefined, upperChar: "X", lowerChar: "x", digitChar: "n", otherChar: null },
  display: showingDefaults(1, ["X", "x", "n", "NULL"]),
  resolve(types, site) {
    const misfit = types.findIndex(({ kind }) => kind !== "string" && kind !== "null");
    if (misfit >= 0) wrongType(site, misfit, "STRING");
    for (let position = 1; position < types.length; position++) {
      const mark = constantArgument(site, position, STRING) as Mark;
      if (mark !== null && [...mark].length !== 1)
        fail("DATATYPE_MISMATCH.INPUT_SIZE_NOT_ONE", `Argument ${position + 1} of \`mask\` must be one character.`);
    }
    return { args: types.map(() => STRING), returns: STRING, nullable: true };
  },
  compile: () => ({ values: (text: string | null, ...marks: Mark[]) => text && masked(text, ...marks) }),
});

export const CHARACTER_FUNCTIONS: readonly ScalarFunction[] = [
  translate,
  mask,
  defineFixed({ name: "initcap", args: [STRING], returns: STRING, compile: () => ({ values: initcap }) }),
  defineFixed({ name: "soundex", args: [STRING], returns: STRING, compile: () => ({ values: soundex }) }),
  defineFixed({ name: "luhn_check", args: [STRING], returns: BOOLEAN, compile: () => ({ values: passesLuhn }) }),
  defineFixed({
    name: "levenshtein",
    args: [STRING, STRING, INT],
    optional: 1,
    returns: INT,
    compile: () => ({ values: levenshtein }),
  }),
  defineFixed({
    name: "ascii",
    args: [STRING],
    returns: INT,
    compile: () => ({ values: (text: string) => text.codePointAt(0) ?? 0 }),
  }),
  defineFixed({
    name: "chr",
    aliases: ["char"],
    args: [LONG],
    returns: STRING,
    compile: () => ({
      values: (code: Exact) => (code < 0 ? "" : String.fromCharCode(Number(remainderExact(code, 256)))),
    }),
  }),
  defineFixed({
    name: "quote",
    args: [STRING],
    returns: STRING,
    compile: () => ({ values: (text: string) => `'${text.replaceAll("'", "\\'")}'` }),
  }),
];
