import { ByteBuffer, type Slice, sliceText } from "../../columns/slice.ts";
import { STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";

/** `firstLetter` begins the 26 ASCII letters that change. */
function defineCaseChange(
  name: string,
  alias: string,
  firstLetter: string,
  change: (text: string) => string,
): ScalarFunction {
  const first = firstLetter.charCodeAt(0);
  return defineFunction({
    name,
    aliases: [alias],
    arity: 1,
    resolve: () => ({ args: [STRING], returns: STRING }),
    compile() {
      const out = new ByteBuffer();
      return {
        slices(text: Slice) {
          const { bytes, start, end } = text;
          const target = out.clear().reserve(end - start);
          for (let at = start; at < end; at++) {
            const byte = bytes[at];
            if (byte >= 0x80) {
              out.appendText(change(sliceText(text)));
              return out;
            }
            target[at - start] = (byte - first) >>> 0 < 26 ? byte ^ 0x20 : byte;
          }
          out.end = end - start;
          return out;
        },
      };
    },
  });
}

export const LETTER_CASE: readonly ScalarFunction[] = [
  defineCaseChange("upper", "ucase", "a", (text) => text.toUpperCase()),
  defineCaseChange("lower", "lcase", "A", (text) => text.toLowerCase()),
];
