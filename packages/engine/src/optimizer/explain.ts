// A plan as text: one node a line, with its inputs indented below it.
import type { Attribute, Expr } from "../expressions/expr.ts";
import type { ScanPredicate } from "../io/scan-predicate.ts";
import { inputsOf, type NamedExpr, type Plan, type SortKey } from "../plan/plan.ts";
import { formatterOf } from "../text/format-value.ts";
import type { DataType, Schema } from "../types/data-type.ts";
import type { Settings } from "../types/settings.ts";
import { typeText } from "../types/type-text.ts";
import type { Value } from "../types/value.ts";

const VALUES_SHOWN = 5;
const IN_UTC: Settings = { ansi: true, caseSensitive: false, timeZone: "UTC", now: 0 };

export function explainPlan(plan: Plan, indent = ""): string {
  return [indent + nodeText(plan), ...inputsOf(plan).map((input) => explainPlan(input, `${indent}  `))].join("\n");
}

function nodeText(plan: Plan): string {
  switch (plan.kind) {
    case "scan": {
      const skipping = plan.predicates.map((predicate) => predicateText(predicate, plan.table.schema)).join(" AND ");
      return `Scan ${plan.table.label} [${namesOf(plan.output)}]${skipping && ` skipping by ${skipping}`}`;
    }
    case "values":
      return `Values ${plan.rows.length} rows [${namesOf(plan.output)}]`;
    case "shared":
      return `Shared [${namesOf(plan.output)}]`;
    case "filter":
      return `Filter ${exprText(plan.condition)}`;
    case "project":
      return `Project [${plan.columns.map(namedText).join(", ")}]`;
    case "aggregate": {
      const measures = plan.measures.map(({ call, distinct, filter }) => {
        const text = `${call.name}(${distinct ? "DISTINCT " : ""}${listText(call.args)})`;
        return filter ? `${text} FILTER ${exprText(filter)}` : text;
      });
      return `Aggregate by [${plan.keys.map(namedText).join(", ")}] [${measures.join(", ")}]`;
    }
    case "join":
      return `Join ${plan.type} on ${exprText(plan.condition)}`;
    case "window": {
      const calls = plan.calls.map(({ call }) => `${call.name}(${listText(call.args)})`);
      return `Window by [${listText(plan.partitionBy)}] in order [${orderText(plan.orderBy)}] [${calls.join(", ")}]`;
    }
    case "repartition":
      return `Repartition ${plan.count ?? "automatically"} by [${listText(plan.keys)}]`;
    case "recursion":
      return "Recursion";
    case "meter":
      return "Meter";
    case "union":
      return "Union";
    case "sort":
      return `Sort [${orderText(plan.keys)}]`;
    case "limit":
      return `Limit ${plan.count}${plan.offset > 0 ? ` offset ${plan.offset}` : ""}`;
    case "explode":
      return `Explode${plan.outer ? " outer" : ""} ${exprText(plan.list)}`;
  }
}

function namesOf(attributes: readonly Attribute[]): string {
  return attributes.map(({ name }) => name).join(", ");
}

function namedText({ attribute, expr }: NamedExpr): string {
  const text = exprText(expr);
  return text === attribute.name ? text : `${text} AS ${attribute.name}`;
}

function orderText(keys: readonly SortKey[]): string {
  return keys.map(({ expr, descending }) => exprText(expr) + (descending ? " DESC" : "")).join(", ");
}

function listText(exprs: readonly Expr[]): string {
  return exprs.map(exprText).join(", ");
}

function exprText(expr: Expr): string {
  switch (expr.kind) {
    case "literal":
      return valueText(expr.value, expr.type);
    case "column":
    case "variable":
      return expr.name;
    case "and":
    case "or":
      return `(${expr.args.map(exprText).join(` ${expr.kind.toUpperCase()} `)})`;
    case "coalesce":
      return `coalesce(${listText(expr.args)})`;
    case "case": {
      const branches = expr.branches.map(({ when, result }) => `WHEN ${exprText(when)} THEN ${exprText(result)}`);
      return `CASE ${branches.join(" ")} ELSE ${exprText(expr.otherwise)} END`;
    }
    case "in":
      return `${exprText(expr.operand)} IN ${setText(expr.values, expr.operand.type)}`;
    case "deferred":
      return expr.role;
    case "lambda":
      return `(${namesOf(expr.parameters)}) -> ${exprText(expr.body)}`;
    case "call":
      if (expr.name === "cast") return `CAST(${exprText(expr.args[0])} AS ${typeText(expr.type)})`;
      if (/^\w/.test(expr.name) || expr.args.length !== 2) return `${expr.name}(${listText(expr.args)})`;
      return `(${expr.args.map(exprText).join(` ${expr.name} `)})`;
  }
}

function predicateText(predicate: ScanPredicate, schema: Schema): string {
  if ("parts" in predicate)
    return `(${predicate.parts.map((part) => predicateText(part, schema)).join(` ${predicate.kind.toUpperCase()} `)})`;
  const { name } = schema[predicate.column];
  if (predicate.kind === "compare")
    return `${name} ${predicate.operator} ${valueText(predicate.value, predicate.type)}`;
  if (predicate.kind === "in") return `${name} IN ${setText(predicate.sortedValues, predicate.type)}`;
  return `${name} IS ${predicate.kind === "null" ? "" : "NOT "}NULL`;
}

function setText(values: readonly Value[], type: DataType): string {
  const shown = values.slice(0, VALUES_SHOWN).map((value) => valueText(value, type));
  return `(${shown.join(", ")}${values.length > VALUES_SHOWN ? `, and ${values.length - VALUES_SHOWN} more` : ""})`;
}

function valueText(value: Value, type: DataType): string {
  if (value === null) return "NULL";
  return type.kind === "string" ? `'${value}'` : formatterOf(type, IN_UTC)(value);
}
