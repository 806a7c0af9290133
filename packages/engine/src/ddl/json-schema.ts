// Spark's JSON form of a schema, which Parquet footers and Delta logs hold.
import { fail } from "../errors/sparquet-error.ts";
import { arrayType, type DataType, field, mapType, type Schema, STRING, structType } from "../types/data-type.ts";
import { typeText } from "../types/type-text.ts";
import { parseDataType } from "./parse-type.ts";

export interface JsonField {
  readonly name: string;
  readonly type: JsonType;
  readonly nullable: boolean;
  readonly metadata?: Readonly<Record<string, unknown>>;
}
export interface JsonStruct {
  readonly type: "struct";
  readonly fields: readonly JsonField[];
}
export type JsonType =
  | string
  | JsonStruct
  | { readonly type: "array"; readonly elementType: JsonType; readonly containsNull: boolean }
  | {
      readonly type: "map";
      readonly keyType: JsonType;
      readonly valueType: JsonType;
      readonly valueContainsNull: boolean;
    }
  | { readonly type: "udt"; readonly sqlType: JsonType };

const JSON_NAMES: Partial<Record<DataType["kind"], string>> = {
  byte: "byte",
  short: "short",
  int: "integer",
  long: "long",
  string: "string",
};

export function schemaFromJson({ fields }: JsonStruct): Schema {
  return fields.map(({ name, type, nullable }) =>
    field(typeof name === "string" ? name : damaged(), typeFromJson(type), nullable),
  );
}

/** Fields that `previous` has too keep their metadata, such as comments. */
export function schemaToJson(schema: Schema, previous?: JsonType): JsonStruct {
  const earlier = new Map((partsOf(previous).fields ?? []).map((own) => [own.name, own]));
  const fields = schema.map(({ name, type, nullable }) => {
    const own = earlier.get(name);
    return { name, type: typeToJson(type, own?.type), nullable, metadata: own?.metadata ?? {} };
  });
  return { type: "struct", fields };
}

export function typeFromJson(json: JsonType): DataType {
  if (typeof json === "string") return /^(var)?char\(/.test(json) ? STRING : parseDataType(json);
  switch (json.type) {
    case "struct":
      return structType(schemaFromJson(json));
    case "array":
      return arrayType(typeFromJson(json.elementType), json.containsNull);
    case "map":
      return mapType(typeFromJson(json.keyType), typeFromJson(json.valueType), json.valueContainsNull);
    case "udt":
      return typeFromJson(json.sqlType);
    default:
      return damaged();
  }
}

function damaged(): never {
  return fail("INVALID_JSON_DATA_TYPE", "A schema in JSON has a field without a name or a known type.");
}

function typeToJson(type: DataType, previous?: JsonType): JsonType {
  const { elementType, keyType, valueType } = partsOf(previous);
  switch (type.kind) {
    case "struct":
      return schemaToJson(type.fields, previous);
    case "array":
      return { type: "array", elementType: typeToJson(type.element, elementType), containsNull: type.containsNull };
    case "map":
      return {
        type: "map",
        keyType: typeToJson(type.key, keyType),
        valueType: typeToJson(type.value, valueType),
        valueContainsNull: type.valueContainsNull,
      };
    default:
      return JSON_NAMES[type.kind] ?? typeText(type);
  }
}

type JsonParts = Partial<Pick<JsonStruct, "fields"> & Record<"elementType" | "keyType" | "valueType", JsonType>>;

function partsOf(json: JsonType | undefined): JsonParts {
  return typeof json === "object" ? (json as JsonParts) : {};
}

/** The fields at every depth. */
export function allJsonFields(json: JsonType | undefined): JsonField[] {
  if (typeof json !== "object") return [];
  const { fields = [], elementType, keyType, valueType } = partsOf(json);
  return [...fields, ...[...fields.map(({ type }) => type), elementType, keyType, valueType].flatMap(allJsonFields)];
}
