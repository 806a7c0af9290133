import type { DataType, DayTimeIntervalType, YearMonthIntervalType } from "./data-type.ts";
import { isNested } from "./data-type.ts";

export function isTimestamp({ kind }: DataType): boolean {
  return kind === "timestamp" || kind === "timestamp_ntz";
}

export function isDatetime(type: DataType): boolean {
  return type.kind === "date" || isTimestamp(type);
}

export function isUnitInterval(type: DataType): type is YearMonthIntervalType | DayTimeIntervalType {
  return type.kind === "year_month_interval" || type.kind === "day_time_interval";
}

export function isInterval(type: DataType): boolean {
  return isUnitInterval(type) || type.kind === "calendar_interval";
}

/** Spark's `AtomicType`. */
export function isAtomic(type: DataType): boolean {
  return !isNested(type) && type.kind !== "null" && type.kind !== "calendar_interval";
}
