// Rules about the frame as a whole.
import { parseDataType, quoteName, selectFrom, typeText } from "@sparquet/engine";
import * as v from "valibot";
import { destination, mapOf, name, names } from "../document/schema.ts";
import { queryAt } from "../steps/sql.ts";
import { COUNT_ROWS, defineRule, type RuleDefinition, verdictOn } from "./rule.ts";
import { threshold, thresholdAt } from "./threshold.ts";

const limit = v.nullish(v.number());

const rowCount = defineRule(
  "row_count",
  { min: limit, max: limit, must_be: v.nullish(threshold) },
  ({ min, max }, frame, { place, reporter }) => {
    const mustBe = place.at("must_be");
    const meets = mustBe.isSet ? thresholdAt(mustBe) : () => true;
    if (mustBe.isSet) reporter.differs("honoured-key", "row_count is held to must_be.", mustBe.origin);
    return {
      query: selectFrom(frame, [COUNT_ROWS]),
      judge([count]) {
        const rows = Number(count);
        const passes = rows >= (min ?? 0) && rows <= (max ?? rows) && meets(rows);
        const wanted = mustBe.isSet ? mustBe.text : `within [${min ?? 0}, ${max ?? "*"}]`;
        return { ...verdictOn(Number(!passes), `The row count is ${rows}, and must be ${wanted}.`), metricValue: rows };
      },
    };
  },
);

const sqlKeys = {
  query: v.nullish(name),
  failed_rows: v.nullish(name),
  output: v.nullish(destination),
  error_message: v.nullish(v.string()),
  view_name: v.nullish(name),
};

const sql = defineRule("sql", sqlKeys, async (rule, frame, { place, frames, backend }) => {
  if (!rule.query === !rule.failed_rows) place.fail('A sql rule takes either "query" or "failed_rows".');
  if (rule.query && rule.output)
    place.at("output").fail('"output" gets the rows of "failed_rows", which this rule lacks.');
  const query = queryAt(
    place.atAny("query", "failed_rows"),
    new Map(frames).set(rule.view_name ?? "_validation_df", frame),
  );
  if (rule.failed_rows) {
    return {
      query: selectFrom(query, [COUNT_ROWS]),
      failedRows: query,
      judge: ([count]) => ({
        ...verdictOn(Number(count), rule.error_message ?? `Rows that fail: ${count}.`),
        metricValue: Number(count),
      }),
    };
  }
  const [first] = await backend.schemaOf(query);
  if (first.type.kind !== "boolean")
    place.at("query").fail(`The query must give a boolean, not ${typeText(first.type)}.`);
  return {
    query,
    judge: ([answer]) => verdictOn(Number(answer !== true), rule.error_message ?? "The query is not true."),
  };
});

const TYPE_ALIASES = new Map([
  ["text", "string"],
  ["str", "string"],
  ["varchar", "string"],
  ["bool", "boolean"],
]);

const schemaKeys = {
  required_columns: v.nullish(names),
  forbidden_columns: v.nullish(names),
  column_types: v.nullish(mapOf(name)),
};

const schema = defineRule("schema", schemaKeys, async (rule, frame, { place, backend }) => {
  const types = new Map((await backend.schemaOf(frame)).map(({ name, type }) => [name, type]));
  const missing = (column: string): string => `${quoteName(column)} is missing`;
  const mistyped = place
    .at("column_types")
    .entries()
    .flatMap(([column, { text, origin }]) => {
      const found = types.get(column);
      const wanted = parseDataType(TYPE_ALIASES.get(text.toLowerCase()) ?? text, origin);
      // Sparquet compares no precision or scale.
      const matches =
        found && (wanted.kind === "decimal" ? found.kind === "decimal" : typeText(found) === typeText(wanted));
      return matches ? [] : found ? `${quoteName(column)} is ${typeText(found)}, not ${text}` : missing(column);
    });
  const problems = [
    ...(rule.required_columns ?? []).filter((column) => !types.has(column)).map(missing),
    ...(rule.forbidden_columns ?? [])
      .filter((column) => types.has(column))
      .map((column) => `${quoteName(column)} is forbidden`),
    ...mistyped,
  ];
  return { judge: () => verdictOn(problems.length, `${problems.join("; ")}.`) };
});

export const FRAME_RULES: readonly RuleDefinition[] = [rowCount, sql, schema];
