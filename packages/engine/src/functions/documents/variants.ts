import type { FailureMode } from "../../coercion/cast.ts";
import { fitsVariant } from "../../coercion/castable.ts";
import { asDecimal, wholeDigits } from "../../coercion/decimals.ts";
import type { Column } from "../../columns/column.ts";
import { newSlice, type Slice, sliceText } from "../../columns/slice.ts";
import { columnOf, columnValues } from "../../columns/values.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { typeSql } from "../../text/format-value.ts";
import { JsonCursor, unlessMalformed } from "../../text/json-cursor.ts";
import { decodeVariant, encodeVariant, readVariant, type Variant } from "../../text/variant.ts";
import {
  arrayType,
  BOOLEAN,
  type DataType,
  DOUBLE,
  decimalType,
  field,
  isNested,
  isNumeric,
  MAX_DECIMAL_PRECISION,
  NULL,
  STRING,
  structType,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  VARIANT,
} from "../../types/data-type.ts";
import { isDatetime } from "../../types/families.ts";
import { sameType } from "../../types/type-text.ts";
import type { Value } from "../../types/value.ts";
import { valueConverter } from "../cast/index.ts";
import { fromVariant, toVariant } from "../cast/variants.ts";
import {
  type Accumulator,
  type CallSite,
  defineAggregate,
  defineFunction,
  type FunctionDefinition,
} from "../definition.ts";
import { wrongType } from "../signatures.ts";
import { malformedRecord, schemaArgument, schemaText } from "./arguments.ts";

type Step = string | number;

function variantArgument(site: CallSite): DataType {
  return ["variant", "null"].includes(site.args[0].type.kind) ? VARIANT : wrongType(site, 0, "VARIANT");
}

const parseJson = defineFunction({
  name: "parse_json",
  aliases: ["try_parse_json"],
  arity: 1,
  resolve([{ kind }], site) {
    if (kind !== "string" && kind !== "null") wrongType(site, 0, "STRING");
    const raises = site.name === "parse_json";
    return { args: [STRING], returns: VARIANT, options: raises, nullable: !raises || undefined };
  },
  compile({ options: raises }) {
    const cursor = new JsonCursor({ allowSingleQuotes: false, allowNonNumericNumbers: false });
    const read = (): Slice => newSlice(encodeVariant(readVariant(cursor, cursor.next())));
    return {
      slices(text: Slice) {
        cursor.point(text.bytes, text.start, text.end);
        return unlessMalformed(read) ?? (raises ? malformedRecord(sliceText(text)) : null);
      },
    };
  },
});

const isVariantNull = defineFunction({
  name: "is_variant_null",
  arity: 1,
  nulls: "accept",
  resolve: (_, site) => ({ args: [variantArgument(site)], returns: BOOLEAN, nullable: false }),
  compile: () => ({
    values: (bytes: Uint8Array | null) => bytes !== null && variantType(decodeVariant(bytes)).kind === "null",
  }),
});

const toVariantObject = defineFunction({
  name: "to_variant_object",
  arity: 1,
  resolve([type], site) {
    if (!isNested(type) || !fitsVariant(type)) wrongType(site, 0, "a struct, an array, or a map with strings as keys");
    return { args: [type], returns: VARIANT };
  },
  compile: ({ args }) => ({ values: (value: Value) => encodeVariant(toVariant(args[0].type, value)) }),
});

