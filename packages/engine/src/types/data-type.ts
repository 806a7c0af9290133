type IntegralKind = "byte" | "short" | "int" | "long";
type YearMonthUnit = "year" | "month";
type DayTimeUnit = "day" | "hour" | "minute" | "second";
export const YEAR_MONTH_UNITS: readonly YearMonthUnit[] = ["year", "month"];
export const DAY_TIME_UNITS: readonly DayTimeUnit[] = ["day", "hour", "minute", "second"];

export interface SimpleType {
  readonly kind:
    | IntegralKind
    | "null"
    | "boolean"
    | "float"
    | "double"
    | "binary"
    | "date"
    | "timestamp"
    | "timestamp_ntz"
    | "calendar_interval"
    | "variant";
}
interface StringType {
  readonly kind: "string";
  /** Absent for UTF8_BINARY. */
  readonly collation?: string;
}
export interface DecimalType {
  readonly kind: "decimal";
  readonly precision: number;
  readonly scale: number;
}
export interface YearMonthIntervalType {
  readonly kind: "year_month_interval";
  readonly start: YearMonthUnit;
  readonly end: YearMonthUnit;
}
export interface DayTimeIntervalType {
  readonly kind: "day_time_interval";
  readonly start: DayTimeUnit;
  readonly end: DayTimeUnit;
}
export interface ArrayType {
  readonly kind: "array";
  readonly element: DataType;
  readonly containsNull: boolean;
}
export interface MapType {
  readonly kind: "map";
  readonly key: DataType;
  readonly value: DataType;
  readonly valueContainsNull: boolean;
}
export interface StructType {
  readonly kind: "struct";
  readonly fields: Schema;
}

export type DataType =
  | SimpleType
  | StringType
  | DecimalType
  | YearMonthIntervalType
  | DayTimeIntervalType
  | ArrayType
  | MapType
  | StructType;

export interface Field {
  readonly name: string;
  readonly type: DataType;
  /** What Spark would report. Kernels never rely on it: they look at the data. */
  readonly nullable: boolean;
}
export type Schema = readonly Field[];

export const NULL: DataType = { kind: "null" };
export const BOOLEAN: DataType = { kind: "boolean" };
export const BYTE: DataType = { kind: "byte" };
export const SHORT: DataType = { kind: "short" };
export const INT: DataType = { kind: "int" };
export const LONG: DataType = { kind: "long" };
export const FLOAT: DataType = { kind: "float" };
export const DOUBLE: DataType = { kind: "double" };
export const STRING: DataType = { kind: "string" };
export const BINARY: DataType = { kind: "binary" };
export const DATE: DataType = { kind: "date" };
export const TIMESTAMP: DataType = { kind: "timestamp" };
export const TIMESTAMP_NTZ: DataType = { kind: "timestamp_ntz" };
export const CALENDAR_INTERVAL: DataType = { kind: "calendar_interval" };
export const VARIANT: DataType = { kind: "variant" };
export const YEAR_MONTH_INTERVAL: DataType = { kind: "year_month_interval", start: "year", end: "month" };
export const DAY_TIME_INTERVAL: DataType = { kind: "day_time_interval", start: "day", end: "second" };

export const MAX_DECIMAL_PRECISION = 38;
/** The precision of the decimal that Spark gives each integer type. */
export const INTEGRAL_DIGITS: Partial<Record<DataType["kind"], number>> = { byte: 3, short: 5, int: 10, long: 20 };

export function decimalType(precision: number, scale: number): DecimalType {
  return { kind: "decimal", precision, scale };
}

export function arrayType(element: DataType, containsNull = true): ArrayType {
  return { kind: "array", element, containsNull };
}

export function mapType(key: DataType, value: DataType, valueContainsNull = true): MapType {
  return { kind: "map", key, value, valueContainsNull };
}

export function structType(fields: Schema): StructType {
  return { kind: "struct", fields };
}

export function field(name: string, type: DataType, nullable = true): Field {
  return { name, type, nullable };
}

export function isIntegral({ kind }: DataType): boolean {
  return kind === "byte" || kind === "short" || kind === "int" || kind === "long";
}

export function isFloating({ kind }: DataType): boolean {
  return kind === "float" || kind === "double";
}

export function isNumeric(type: DataType): boolean {
  return isIntegral(type) || isFloating(type) || type.kind === "decimal";
}

export function isNested(type: DataType): type is ArrayType | MapType | StructType {
  return type.kind === "array" || type.kind === "map" || type.kind === "struct";
}

/** What an array holds, or a map's `struct<key, value>`. */
export function elementType(type: ArrayType | MapType): DataType {
  if (type.kind === "array") return type.element;
  return structType([field("key", type.key, false), field("value", type.value, type.valueContainsNull)]);
}

export function childTypes(type: DataType): readonly DataType[] {
  if (type.kind === "array") return [type.element];
  if (type.kind === "map") return [type.key, type.value];
  return type.kind === "struct" ? type.fields.map((child) => child.type) : [];
}

/** Whether the type, or any type inside it, passes the test. */
export function containsType(type: DataType, test: (type: DataType) => boolean): boolean {
  return test(type) || childTypes(type).some((child) => containsType(child, test));
}
