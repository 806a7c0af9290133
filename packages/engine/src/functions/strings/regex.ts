// Functions that search with Java's regular expressions.
import { ByteBuffer, type Slice, sliceText } from "../../columns/slice.ts";
import { fail } from "../../errors/sparquet-error.ts";
import type { Call } from "../../expressions/expr.ts";
import { type JavaPattern, javaPattern } from "../../text/regex/java-regex.ts";
import { withoutLoneSurrogates } from "../../text/utf8.ts";
import { arrayType, INT, STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed, showingDefaults } from "../fixed.ts";
import { constantArgument } from "../signatures.ts";
import { preparedFrom } from "./prepared.ts";

function firstMatch({ regex }: JavaPattern, text: string, from = 0): RegExpExecArray | null {
  regex.lastIndex = from;
  return regex.exec(text);
}

function allMatches(pattern: JavaPattern, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = firstMatch(pattern, text); match; ) {
    matches.push(match);
    const end: number = match.index + match[0].length;
    if (match[0] !== "") match = firstMatch(pattern, text, end);
    else if ((text.codePointAt(end) ?? 0) <= 0xffff) match = firstMatch(pattern, text, end + 1);
    else match = matchInsidePair(pattern, text, end + 1) ?? firstMatch(pattern, text, end + 2);
  }
  return matches;
}

/** After an empty match Java moves on by one UTF-16 unit, even into the middle of a character. */
function matchInsidePair(pattern: JavaPattern, text: string, at: number): RegExpExecArray | null {
  const match = firstMatch(pattern, `${text.slice(0, at - 1)}\ufffd${text.slice(at)}`, at);
  return match?.index === at ? match : null;
}

function groupOf(match: RegExpExecArray, { groups }: JavaPattern, group: number): string {
  if (group >= 0 && group < groups.length) return match[groups[group]] ?? "";
  const message = `There is no group ${group}: the pattern has ${groups.length - 1}.`;
  return fail("INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX", message, "Group 0 is the whole match.");
}

/** The text and the group numbers that a replacement is made of. */
function replacementParts(replacement: string, { groups, names }: JavaPattern): (string | number)[] {
  const invalid = (): never =>
    fail("INVALID_REGEXP_REPLACE", `'${replacement}' is not a valid replacement.`, "Write a dollar sign as \\$.");
  return [...replacement.matchAll(/\\(.?)|\$(?:\{(\w+)\}|(\d*))|[^\\$]+/gs)].flatMap(
    ([token, escaped, name, digits]) => {
      if (token[0] === "\\") return escaped || invalid();
      if (token[0] !== "$") return token;
      if (name) return names.get(name) ?? invalid();
      // Java reads digits for as long as such a group exists.
      let length = 1;
      while (length < digits.length && Number(digits.slice(0, length + 1)) < groups.length) length++;
      const group = Number(digits.slice(0, length));
      return digits && group < groups.length ? [group, digits.slice(length)] : invalid();
    },
  );
}

/** Java's `String.split`, but for an empty pattern, which Spark splits into characters. */
function splitByPattern(text: string, pattern: JavaPattern, limit = -1): string[] {
  const parts: string[] = [];
  let from = 0;
  if (pattern.regex.source === "(?:)" && text !== "") {
    const characters = [...text];
    if (limit <= 0 || limit >= characters.length) return characters;
    return [...characters.slice(0, limit - 1), characters.slice(limit - 1).join("")];
  }
  let hasEmptyMatch = false;
  for (const { index, 0: separator } of allMatches(pattern, text)) {
    if (parts.length === limit - 1) break;
    hasEmptyMatch ||= separator === "";
    if (index === 0 && separator === "") continue;
    parts.push(text.slice(from, index));
    from = index + separator.length;
  }
  parts.push(text.slice(from));
  return hasEmptyMatch ? parts.map(withoutLoneSurrogates) : parts;
}

