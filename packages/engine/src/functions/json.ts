import { BytesBuilder } from "../columns/builder.ts";
import { fail, notSupported } from "../errors/sparquet-error.ts";
import { type JsonWriteOptions, jsonWriterOf } from "../text/json/write.ts";
import { isNested, STRING } from "../types/data-type.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "./definition.ts";
import { callOf } from "./signatures.ts";

const FORMAT_OPTIONS = ["dateFormat", "timestampFormat", "timestampNTZFormat", "timeZone"];

function writeOptions(site: CallSite): JsonWriteOptions {
  if (site.args.length === 1) return {};
  const { type } = site.args[1];
  const isMapOfText = type.kind === "map" && type.key.kind === "string" && type.value.kind === "string";
  const entries =
    (isMapOfText && (site.constant(site.args[1]) as string[][])) ||
    fail("INVALID_OPTIONS", "The options must be a constant map of strings.");
  const options = entries.map(([key, value]) => {
    if (key.toLowerCase() === "ignorenullfields") return ["ignoreNullFields", value.toLowerCase() === "true"];
    return [
      FORMAT_OPTIONS.find((name) => name.toLowerCase() === key.toLowerCase()) ??
        notSupported(`The option ${key} of \`to_json\``),
      value,
    ];
  });
  return Object.fromEntries(options);
}

const toJson = defineFunction({
  name: "to_json",
  arity: [1, 2],
  display: ([value]) => `to_json(${value})`,
  resolve([type], site) {
    if (!isNested(type) && type.kind !== "variant")
      fail("DATATYPE_MISMATCH.INVALID_JSON_SCHEMA", "`to_json` takes a struct, an array or a map.");
    return callOf("to_json", STRING, [site.args[0]], writeOptions(site), true);
  },
  compile({ args, options }, { settings }) {
    const writerOf = jsonWriterOf(args[0].type, options as JsonWriteOptions, settings);
    const texts = new BytesBuilder();
    return {
      columns([column], length) {
        const write = writerOf(column);
        texts.clear();
        for (let row = 0; row < length; row++) {
          if (column.validity?.[row] === 0) {
            texts.appendNull();
          } else {
            write(texts.content, row);
            texts.endRow();
          }
        }
        return texts.build();
      },
    };
  },
});

export const JSON_FUNCTIONS: readonly ScalarFunction[] = [toJson];
