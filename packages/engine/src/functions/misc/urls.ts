import { fail } from "../../errors/sparquet-error.ts";
import { javaRegex } from "../../text/regex/java-regex.ts";
import { parseUri } from "../../text/uri.ts";
import { STRING } from "../../types/data-type.ts";
import type { ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";

function defineUrlParser(name: string): ScalarFunction {
  return defineFixed({
    name,
    args: [STRING, STRING, STRING],
    optional: 1,
    returns: STRING,
    nullable: true,
    compile: (_, { settings }) => ({
      values(url: string, partName: string, key?: string) {
        if (key !== undefined && partName !== "QUERY") return null;
        const parts = parseUri(url);
        if (!parts && settings.ansi && name === "parse_url")
          fail("INVALID_URL", `'${url}' is not a valid URL.`, "Use try_parse_url to get null.");
        const part = parts?.get(partName) ?? null;
        // Spark reads the key as a regular expression.
        return key === undefined || part === null ? part : (javaRegex(`(&|^)${key}=([^&]*)`).exec(part)?.[2] ?? null);
      },
    }),
  });
}

function formEncoded(text: string): string {
  return new URLSearchParams({ "": text }).toString().slice(1);
}

function formDecoded(text: string): string | null {
  if (/%(?![\da-f]{2})/i.test(text)) return null;
  return text
    .replaceAll("+", " ")
    .replace(/(?:%..)+/g, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
}

function defineCoder(name: string, code: (text: string) => string | null): ScalarFunction {
  return defineFixed({ name, args: [STRING], returns: STRING, nullable: true, compile: () => ({ values: code }) });
}

export const URLS: readonly ScalarFunction[] = [
  defineUrlParser("parse_url"),
  defineUrlParser("try_parse_url"),
  defineCoder("url_encode", formEncoded),
  defineCoder("try_url_decode", formDecoded),
  defineCoder(
    "url_decode",
    (text) =>
      formDecoded(text) ??
      fail("CANNOT_DECODE_URL", `'${text}' has a % without two hexadecimal digits.`, "Use try_url_decode to get null."),
  ),
];
