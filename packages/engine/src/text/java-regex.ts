// Java's regular expressions as JavaScript's. What has no equivalent is refused.
import { fail, isSparquetError, notSupported } from "../errors/sparquet-error.ts";

const LINE_ENDS = "\\n\\r\\u0085\\u2028\\u2029";
const AT_START = "(?<![^])";
const AT_END = "(?![^])";
const BEFORE_LAST_BREAK = `(?=(?:\\r\\n|[${LINE_ENDS}])?${AT_END})(?!(?<=\\r)\\n)`;
const WORD = "[\\p{L}\\p{Nd}_]";

/** Classes that differ from JavaScript's, by their letter or name. */
const CLASSES = new Map(
  Object.entries({
    s: " \\t-\\r",
    h: " \\t\\xa0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000",
    v: "\\n-\\r\\x85\\u2028\\u2029",
    Lower: "a-z",
    Upper: "A-Z",
    ASCII: "\\x00-\\x7f",
    Alpha: "a-zA-Z",
    Digit: "0-9",
    Alnum: "a-zA-Z0-9",
    Punct: "!-\\/:-@\\[-`\\{-~",
    Graph: "!-~",
    Print: " -~",
    Blank: " \\t",
    Cntrl: "\\x00-\\x1f\\x7f",
    XDigit: "0-9a-fA-F",
    Space: " \\t-\\r",
  }),
);
const ANCHORS = new Map(
  Object.entries({
    A: AT_START,
    z: AT_END,
    Z: BEFORE_LAST_BREAK,
    R: "(?:\\r\\n|[\\n-\\r\\x85\\u2028\\u2029])",
    b: `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`,
    B: `(?:(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD}))`,
  }),
);
const ESCAPE = String.raw`\\(?:Q[^]*?(?:\\E|$)|[pPx]\{[^}]*\}|[pP][A-Z]|x..|u....|0[0-3]?[0-7]{1,2}|k<\w+>|c.|[^])`;
const TOKENS = new RegExp(
  String.raw`${ESCAPE}|\[\^?\]?(?:${ESCAPE}|[^\]])*\]|\(\?(?:<\w+>|<?[=!]|[a-zA-Z-]*[:)]|>)|(?:[*+?]|\{\d+,?\d*\})[+?]?|[^]`,
  "gu",
);
const CLASS_ITEMS = new RegExp(`${ESCAPE}|&&|[^]`, "gu");

export function javaRegex(pattern: string, extraFlags = ""): RegExp {
  const [prefix, flags] = /^\(\?([imsu]+)\)/.exec(pattern) ?? ["", ""];
  // Without (?u), Java folds the case of ASCII letters only, which JavaScript's flag cannot do.
  const foldsAll = flags.includes("i") && flags.includes("u");
  const foldsAscii = flags.includes("i") && !foldsAll;
  try {
    const source = pattern
      .slice(prefix.length)
      .replace(TOKENS, (token) => (foldsAscii ? inEitherCase(token, flags) : translate(token, flags)));
    return new RegExp(source, `u${foldsAll ? "i" : ""}${extraFlags}`);
  } catch (error) {
    if (isSparquetError(error)) throw error;
    return fail("INVALID_PARAMETER_VALUE.PATTERN", `'${pattern}' is not a valid regular expression.`);
  }
}

function inEitherCase(token: string, flags: string): string {
  if (/^\\[1-9kpPQxu0]/.test(token)) unsupported(`${token} after (?i)`);
  const translated = translate(token, flags);
  if (/^[a-zA-Z]$/.test(token)) return `[${token.toLowerCase()}${token.toUpperCase()}]`;
  if (token[0] !== "[" || token.length === 1) return translated;
  const opening = token[1] === "^" ? "[^" : "[";
  const members = translated.slice(opening.length, -1).replace(/^[-^]/, "\\$&");
  const listed = new RegExp(`[${members}]`, "u");
  const pairs = Array.from("abcdefghijklmnopqrstuvwxyz", (letter) => letter + letter.toUpperCase());
  return `${opening}${pairs.filter((pair) => listed.test(pair)).join("")}${members}]`;
}

function unsupported(construct: string): never {
  return notSupported(`${construct} in a regular expression`);
}

function translate(token: string, flags: string): string {
  if (token[0] === "\\") return ANCHORS.get(token.slice(1)) ?? translateEscape(token, false);
  if (token[0] === "[" && token.length > 1) return translateClass(token);
  if (token === ".") return flags.includes("s") ? "[^]" : `[^${LINE_ENDS}]`;
  if (token === "^") return flags.includes("m") ? `(?<![^${LINE_ENDS}])(?!(?<=\\r)\\n)(?=[^])` : AT_START;
  if (token === "$") return flags.includes("m") ? `(?![^${LINE_ENDS}])(?!(?<=\\r)\\n)` : BEFORE_LAST_BREAK;
  if (/^\(\?(>|[a-zA-Z-]+[:)])$|.\+$/.test(token)) unsupported(token);
  return token === "]" || token === "}" ? literally(token) : token;
}

function translateClass(token: string): string {
  const opening = token[1] === "^" ? "[^" : "[";
  const items = token.slice(opening.length, -1).match(CLASS_ITEMS) ?? [];
  const isClass = (item = ""): boolean => /^\\[dDwWshvpP]/.test(item);
  const translated = items.map((item, index) => {
    if (item === "[" || item === "&&") unsupported("A class inside a class");
    if (item === "]" || (item === "-" && (isClass(items[index - 1]) || isClass(items[index + 1]))))
      return literally(item);
    return item[0] === "\\" ? translateEscape(item, true) : item;
  });
  return `${opening}${translated.join("")}]`;
}

function translateEscape(token: string, inClass: boolean): string {
  const letter = token[1];
  const argument = token.slice(2).replace(/^\{(.*)\}$/, "$1");
  if (letter === "Q") return literally(token.slice(2).replace(/\\E$/, ""));
  if (!/[a-zA-Z\d]/.test(letter)) return literally(token.slice(1));
  if (letter === "0" || letter === "x")
    return `\\u{${Number.parseInt(argument, letter === "0" ? 8 : 16).toString(16)}}`;
  if (letter === "a" || letter === "e") return literally(letter === "a" ? "\x07" : "\x1b");
  if ("GXN".includes(letter)) unsupported(token);
  const isProperty = letter === "p" || letter === "P";
  const members = CLASSES.get(isProperty ? argument : letter.toLowerCase());
  if (members === undefined) return isProperty ? `\\${letter}{${propertyName(argument)}}` : token;
  const negated = letter === letter.toUpperCase();
  if (!inClass) return `[${negated ? "^" : ""}${members}]`;
  return !negated
    ? members
    : letter === "S"
      ? "\\x00-\\x08\\x0e-\\x1f!-\\u{10ffff}"
      : unsupported(`${token} inside a class`);
}

function propertyName(name: string): string {
  const bare = name.replace(/^Is/, "");
  if (/^([A-Z][a-z]?|Alphabetic|Letter|Lowercase|Uppercase|Punctuation|White_Space)$/.test(bare)) return bare;
  return name.startsWith("Is") ? `Script=${bare}` : unsupported(`\\p{${name}}`);
}

function literally(text: string): string {
  return Array.from(text, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`).join("");
}
