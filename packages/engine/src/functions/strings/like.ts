import { encodeText, type Slice, sliceText } from "../../columns/slice.ts";
import { fail } from "../../errors/sparquet-error.ts";
import type { Call } from "../../expressions/expr.ts";
import type { Implementation } from "../../expressions/implementation.ts";
import { javaRegex } from "../../text/regex/java-regex.ts";
import { isContinuation } from "../../text/utf8.ts";
import { BOOLEAN, STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, constantArgument } from "../signatures.ts";
import { preparedFrom } from "./prepared.ts";

type Matcher = (text: Slice) => boolean;

/** In a segment, the `_` that stands for one character. No UTF-8 text holds this byte. */
const ANY = 0xff;

/** The parts between the `%` signs. */
function segmentsOf(pattern: string, escapeCharacter: string): Uint8Array[] {
  const segments: number[][] = [[]];
  let escaped = false;
  const misplacedEscape = (): never =>
    fail("INVALID_FORMAT", `In the pattern '${pattern}', ${escapeCharacter} may stand only before %, _ or itself.`);
  for (const character of pattern) {
    if (escaped && !`%_${escapeCharacter}`.includes(character)) misplacedEscape();
    const isLiteral: boolean = escaped || !`%_${escapeCharacter}`.includes(character);
    escaped = !isLiteral && character === escapeCharacter;
    if (isLiteral) segments[segments.length - 1].push(...encodeText(character));
    else if (!escaped && character === "%") segments.push([]);
    else if (!escaped) segments[segments.length - 1].push(ANY);
  }
  return escaped ? misplacedEscape() : segments.map((segment) => Uint8Array.from(segment));
}

/** Where the segment ends when it starts at `from`, or -1. */
function matchForward(segment: Uint8Array, bytes: Uint8Array, from: number, end: number): number {
  let at = from;
  for (let i = 0; i < segment.length; i++) {
    if (at >= end) return -1;
    if (segment[i] === bytes[at++]) continue;
    if (segment[i] !== ANY || isContinuation(bytes[at - 1])) return -1;
    while (at < end && isContinuation(bytes[at])) at++;
  }
  return at;
}

/** Where the segment starts when it ends at `to`, or -1. */
function matchBackward(segment: Uint8Array, bytes: Uint8Array, start: number, to: number): number {
  let at = to;
  for (let i = segment.length - 1; i >= 0; i--) {
    if (at <= start) return -1;
    if (segment[i] === bytes[--at]) continue;
    if (segment[i] !== ANY) return -1;
    while (at > start && isContinuation(bytes[at])) at--;
  }
  return at;
}

function likeMatcher(pattern: string, escapeCharacter: string): Matcher {
  const [head, ...middle] = segmentsOf(pattern, escapeCharacter);
  const tail = middle.pop();
  if (!tail) return ({ bytes, start, end }) => matchForward(head, bytes, start, end) === end;
  return ({ bytes, start, end }) => {
    let at = matchForward(head, bytes, start, end);
    const limit = at < 0 ? -1 : matchBackward(tail, bytes, at, end);
    if (limit < 0) return false;
    for (let i = 0; i < middle.length; i++) {
      const segment = middle[i];
      let after = -1;
      for (; after < 0 && at + segment.length <= limit; at++) after = matchForward(segment, bytes, at, limit);
      if (after < 0) return false;
      at = after;
    }
    return true;
  };
}

function regexMatcher(pattern: string): Matcher {
  const regex = javaRegex(pattern);
  return (text) => regex.test(sliceText(text));
}

type MatcherMaker = (pattern: string) => Matcher;

function matching(call: Call, matcherOf: MatcherMaker): Implementation {
  const matcherFor = preparedFrom(call.args[1], matcherOf);
  return { slices: (text: Slice, pattern: Slice) => matcherFor(pattern)(text) };
}

const likeMakerOf =
  (call: Call): MatcherMaker =>
  (pattern) =>
    likeMatcher(pattern, call.options as string);

const like = defineFunction({
  name: "like",
  aliases: ["ilike"],
  arity: [2, 3],
  display([text, pattern, escapeCharacter], { name }) {
    if (name === "ilike") return `ilike(${text}, ${pattern})`;
    return `${text} LIKE ${pattern}${escapeCharacter === undefined || escapeCharacter === "\\" ? "" : ` ESCAPE '${escapeCharacter}'`}`;
  },
  resolve(_, site) {
    const escapeCharacter = site.args.length === 3 ? constantArgument(site, 2, STRING) : "\\";
    if (typeof escapeCharacter !== "string" || escapeCharacter.length !== 1)
      fail("INVALID_ESC", "The escape of LIKE must be one character.");
    const operands = site.args.slice(0, 2);
    if (site.name === "like" && site.args.length === 2)
      return { args: [STRING, STRING], returns: BOOLEAN, options: escapeCharacter };
    const plain = site.call(
      "like",
      ...(site.name === "ilike" ? operands.map((arg) => site.call("lower", arg)) : operands),
    );
    return callOf("like", BOOLEAN, (plain as Call).args, escapeCharacter);
  },
  compile: (call) => matching(call, likeMakerOf(call)),
});

const rlike = defineFunction({
  name: "rlike",
  aliases: ["regexp", "regexp_like"],
  arity: 2,
  display: (args, { name }) => `${name.toUpperCase()}(${args.join(", ")})`,
  resolve: () => ({ args: [STRING, STRING], returns: BOOLEAN }),
  compile: (call) => matching(call, regexMatcher),
});

export const PATTERN_TESTS: readonly ScalarFunction[] = [like, rlike];
