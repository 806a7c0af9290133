// Binary values as text.
import { encodeText } from "../../columns/slice.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { literal } from "../../expressions/expr.ts";
import { parseHex } from "../../text/parse-value.ts";
import { BINARY, STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";
import { constantArgument } from "../signatures.ts";

/** Spark writes MIME's lines of 76 characters. */
function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes)
    .toString("base64")
    .replace(/.{76}(?=.)/g, "$&\r\n");
}

function fromBase64(text: string): Uint8Array | undefined {
  const [, digits, padding] = /^([a-zA-Z\d+/]*)(=*)$/.exec(text) ?? [];
  if (digits === undefined || digits.length % 4 === 1) return undefined;
  return padding === "" || padding.length === (4 - (digits.length % 4)) % 4 ? Buffer.from(digits, "base64") : undefined;
}

function invalidInput(text: string, format: string): never {
  return fail("CONVERSION_INVALID_INPUT", `'${text}' is not valid ${format}.`, "Use try_to_binary to get null.");
}

const DECODERS = new Map<string, (text: string) => Uint8Array | undefined>([
  ["hex", parseHex],
  ["base64", (text) => fromBase64(text.replace(/\s/g, ""))],
  ["utf-8", encodeText],
  ["utf8", encodeText],
]);

function defineToBinary(name: string): ScalarFunction {
  const tries = name.startsWith("try_");
  return defineFunction({
    name,
    arity: [1, 2],
    resolve(types, site) {
      const format = types.length === 2 ? (constantArgument(site, 1, STRING) as string | null)?.toLowerCase() : "hex";
      if (format === undefined || (tries && !DECODERS.has(format))) return literal(null, BINARY);
      if (!DECODERS.has(format))
        fail("DATATYPE_MISMATCH.INVALID_ARG_VALUE", `The format of \`${name}\` is 'hex', 'utf-8' or 'base64'.`);
      return { args: [STRING, STRING], returns: BINARY, options: format, nullable: true };
    },
    compile({ options }) {
      const format = options as string;
      return { values: (text: string) => DECODERS.get(format)?.(text) ?? (tries ? null : invalidInput(text, format)) };
    },
  });
}

export const BINARY_TEXT: readonly ScalarFunction[] = [
  defineFixed({ name: "base64", args: [BINARY], returns: STRING, compile: () => ({ values: toBase64 }) }),
  defineFixed({
    name: "unbase64",
    args: [STRING],
    returns: BINARY,
    // A MIME decoder skips whatever is outside its alphabet.
    compile: () => ({
      values: (text: string) => fromBase64(text.replace(/[^a-zA-Z\d+/=]/g, "")) ?? invalidInput(text, "base64"),
    }),
  }),
  defineToBinary("to_binary"),
  defineToBinary("try_to_binary"),
];
