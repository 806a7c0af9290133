import { ByteBuffer, type Slice } from "../../columns/slice.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { js } from "../../expressions/code.ts";
import { arrayType, BINARY, INT, STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { VARIADIC } from "../signatures.ts";

class Joiner {
  readonly out = new ByteBuffer();
  private isEmpty = true;

  begin(): void {
    this.out.clear();
    this.isEmpty = true;
  }

  add(separator: Slice, part: Slice | null): void {
    if (part !== null) this.separate(separator).appendSlice(part);
  }

  addAll(separator: Slice, parts: readonly (string | null)[] | null): void {
    for (const part of parts ?? []) if (part !== null) this.separate(separator).appendText(part);
  }

  private separate(separator: Slice): ByteBuffer {
    if (!this.isEmpty) this.out.appendSlice(separator);
    this.isEmpty = false;
    return this.out;
  }
}

const concatWs = defineFunction({
  name: "concat_ws",
  arity: [1, VARIADIC],
  nulls: "accept",
  resolve: (types, { args: [separator] }) => ({
    args: types.map(({ kind }, position) => (kind === "array" && position > 0 ? arrayType(STRING) : STRING)),
    returns: STRING,
    nullable: separator.kind === "literal" ? separator.value === null : undefined,
  }),
  compile({ args }) {
    const joiner = new Joiner();
    return {
      emit([separator, ...parts]) {
        const steps = parts.map(
          (part, index) =>
            js`${joiner}.${args[index + 1].type.kind === "array" ? js`addAll` : js`add`}(${separator}, ${part}), `,
        );
        return js`(${separator} === null ? null : (${joiner}.begin(), ${steps} ${joiner}.out))`;
      },
    };
  },
});

const elt = defineFunction({
  name: "elt",
  arity: [2, VARIADIC],
  nulls: "accept",
  resolve([, ...choices]) {
    const type = choices.every(({ kind }) => kind === "binary") ? BINARY : STRING;
    return { args: [INT, ...choices.map(() => type)], returns: type, nullable: true };
  },
  compile: (_, { settings }) => ({
    slices(index: number | null, ...choices: (Slice | null)[]) {
      if (index !== null && index >= 1 && index <= choices.length) return choices[index - 1];
      if (index === null || !settings.ansi) return null;
      return fail("INVALID_ARRAY_INDEX", `\`elt\` was asked for value ${index} of ${choices.length}.`);
    },
  }),
});

export const JOINING: readonly ScalarFunction[] = [concatWs, elt];
