import type { DataType } from "../types/data-type.ts";
import { firstIndexWhere } from "../types/search.ts";
import { comparatorOf, type Value } from "../types/value.ts";

export type ComparisonOperator = "=" | "<" | "<=" | ">" | ">=";

interface OnColumn {
  /** A position in the table's schema. */
  readonly column: number;
  readonly type: DataType;
}

/** A condition simple enough to test against statistics. Its values are never null. */
export type ScanPredicate =
  | (OnColumn & { readonly kind: "compare"; readonly operator: ComparisonOperator; readonly value: Value })
  | (OnColumn & { readonly kind: "in"; readonly sortedValues: readonly Value[] })
  | (OnColumn & { readonly kind: "null" | "not_null" })
  | { readonly kind: "and" | "or"; readonly parts: readonly ScanPredicate[] };

/** What is known of a column in a file, row group or page. Leave out whatever is not certain. */
export interface ColumnStatistics {
  /** Bounds on the non-null values in Spark's order, in which NaN is the greatest. They need not be reached. */
  readonly min?: Value;
  readonly max?: Value;
  readonly noNulls?: boolean;
  readonly onlyNulls?: boolean;
}

/** False only when no row with these statistics can pass all the predicates. */
export function mayMatch(
  predicates: readonly ScanPredicate[],
  statisticsOf: (column: number) => ColumnStatistics | undefined,
): boolean {
  const test = (predicate: ScanPredicate): boolean => {
    if ("parts" in predicate)
      return predicate.kind === "and" ? predicate.parts.every(test) : predicate.parts.some(test);
    return columnMayMatch(predicate, statisticsOf(predicate.column) ?? {});
  };
  return predicates.every(test);
}

/** The statistics of a column that holds one value, as a partition column does. */
export function constantStatistics(value: Value): ColumnStatistics {
  return value === null ? { onlyNulls: true } : { min: value, max: value, noNulls: true };
}

function columnMayMatch(predicate: ScanPredicate & OnColumn, statistics: ColumnStatistics): boolean {
  if (predicate.kind === "null") return !statistics.noNulls;
  if (statistics.onlyNulls) return false;
  const { min = null, max = null } = statistics;
  const compare = comparatorOf(predicate.type);
  const fromMin = (value: Value): number => (min === null ? 1 : compare(value, min));
  const toMax = (value: Value): number => (max === null ? 1 : compare(max, value));
  if (predicate.kind === "in") {
    const { sortedValues } = predicate;
    const first = firstIndexWhere(sortedValues.length, (index) => fromMin(sortedValues[index]) >= 0);
    return first < sortedValues.length && toMax(sortedValues[first]) >= 0;
  }
  if (predicate.kind !== "compare") return true;
  const { operator, value } = predicate;
  if (operator === "=") return fromMin(value) >= 0 && toMax(value) >= 0;
  const room = operator.startsWith("<") ? fromMin(value) : toMax(value);
  return operator.endsWith("=") ? room >= 0 : room > 0;
}
