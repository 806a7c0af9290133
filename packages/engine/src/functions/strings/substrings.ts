import { ByteBuffer, newSlice, pointSlice, type Slice } from "../../columns/slice.ts";
import { js } from "../../expressions/code.ts";
import { literal } from "../../expressions/expr.ts";
import { countCharacters, skipCharacters } from "../../text/utf8.ts";
import { BINARY, type DataType, INT, STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed, showingDefaults } from "../fixed.ts";
import { wrongOperands } from "../signatures.ts";

const MAX_INT = 2 ** 31 - 1;

interface Units {
  readonly count: typeof countCharacters;
  readonly skip: typeof skipCharacters;
}

const CHARACTERS: Units = { count: countCharacters, skip: skipCharacters };
const BYTES: Units = {
  count: (_, start, end) => end - start,
  skip: (_, start, end, count) => Math.min(end, start + count),
};

/** What the positions in a value of the type count. */
export function unitsOf(type: DataType): Units {
  return type.kind === "binary" ? BYTES : CHARACTERS;
}

function textOrBinary(type: DataType): DataType {
  return type.kind === "binary" ? BINARY : STRING;
}

function cutterOf(type: DataType): (text: Slice, position: number, wanted?: number) => Slice {
  const { count, skip } = unitsOf(type);
  const result = newSlice();
  return ({ bytes, start, end }, position, wanted = MAX_INT) => {
    const first = position > 0 ? position - 1 : position < 0 ? count(bytes, start, end) + position : 0;
    const from = skip(bytes, start, end, Math.max(first, 0));
    return pointSlice(result, bytes, from, skip(bytes, from, end, Math.max(wanted + Math.min(first, 0), 0)));
  };
}

const length = defineFunction({
  name: "length",
  aliases: ["len", "char_length", "character_length"],
  arity: 1,
  resolve: ([type]) => ({ args: [textOrBinary(type)], returns: INT }),
  compile({ args }) {
    const { count } = unitsOf(args[0].type);
    return { emit: ([text]) => js`${count}(${text}.bytes, ${text}.start, ${text}.end)` };
  },
});

const substring = defineFunction({
  name: "substring",
  aliases: ["substr"],
  arity: [2, 3],
  display: showingDefaults(2, [MAX_INT]),
  resolve: ([type]) => ({ args: [textOrBinary(type), INT, INT], returns: textOrBinary(type) }),
  compile: ({ type }) => ({ slices: cutterOf(type) }),
});

const left = defineFunction({
  name: "left",
  arity: 2,
  resolve: (_, { call, args: [text, count] }) => call("substring", text, literal(1, INT), count),
});

const right = defineFixed({
  name: "right",
  args: [STRING, INT],
  returns: STRING,
  compile() {
    const cut = cutterOf(STRING);
    return { slices: (text: Slice, count: number) => (count > 0 ? cut(text, -count) : cut(text, 1, 0)) };
  },
});

const overlay = defineFunction({
  name: "overlay",
  arity: [3, 4],
  display: showingDefaults(3, [-1]),
  resolve([text, inserted], site) {
    const type = textOrBinary(text);
    return type === textOrBinary(inserted) ? { args: [type, type, INT, INT], returns: type } : wrongOperands(site);
  },
  compile({ type }) {
    const [cut, { count }, out] = [cutterOf(type), unitsOf(type), new ByteBuffer()];
    return {
      slices(text: Slice, inserted: Slice, position: number, replaced = -1) {
        const skipped = replaced >= 0 ? replaced : count(inserted.bytes, inserted.start, inserted.end);
        out.clear().appendSlice(cut(text, 1, (position - 1) | 0));
        out.appendSlice(inserted);
        out.appendSlice(cut(text, (position + skipped) | 0));
        return out;
      },
    };
  },
});

export const SUBSTRINGS: readonly ScalarFunction[] = [length, substring, left, right, overlay];
