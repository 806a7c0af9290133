// Spark's types as a Parquet schema, in the standard layouts. All is optional but a map's key.
import {
  type DataType,
  type DecimalType,
  fail,
  notSupported,
  quoteName,
  type Schema,
  typeText,
} from "@sparquet/engine";
import type { NumberedField, NumberedType } from "../../schema/field-ids.ts";
import { Converted, Logical, Physical, Repetition, TimeUnit } from "../constants.ts";
import { type Fields, i8 } from "../thrift.ts";

export interface LeafLayout {
  readonly path: readonly string[];
  readonly type: DataType;
  readonly physical: number;
  readonly maxDefinition: number;
  readonly maxRepetition: number;
}

interface FileLayout {
  /** The `SchemaElement`s. */
  readonly elements: readonly Fields[];
  readonly leaves: readonly LeafLayout[];
}

export function layoutOfSchema(schema: Schema): FileLayout {
  const elements: Fields[] = [{ 4: "spark_schema", 5: schema.length }];
  const leaves: LeafLayout[] = [];

  const add = (
    path: readonly string[],
    type: NumberedType,
    definition: number,
    maxRepetition: number,
    fieldId: number | undefined,
    isKey = false,
  ): void => {
    const head = { 3: isKey ? Repetition.required : Repetition.optional, 4: path.at(-1), 9: fieldId };
    const maxDefinition = isKey ? definition : definition + 1;
    const inList = [maxDefinition + 1, maxRepetition + 1] as const;
    if (type.kind === "struct" && type.fields.length > 0) {
      elements.push({ ...head, 5: type.fields.length });
      for (const field of type.fields) addField(path, field, maxDefinition, maxRepetition);
    } else if (type.kind === "array") {
      elements.push(
        { ...head, 5: 1, ...annotated(Converted.list, Logical.list) },
        { 3: Repetition.repeated, 4: "list", 5: 1 },
      );
      add([...path, "list", "element"], type.element, ...inList, type.childIds?.[0]);
    } else if (type.kind === "map") {
      elements.push(
        { ...head, 5: 1, ...annotated(Converted.map, Logical.map) },
        { 3: Repetition.repeated, 4: "key_value", 5: 2 },
      );
      add([...path, "key_value", "key"], type.key, ...inList, type.childIds?.[0], true);
      add([...path, "key_value", "value"], type.value, ...inList, type.childIds?.[1]);
    } else {
      const [physical, annotation] = storedAs(type, path[0]);
      elements.push({ 1: physical, ...head, ...annotation });
      leaves.push({ path, type, physical, maxDefinition, maxRepetition });
    }
  };

  const addField = (parent: readonly string[], field: NumberedField, definition: number, repetition: number): void =>
    add([...parent, field.name], field.type, definition, repetition, field.fieldId);

  for (const field of schema) addField([], field, 0, 0);
  return { elements, leaves };
}

/** The fewest that hold every value, with its sign. */
export function decimalBytes({ precision }: DecimalType): number {
  return Math.ceil((precision * Math.log2(10) + 1) / 8);
}

function annotated(converted: number | undefined, logical: number, details: Fields = {}): Fields {
  return { 6: converted, 10: { [logical]: details } };
}

function storedAs(type: DataType, column: string): [physical: number, annotation?: Fields] {
  switch (type.kind) {
    case "null":
      return [Physical.int32, annotated(undefined, Logical.unknown)];
    case "boolean":
    case "float":
    case "double":
      return [Physical[type.kind]];
    case "byte":
      return [Physical.int32, annotated(Converted.int8, Logical.integer, { 1: i8(8), 2: true })];
    case "short":
      return [Physical.int32, annotated(Converted.int16, Logical.integer, { 1: i8(16), 2: true })];
    case "int":
    case "year_month_interval":
      return [Physical.int32];
    case "long":
    case "day_time_interval":
      return [Physical.int64];
    case "string":
      return [Physical.bytes, annotated(Converted.utf8, Logical.string)];
    case "binary":
      return [Physical.bytes];
    case "date":
      return [Physical.int32, annotated(Converted.date, Logical.date)];
    case "timestamp":
    case "timestamp_ntz": {
      const isInstant = type.kind === "timestamp";
      const details = { 1: isInstant, 2: { [TimeUnit.micros]: {} } };
      return [Physical.int64, annotated(isInstant ? Converted.timestampMicros : undefined, Logical.timestamp, details)];
    }
    case "decimal": {
      const { precision, scale } = type;
      const annotation = {
        7: scale,
        8: precision,
        ...annotated(Converted.decimal, Logical.decimal, { 1: scale, 2: precision }),
      };
      if (precision > 18) return [Physical.fixed, { 2: decimalBytes(type), ...annotation }];
      return [precision <= 9 ? Physical.int32 : Physical.int64, annotation];
    }
    case "variant":
      return notSupported(`Writing the variant column ${quoteName(column)} to Parquet`, "Convert it with to_json.");
    default:
      return fail(
        "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
        `Parquet cannot hold ${typeText(type)}, in the column ${quoteName(column)}.`,
      );
  }
}
