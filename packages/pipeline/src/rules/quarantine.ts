// Splits the frame into the rows that some rule marks and the others.
import {
  aliasSyntax,
  arrayType,
  callSyntax,
  didYouMean,
  nameSyntax,
  type Relation,
  STRING,
  type Syntax,
  scalarSyntax,
  valueSyntax,
} from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import { withColumn } from "../steps/columns.ts";
import type { Reporter } from "../steps/step.ts";
import { COUNT_ROWS, connect } from "./rule.ts";
import type { LoweredRule } from "./validations.ts";

/** The rules that count, for both sides of the split. */
export function quarantineRules(outputs: Place, rules: readonly LoweredRule[], { differs }: Reporter): LoweredRule[] {
  const listed = outputs.at("invalid").at("rules").items();
  const codes = rules.map(({ code }) => code);
  const unknown = listed.find(({ text }) => !codes.includes(text));
  unknown?.fail(`No rule has the code "${unknown.text}".`, didYouMean(unknown.text, codes));
  const marking = rules.filter(({ marks }) => marks);
  const chosen = marking.filter(({ code }) => listed.length === 0 || listed.some(({ text }) => text === code));
  if (chosen.length < marking.length && outputs.at("valid").isSet) {
    differs("quarantine-scope", "A row that only an unlisted rule marks is valid.", outputs.origin);
  }
  const metric = chosen.find(({ type }) => /^(?:missing|invalid)_/.test(type));
  if (metric) differs("quarantine-metrics", "This rule marks rows for the quarantine.", metric.place.origin);
  return chosen;
}

export function quarantineSide(
  side: "valid" | "invalid",
  frame: Relation,
  rules: readonly LoweredRule[],
  annotate: Place,
): Relation {
  let input = frame;
  const helpers: string[] = [];
  const helper = (): string => {
    helpers.push(`__quarantine_${helpers.length}`);
    return helpers.at(-1) as string;
  };
  const isRepeated = (keys: readonly Syntax[]): Syntax => {
    const [size, ...copies] = [helper(), ...keys.map(helper)];
    const right: Relation = {
      kind: "select",
      input: frame,
      items: [aliasSyntax(COUNT_ROWS, size), ...keys.map((key, at) => aliasSyntax(key, copies[at]))],
      grouping: { kind: "keys", keys },
      having: callSyntax(">", COUNT_ROWS, scalarSyntax(1)),
    };
    const on = connect(
      "and",
      keys.map((key, at) => callSyntax("<=>", key, nameSyntax(copies[at]))),
    );
    input = { kind: "join", type: "left", left: input, right, on, build: "right" };
    return callSyntax("isnotnull", nameSyntax(size));
  };
  const tests = rules.map(({ marks }) =>
    marks && "repeated" in marks
      ? isRepeated(marks.repeated)
      : callSyntax("<=>", marks?.where as Syntax, scalarSyntax(true)),
  );
  const marked = connect("or", tests);
  let rows: Relation = { kind: "filter", input, condition: side === "invalid" ? marked : callSyntax("not", marked) };
  if (annotate.isSet) {
    const codes = tests.map((test, at) => callSyntax("when", test, scalarSyntax(rules[at].code)));
    const list =
      codes.length > 0
        ? callSyntax("array_compact", callSyntax("array", ...codes))
        : valueSyntax([], arrayType(STRING));
    rows = withColumn(rows, annotate.text, list);
  }
  return { kind: "drop", input: rows, names: helpers };
}
