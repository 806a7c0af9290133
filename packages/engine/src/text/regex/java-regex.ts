// Java's regular expressions as JavaScript's. What has no equivalent is refused.
import { fail, isSparquetError, notSupported } from "../../errors/sparquet-error.ts";
import { type CharacterSet, ESCAPE, escapedCharacter, literally, namedSet, readClass, setOf } from "./regex-sets.ts";

const AT_START = "(?<![^])";
const AT_END = "(?![^])";
const INSIDE_BREAK = "(?!(?<=\\r)\\n)";
const WORD = "[\\p{L}\\p{Nd}_]";
const WORD_BEFORE = `(?:${WORD}|[\\p{L}\\p{Nd}]\\p{Mn}+)`;
const BOUNDARY = `(?:(?<=${WORD_BEFORE})(?!${WORD}|\\p{Mn})|(?<!${WORD_BEFORE})(?=${WORD}))`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|\(\?(?:<[a-zA-Z][a-zA-Z\d]*>|<?[=!]|[a-zA-Z-]*[:)]|>)|[^]`, "uy");
const QUANTIFIER = /([*+?]|\{\d+(?:,\d*)?\})([+?]?)/y;

export interface JavaPattern {
  readonly regex: RegExp;
  /** The JavaScript number of each Java group. They differ because an atomic group needs a capture of its own. */
  readonly groups: readonly number[];
  /** The Java numbers of the named groups. */
  readonly names: ReadonlyMap<string, number>;
}

export function javaRegex(pattern: string, extraFlags = ""): RegExp {
  return javaPattern(pattern, extraFlags).regex;
}

export function javaPattern(pattern: string, extraFlags = ""): JavaPattern {
  try {
    const translator = new Translator(withoutQuoting(pattern));
    const source = translator.whole();
    const captures = [...source.matchAll(/\(\?<([ga]\d+)>/g)].map((match) => match[1]);
    const groups = Array.from({ length: translator.groupCount + 1 }, (_, group) => captures.indexOf(`g${group}`) + 1);
    // Numbered groups spare each match an object of named ones.
    const numbered = source
      .replace(/\(\?<[ga]\d+>/g, "(")
      .replace(/\\k<([ga]\d+)>/g, (_, name) =>
        captures.includes(name) ? `(?:\\${captures.indexOf(name) + 1})` : "[]",
      );
    return {
      regex: new RegExp(numbered, `u${translator.foldsAll ? "i" : ""}${extraFlags}`),
      groups,
      names: translator.names,
    };
  } catch (error) {
    if (isSparquetError(error)) throw error;
    return fail("INVALID_PARAMETER_VALUE.PATTERN", `'${pattern}' is not a valid regular expression.`);
  }
}

function withoutQuoting(pattern: string): string {
  return pattern.replace(/\\Q([\s\S]*?)(?:\\E|$)|\\[\s\S]/g, (token, quoted?: string) =>
    quoted === undefined ? token : Array.from(quoted, (item) => `\\x{${item.codePointAt(0)?.toString(16)}}`).join(""),
  );
}

class Translator {
  readonly names = new Map<string, number>();
  groupCount = 0;
  /** A pattern that opens with `(?iu)` is left to JavaScript's own flag, which a back reference obeys too. */
  readonly foldsAll: boolean;
  private at = 0;
  private flags = "";
  private atomicCount = 0;
  /** The groups that cannot match an empty text. */
  private readonly filledGroups = new Set<number>();

  constructor(private readonly pattern: string) {
    this.foldsAll = /^\(\?(?=\w*i)(?=\w*[uU])\w+\)/.test(pattern) && !/\(\?\w*-/.test(pattern);
  }

  whole(): string {
    const source = this.alternatives();
    if (this.at < this.pattern.length) throw new SyntaxError("Unmatched )");
    return source;
  }

  private alternatives(): string {
    let source = "";
    for (this.skipComments(); this.at < this.pattern.length && this.pattern[this.at] !== ")"; this.skipComments()) {
      const token = this.read(TOKEN)?.[0] as string;
      source += token === "|" ? token : this.quantified(this.atom(token));
    }
    return source;
  }

  private read(syntax: RegExp): RegExpExecArray | null {
    syntax.lastIndex = this.at;
    const match = syntax.exec(this.pattern);
    if (match) this.at = syntax.lastIndex;
    return match;
  }

  private skipComments(): void {
    if (this.flags.includes("x")) this.read(/(?:[ \t-\r]|#.*)*/y);
  }

  private quantified(atom: string): string {
    this.skipComments();
    const match = this.read(QUANTIFIER);
    if (!match) return atom;
    return match[2] === "+" ? this.atomic(`(?:${atom})${match[1]}`) : `(?:${atom})${match[0]}`;
  }

  private atomic(source: string): string {
    const name = `a${this.atomicCount++}`;
    return `(?=(?<${name}>${source}))\\k<${name}>`;
  }

  private atom(token: string): string {
    if (token[0] === "(") return this.group(token);
    if (token[0] === "\\") return this.escape(token);
    if ("*+?{".includes(token)) throw new SyntaxError("Nothing to repeat");
    if (token === "[") {
      const { source, end } = readClass(this.pattern, this.at, this.flags);
      this.at = end;
      return source;
    }
    const ends = this.lineEnds();
    if (token === ".") return this.flags.includes("s") ? "[^]" : `[^${ends}]`;
    if (token === "^") return this.flags.includes("m") ? `(?<![^${ends}])${INSIDE_BREAK}(?=[^])` : "^";
    if (token === "$") return this.flags.includes("m") ? `(?![^${ends}])${INSIDE_BREAK}` : this.beforeLastBreak();
    return this.character(token);
  }

  private lineEnds(): string {
    return this.flags.includes("d") ? "\\n" : "\\n\\r\\u0085\\u2028\\u2029";
  }

  private beforeLastBreak(): string {
    return this.flags.includes("d") ? "(?=\\n?$)" : `(?=(?:\\r\\n|[${this.lineEnds()}])?$)${INSIDE_BREAK}`;
  }

  private character(character: string): string {
    return this.flags.includes("i") ? setOf(literally(character), this.flags) : literally(character);
  }

  private group(opening: string): string {
    const outerFlags = this.flags;
    const [, on, off = "", closer] = /^\(\?([idmsuxU]*)(?:-([idmsuxU]*))?([:)])$/.exec(opening) ?? [];
    if (closer) this.flags = [...this.flags, ...on].filter((flag) => !off.includes(flag)).join("");
    if (closer === ")") return "";
    const name = /^\(\?<(\w+)>/.exec(opening)?.[1];
    const number = opening === "(" || name ? ++this.groupCount : 0;
    if (name && this.names.has(name)) throw new SyntaxError("Repeated group name");
    if (name) this.names.set(name, number);
    const body = this.alternatives();
    if (this.pattern[this.at++] !== ")") throw new SyntaxError("Unclosed group");
    this.flags = outerFlags;
    if (number && !/\\k|\(\?<?[=!]/.test(body) && !new RegExp(body, "u").test("")) this.filledGroups.add(number);
    if (opening === "(?>") return this.atomic(body);
    if (!number && !closer && !/[=!]$/.test(opening)) throw new SyntaxError("Unknown flag");
    return `${number ? `(?<g${number}>` : closer ? "(?:" : opening}${body})`;
  }

  private escape(token: string): string {
    if (/^\\[1-9k]/.test(token)) return this.backReference(token);
    if (/^\\[GXN]/.test(token)) notSupported(`${token} in a regular expression`);
    const anchors: Record<string, string> = {
      A: AT_START,
      z: AT_END,
      Z: this.beforeLastBreak(),
      R: "(?:\\r\\n|[\\n-\\r\\x85\\u2028\\u2029])",
      b: BOUNDARY,
      B: `(?!${BOUNDARY})`,
    };
    const set: CharacterSet | undefined = anchors[token[1]] ?? namedSet(token, this.flags);
    return set ?? this.character(escapedCharacter(token));
  }

  private backReference(token: string): string {
    if (this.flags.includes("i") && !this.foldsAll) notSupported("A back reference after (?i)", "Use (?iu).");
    let number = token[1] === "k" ? this.names.get(token.slice(3, -1)) : Number(token[1]);
    if (number === undefined) throw new SyntaxError("Unknown group name");
    // Java reads more digits for as long as such a group exists.
    while (token[1] !== "k" && /\d/.test(this.pattern[this.at] ?? "")) {
      const longer: number = number * 10 + Number(this.pattern[this.at]);
      if (longer > this.groupCount) break;
      number = longer;
      this.at++;
    }
    const reference = `\\k<g${number}>`;
    if (!/\||\)(?:[?*]|\{0)/.test(this.pattern) || !this.filledGroups.has(number)) return reference;
    // A reference to a group that took no part fails in Java, and matches nothing in JavaScript: so it must advance.
    const rest = `a${this.atomicCount++}`;
    return `(?=(?<${rest}>[^]*))${reference}(?!\\k<${rest}>)`;
  }
}
