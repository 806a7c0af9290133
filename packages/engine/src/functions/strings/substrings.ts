import { newSlice, pointSlice, type Slice } from "../../columns/slice.ts";
import { js } from "../../expressions/code.ts";
import { countCharacters, skipCharacters } from "../../text/utf8.ts";
import { BINARY, type DataType, INT, STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";

const MAX_INT = 2 ** 31 - 1;

function textOrBinary(type: DataType): DataType {
  return type.kind === "binary" ? BINARY : STRING;
}

const countBytes: typeof countCharacters = (_, start, end) => end - start;
const skipBytes: typeof skipCharacters = (_, start, end, count) => Math.min(end, start + count);

const length = defineFunction({
  name: "length",
  aliases: ["len", "char_length", "character_length"],
  arity: 1,
  resolve: ([type]) => ({ args: [textOrBinary(type)], returns: INT }),
  compile({ args }) {
    const count = args[0].type.kind === "binary" ? countBytes : countCharacters;
    return { emit: ([text]) => js`${count}(${text}.bytes, ${text}.start, ${text}.end)` };
  },
});

const substring = defineFunction({
  name: "substring",
  aliases: ["substr"],
  arity: [2, 3],
  display: ([text, position, count = MAX_INT], { name }) => `${name}(${text}, ${position}, ${count})`,
  resolve: ([type]) => ({ args: [textOrBinary(type), INT, INT], returns: textOrBinary(type) }),
  compile({ type }) {
    const [count, skip] = type.kind === "binary" ? [countBytes, skipBytes] : [countCharacters, skipCharacters];
    const result = newSlice();
    return {
      slices({ bytes, start, end }: Slice, position: number, wanted: number = MAX_INT) {
        const first = position > 0 ? position - 1 : position < 0 ? count(bytes, start, end) + position : 0;
        const from = skip(bytes, start, end, Math.max(first, 0));
        return pointSlice(result, bytes, from, skip(bytes, from, end, Math.max(wanted + Math.min(first, 0), 0)));
      },
    };
  },
});

export const SUBSTRINGS: readonly ScalarFunction[] = [length, substring];
