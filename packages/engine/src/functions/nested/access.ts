// `a.b`, `a[i]` and `m[k]`.
import { coerce } from "../../coercion/cast.ts";
import { type Column, type ListColumn, listColumn, type StructColumn } from "../../columns/column.ts";
import { maskColumn } from "../../columns/take.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { didYouMean, quoteName } from "../../errors/suggest.ts";
import type { Expr } from "../../expressions/expr.ts";
import { isNullable } from "../../expressions/traverse.ts";
import { typeSql } from "../../text/format-value.ts";
import { arrayType, INT, isIntegral, type StructType } from "../../types/data-type.ts";
import type { Value } from "../../types/value.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, wrongType } from "../signatures.ts";
import { elementByIndex, elementByKey, outsideArray } from "./elements.ts";

/** The struct, or the struct in the array, whose field a subscript would name. */
function structBehind({ type }: Expr): StructType | undefined {
  const inner = type.kind === "array" ? type.element : type;
  return inner.kind === "struct" ? inner : undefined;
}

function fieldNameOf([base, key]: readonly Expr[]): string | undefined {
  return structBehind(base) && key.kind === "literal" && typeof key.value === "string" ? key.value : undefined;
}

function resolveField(base: Expr, name: string, site: CallSite): Expr {
  const { fields } = structBehind(base) as StructType;
  const fold = (text: string): string => (site.settings.caseSensitive ? text : text.toLowerCase());
  const found = fields.filter((field) => fold(field.name) === fold(name));
  if (found.length === 0) {
    fail(
      "FIELD_NOT_FOUND",
      `There is no field ${quoteName(name)}.`,
      didYouMean(
        name,
        fields.map((field) => field.name),
      ),
    );
  }
  if (found.length > 1)
    fail("AMBIGUOUS_REFERENCE_TO_FIELDS", `There are ${found.length} fields called ${quoteName(name)}.`);
  const [{ type, nullable }] = found;
  const position = fields.indexOf(found[0]);
  if (base.type.kind === "array")
    return callOf(".", arrayType(type, base.type.containsNull || nullable), [base], position);
  return callOf(".", type, [base], position, nullable || isNullable(base));
}

const subscript = defineFunction({
  name: "[]",
  arity: 2,
  display: ([base, key], { args }) => (fieldNameOf(args) === undefined ? `${base}[${key}]` : `${base}.${key}`),
  resolve([type, keyType], site) {
    const [base, key] = site.args;
    const name = fieldNameOf(site.args);
    if (name !== undefined) return resolveField(base, name, site);
    if (type.kind === "map") return { args: [type, type.key], returns: type.value, nullable: true };
    if (type.kind === "struct") fail("INVALID_EXTRACT_FIELD_TYPE", "A field's name must be a string literal.");
    if (type.kind !== "array") {
      return fail("INVALID_EXTRACT_BASE_FIELD_TYPE", `A value of ${typeSql(type)} has no fields or elements.`);
    }
    if (!isIntegral(keyType) && keyType.kind !== "null") wrongType(site, 1, "an integer");
    return callOf(
      "[]",
      type.element,
      [base, coerce(key, INT, { settings: { ...site.settings, ansi: false } })],
      undefined,
      true,
    );
  },
  compile: (call, { settings }) =>
    call.args[0].type.kind === "map"
      ? elementByKey(call)
      : elementByIndex(call, 0, settings.ansi ? outsideArray("INVALID_ARRAY_INDEX", "get") : undefined),
});

function fieldColumn(column: Column, position: number): Column {
  return maskColumn((column as StructColumn).fields[position], column.validity);
}

/** What a subscript by a field's name becomes. Its option is the field's position. */
const fieldAt = defineFunction({
  name: ".",
  arity: 2,
  resolve: (_, site) => site.call("[]", ...site.args),
  compile({ args, options }) {
    const position = options as number;
    if (args[0].type.kind === "struct") {
      return { columns: ([column]) => fieldColumn(column, position), values: (fields: Value[]) => fields[position] };
    }
    return {
      columns([column]) {
        const { elements, starts, ends, validity } = column as ListColumn;
        return listColumn(fieldColumn(elements, position), starts, ends, validity);
      },
      values: (structs: (Value[] | null)[]) => structs.map((fields) => fields?.[position] ?? null),
    };
  },
});

export const ACCESSORS: readonly ScalarFunction[] = [subscript, fieldAt];
