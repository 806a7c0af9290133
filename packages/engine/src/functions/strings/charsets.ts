// Text to and from the bytes of a character set.
import { isUtf8 } from "node:buffer";
import { decodeText, encodeText, newSlice, type Slice } from "../../columns/slice.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { type Expr, literal } from "../../expressions/expr.ts";
import { BINARY, BOOLEAN, type DataType, STRING } from "../../types/data-type.ts";
import type { Value } from "../../types/value.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";
import { callOf, VARIADIC } from "../signatures.ts";

/** Each gives `undefined` for what the character set cannot hold. */
interface Charset {
  encode(text: string): Uint8Array | undefined;
  decode(bytes: Buffer): string | undefined;
}

function singleByte(outside: RegExp): Charset {
  const checked = (text: string): string | undefined => (outside.test(text) ? undefined : text);
  return {
    encode: (text) => (outside.test(text) ? undefined : Buffer.from(text, "latin1")),
    decode: (bytes) => checked(bytes.toString("latin1")),
  };
}

const UTF_16LE: Charset = {
  encode: (text) => Buffer.from(text, "utf16le"),
  decode(bytes) {
    const text = bytes.toString("utf16le");
    return bytes.length % 2 === 0 && !/\p{Surrogate}/u.test(text) ? text : undefined;
  },
};
const UTF_16BE: Charset = {
  encode: (text) => Buffer.from(text, "utf16le").swap16(),
  decode: (bytes) => (bytes.length % 2 === 0 ? UTF_16LE.decode(bytes.swap16()) : undefined),
};
const UTF_16: Charset = {
  encode: (text) => UTF_16BE.encode(text && `\ufeff${text}`),
  decode: (bytes) =>
    (bytes[0] === 0xff && bytes[1] === 0xfe ? UTF_16LE : UTF_16BE).decode(bytes)?.replace(/^\ufeff/, ""),
};
const UTF_32: Charset = {
  encode: (text) =>
    Buffer.from(Uint32Array.from([...text], (character) => character.codePointAt(0) as number).buffer).swap32(),
  decode(bytes) {
    if (bytes.length % 4 !== 0) return undefined;
    if (bytes.length > 0 && bytes.readUInt32LE() === 0xfeff) bytes.swap32();
    const codes = Array.from({ length: bytes.length / 4 }, (_, index) => bytes.readUInt32BE(4 * index));
    if (codes.some((code) => code > 0x10ffff)) return undefined;
    return codes
      .map((code) => String.fromCodePoint(code))
      .join("")
      .replace(/^\ufeff/, "");
  },
};
const CHARSETS = new Map<string, Charset>([
  ["US-ASCII", singleByte(/\P{ASCII}/u)],
  ["ISO-8859-1", singleByte(/[\u0100-\uffff]/)],
  ["UTF-8", { encode: encodeText, decode: (bytes) => (isUtf8(bytes) ? bytes.toString() : undefined) }],
  ["UTF-16BE", UTF_16BE],
  ["UTF-16LE", UTF_16LE],
  ["UTF-16", UTF_16],
  ["UTF-32", UTF_32],
]);

function coded<T>(name: string, code: (charset: Charset) => T | undefined): T {
  const charset =
    CHARSETS.get(name.toUpperCase()) ??
    fail(
      "INVALID_PARAMETER_VALUE.CHARSET",
      `There is no character set '${name}'.`,
      `Use one of ${[...CHARSETS.keys()].join(", ")}.`,
    );
  return code(charset) ?? fail("MALFORMED_CHARACTER_CODING", `The value is not valid in ${name}.`);
}

const encode = defineFixed({
  name: "encode",
  args: [STRING, STRING],
  returns: BINARY,
  nullable: true,
  compile: () => ({ values: (text: string, name: string) => coded(name, (charset) => charset.encode(text)) }),
});

/** Oracle's `decode(value, search, result, ..., default)`. */
function lookUp({ call, args: [value, ...rest] }: CallSite): Expr {
  const branches = rest.map((arg, index) =>
    index % 2 === 0 && index < rest.length - 1 ? call("<=>", value, arg) : arg,
  );
  return call("when", ...branches, ...(rest.length % 2 === 0 ? [literal(null, STRING)] : []));
}

const decode = defineFunction({
  name: "decode",
  arity: [2, VARIADIC],
  resolve: (types, site) =>
    types.length > 2 ? lookUp(site) : { args: [BINARY, STRING], returns: STRING, nullable: true },
  compile: () => ({
    values: (bytes: Uint8Array, name: string) => coded(name, (charset) => charset.decode(Buffer.from(bytes))),
  }),
});

function defineValidator(name: string, returns: DataType, validate: (bytes: Uint8Array) => Value): ScalarFunction {
  return defineFunction({
    name,
    arity: 1,
    resolve([type], { args: [text] }) {
      // Folding a cast of constant bytes to text would mend them before they are tested.
      const source = text.kind === "call" && text.name === "cast" && type.kind === "string" ? text.args[0] : text;
      if (source.type.kind === "binary") return callOf(name, returns, [source], undefined, true);
      return { args: [STRING], returns, nullable: true };
    },
    compile: () => ({
      slices({ bytes, start, end }: Slice) {
        const result = validate(bytes.subarray(start, end));
        return typeof result === "string" ? newSlice(encodeText(result)) : result;
      },
    }),
  });
}

export const CHARSET_FUNCTIONS: readonly ScalarFunction[] = [
  encode,
  decode,
  defineValidator("is_valid_utf8", BOOLEAN, isUtf8),
  defineValidator("make_valid_utf8", STRING, decodeText),
  defineValidator("try_validate_utf8", STRING, (bytes) => (isUtf8(bytes) ? decodeText(bytes) : null)),
  defineValidator("validate_utf8", STRING, (bytes) =>
    isUtf8(bytes)
      ? decodeText(bytes)
      : fail("INVALID_UTF8_STRING", `The bytes ${Buffer.from(bytes).toString("hex")} are not valid UTF-8.`),
  ),
];
