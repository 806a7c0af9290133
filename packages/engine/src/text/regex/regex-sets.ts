// The character classes and escapes of Java's regular expressions.
import { notSupported } from "../../errors/sparquet-error.ts";

/** JavaScript source that matches one character. */
export type CharacterSet = string;

const SURROGATE_PAIR = String.raw`u[dD][89abAB]..\\u[dD][c-fC-F]..`;
export const ESCAPE = String.raw`\\(?:[pPx]\{[^}]*\}|[pP][A-Z]|x..|${SURROGATE_PAIR}|u....|0[0-3]?[0-7]{1,2}|k<\w+>|c.|[^])`;
const CLASS_ITEM = new RegExp(`${ESCAPE}|&&|[^]`, "uy");

const UNICODE_WORD = "\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}";
/** The members of each class, and those that it has after `(?U)`. */
const NAMED: Readonly<Record<string, readonly [ascii: string, unicode?: string]>> = {
  d: ["0-9", "\\p{Nd}"],
  w: ["a-zA-Z0-9_", UNICODE_WORD],
  s: [" \\t-\\r", "\\p{White_Space}"],
  h: [" \\t\\xa0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000"],
  v: ["\\n-\\r\\x85\\u2028\\u2029"],
  Lower: ["a-z", "\\p{Lowercase}"],
  Upper: ["A-Z", "\\p{Uppercase}"],
  ASCII: ["\\x00-\\x7f"],
  Alpha: ["a-zA-Z", "\\p{Alphabetic}"],
  Digit: ["0-9", "\\p{Nd}"],
  Alnum: ["a-zA-Z0-9", "\\p{Alphabetic}\\p{Nd}"],
  Punct: ["!-\\/:-@\\[-`\\{-~", "\\p{P}"],
  Graph: ["!-~", "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Cf}\\p{Co}"],
  Print: [" -~", "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Cf}\\p{Co}\\p{Zs}"],
  Blank: [" \\t", "\\p{Zs}\\t"],
  Cntrl: ["\\x00-\\x1f\\x7f", "\\p{Cc}"],
  XDigit: ["0-9a-fA-F", "\\p{Nd}\\p{Hex_Digit}"],
  Space: [" \\t-\\r", "\\p{White_Space}"],
  javaLowerCase: ["\\p{Lowercase}"],
  javaUpperCase: ["\\p{Uppercase}"],
  javaLetter: ["\\p{L}"],
  javaDigit: ["\\p{Nd}"],
  javaLetterOrDigit: ["\\p{L}\\p{Nd}"],
};
/** The common Unicode blocks, for which JavaScript has no property. */
const BLOCKS: Readonly<Record<string, readonly [first: number, last: number]>> = {
  BASICLATIN: [0x0000, 0x007f],
  LATIN1SUPPLEMENT: [0x0080, 0x00ff],
  LATINEXTENDEDA: [0x0100, 0x017f],
  LATINEXTENDEDB: [0x0180, 0x024f],
  COMBININGDIACRITICALMARKS: [0x0300, 0x036f],
  GREEK: [0x0370, 0x03ff],
  CYRILLIC: [0x0400, 0x04ff],
  ARMENIAN: [0x0530, 0x058f],
  HEBREW: [0x0590, 0x05ff],
  ARABIC: [0x0600, 0x06ff],
  DEVANAGARI: [0x0900, 0x097f],
  THAI: [0x0e00, 0x0e7f],
  GENERALPUNCTUATION: [0x2000, 0x206f],
  CURRENCYSYMBOLS: [0x20a0, 0x20cf],
  HIRAGANA: [0x3040, 0x309f],
  KATAKANA: [0x30a0, 0x30ff],
  CJKUNIFIEDIDEOGRAPHS: [0x4e00, 0x9fff],
  HANGULSYLLABLES: [0xac00, 0xd7af],
  EMOTICONS: [0x1f600, 0x1f64f],
};
const CONTROLS: Readonly<Record<string, string>> = { t: "\t", n: "\n", r: "\r", f: "\f", a: "\x07", e: "\x1b" };
const LAST_CASED_LETTER = 0x1e943;
let casedLetters: string[] | undefined;

