// Functions that look for one text in another.
import { ByteBuffer, compareBytes, newSlice, pointSlice, type Slice } from "../../columns/slice.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { COMMA } from "../../text/ascii.ts";
import { countCharacters, findBytes, skipCharacters } from "../../text/utf8.ts";
import { BINARY, BOOLEAN, INT, STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";

const sizeOf = ({ start, end }: Slice): number => end - start;

function standsAt({ bytes, start, end }: Slice, at: number, part: Slice): boolean {
  const after = at + sizeOf(part);
  return at >= start && after <= end && compareBytes(bytes, at, after, part.bytes, part.start, part.end) === 0;
}

function defineTest(name: string, test: (text: Slice, part: Slice) => boolean): ScalarFunction {
  return defineFunction({
    name,
    arity: 2,
    resolve(types) {
      const type = types.every(({ kind }) => kind === "binary") ? BINARY : STRING;
      return { args: [type, type], returns: BOOLEAN };
    },
    compile: () => ({ slices: test }),
  });
}

function positionOf({ bytes, start, end }: Slice, part: Slice, from = 1): number {
  if (from < 1) return 0;
  if (sizeOf(part) === 0) return 1;
  const at = findBytes(bytes, skipCharacters(bytes, start, end, from - 1), end, part);
  return at < 0 ? 0 : countCharacters(bytes, start, at) + 1;
}

const locate = defineFixed({
  name: "locate",
  aliases: ["position"],
  args: [STRING, STRING, INT],
  defaults: [1],
  returns: INT,
  nulls: "accept",
  compile: () => ({
    slices: (part: Slice | null, text: Slice | null, from: number | null = 1) =>
      from === null ? 0 : part && text && positionOf(text, part, from),
  }),
});

const replace = defineFixed({
  name: "replace",
  args: [STRING, STRING, STRING],
  defaults: [""],
  returns: STRING,
  compile() {
    const [out, nothing] = [new ByteBuffer(), newSlice()];
    return {
      slices(text: Slice, part: Slice, replacement: Slice = nothing) {
        const { bytes, end } = text;
        let from = text.start;
        let at = sizeOf(part) === 0 ? -1 : findBytes(bytes, from, end, part);
        if (at < 0) return text;
        for (out.clear(); at >= 0; at = findBytes(bytes, from, end, part)) {
          out.append(bytes, from, at);
          out.appendSlice(replacement);
          from = at + sizeOf(part);
        }
        out.append(bytes, from, end);
        return out;
      },
    };
  },
});

function countParts({ bytes, start, end }: Slice, separator: Slice): number {
  let count = 1;
  const step = sizeOf(separator);
  for (let at = findBytes(bytes, start, end, separator); at >= 0; at = findBytes(bytes, at + step, end, separator))
    count++;
  return count;
}

const splitPart = defineFixed({
  name: "split_part",
  args: [STRING, STRING, INT],
  returns: STRING,
  compile() {
    const result = newSlice();
    return {
      slices(text: Slice, separator: Slice, number: number) {
        if (number === 0) fail("INVALID_INDEX_OF_ZERO", "`split_part` counts from 1, or from -1 at the end.");
        const { bytes, start, end } = text;
        if (sizeOf(separator) === 0) return pointSlice(result, bytes, start, Math.abs(number) === 1 ? end : start);
        let from = start;
        for (let before = number > 0 ? number - 1 : countParts(text, separator) + number; before >= 0; before--) {
          const at = findBytes(bytes, from, end, separator);
          if (before === 0) return pointSlice(result, bytes, from, at < 0 ? end : at);
          if (at < 0) break;
          from = at + sizeOf(separator);
        }
        return pointSlice(result, bytes, start, start);
      },
    };
  },
});

const substringIndex = defineFixed({
  name: "substring_index",
  args: [STRING, STRING, INT],
  returns: STRING,
  compile() {
    const result = newSlice();
    return {
      slices(text: Slice, separator: Slice, count: number) {
        const { bytes, start, end } = text;
        if (count === 0 || sizeOf(separator) === 0) return pointSlice(result, bytes, start, start);
        // Spark counts separators that overlap.
        const step = Math.sign(count);
        let left = Math.abs(count);
        for (let at = count > 0 ? start : end - 1; at >= start && at < end; at += step) {
          if (bytes[at] !== separator.bytes[separator.start] || !standsAt(text, at, separator) || --left > 0) continue;
          return count > 0
            ? pointSlice(result, bytes, start, at)
            : pointSlice(result, bytes, at + sizeOf(separator), end);
        }
        return text;
      },
    };
  },
});

function findInSet(item: Slice, list: Slice): number {
  let number = 1;
  for (let at = list.start, from = at; at <= list.end; at++) {
    if (at < list.end && list.bytes[at] !== COMMA) continue;
    if (at - from === sizeOf(item) && standsAt(list, from, item)) return number;
    from = at + 1;
    number++;
  }
  return 0;
}

export const SEARCHES: readonly ScalarFunction[] = [
  defineTest("contains", ({ bytes, start, end }, part) => findBytes(bytes, start, end, part) >= 0),
  defineTest("startswith", (text, part) => standsAt(text, text.start, part)),
  defineTest("endswith", (text, part) => standsAt(text, text.end - sizeOf(part), part)),
  defineFixed({ name: "instr", args: [STRING, STRING], returns: INT, compile: () => ({ slices: positionOf }) }),
  defineFixed({ name: "find_in_set", args: [STRING, STRING], returns: INT, compile: () => ({ slices: findInSet }) }),
  locate,
  replace,
  splitPart,
  substringIndex,
];
