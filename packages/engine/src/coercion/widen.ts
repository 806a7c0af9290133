// The type in which values of different types meet.
import {
  arrayType,
  DAY_TIME_UNITS,
  type DataType,
  DOUBLE,
  field,
  isFloating,
  isIntegral,
  isNumeric,
  LONG,
  mapType,
  NULL,
  structType,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  YEAR_MONTH_UNITS,
} from "../types/data-type.ts";
import { isAtomic, isDatetime, isUnitInterval } from "../types/families.ts";
import type { Settings } from "../types/settings.ts";
import { asDecimal, widerDecimal } from "./decimals.ts";

const NUMERIC_ORDER: readonly string[] = ["byte", "short", "int", "long", "float", "double"];
const UNIT_ORDER: readonly string[] = [...YEAR_MONTH_UNITS, ...DAY_TIME_UNITS];

/** For the branches of a `CASE`, the items of an array or an `IN`, and the columns of a union. */
export function widerType(types: readonly DataType[], settings: Settings): DataType | undefined {
  // Without ANSI mode a string takes in types that have nothing else in common, so it goes first.
  let wider: DataType | undefined = (!settings.ansi && types.find((type) => type.kind === "string")) || NULL;
  for (const type of types) wider &&= widerOfTwo(wider, type, settings, true);
  return wider;
}

/** For the operands of a comparison or of arithmetic, where a string is read as whatever is beside it. */
export function operandsType(a: DataType, b: DataType, settings: Settings): DataType | undefined {
  if ((a.kind === "string") === (b.kind === "string") || settings.ansi) {
    return widerOfTwo(a, b, settings, a.kind === "string" || b.kind === "string");
  }
  const [text, other] = a.kind === "string" ? [a, b] : [b, a];
  if (other.kind === "null") return text;
  if (other.kind === "decimal") return DOUBLE;
  return isAtomic(other) ? other : undefined;
}

function widerOfTwo(a: DataType, b: DataType, settings: Settings, promotesStrings: boolean): DataType | undefined {
  if (a === b || b.kind === "null") return a;
  if (a.kind === "null") return b;
  if (isNumeric(a) && isNumeric(b)) return widerNumeric(a, b, settings.ansi);
  if (a.kind === b.kind) return widerOfSameKind(a, b, settings, promotesStrings);
  if (isDatetime(a) && isDatetime(b))
    return a.kind === "timestamp" || b.kind === "timestamp" ? TIMESTAMP : TIMESTAMP_NTZ;
  if (!promotesStrings || (a.kind !== "string" && b.kind !== "string")) return undefined;
  const [text, other] = a.kind === "string" ? [a, b] : [b, a];
  if (!isAtomic(other)) return undefined;
  if (!settings.ansi) return other.kind === "binary" || other.kind === "boolean" ? undefined : text;
  if (isNumeric(other)) return isIntegral(other) ? LONG : DOUBLE;
  return isUnitInterval(other) ? undefined : other;
}

function widerNumeric(a: DataType, b: DataType, ansi: boolean): DataType {
  if (a.kind === "decimal" || b.kind === "decimal") {
    const [left, right] = [asDecimal(a), asDecimal(b)];
    return left && right ? widerDecimal(left, right) : DOUBLE;
  }
  if (ansi && isFloating(a) !== isFloating(b)) return DOUBLE;
  return NUMERIC_ORDER.indexOf(a.kind) >= NUMERIC_ORDER.indexOf(b.kind) ? a : b;
}

function widerOfSameKind(a: DataType, b: DataType, settings: Settings, promotesStrings: boolean): DataType | undefined {
  const wider = (x: DataType, y: DataType): DataType | undefined => widerOfTwo(x, y, settings, promotesStrings);
  if (isUnitInterval(a) && isUnitInterval(b)) {
    const units = UNIT_ORDER.filter((unit) => [a.start, a.end, b.start, b.end].some((used) => used === unit));
    return { kind: a.kind, start: units[0], end: units.at(-1) } as DataType;
  }
  if (a.kind === "array" && b.kind === "array") {
    const element = wider(a.element, b.element);
    return element && arrayType(element, a.containsNull || b.containsNull);
  }
  if (a.kind === "map" && b.kind === "map") {
    const [key, value] = [wider(a.key, b.key), wider(a.value, b.value)];
    return key && value && mapType(key, value, a.valueContainsNull || b.valueContainsNull);
  }
  if (a.kind !== "struct" || b.kind !== "struct") return a;
  if (a.fields.length !== b.fields.length) return undefined;
  const fields = a.fields.map(({ name, type, nullable }, index) => {
    const other = b.fields[index];
    const sameName = settings.caseSensitive ? name === other.name : name.toLowerCase() === other.name.toLowerCase();
    const common = sameName ? wider(type, other.type) : undefined;
    return common && field(name, common, nullable || other.nullable);
  });
  return fields.every((common) => common !== undefined) ? structType(fields) : undefined;
}
