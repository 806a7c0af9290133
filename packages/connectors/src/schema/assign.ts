import {
  castTo,
  childTypes,
  type DataType,
  type Expr,
  literal,
  notSupported,
  resolveCall,
  resolveContextOf,
  type Settings,
  STRING,
  sameType,
  typeText,
} from "@sparquet/engine";
import { type NameRules, nameFinder, nameKey } from "./names.ts";

/** Casts a value for a table's column. Unlike a cast, it matches struct fields by name. */
export function assign(value: Expr, type: DataType, settings: Settings): Expr {
  const from = value.type;
  if (sameType(from, type)) return value;
  const context = resolveContextOf(settings);
  if (fieldsLineUp(from, type, settings)) return castTo(value, type, context, "assign");
  if (from.kind !== "struct" || type.kind !== "struct") {
    const hint = "Give the structs inside it the table's fields, in the table's order.";
    return notSupported(`Writing ${typeText(from)} to a column of ${typeText(type)}`, hint);
  }
  const positionOf = nameFinder(from.fields, settings);
  const namesAndValues = type.fields.flatMap((field) => {
    const position = positionOf(field.name);
    const own =
      position < 0 ? undefined : resolveCall("[]", [value, literal(from.fields[position].name, STRING)], context);
    return [literal(field.name, STRING), own ? assign(own, field.type, settings) : literal(null, field.type)];
  });
  const branch = { when: resolveCall("isnull", [value], context), result: literal(null, type) };
  return { kind: "case", type, branches: [branch], otherwise: resolveCall("named_struct", namesAndValues, context) };
}

function fieldsLineUp(from: DataType, to: DataType, rules: NameRules): boolean {
  if (from.kind !== to.kind) return true;
  const namesOf = (type: DataType): string =>
    JSON.stringify(type.kind === "struct" && type.fields.map(({ name }) => nameKey(name, rules)));
  const targets = childTypes(to);
  return namesOf(from) === namesOf(to) && childTypes(from).every((child, i) => fieldsLineUp(child, targets[i], rules));
}
