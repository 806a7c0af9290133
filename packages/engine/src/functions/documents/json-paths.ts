// Parts of JSON text, as text.

import { type Slice, sliceText } from "../../columns/slice.ts";
import { JsonExtractor, parseJsonPath } from "../../text/json/extract.ts";
import { JsonCursor, type JsonDialect, type JsonToken, unlessMalformed } from "../../text/json-cursor.ts";
import { arrayType, type DataType, INT, STRING } from "../../types/data-type.ts";
import type { Value } from "../../types/value.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { wrongType } from "../signatures.ts";
import { preparedFrom } from "../strings/prepared.ts";

const DIALECT: JsonDialect = { allowUnquotedControlChars: true, allowNonNumericNumbers: false };

function textArguments(returns: DataType): ScalarFunction["resolve"] {
  return (types, site) => {
    const wrong = types.findIndex(({ kind }) => kind !== "string" && kind !== "null");
    if (wrong >= 0) wrongType(site, wrong, "STRING");
    return { args: types.map(() => STRING), returns, nullable: true };
  };
}

const getJsonObject = defineFunction({
  name: "get_json_object",
  arity: 2,
  resolve: textArguments(STRING),
  compile({ args }) {
    const extractor = new JsonExtractor(new JsonCursor(DIALECT));
    const pathFor = preparedFrom(args[1], parseJsonPath);
    return {
      slices(json: Slice, pathText: Slice) {
        const path = pathFor(pathText);
        return path && extractor.extract(json, path);
      },
    };
  },
});

/** One column of the generator of this name. */
const jsonTuple = defineFunction({
  name: "json_tuple",
  arity: 2,
  resolve: textArguments(STRING),
  compile() {
    const extractor = new JsonExtractor(new JsonCursor(DIALECT));
    return { slices: (json: Slice, key: Slice) => extractor.member(json, key) };
  },
});

function defineOutline(name: string, returns: DataType, opener: JsonToken): ScalarFunction {
  return defineFunction({
    name,
    arity: 1,
    resolve: textArguments(returns),
    compile() {
      const cursor = new JsonCursor(DIALECT);
      const outline = (): Value => {
        if (cursor.next() !== opener) return null;
        const keys: string[] = [];
        let count = 0;
        for (; opener === "array" ? cursor.hasItem(count === 0) : cursor.hasKey(count === 0); count++) {
          if (opener === "object") keys.push(sliceText(cursor.text));
          cursor.finish(cursor.next());
        }
        return opener === "array" ? count : keys;
      };
      return {
        slices({ bytes, start, end }: Slice) {
          cursor.point(bytes, start, end);
          return unlessMalformed(outline);
        },
      };
    },
  });
}

export const JSON_PATHS: readonly ScalarFunction[] = [
  getJsonObject,
  jsonTuple,
  defineOutline("json_array_length", INT, "array"),
  defineOutline("json_object_keys", arrayType(STRING), "object"),
];
