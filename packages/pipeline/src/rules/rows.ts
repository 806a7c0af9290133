// Rules that each row passes or fails.
import { callSyntax, type Relation, type Syntax, scalarSyntax, selectFrom } from "@sparquet/engine";
import * as v from "valibot";
import type { Place } from "../document/place.ts";
import { name } from "../document/schema.ts";
import { columnAt, literalAt } from "../document/syntax.ts";
import {
  bound,
  type Check,
  COLUMN_KEYS,
  columnNamesOf,
  connect,
  countKeys,
  countWhere,
  defineRule,
  type RuleDefinition,
  requiredColumns,
  verdictOn,
} from "./rule.ts";
import { samplesWhere, sampleText } from "./samples.ts";

const notNull = defineRule("not_null", COLUMN_KEYS, (_, frame, { place }) => {
  const tests = requiredColumns(place).map((column) => callSyntax("isnull", column));
  return {
    query: selectFrom(frame, tests.map(countWhere)),
    marks: { where: connect("or", tests) },
    judge(counts) {
      const found = columnNamesOf(place).flatMap((column, at) => (counts[at] ? `${column} has ${counts[at]}` : []));
      return verdictOn(
        counts.reduce((sum: number, count) => sum + Number(count), 0),
        `Nulls: ${found.join(", ")}.`,
      );
    },
  };
});

const unique = defineRule("unique", COLUMN_KEYS, (_, frame, { place }) => {
  const keys = requiredColumns(place);
  return {
    query: countKeys(frame, keys),
    marks: { repeated: keys },
    judge([rows, distinct, ...samples]) {
      const repeats = Number(rows) - Number(distinct);
      return verdictOn(
        repeats,
        `Rows that repeat an earlier row's ${columnNamesOf(place).join(", ")}: ${repeats}.${sampleText(samples)}`,
      );
    },
  };
});

/** `sampled` is the value to show examples of. */
export function rowsWhere(frame: Relation, where: Syntax, problem: string, code?: string, sampled?: Syntax): Check {
  return {
    query: selectFrom(frame, [countWhere(where), ...(sampled ? samplesWhere(sampled, where) : [])]),
    marks: { where },
    code,
    judge: ([count, ...samples]) => verdictOn(Number(count), `${problem}: ${count}.${sampleText(samples)}`),
  };
}

const range = defineRule(
  "range",
  { column: name, min: bound, max: bound },
  ({ column }, frame, { place, reporter }) => {
    const operand = columnAt(place.at("column"));
    const beyond = (operator: string, limit: Place): Syntax[] =>
      limit.isSet ? [callSyntax(operator, operand, literalAt(limit))] : [];
    const [min, max] = [place.at("min"), place.at("max")];
    if (!min.isSet && !max.isSet) reporter.warn("Without `min` or `max`, this rule passes every value.", place.origin);
    const [low, high] = [min, max].map((limit) => (limit.isSet ? limit.text : "*"));
    const outside = connect("or", [...beyond("<", min), ...beyond(">", max)]);
    const check = rowsWhere(
      frame,
      outside,
      `Values of ${column} outside [${low}, ${high}]`,
      `range(${column},${low},${high})`,
      operand,
    );
    return {
      ...check,
      judge(row) {
        // The greatest sample, as text, is NaN whenever one is outside.
        if (row.includes("NaN"))
          reporter.differs("range-nan", `${column} has NaN, which is above every number.`, place.origin);
        return check.judge(row);
      },
    };
  },
);

const regex = defineRule("regex", { column: name, pattern: v.string() }, ({ column, pattern }, frame, { place }) => {
  const matches = callSyntax("rlike", columnAt(place.at("column")), scalarSyntax(pattern));
  const fails = callSyntax("not", callSyntax("<=>", matches, scalarSyntax(true)));
  return rowsWhere(
    frame,
    fails,
    `Values of ${column} that do not match ${pattern}`,
    `regex(${column},${pattern})`,
    columnAt(place.at("column")),
  );
});

export const ROW_RULES: readonly RuleDefinition[] = [notNull, unique, range, regex];
