// Shorthands for making plan nodes.
import { type Attribute, columnRef, type Expr, newAttribute } from "../expressions/expr.ts";
import { isNullable } from "../expressions/traverse.ts";
import type { Table } from "../io/source.ts";
import type { NamedExpr, Plan, Project, Scan } from "./plan.ts";

export function scanOf(table: Table): Scan {
  const { schema } = table;
  return {
    kind: "scan",
    table,
    columns: schema.map((_, index) => index),
    output: schema.map(newAttribute),
    predicates: [],
  };
}

export function named(name: string, expr: Expr): NamedExpr {
  return { attribute: newAttribute({ name, type: expr.type, nullable: isNullable(expr) }), expr };
}

export function passThrough(attribute: Attribute): NamedExpr {
  return { attribute, expr: columnRef(attribute) };
}

export function project(input: Plan, columns: readonly NamedExpr[]): Project {
  return { kind: "project", input, columns };
}
