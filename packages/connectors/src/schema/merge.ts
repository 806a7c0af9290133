import {
  arrayType,
  type DataType,
  decimalType,
  fail,
  field,
  mapType,
  quoteName,
  type Schema,
  sameType,
  structType,
  typeText,
} from "@sparquet/engine";
import { type NameRules, nameFinder } from "./names.ts";

/** The type that stands for two differing types that are not both nested, if there is one. */
export type Reconcile = (left: DataType, right: DataType) => DataType | undefined;

/** Spark's rule for `mergeSchema` over files. */
export const widerDecimal: Reconcile = (left, right) =>
  left.kind === "decimal" && right.kind === "decimal" && left.scale === right.scale
    ? decimalType(Math.max(left.precision, right.precision), left.scale)
    : undefined;

/** The left fields, then those that only the right has, at every depth. */
export function mergeSchemas(left: Schema, right: Schema, reconcile: Reconcile, rules: NameRules): Schema {
  const mergeTypes = (name: string, a: DataType, b: DataType): DataType => {
    if (a.kind === "struct" && b.kind === "struct")
      return structType(mergeSchemas(a.fields, b.fields, reconcile, rules));
    if (a.kind === "array" && b.kind === "array") {
      return arrayType(mergeTypes(name, a.element, b.element), a.containsNull);
    }
    if (a.kind === "map" && b.kind === "map") {
      return mapType(mergeTypes(name, a.key, b.key), mergeTypes(name, a.value, b.value), a.valueContainsNull);
    }
    const merged = sameType(a, b) ? a : reconcile(a, b);
    if (merged) return merged;
    const message = `The column ${quoteName(name)} cannot be both ${typeText(a)} and ${typeText(b)}.`;
    return fail("CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE", message, "Cast it to one type.");
  };
  const inLeft = nameFinder(left, rules);
  const inRight = nameFinder(right, rules);
  const kept = left.map((own) => {
    const other = right[inRight(own.name)];
    return other ? { ...own, type: mergeTypes(own.name, own.type, other.type) } : own;
  });
  return [...kept, ...asNullable(right.filter(({ name }) => inLeft(name) < 0))];
}

/** Spark reports all that it reads from files as nullable. */
export function asNullable(schema: Schema): Schema {
  return schema.map(({ name, type }) => field(name, nullableType(type)));
}

function nullableType(type: DataType): DataType {
  if (type.kind === "struct") return structType(asNullable(type.fields));
  if (type.kind === "array") return arrayType(nullableType(type.element));
  return type.kind === "map" ? mapType(nullableType(type.key), nullableType(type.value)) : type;
}
