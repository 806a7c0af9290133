// The items of a SELECT: stars, generators, generated names and lateral aliases.
import type { Span } from "../errors/sparquet-error.ts";
import type { Expr } from "../expressions/expr.ts";
import { replaceParts } from "../expressions/traverse.ts";
import { named } from "../plan/build.ts";
import type { FrameColumn, Syntax } from "../sql/relation.ts";
import { located } from "./errors.ts";
import { bindGenerator, type Generator, isGeneratorCall } from "./generators.ts";
import { expandStar, findColumn, type Selected } from "./names.ts";
import { type Bound, bind, type Scope } from "./scope.ts";

export interface SelectItem {
  readonly column: FrameColumn;
  readonly expr: Expr;
  readonly span?: Span;
}

export interface SelectList {
  readonly items: readonly SelectItem[];
  readonly generators: readonly Generator["explode"][];
}

const CAST_FUNCTIONS = new Set(
  "boolean tinyint smallint int bigint float double decimal date timestamp binary string".split(" "),
);

export function bindSelectList(list: readonly Syntax[], input: Scope): SelectList {
  const items: SelectItem[] = [];
  const generators: Generator["explode"][] = [];
  const aliases: FrameColumn[] = [];
  const scope = { ...input, tiers: [...input.tiers, aliases] };

  // An outer query's column is not there to be passed on, so it is computed.
  const own = { ...input, environment: { ...input.environment, outerTiers: undefined } };

  const add = ({ name, expr, source }: Selected, span?: Span): FrameColumn => {
    const column = source
      ? { ...source, name, hidden: false }
      : { name, qualifier: [], attribute: named(name, expr).attribute };
    items.push({ column, expr, span });
    return column;
  };
  for (const item of list) {
    const [operand, names] = item.kind === "alias" ? [item.operand, item.names] : [item, undefined];
    if (item.kind === "star") {
      for (const selected of located(item, () => expandStar(item, input))) add(selected, item.span);
    } else if (isGeneratorCall(operand)) {
      const { explode, columns } = bindGenerator(operand, names, input);
      generators.push(explode);
      for (const selected of columns) add(selected, item.span);
    } else {
      const bound = bind(item, scope);
      const match = item.kind === "name" ? findColumn(item.parts, own) : undefined;
      const source = match?.fields.length === 0 ? match.column : undefined;
      const column = add({ name: columnName(item, bound, scope), expr: bound.expr, source }, item.span);
      if (names) aliases.push(column);
    }
  }
  return { items, generators };
}

/** A cast of a column keeps the column's name. */
export function columnName(item: Syntax, bound: Bound, scope: Scope): string {
  if (item.kind === "alias") return item.names[0];
  let inner: Syntax = item;
  while (inner.kind === "cast" || (inner.kind === "call" && CAST_FUNCTIONS.has(inner.name))) {
    inner = inner.kind === "cast" ? inner.operand : inner.args[0];
  }
  const isColumn = inner.kind === "name" && findColumn(inner.parts, scope);
  return (isColumn && inner.kind === "name" ? inner.parts.at(-1) : undefined) ?? bound.text();
}

export function isComputed({ column, expr }: SelectItem): boolean {
  return expr.kind !== "column" || expr.id !== column.attribute.id;
}

/** Writes out the items that an expression reads by their alias. */
export function inlineItems(expr: Expr, items: readonly SelectItem[]): Expr {
  return replaceParts(expr, (part) => {
    const item =
      part.kind === "column" && items.find((other) => other.column.attribute.id === part.id && isComputed(other));
    return item ? inlineItems(item.expr, items) : undefined;
  });
}
