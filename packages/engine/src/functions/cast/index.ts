import type { CastOptions } from "../../coercion/cast.ts";
import { alwaysCasts } from "../../coercion/castable.ts";
import { layoutOf } from "../../columns/column.ts";
import { ByteBuffer, encodeText, newSlice, type Slice } from "../../columns/slice.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { type Code, js } from "../../expressions/code.ts";
import type { Implementation } from "../../expressions/implementation.ts";
import { formatterOf, textWriterOf } from "../../text/format-value.ts";
import { decodeVariant, encodeVariant } from "../../text/variant.ts";
import { childTypes, type DataType, isFloating, isIntegral, isNested } from "../../types/data-type.ts";
import { sameType } from "../../types/type-text.ts";
import type { Value } from "../../types/value.ts";
import { defineFunction } from "../definition.ts";
import type { Cast } from "./failures.ts";
import { textConverter } from "./from-text.ts";
import { scalarConverter } from "./scalars.ts";
import { fromVariant, toVariant } from "./variants.ts";

/** Its calls are made by `castTo` and `coerce`, since a type is no argument. */
export const cast = defineFunction({
  name: "cast",
  arity: 1,
  resolve: () => fail("PARSE_SYNTAX_ERROR", "A cast is written CAST(value AS type)."),
  compile: ({ args, type, options }, { settings }) =>
    implement({ from: args[0].type, to: type, mode: (options as CastOptions).mode, settings }),
});

function implement(cast: Cast): Implementation {
  const { from, to } = cast;
  const inline = inlineCast(from, to);
  if (inline) return { emit: ([value]) => inline(value) };
  if (
    from.kind === "null" ||
    isNested(from) ||
    [from.kind, to.kind].some((kind) => kind === "variant" || kind === "calendar_interval")
  ) {
    const values = valueConverter(cast);
    return isNested(from) && differsOnlyInNames(from, to) ? { values, columns: ([column]) => column } : { values };
  }
  if (from.kind === "string") {
    const convert = textConverter(cast);
    return { slices: (text: Slice) => convert(text.bytes, text.start, text.end) };
  }
  if (to.kind === "string") {
    const write = textWriterOf(from, cast.settings);
    const out = new ByteBuffer();
    return {
      slices: (value: Value) => {
        write(out.clear(), value);
        return out;
      },
    };
  }
  const convert = scalarConverter(cast);
  return { slices: to.kind === "binary" ? (value: never) => newSlice(convert(value) as Uint8Array) : convert };
}

function inlineCast(from: DataType, to: DataType): ((value: Code) => Code) | undefined {
  if (isNested(from) || from.kind === "variant" || to.kind === "variant" || from.kind === "calendar_interval")
    return undefined;
  if (sameType(from, to) || (layoutOf(from) === "bytes" && layoutOf(to) === "bytes")) return (value) => value;
  if (isFloating(to) && (isFloating(from) || isIntegral(from))) {
    const double = (value: Code): Code =>
      from.kind === "long" ? js`(typeof ${value} === "number" ? ${value} : Number(${value}))` : value;
    return to.kind === "float" ? (value) => js`Math.fround(${double(value)})` : double;
  }
  const scaleOf = (type: DataType): number | undefined =>
    type.kind === "decimal" ? type.scale : isIntegral(type) ? 0 : undefined;
  const keepsDigits = scaleOf(from) !== undefined && scaleOf(from) === scaleOf(to) && alwaysCasts(from, to);
  return keepsDigits ? (value) => value : undefined;
}

function differsOnlyInNames(from: DataType, to: DataType): boolean {
  if (!isNested(from) || from.kind !== to.kind) return sameType(from, to);
  const targets = childTypes(to);
  return childTypes(from).every((child, index) => differsOnlyInNames(child, targets[index]));
}

/** The cast over `Value`s, which nested types need. It passes nulls through. */
export function valueConverter(cast: Cast): (value: Value) => Value {
  const convert = presentValueConverter(cast) as (value: Value) => Value;
  return (value) => (value === null ? null : convert(value));
}

function presentValueConverter(cast: Cast): (value: never) => Value {
  const { from, to } = cast;
  if (from.kind === "null" || differsOnlyInNames(from, to)) return (value) => value;
  if (to.kind === "variant") return (value) => encodeVariant(toVariant(from, value));
  if (from.kind === "variant") {
    const convert = fromVariant(cast, valueConverter);
    return (bytes) => convert(decodeVariant(bytes));
  }
  if (to.kind === "string") return formatterOf(from, cast.settings);
  if (from.kind === "string") {
    if (to.kind === "binary") return encodeText;
    const convert = textConverter(cast);
    return (text: string) => {
      const bytes = encodeText(text);
      return convert(bytes, 0, bytes.length);
    };
  }
  if (!isNested(from)) return scalarConverter(cast);
  const targets = childTypes(to);
  const children = childTypes(from).map((child, index) => valueConverter({ ...cast, from: child, to: targets[index] }));
  const convertAll = (items: readonly Value[]): Value[] =>
    items.map((item, index) => children[index % children.length](item));
  if (from.kind !== "map") return convertAll;
  return (entries: Value[][]) => {
    const converted = entries.map(convertAll);
    return converted.some(([key]) => key === null) ? null : converted;
  };
}
