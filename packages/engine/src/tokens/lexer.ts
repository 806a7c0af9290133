import { notSupported, SparquetError } from "../errors/sparquet-error.ts";

export interface Token {
  readonly kind: "word" | "quoted" | "string" | "number" | "symbol" | "end";
  /** A name or a string without its quotes and escapes; anything else as it was written. */
  readonly value: string;
  /** What the grammar matches: a word in upper case, or a symbol. Empty for the other kinds. */
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

const BLANK = /(?:\s+|--(?:\\\n|[^\r\n])*)+/y;
const NUMBER = /(?:(?:\d+\.\d*|\.\d+|\d+)(?:e[+-]?\d+)?(?:bd|[fd])?|\d+[lsy])(?![\p{L}\d_])/iuy;
const WORD = /[\p{L}\d_]+/uy;
const SYMBOL = /<=>|<>|<=|>=|!=|!>|!<|==|=>|->|\|\||\|>|::|<<|>>>|>>|[-+*/%~&|^!=<>()[\],.:;?]/y;
const COMMENT_EDGE = /\/\*|\*\//g;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{8})|([01][0-7]{2})|([\s\S]))|''|""/g;
// `\%` and `\_` keep their backslash, so that they reach LIKE.
const ESCAPED: Record<string, string> = {
  0: "\0",
  b: "\b",
  n: "\n",
  r: "\r",
  t: "\t",
  Z: "\x1a",
  "%": "\\%",
  _: "\\_",
};

/** Hints are dropped with the comments, since none changes a result. */
export function tokenize(text: string, origin?: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;

  const reject = (errorClass: string, message: string): never => {
    throw new SparquetError({ errorClass, message, span: { text, start: at, end: at + 1, origin } });
  };
  const match = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    return pattern.test(text) ? text.slice(at, pattern.lastIndex) : undefined;
  };
  const push = (kind: Token["kind"], value: string, end: number, key = ""): void => {
    tokens.push({ kind, value, key, start: at, end });
    at = end;
  };
  const closingQuote = (open: number, backslashes: boolean, doubling: boolean): number => {
    const quote = text[open];
    for (let i = open + 1; i < text.length; i++) {
      if (backslashes && text[i] === "\\") i++;
      else if (text[i] === quote && !(doubling && text[++i] === quote)) return doubling ? i - 1 : i;
    }
    return reject("PARSE_SYNTAX_ERROR", `Syntax error: this ${quote} is never closed.`);
  };
  const commentEnd = (): number => {
    COMMENT_EDGE.lastIndex = at;
    for (let depth = 0, edge = COMMENT_EDGE.exec(text); edge; edge = COMMENT_EDGE.exec(text)) {
      depth += edge[0] === "/*" ? 1 : -1;
      if (depth === 0) return COMMENT_EDGE.lastIndex;
    }
    return reject("UNCLOSED_BRACKETED_COMMENT", "This comment is never closed with */.");
  };

  for (at += match(BLANK)?.length ?? 0; at < text.length; at += match(BLANK)?.length ?? 0) {
    const first = text[at];
    if (first === ",") {
      // Half the tokens of a long list.
      push("symbol", first, at + 1, first);
    } else if (first === "/" && text[at + 1] === "*") {
      at = commentEnd();
    } else if (isQuote(first)) {
      const close = closingQuote(at, true, true);
      push("string", unescapeString(withoutVariables(text.slice(at + 1, close)), first), close + 1);
    } else if ((first === "r" || first === "R") && isQuote(text[at + 1])) {
      const close = closingQuote(at + 1, false, false);
      push("string", withoutVariables(text.slice(at + 2, close)), close + 1);
    } else if (first === "`") {
      const close = closingQuote(at, false, true);
      push("quoted", text.slice(at + 1, close).replaceAll("``", "`"), close + 1);
    } else {
      const number = match(NUMBER);
      const word = number === undefined ? match(WORD) : undefined;
      const value = number ?? word ?? match(SYMBOL) ?? reject("PARSE_SYNTAX_ERROR", `Syntax error at '${first}'.`);
      if (number) push("number", value, at + value.length);
      else push(word ? "word" : "symbol", value, at + value.length, value.toUpperCase());
    }
  }
  push("end", "", text.length);
  return tokens;
}

/** Spark puts a config's value for each `${name}` before it parses, even in a string, and nothing for an unknown name. */
function withoutVariables(body: string): string {
  return body.replace(/\$\{(\S+?)\}/g, (variable, name: string) =>
    /^spark\.|:/.test(name) ? notSupported(`The variable ${variable}`) : "",
  );
}

function isQuote(character: string): boolean {
  return character === "'" || character === '"';
}

function unescapeString(body: string, quote: string): string {
  return body.replace(ESCAPE, (all, unit?: string, point?: string, octal?: string, single?: string) => {
    if (single !== undefined) return ESCAPED[single] ?? single;
    if (octal) return String.fromCharCode(Number.parseInt(octal, 8));
    const code = Number.parseInt(unit ?? point ?? "", 16);
    if (code <= 0x10ffff) return String.fromCodePoint(code);
    return all[0] === quote ? quote : all;
  });
}