export function literally(character: string): string {
  return /^[a-zA-Z]$/.test(character) ? character : `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

export function escapedCharacter(token: string): string {
  const [letter, argument] = [token[1], token.slice(2).replace(/^\{(.*)\}$/, "$1")];
  if (letter === "u") return JSON.parse(`"${token}"`);
  if (letter === "x" || letter === "0")
    return String.fromCodePoint(Number(`${letter === "x" ? "0x" : "0o"}${argument}`));
  if (letter === "c") return String.fromCharCode(argument.charCodeAt(0) ^ 64);
  if (letter === undefined || (/[a-zA-Z\d]/.test(letter) && !CONTROLS[letter])) throw new SyntaxError("Unknown escape");
  return CONTROLS[letter] ?? token.slice(1);
}

/** With `(?i)` Java folds the case of ASCII letters only, unless `(?u)` is on too. */
export function setOf(members: string, flags: string): CharacterSet {
  if (!flags.includes("i")) return `[${members}]`;
  const isUnicode = /u/i.test(flags);
  const listed = new RegExp(`[${members}]`, isUnicode ? "ui" : "u");
  const letters = isUnicode ? allCasedLetters() : Array.from("abcdefghijklmnopqrstuvwxyz", (c) => c + c.toUpperCase());
  return `[${members}${letters.filter((item) => listed.test(item)).join("")}]`;
}

function allCasedLetters(): string[] {
  casedLetters ??= Array.from({ length: LAST_CASED_LETTER + 1 }, (_, code) => String.fromCodePoint(code)).filter(
    (item) => /\p{Changes_When_Casemapped}/u.test(item),
  );
  return casedLetters;
}

/** What an escape such as `\d` or `\P{L}` stands for; `undefined` when it is a single character. */
export function namedSet(token: string, flags: string): CharacterSet | undefined {
  if (!/^\\[dwshvp]/i.test(token)) return undefined;
  const letter = token[1].toLowerCase();
  const name = letter === "p" ? token.slice(2).replace(/^\{(.*)\}$/, "$1") : letter;
  const [ascii, unicode = ascii] = Object.hasOwn(NAMED, name) ? NAMED[name] : [propertyMembers(name, flags)];
  const set = setOf(flags.includes("U") ? unicode : ascii, flags.replace(/u/gi, ""));
  return letter === token[1] ? set : complement(set);
}

function propertyMembers(name: string, flags: string): string {
  const bare = name.replace(/^(Is|(gc|general_category|sc|script)=)/, "");
  if (flags.includes("i") && /^L[lut]$/.test(bare)) return "\\p{LC}";
  if (/^([A-Z][a-z]?|LC)$/.test(bare)) return `\\p{${bare}}`;
  const block = BLOCKS[/^(?:In|blk=|block=)(.*)/.exec(name)?.[1].replace(/[-_ ]/g, "").toUpperCase() ?? ""];
  if (block) return block.map((code) => literally(String.fromCodePoint(code))).join("-");
  if (/^(In|java|blk=|block=)/.test(name)) notSupported(`\\p{${name}} in a regular expression`);
  if (bare === name) throw new SyntaxError("Unknown property");
  if (/^(Alphabetic|Letter|Lowercase|Uppercase|Punctuation|White_Space|Ideographic|Control)$/.test(bare))
    return `\\p{${bare}}`;
  return NAMED[bare]?.[1] ?? `\\p{Script=${bare[0].toUpperCase()}${bare.slice(1).toLowerCase()}}`;
}

const isPlain = (set: CharacterSet): boolean => /^\[(?!\^)/.test(set);

function complement(set: CharacterSet): CharacterSet {
  return isPlain(set) ? `[^${set.slice(1)}` : `(?:(?!${set})[^])`;
}

function union(sets: readonly CharacterSet[]): CharacterSet {
  if (sets.every(isPlain)) return `[${sets.map((set) => set.slice(1, -1)).join("")}]`;
  // As alternatives, members that overlap would be tried again and again on backtracking.
  return `(?:(?=${sets.join("|")})[^])`;
}

/** Reads the class whose `[` lies just before `start`. */
export function readClass(pattern: string, start: number, flags: string): { source: CharacterSet; end: number } {
  const isNegated = pattern[start] === "^";
  let at = isNegated ? start + 1 : start;
  const next = (): string => {
    CLASS_ITEM.lastIndex = at;
    const item = CLASS_ITEM.exec(pattern)?.[0];
    if (item === undefined) throw new SyntaxError("Unclosed class");
    at += item.length;
    return flags.includes("x") && /^[ \t-\r]$/.test(item) ? next() : item;
  };
  const single = (item: string): string => literally(item[0] === "\\" ? escapedCharacter(item) : item);
  const nested = (): CharacterSet => {
    const inner = readClass(pattern, at, flags);
    at = inner.end;
    return inner.source;
  };
  const range = (item: string): CharacterSet => {
    if (pattern[at] !== "-" || "[]".includes(pattern[at + 1])) return setOf(single(item), flags);
    at++;
    return setOf(`${single(item)}-${single(next())}`, flags);
  };
  const operands: CharacterSet[][] = [[]];
  for (let item = next(); item !== "]" || operands.flat().length === 0; item = next()) {
    if (item === "&&") operands.push([]);
    else operands[operands.length - 1].push(item === "[" ? nested() : (namedSet(item, flags) ?? range(item)));
  }
  const unions = operands.filter((sets) => sets.length > 0).map(union);
  const source = unions.reduce((both, set) => `(?:(?=${both})${set})`);
  return { source: isNegated ? complement(source) : source, end: at };
}
