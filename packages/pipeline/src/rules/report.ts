import { aliasSyntax, parseSchema, type Relation, scalarSyntax, type Value, valueSyntax } from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import type { ValidationResult } from "../result.ts";
import { columnNamesOf } from "./rule.ts";
import type { LoweredRule } from "./validations.ts";

const COLUMNS = `pipeline STRING, rule_type STRING, check_name STRING, target STRING, rule_params STRING, severity STRING,
  passed BOOLEAN, failed_count BIGINT, rows_read BIGINT, metric_value DOUBLE, message STRING, validated_at TIMESTAMP`;

/** The keys that Sparquet repeats in `rule_params`, in its order. */
const REPORTED_KEYS = [
  "code",
  "failed_rows",
  "max",
  "min",
  "must_be",
  "pattern",
  "query",
  "valid_format",
  "valid_values",
  "warn",
];

interface ReportedRun {
  readonly name: string;
  readonly rowsRead: number;
  readonly validationResults: readonly ValidationResult[];
}

/** One row for each result. */
export function reportOf(rules: readonly LoweredRule[], run: ReportedRun, now: number): Relation {
  const schema = parseSchema(COLUMNS);
  const rows = run.validationResults.map((result, at): Value[] => {
    const { place } = rules[at];
    const { ruleType, checkName, severity, passed, failedCount, metricValue, message } = result;
    const about = [run.name, ruleType, checkName, columnNamesOf(place).join(", "), parametersOf(place)];
    return [...about, severity, passed, failedCount, run.rowsRead, metricValue, message, now];
  });
  // VALUES needs a row to have types, so a row of nulls leads and is skipped.
  const typed = [schema.map(() => null), ...rows].map((row) =>
    schema.map(({ name, type }, at) => aliasSyntax(valueSyntax(row[at], type), name)),
  );
  return { kind: "limit", input: { kind: "values", rows: typed }, offset: scalarSyntax(1) };
}

/** JSON as Python writes it. */
function parametersOf(rule: Place): string {
  const write = (place: Place): string =>
    Array.isArray(place.value)
      ? `[${place.items().map(write).join(", ")}]`
      : (place.node?.digits ?? JSON.stringify(place.value));
  return `{${REPORTED_KEYS.filter((key) => rule.at(key).isSet)
    .map((key) => `"${key}": ${write(rule.at(key))}`)
    .join(", ")}}`;
}
