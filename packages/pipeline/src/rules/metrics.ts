// Rules that measure a number and hold it to a threshold.
import {
  callSyntax,
  type DataType,
  DOUBLE,
  nameSyntax,
  type Relation,
  STRING,
  type Syntax,
  scalarSyntax,
  selectFrom,
  TIMESTAMP,
  type Value,
} from "@sparquet/engine";
import * as v from "valibot";
import type { Place } from "../document/place.ts";
import { choice, count, scalar } from "../document/schema.ts";
import { literalAt } from "../document/syntax.ts";
import { VALUE_FORMATS } from "./formats.ts";
import {
  bound,
  type Check,
  COLUMN_KEYS,
  COUNT_ROWS,
  columnNamesOf,
  connect,
  countKeys,
  countWhere,
  defineRule,
  type RuleDefinition,
  type RuleSite,
  requiredColumns,
} from "./rule.ts";
import { samplesWhere, sampleText } from "./samples.ts";
import { threshold, thresholdAt } from "./threshold.ts";

interface Measurement extends Pick<Check, "query" | "marks"> {
  /** The metric, and the rows to blame if it misses. */
  read(row: readonly Value[]): [value: number | null, rows?: number, samples?: readonly Value[]];
}

type Measure = (frame: Relation, site: RuleSite) => Measurement | Promise<Measurement>;

function defineMetric(type: string, keys: v.ObjectEntries, measure: Measure): RuleDefinition {
  return defineRule(
    type,
    { ...COLUMN_KEYS, must_be: threshold, warn: v.nullish(threshold), ...keys },
    async (_, frame, site) => {
      const { place, reporter } = site;
      const [mustBe, warn] = [place.at("must_be"), place.at("warn")];
      if (typeof mustBe.value === "number")
        reporter.differs("lenient-document", "must_be is a JSON number.", mustBe.origin);
      const [meets, isCalm] = [thresholdAt(mustBe), warn.isSet ? thresholdAt(warn) : () => true];
      const { read, ...measurement } = await measure(frame, site);
      return {
        ...measurement,
        judge(row) {
          const [metricValue, rows = 0, samples = []] = read(row);
          const passes = metricValue !== null && meets(metricValue);
          if (passes && isCalm(metricValue)) return { severity: "pass", failedCount: 0, metricValue, message: "" };
          const wanted = passes ? `should be ${warn.text}` : `must be ${mustBe.text}`;
          const message = `${type}(${columnNamesOf(place).join(", ")}) is ${metricValue}, and ${wanted}.${sampleText(samples)}`;
          return { severity: passes ? "warn" : "fail", failedCount: rows, metricValue, message };
        },
      };
    },
  );
}

function share(type: string, part: number, whole: number): [number, number] {
  return [type.endsWith("_percent") && whole > 0 ? (100 * part) / whole : part, part];
}

function cast(operand: Syntax, type: DataType): Syntax {
  return { kind: "cast", operand, type };
}

function ofRowsWhere(test: (column: Syntax, site: RuleSite) => Syntax): Measure {
  return (frame, site) => {
    const { place, type } = site;
    const [column] = requiredColumns(place);
    const where = test(column, site);
    return {
      query: selectFrom(frame, [countWhere(where), COUNT_ROWS, ...samplesWhere(column, where)]),
      marks: { where },
      read: ([part, whole, ...samples]) => [...share(type, Number(part), Number(whole)), samples],
    };
  };
}

function isAmong(column: Syntax, values: Place): Syntax {
  const items = values.items().map(literalAt);
  return items.length > 0 ? { kind: "call", name: "in", args: [column, ...items] } : scalarSyntax(false);
}

function isMissing(column: Syntax, { place }: RuleSite): Syntax {
  return callSyntax("or", callSyntax("isnull", column), isAmong(column, place.at("missing_values")));
}

function isInvalid(column: Syntax, site: RuleSite): Syntax {
  const { place: rule, reporter } = site;
  const not = (test: Syntax): Syntax => callSyntax("not", test);
  const text = cast(column, STRING);
  const length = callSyntax("length", text);
  const breaches: Record<string, (limit: Place) => Syntax> = {
    valid_values: (values) => not(isAmong(column, values)),
    invalid_values: (values) => isAmong(column, values),
    valid_regex: (pattern) => not(callSyntax("rlike", text, literalAt(pattern))),
    valid_format: (format) => not(callSyntax("rlike", text, scalarSyntax(VALUE_FORMATS[format.text.toLowerCase()]))),
    valid_min: (limit) => callSyntax("<", column, literalAt(limit)),
    valid_max: (limit) => callSyntax(">", column, literalAt(limit)),
    valid_length: (limit) => callSyntax("!=", length, literalAt(limit)),
    valid_min_length: (limit) => callSyntax("<", length, literalAt(limit)),
    valid_max_length: (limit) => callSyntax(">", length, literalAt(limit)),
  };
  const tests = Object.entries(breaches).flatMap(([key, breach]) => (rule.at(key).isSet ? breach(rule.at(key)) : []));
  if (tests.length === 0) reporter.warn("Without a key such as `valid_values`, no value is invalid.", rule.origin);
  return callSyntax("and", not(isMissing(column, site)), connect("or", tests));
}

/** Without columns, whole rows are the keys. */
const ofKeys: Measure = async (frame, { place, type, backend }) => {
  const isWhole = columnNamesOf(place).length === 0;
  const keys = isWhole ? (await backend.schemaOf(frame)).map(({ name }) => nameSyntax(name)) : requiredColumns(place);
  return {
    query: countKeys(frame, keys),
    read: ([rows, distinct, ...samples]) =>
      type === "distinct_count"
        ? [Number(distinct)]
        : [...share(type, Number(rows) - Number(distinct), Number(rows)), samples],
  };
};

function ofAggregate(aggregate: (column: Syntax) => Syntax): Measure {
  return (frame, { place }) => ({
    query: selectFrom(frame, [cast(aggregate(requiredColumns(place)[0]), DOUBLE)]),
    read: ([value]) => [value as number | null],
  });
}

function secondsSinceLatest(column: Syntax): Syntax {
  const seconds = (instant: Syntax): Syntax => cast(cast(instant, TIMESTAMP), DOUBLE);
  return callSyntax("-", seconds(callSyntax("current_timestamp")), seconds(callSyntax("max", column)));
}

const values = v.nullish(v.array(scalar));
const missingKeys = { missing_values: values };
const invalidKeys = {
  ...missingKeys,
  valid_values: values,
  invalid_values: values,
  valid_regex: v.nullish(v.string()),
  valid_format: v.nullish(choice(...Object.keys(VALUE_FORMATS))),
  valid_min: bound,
  valid_max: bound,
  valid_length: v.nullish(count),
  valid_min_length: v.nullish(count),
  valid_max_length: v.nullish(count),
};

export const METRIC_RULES: readonly RuleDefinition[] = [
  ...["missing_count", "missing_percent"].map((type) => defineMetric(type, missingKeys, ofRowsWhere(isMissing))),
  ...["invalid_count", "invalid_percent"].map((type) => defineMetric(type, invalidKeys, ofRowsWhere(isInvalid))),
  ...["distinct_count", "duplicate_count", "duplicate_percent"].map((type) => defineMetric(type, {}, ofKeys)),
  ...["min", "max", "avg", "mean", "sum", "stddev"].map((type) =>
    defineMetric(
      type,
      {},
      ofAggregate((column) => callSyntax(type, column)),
    ),
  ),
  defineMetric("freshness", {}, ofAggregate(secondsSinceLatest)),
];