function parsePath(text: string): Step[] {
  const steps = [...text.slice(1).matchAll(/\.([^.[]+)|\['([^']*)'\]|\["([^"]*)"\]|\[(\d+)\]/gy)];
  if (`$${steps.map(([written]) => written).join("")}` !== text)
    fail("INVALID_VARIANT_GET_PATH", `'${text}' is not a path.`, "Write one such as $.a[0].");
  return steps.map(([, dotted, single, double, index]) => dotted ?? single ?? double ?? Number(index));
}

function childOf(variant: Variant | undefined, step: Step): Variant | undefined {
  if (variant?.kind === "object") return variant.members.find(([key]) => key === step)?.[1];
  return variant?.kind === "array" && typeof step === "number" ? variant.items[step] : undefined;
}

const variantGet = defineFunction({
  name: "variant_get",
  aliases: ["try_variant_get"],
  arity: [2, 3],
  display: ([variant, path], { name }) => `${name}(${variant}, ${path})`,
  resolve(types, site) {
    const type = types.length === 3 ? schemaArgument(site, 2) : VARIANT;
    if (!fitsVariant(type))
      fail("DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION", `VARIANT cannot be cast to ${typeSql(type)}.`);
    return {
      args: [variantArgument(site), STRING, STRING],
      returns: type,
      options: site.name === "variant_get" ? "ansi" : "try",
      nullable: true,
    };
  },
  compile({ type, options }, { settings }) {
    const convert = fromVariant({ from: VARIANT, to: type, mode: options as FailureMode, settings }, valueConverter);
    return {
      values(bytes: Uint8Array, path: string) {
        const found = parsePath(path).reduce(childOf, decodeVariant(bytes));
        return found ? convert(found) : null;
      },
    };
  },
});

/** The list that the generator of this name explodes. */
const variantExplode = defineFunction({
  name: "variant_explode",
  arity: 1,
  resolve: (_, site) => ({
    args: [variantArgument(site)],
    returns: arrayType(structType([field("key", STRING), field("value", VARIANT, false)]), false),
  }),
  compile: () => ({
    values(bytes: Uint8Array) {
      const variant = decodeVariant(bytes);
      if (variant.kind === "array") return variant.items.map((item) => [null, encodeVariant(item)]);
      return variant.kind === "object" ? variant.members.map(([key, item]) => [key, encodeVariant(item)]) : [];
    },
  }),
});

function variantType(variant: Variant): DataType {
  if (variant.kind === "scalar") return variant.type;
  if (variant.kind === "array") return arrayType(variant.items.map(variantType).reduce(mergedType, NULL));
  return structType(variant.members.map(([key, item]) => field(key, variantType(item))));
}

function mergedType(a: DataType, b: DataType): DataType {
  if (b.kind === "null" || sameType(a, b)) return a;
  if (a.kind === "null") return b;
  if (a.kind === "array" && b.kind === "array") return arrayType(mergedType(a.element, b.element));
  if (a.kind === "struct" && b.kind === "struct") {
    const types = new Map(a.fields.map(({ name, type }) => [name, type]));
    for (const { name, type } of b.fields) types.set(name, mergedType(types.get(name) ?? NULL, type));
    return structType([...types.keys()].sort().map((name) => field(name, types.get(name) as DataType)));
  }
  if (isDatetime(a) && isDatetime(b))
    return a.kind === "timestamp" || b.kind === "timestamp" ? TIMESTAMP : TIMESTAMP_NTZ;
  if (!isNumeric(a) || !isNumeric(b)) return VARIANT;
  const [left, right] = [asDecimal(a), asDecimal(b)];
  if (!left || !right) return DOUBLE;
  const scale = Math.max(left.scale, right.scale);
  const precision = Math.max(wholeDigits(left), wholeDigits(right)) + scale;
  return precision > MAX_DECIMAL_PRECISION ? DOUBLE : decimalType(precision, scale);
}

const schemaOfVariant = defineFunction({
  name: "schema_of_variant",
  arity: 1,
  resolve: (_, site) => ({ args: [variantArgument(site)], returns: STRING }),
  compile: () => ({ values: (bytes: Uint8Array) => schemaText(variantType(decodeVariant(bytes)), "OBJECT") }),
});

const schemaOfVariants = defineAggregate({
  name: "schema_of_variant_agg",
  arity: 1,
  resolve: (_, site) => ({ args: [variantArgument(site)], returns: STRING, nullable: false }),
  accumulator() {
    const types: DataType[] = [];
    const adder =
      (input: DataType, typeOf: (value: never) => DataType): Accumulator["add"] =>
      (groups, _, [column]) => {
        for (const [row, value] of columnValues(input, column).entries()) {
          if (value !== null) types[groups[row]] = mergedType(types[groups[row]] ?? NULL, typeOf(value as never));
        }
      };
    const texts = (length: number, textOf: (type: DataType) => string): Column =>
      columnOf(
        STRING,
        Array.from({ length }, (_, group) => textOf(types[group] ?? NULL)),
      );
    return {
      add: adder(VARIANT, (bytes) => variantType(decodeVariant(bytes))),
      merge: adder(STRING, JSON.parse),
      state: (groupCount) => [texts(groupCount, JSON.stringify)],
      result: (groupCount) => texts(groupCount, (type) => schemaText(type, "OBJECT")),
    };
  },
});

export const VARIANTS: readonly FunctionDefinition[] = [
  parseJson,
  isVariantNull,
  toVariantObject,
  variantGet,
  variantExplode,
  schemaOfVariant,
  schemaOfVariants,
];
