// The server's types as ours.
import {
  arrayType,
  DAY_TIME_UNITS,
  type DataType,
  decimalType,
  field,
  mapType,
  notSupported,
  type Schema,
  type SimpleType,
  STRING,
  structType,
  YEAR_MONTH_UNITS,
} from "@sparquet/engine";

type Units = { readonly start: number; readonly end: number };

/** Only the member that `kind` names is set. */
export interface WireType {
  readonly kind?: DataType["kind"] | "char" | "varchar";
  readonly decimal: { readonly precision: number; readonly scale: number };
  readonly string: { readonly collation: string };
  readonly year_month_interval: Units;
  readonly day_time_interval: Units;
  readonly array: { readonly element: WireType; readonly containsNull: boolean };
  readonly map: { readonly key: WireType; readonly value: WireType; readonly valueContainsNull: boolean };
  readonly struct: { readonly fields: readonly { name: string; type: WireType; nullable: boolean }[] };
}

export function schemaOfWire({ struct }: WireType): Schema {
  return struct.fields.map(({ name, type, nullable }) => field(name, typeOfWire(type, name), nullable));
}

function typeOfWire(type: WireType, column: string): DataType {
  const { kind, decimal, array, map } = type;
  switch (kind) {
    case undefined:
      return notSupported(`The cluster's type of the column ${column}`, "Cast the column, or drop it.");
    case "char":
    case "varchar":
      return STRING;
    case "string":
      return /^(?:UTF8_BINARY)?$/.test(type.string.collation) ? STRING : { kind, collation: type.string.collation };
    case "decimal":
      return decimalType(decimal.precision, decimal.scale);
    case "year_month_interval":
      return { kind, start: YEAR_MONTH_UNITS[type[kind].start], end: YEAR_MONTH_UNITS[type[kind].end] };
    case "day_time_interval":
      return { kind, start: DAY_TIME_UNITS[type[kind].start], end: DAY_TIME_UNITS[type[kind].end] };
    case "array":
      return arrayType(typeOfWire(array.element, column), array.containsNull);
    case "map":
      return mapType(typeOfWire(map.key, column), typeOfWire(map.value, column), map.valueContainsNull);
    case "struct":
      return structType(schemaOfWire(type));
    default:
      return { kind } satisfies SimpleType;
  }
}
