// Functions that lengthen text.
import { ByteBuffer, newSlice, pointSlice, type Slice } from "../../columns/slice.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { SPACE } from "../../text/ascii.ts";
import { BINARY, INT, STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";
import { unitsOf } from "./substrings.ts";

const MAX_BYTES = 2 ** 31 - 1;

function appendRepeated(out: ByteBuffer, text: Slice, times: number): ByteBuffer {
  const size = (text.end - text.start) * times;
  if (size <= 0) return out;
  if (size > MAX_BYTES) fail("EXCEED_LIMIT_LENGTH", `A text of ${size} bytes is longer than a value can be.`);
  out.reserve(size);
  for (let i = 0; i < times; i++) out.appendSlice(text);
  return out;
}

function definePad(name: "lpad" | "rpad"): ScalarFunction {
  const padsStart = name === "lpad";
  return defineFunction({
    name,
    arity: [2, 3],
    expands: true,
    display: ([text, length, pad], { args }) =>
      `${name}(${text}, ${length}, ${pad ?? (args[0].type.kind === "binary" ? "X'00'" : " ")})`,
    resolve([text, , pad = text]) {
      const type = text.kind === "binary" && pad.kind === "binary" ? BINARY : STRING;
      return { args: [type, INT, type], returns: type };
    },
    compile({ type }) {
      const { count, skip } = unitsOf(type);
      const blank = newSlice(Uint8Array.of(type.kind === "binary" ? 0 : SPACE));
      const [out, cut] = [new ByteBuffer(), newSlice()];
      return {
        slices(text: Slice, length: number, pad: Slice = blank) {
          const { bytes, start, end } = text;
          const missing = length - count(bytes, start, end);
          if (missing <= 0 || pad.start === pad.end)
            return pointSlice(cut, bytes, start, skip(bytes, start, end, Math.max(length, 0)));
          const padLength = count(pad.bytes, pad.start, pad.end);
          out.clear();
          if (!padsStart) out.appendSlice(text);
          appendRepeated(out, pad, Math.floor(missing / padLength));
          out.append(pad.bytes, pad.start, skip(pad.bytes, pad.start, pad.end, missing % padLength));
          if (padsStart) out.appendSlice(text);
          return out;
        },
      };
    },
  });
}

const repeat = defineFixed({
  name: "repeat",
  args: [STRING, INT],
  returns: STRING,
  expands: true,
  compile() {
    const out = new ByteBuffer();
    return { slices: (text: Slice, times: number) => appendRepeated(out.clear(), text, times) };
  },
});

const space = defineFixed({
  name: "space",
  args: [INT],
  returns: STRING,
  expands: true,
  compile() {
    const [out, blank] = [new ByteBuffer(), newSlice(Uint8Array.of(SPACE))];
    return { slices: (times: number) => appendRepeated(out.clear(), blank, times) };
  },
});

export const PADDING: readonly ScalarFunction[] = [definePad("lpad"), definePad("rpad"), repeat, space];
