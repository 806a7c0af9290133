import type { Call, Expr } from "../expressions/expr.ts";
import { childrenOf, fingerprint, mapChildren } from "../expressions/traverse.ts";
import type { AggregateCall, AggregateFunction, ScalarFunction } from "../functions/definition.ts";
import { findFunction } from "../registry/functions.ts";
import { NULL } from "../types/data-type.ts";

const NO_COLUMN = 0;
const SEVERAL_COLUMNS = -1;
const HOLE: Expr = { kind: "literal", type: NULL, value: null };

interface Facts {
  /** The count of nodes, with repeats. */
  readonly size: number;
  readonly volatile: boolean;
  /** The id of the one column that is read, or one of the two constants above. */
  readonly column: number;
  /** The lambda parameters that are used and not declared within. */
  readonly freeVariables: readonly number[];
}

// Expressions are immutable, and asking this of each node of a tree would otherwise take quadratic time.
const knownFacts = new WeakMap<Expr, Facts>();

export function definitionOf(call: Call): ScalarFunction {
  return findFunction(call.name) as ScalarFunction;
}

export function aggregateOf(call: AggregateCall): AggregateFunction {
  return findFunction(call.name) as AggregateFunction;
}

export function sizeOf(expr: Expr): number {
  return factsOf(expr).size;
}

export function isVolatile(expr: Expr): boolean {
  return factsOf(expr).volatile;
}

/** Whether it has a value by itself, outside any lambda around it. */
export function standsAlone(expr: Expr): boolean {
  return expr.kind !== "lambda" && factsOf(expr).freeVariables.length === 0;
}

export function isConstant(expr: Expr): boolean {
  return standsAlone(expr) && !isVolatile(expr) && factsOf(expr).column === NO_COLUMN;
}

/** The id of the column that alone decides the expression's value, if there is one. */
export function soleColumnOf(expr: Expr): number | undefined {
  const { column } = factsOf(expr);
  return column > 0 && standsAlone(expr) && !isVolatile(expr) ? column : undefined;
}

/** Gives equal expressions the same number. A volatile one equals only itself. */
export function expressionNumbering(): (expr: Expr) => number {
  const byNode = new Map<Expr, number>();
  const byText = new Map<string, number>();
  const numberOf = (expr: Expr): number => {
    let number = byNode.get(expr);
    if (number === undefined) {
      const isUnique = expr.kind === "in" || isVolatile(expr);
      const text = isUnique ? "" : `${childrenOf(expr).map(numberOf)}${fingerprint(mapChildren(expr, () => HOLE))}`;
      number = (isUnique ? undefined : byText.get(text)) ?? byNode.size;
      byText.set(text, number);
      byNode.set(expr, number);
    }
    return number;
  };
  return numberOf;
}

function factsOf(expr: Expr): Facts {
  const known = knownFacts.get(expr);
  if (known) return known;
  let size = 1;
  let volatile = expr.kind === "call" && !!definitionOf(expr).volatile;
  let column = expr.kind === "column" ? expr.id : expr.kind === "deferred" ? SEVERAL_COLUMNS : NO_COLUMN;
  let freeVariables: readonly number[] = expr.kind === "variable" ? [expr.id] : [];
  for (const child of childrenOf(expr).map(factsOf)) {
    size += child.size;
    volatile ||= child.volatile;
    if (child.column !== NO_COLUMN && child.column !== column)
      column = column === NO_COLUMN ? child.column : SEVERAL_COLUMNS;
    if (child.freeVariables.length > 0) freeVariables = [...new Set([...freeVariables, ...child.freeVariables])];
  }
  if (expr.kind === "lambda")
    freeVariables = freeVariables.filter((id) => !expr.parameters.some((own) => own.id === id));
  const facts = { size, volatile, column, freeVariables };
  knownFacts.set(expr, facts);
  return facts;
}
