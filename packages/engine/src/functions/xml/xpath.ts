import type { Node } from "@xmldom/xmldom";
import { fail } from "../../errors/sparquet-error.ts";
import { loadXmlLibrary, xmlParser } from "../../text/xml/document.ts";
import { arrayType, BOOLEAN, type DataType, DOUBLE, FLOAT, INT, LONG, SHORT, STRING } from "../../types/data-type.ts";
import { doubleToLong, wrapToBits } from "../../types/numeric.ts";
import type { Value } from "../../types/value.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { constantArgument } from "../signatures.ts";
import { rememberingLast } from "../strings/prepared.ts";

/** The part of the library that its own declarations leave out. */
interface XPathLibrary {
  parse(path: string): { evaluate(options: { node: Node; allowAnyNamespaceForNoPrefix: boolean }): XPathResult };
}

interface XPathResult {
  stringValue(): string;
  numberValue(): number;
  booleanValue(): boolean;
  nodeset(): { toArray(): Node[] };
}

const PREFIXES = /<!\[CDATA\[.*?\]\]>|(<\/?)[\w.-]+:/gs;

function defineXPath(
  name: string,
  returns: DataType,
  convert: (result: XPathResult) => Value,
  ...aliases: string[]
): ScalarFunction {
  return defineFunction({
    name,
    aliases,
    arity: 2,
    resolve(_, site) {
      constantArgument(site, 1, STRING);
      return { args: [STRING, STRING], returns, nullable: true };
    },
    compile() {
      const parse = xmlParser();
      const compiled = rememberingLast(loadXmlLibrary<XPathLibrary>("xpath").parse);
      return {
        values(text: string, path: string) {
          if (text === "" || path === "") return null;
          // Spark's parser knows no namespaces, and its paths ignore an element's prefix.
          const node =
            parse(text.replace(PREFIXES, (kept, opening) => opening ?? kept)) ??
            fail("INVALID_XML", `This is not well-formed XML: ${text.slice(0, 200)}`);
          try {
            return convert(compiled(path).evaluate({ node, allowAnyNamespaceForNoPrefix: true }));
          } catch (error) {
            return fail("INVALID_XPATH", `\`${name}\` cannot evaluate '${path}': ${(error as Error).message}`);
          }
        },
      };
    },
  });
}

/** Java's `(int) value`. */
function intOf(result: XPathResult): number {
  return Math.max(-(2 ** 31), Math.min(result.numberValue(), 2 ** 31 - 1)) | 0;
}

export const XPATHS: readonly ScalarFunction[] = [
  defineXPath("xpath", arrayType(STRING), (result) =>
    result
      .nodeset()
      .toArray()
      .map((node) => node.nodeValue),
  ),
  defineXPath("xpath_string", STRING, (result) => result.stringValue()),
  defineXPath("xpath_boolean", BOOLEAN, (result) => result.booleanValue()),
  defineXPath("xpath_short", SHORT, (result) => wrapToBits(intOf(result), 16)),
  defineXPath("xpath_int", INT, intOf),
  defineXPath("xpath_long", LONG, (result) => doubleToLong(result.numberValue())),
  defineXPath("xpath_float", FLOAT, (result) => Math.fround(result.numberValue())),
  defineXPath("xpath_double", DOUBLE, (result) => result.numberValue(), "xpath_number"),
];
