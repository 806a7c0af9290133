// With column mapping, files know each field by a physical name and an id, which a rename does not change.
import {
  allJsonFields,
  arrayType,
  type DataType,
  fail,
  type JsonField,
  type JsonStruct,
  type JsonType,
  mapType,
  quoteName,
  structType,
  typeFromJson,
} from "@sparquet/engine";
import type { NumberedField } from "../schema/field-ids.ts";
import type { Configuration } from "./actions.ts";

const PHYSICAL_NAME = "delta.columnMapping.physicalName";
const ID = "delta.columnMapping.id";
const MAX_ID = "delta.columnMapping.maxColumnId";

export function storedSchemaOf({ fields }: JsonStruct, withIds: boolean): NumberedField[] {
  const storedType = (type: JsonType): DataType => {
    if (typeof type === "string" || type.type === "udt") return typeFromJson(type);
    if (type.type === "struct") return structType(storedSchemaOf(type, withIds));
    if (type.type === "array") return arrayType(storedType(type.elementType), type.containsNull);
    return mapType(storedType(type.keyType), storedType(type.valueType), type.valueContainsNull);
  };
  return fields.map(({ name, type, nullable, metadata }) => {
    const [physicalName, id] = [metadata?.[PHYSICAL_NAME], metadata?.[ID]];
    if (typeof physicalName !== "string" || typeof id !== "number") {
      fail("DELTA_MISSING_COLUMN_ID", `The table maps its columns, but ${quoteName(name)} has no physical name or id.`);
    }
    return { name: physicalName, type: storedType(type), nullable, fieldId: withIds ? id : undefined };
  });
}

/** Gives each new field a physical name and an id that the table has never used. */
export function mapNewFields(
  schema: JsonStruct,
  configuration: Configuration,
): { jsonSchema: JsonStruct; configuration: Configuration } {
  const jsonSchema = structuredClone(schema);
  const fields: { metadata?: JsonField["metadata"] }[] = allJsonFields(jsonSchema);
  let maxId = Math.max(
    Number(configuration[MAX_ID] ?? 0),
    ...fields.map(({ metadata }) => Number(metadata?.[ID] ?? 0)),
  );
  for (const field of fields) {
    if (field.metadata?.[ID] !== undefined) continue;
    field.metadata = { ...field.metadata, [ID]: ++maxId, [PHYSICAL_NAME]: `col-${crypto.randomUUID()}` };
  }
  return { jsonSchema, configuration: { ...configuration, [MAX_ID]: String(maxId) } };
}
