import { compareBytes, newSlice, pointSlice, type Slice } from "../../columns/slice.ts";
import { SPACE } from "../../text/ascii.ts";
import { isContinuation, skipCharacters } from "../../text/utf8.ts";
import { STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";

/** In UTF-8, a character's bytes can match only a whole character. */
function holds(set: Slice, bytes: Uint8Array, start: number, end: number): boolean {
  for (let at = set.start; at + end - start <= set.end; at++) {
    if (compareBytes(set.bytes, at, at + end - start, bytes, start, end) === 0) return true;
  }
  return false;
}

/** With two arguments, the characters to remove come first. */
function defineTrim(name: string, side: "BOTH" | "LEADING" | "TRAILING"): ScalarFunction {
  const [trimsStart, trimsEnd] = [side !== "TRAILING", side !== "LEADING"];
  return defineFunction({
    name,
    arity: [1, 2],
    display: (args) => (args.length === 1 ? `${name}(${args[0]})` : `TRIM(${side} ${args[0]} FROM ${args[1]})`),
    resolve: () => ({ args: [STRING, STRING], returns: STRING }),
    evaluatesBackwards: () => true,
    compile({ args }) {
      const result = newSlice();
      const trimSpaces = ({ bytes, start, end }: Slice): Slice => {
        while (trimsStart && start < end && bytes[start] === SPACE) start++;
        while (trimsEnd && end > start && bytes[end - 1] === SPACE) end--;
        return pointSlice(result, bytes, start, end);
      };
      const trimSet = (set: Slice, { bytes, start, end }: Slice): Slice => {
        while (trimsStart && start < end) {
          const next = skipCharacters(bytes, start, end, 1);
          if (!holds(set, bytes, start, next)) break;
          start = next;
        }
        while (trimsEnd && end > start) {
          let last = end - 1;
          while (last > start && isContinuation(bytes[last])) last--;
          if (!holds(set, bytes, last, end)) break;
          end = last;
        }
        return pointSlice(result, bytes, start, end);
      };
      return { slices: args.length === 1 ? trimSpaces : trimSet };
    },
  });
}

const btrim = defineFunction({
  name: "btrim",
  arity: [1, 2],
  resolve: (_, site) => site.call("trim", ...site.args.toReversed()),
});

export const TRIMS: readonly ScalarFunction[] = [
  defineTrim("trim", "BOTH"),
  defineTrim("ltrim", "LEADING"),
  defineTrim("rtrim", "TRAILING"),
  btrim,
];
