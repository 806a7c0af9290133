// Iceberg's types and field ids, and Spark's types.
import {
  arrayType,
  BINARY,
  BOOLEAN,
  DATE,
  type DataType,
  DOUBLE,
  decimalType,
  FLOAT,
  fail,
  INT,
  LONG,
  mapType,
  notSupported,
  quoteName,
  type Schema,
  STRING,
  structType,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  typeText,
} from "@sparquet/engine";
import type { NumberedField, NumberedType } from "../schema/field-ids.ts";

interface IcebergField {
  readonly id: number;
  readonly name: string;
  readonly required: boolean;
  readonly type: IcebergType;
  readonly "initial-default"?: unknown;
}

export interface IcebergStruct {
  readonly type: "struct";
  readonly fields: readonly IcebergField[];
}

interface IcebergList {
  readonly type: "list";
  readonly "element-id": number;
  readonly element: IcebergType;
  readonly "element-required": boolean;
}

interface IcebergMap {
  readonly type: "map";
  readonly "key-id": number;
  readonly key: IcebergType;
  readonly "value-id": number;
  readonly value: IcebergType;
  readonly "value-required": boolean;
}

type IcebergType = string | IcebergStruct | IcebergList | IcebergMap;

export interface IcebergSchema extends IcebergStruct {
  readonly "schema-id": number;
}

const PRIMITIVES: Readonly<Record<string, DataType>> = {
  boolean: BOOLEAN,
  int: INT,
  long: LONG,
  float: FLOAT,
  double: DOUBLE,
  date: DATE,
  timestamp: TIMESTAMP_NTZ,
  timestamptz: TIMESTAMP,
  string: STRING,
  binary: BINARY,
};

/** By field id: the names under which files without ids hold each field. */
export type NameMapping = ReadonlyMap<number, readonly string[]>;

export function columnsOf({ fields }: IcebergStruct, mapping?: NameMapping): NumberedField[] {
  return fields.map(({ id, name, required, type, "initial-default": initial }) => {
    if (initial != null) notSupported(`The default value of the Iceberg column ${quoteName(name)}`);
    const mappedNames = mapping && (mapping.get(id) ?? []);
    return { name, type: sparkType(type, mapping), nullable: !required, fieldId: id, mappedNames };
  });
}

export function sparkType(type: IcebergType, mapping?: NameMapping): NumberedType {
  if (typeof type === "string") {
    const [, precision, scale] = /^decimal\(\s*(\d+)\s*,\s*(\d+)\s*\)$/.exec(type) ?? [];
    if (precision) return decimalType(Number(precision), Number(scale));
    if (type === "uuid") return { ...STRING, isUuid: true };
    return type.startsWith("fixed[") ? BINARY : (PRIMITIVES[type] ?? notSupported(`The Iceberg type ${type}`));
  }
  if (type.type === "struct") return structType(columnsOf(type, mapping));
  if (type.type === "list") return { ...arrayType(sparkType(type.element, mapping)), childIds: [type["element-id"]] };
  const map = mapType(sparkType(type.key, mapping), sparkType(type.value, mapping));
  return { ...map, childIds: [type["key-id"], type["value-id"]] };
}

/** What `previous` has keeps its id and whether it is required. The rest is optional, with ids from `nextId`. */
export function numbered(schema: Schema, previous: IcebergStruct | undefined, nextId: () => number): IcebergStruct {
  const typeOf = (type: DataType, before: IcebergType | undefined, name: string): IcebergType => {
    if (type.kind === "struct") return numbered(type.fields, before as IcebergStruct | undefined, nextId);
    if (type.kind === "array") {
      const list = (before ?? { type: "list", "element-id": nextId(), "element-required": false }) as IcebergList;
      return { ...list, element: typeOf(type.element, list.element, name) };
    }
    if (type.kind === "map") {
      const map = (before ?? {
        type: "map",
        "key-id": nextId(),
        "value-id": nextId(),
        "value-required": false,
      }) as IcebergMap;
      return { ...map, key: typeOf(type.key, map.key, name), value: typeOf(type.value, map.value, name) };
    }
    const own = primitiveName(type, name);
    return before !== undefined && primitiveName(sparkType(before), name) === own ? before : own;
  };
  const known = new Map(previous?.fields.map((field) => [field.name, field]));
  const heads = schema.map(({ name }) => known.get(name) ?? { id: nextId(), name, required: false });
  const fields = schema.map(({ name, type }, at) => ({
    ...heads[at],
    type: typeOf(type, known.get(name)?.type, name),
  }));
  return { ...previous, type: "struct", fields };
}

function primitiveName(type: DataType, column: string): string {
  if (type.kind === "decimal") return `decimal(${type.precision}, ${type.scale})`;
  if (type.kind === "byte" || type.kind === "short") return "int";
  return (
    Object.keys(PRIMITIVES).find((name) => PRIMITIVES[name].kind === type.kind) ??
    fail(
      "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
      `Iceberg cannot hold ${typeText(type)}, in the column ${quoteName(column)}.`,
      "Cast it to another type.",
    )
  );
}

/** A column, or a field of a struct at any depth. */
export function findField({ fields }: IcebergStruct, id: number): IcebergField | undefined {
  for (const field of fields) {
    const { type } = field;
    const found = field.id === id ? field : typeof type === "object" && type.type === "struct" && findField(type, id);
    if (found) return found;
  }
  return undefined;
}
