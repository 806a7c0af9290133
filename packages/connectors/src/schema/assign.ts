import {
  castTo,
  childTypes,
  type DataType,
  type Expr,
  field,
  literal,
  newAttribute,
  resolveCall,
  resolveContextOf,
  type Settings,
  STRING,
  sameType,
} from "@sparquet/engine";
import { type NameRules, nameFinder, nameKey, requireColumn } from "./names.ts";

/** Casts a value for a table's column. Unlike a cast, it matches struct fields by name, at every depth. */
export function assign(value: Expr, type: DataType, settings: Settings): Expr {
  const from = value.type;
  if (sameType(from, type)) return value;
  const context = resolveContextOf(settings);
  if (fieldsLineUp(from, type, settings)) return castTo(value, type, context, "assign");
  if (from.kind === "struct" && type.kind === "struct") {
    const positionOf = nameFinder(from.fields, settings);
    const fields = type.fields.map(({ name, type }) => {
      const own = from.fields[positionOf(name)];
      return own ? assign(fieldOf(value, own.name, settings), type, settings) : literal(null, type);
    });
    const branch = { when: resolveCall("isnull", [value], context), result: literal(null, type) };
    return { kind: "case", type, branches: [branch], otherwise: structOf(type, fields, settings) };
  }
  const each = (name: string, collection: Expr, part: number): Expr => {
    const parameters = childTypes(collection.type).map((child) => newAttribute(field("item", child)));
    const body = assign({ ...parameters[part], kind: "variable" }, childTypes(type)[part], settings);
    return resolveCall(name, [collection, { kind: "lambda", type: body.type, parameters, body }], context);
  };
  if (type.kind === "array") return each("transform", value, 0);
  return each("transform_values", each("transform_keys", value, 0), 1);
}

/** `current` with the field at `path` set to `value`; with an empty path, the value alone. */
export function assignAt(current: Expr, path: readonly string[], value: Expr, settings: Settings): Expr {
  const { type } = current;
  if (path.length === 0) return assign(value, type, settings);
  const fields = type.kind === "struct" ? type.fields : [];
  const position = requireColumn(fields, path[0], "merge to set", settings);
  const values = fields.map(({ name }) => fieldOf(current, name, settings));
  return structOf(type, values.with(position, assignAt(values[position], path.slice(1), value, settings)), settings);
}

function fieldOf(struct: Expr, name: string, settings: Settings): Expr {
  return resolveCall("[]", [struct, literal(name, STRING)], resolveContextOf(settings));
}

function structOf(type: DataType, values: readonly Expr[], settings: Settings): Expr {
  const namesAndValues = fieldNames(type).flatMap((name, i) => [literal(name, STRING), values[i]]);
  return resolveCall("named_struct", namesAndValues, resolveContextOf(settings));
}

function fieldNames(type: DataType): string[] {
  return type.kind === "struct" ? type.fields.map(({ name }) => name) : [];
}

function fieldsLineUp(from: DataType, to: DataType, rules: NameRules): boolean {
  if (from.kind !== to.kind) return true;
  const namesOf = (type: DataType): string => JSON.stringify(fieldNames(type).map((name) => nameKey(name, rules)));
  const targets = childTypes(to);
  return namesOf(from) === namesOf(to) && childTypes(from).every((child, i) => fieldsLineUp(child, targets[i], rules));
}