function patternsOf({ args }: Call): (pattern: Slice) => JavaPattern {
  return preparedFrom(args[1], (pattern) => javaPattern(pattern, "g"));
}

/** Compiles a function of a text, a pattern and perhaps a number. */
function searching(
  search: (text: string, pattern: JavaPattern, number?: number) => string | string[] | number | null,
): ScalarFunction["compile"] {
  return (call) => {
    const patternFor = patternsOf(call);
    const out = new ByteBuffer();
    return {
      slices(text: Slice, pattern: Slice, number?: number) {
        const result = search(sliceText(text), patternFor(pattern), number);
        if (typeof result !== "string") return result;
        out.clear().appendText(result);
        return out;
      },
    };
  };
}

const regexpReplace = defineFunction({
  name: "regexp_replace",
  arity: [3, 4],
  display: showingDefaults(3, [1]),
  resolve(types, site) {
    const position = types.length === 4 ? (constantArgument(site, 3, INT) as number | null) : 1;
    if (position !== null && position < 1)
      fail("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", "The position of `regexp_replace` must be 1 or more.");
    return { args: [STRING, STRING, STRING, INT], returns: STRING };
  },
  compile(call) {
    const patternFor = patternsOf(call);
    const replacementFor = preparedFrom(call.args[2], (text) => ({
      text,
      parts: new WeakMap<JavaPattern, (string | number)[]>(),
    }));
    const out = new ByteBuffer();
    return {
      slices(source: Slice, patternText: Slice, replacementText: Slice, position = 1) {
        const [pattern, whole] = [patternFor(patternText), sliceText(source)];
        const text = whole.slice(position - 1);
        const matches = position > 1 && text === "" ? [] : allMatches(pattern, text);
        if (matches.length === 0) return source;
        const replacement = replacementFor(replacementText);
        let parts = replacement.parts.get(pattern);
        if (!parts) {
          parts = replacementParts(replacement.text, pattern);
          replacement.parts.set(pattern, parts);
        }
        let result = whole.slice(0, position - 1);
        let from = 0;
        for (const match of matches) {
          result += text.slice(from, match.index);
          for (const part of parts) result += typeof part === "string" ? part : groupOf(match, pattern, part);
          from = match.index + match[0].length;
        }
        result += text.slice(from);
        out.clear().appendText(whole.length === source.end - source.start ? result : withoutLoneSurrogates(result));
        return out;
      },
    };
  },
});

export const REGEX_FUNCTIONS: readonly ScalarFunction[] = [
  regexpReplace,
  defineFixed({
    name: "split",
    args: [STRING, STRING, INT],
    defaults: [-1],
    returns: arrayType(STRING, false),
    compile: searching(splitByPattern),
  }),
  defineFixed({
    name: "regexp_extract",
    args: [STRING, STRING, INT],
    defaults: [1],
    returns: STRING,
    compile: searching((text, pattern, group = 1) => {
      const match = firstMatch(pattern, text);
      return match ? groupOf(match, pattern, group) : "";
    }),
  }),
  defineFixed({
    name: "regexp_extract_all",
    args: [STRING, STRING, INT],
    defaults: [1],
    returns: arrayType(STRING),
    compile: searching((text, pattern, group = 1) =>
      allMatches(pattern, text).map((match) => groupOf(match, pattern, group)),
    ),
  }),
  defineFixed({
    name: "regexp_count",
    args: [STRING, STRING],
    returns: INT,
    compile: searching((text, pattern) => allMatches(pattern, text).length),
  }),
  defineFixed({
    name: "regexp_substr",
    args: [STRING, STRING],
    returns: STRING,
    nullable: true,
    compile: searching((text, pattern) => firstMatch(pattern, text)?.[0] || null),
  }),
  defineFixed({
    name: "regexp_instr",
    args: [STRING, STRING, INT],
    defaults: [0],
    returns: INT,
    // Spark ignores the group, and counts UTF-16 units.
    compile: searching((text, pattern) => (firstMatch(pattern, text)?.index ?? -1) + 1),
  }),
];
