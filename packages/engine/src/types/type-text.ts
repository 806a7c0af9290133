import type { DataType } from "./data-type.ts";

const SPELLINGS: Partial<Record<DataType["kind"], string>> = {
  null: "void",
  byte: "tinyint",
  short: "smallint",
  long: "bigint",
  calendar_interval: "interval",
};

/** The type as `typeof` prints it. */
export function typeText(type: DataType): string {
  switch (type.kind) {
    case "string":
      return type.collation ? `string collate ${type.collation}` : "string";
    case "decimal":
      return `decimal(${type.precision},${type.scale})`;
    case "year_month_interval":
    case "day_time_interval":
      return type.start === type.end ? `interval ${type.start}` : `interval ${type.start} to ${type.end}`;
    case "array":
      return `array<${typeText(type.element)}>`;
    case "map":
      return `map<${typeText(type.key)},${typeText(type.value)}>`;
    case "struct":
      return `struct<${type.fields.map((field) => `${field.name}:${typeText(field.type)}`).join(",")}>`;
    default:
      return SPELLINGS[type.kind] ?? type.kind;
  }
}

/** Equality that ignores nullability. */
export function sameType(a: DataType, b: DataType): boolean {
  return a === b || (a.kind === b.kind && typeText(a) === typeText(b));
}
