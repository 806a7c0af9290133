import type { Expr } from "./expr.ts";

export function childrenOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case "literal":
    case "column":
    case "variable":
      return [];
    case "case":
      return [...expr.branches.flatMap(({ when, result }) => [when, result]), expr.otherwise];
    case "in":
      return [expr.operand];
    case "lambda":
      return [expr.body];
    default:
      return expr.args;
  }
}

/** `change` also gets the child's position in `childrenOf`. */
export function mapChildren(expr: Expr, change: (child: Expr, position: number) => Expr): Expr {
  switch (expr.kind) {
    case "literal":
    case "column":
    case "variable":
      return expr;
    case "case": {
      const branches = expr.branches.map(({ when, result }, i) => ({
        when: change(when, 2 * i),
        result: change(result, 2 * i + 1),
      }));
      return { ...expr, branches, otherwise: change(expr.otherwise, 2 * branches.length) };
    }
    case "in":
      return { ...expr, operand: change(expr.operand, 0) };
    case "lambda":
      return { ...expr, body: change(expr.body, 0) };
    default:
      return { ...expr, args: expr.args.map(change) };
  }
}

/** Replaces, from the top down, each part for which `replace` gives something. */
export function replaceParts(expr: Expr, replace: (part: Expr) => Expr | undefined): Expr {
  return replace(expr) ?? mapChildren(expr, (child) => replaceParts(child, replace));
}

export function replaceColumns(expr: Expr, replacements: ReadonlyMap<number, Expr>): Expr {
  return replaceParts(expr, (part) => (part.kind === "column" ? replacements.get(part.id) : undefined));
}

export function somePart(expr: Expr, test: (part: Expr) => boolean): boolean {
  return test(expr) || childrenOf(expr).some((child) => somePart(child, test));
}

/** The ids of the columns that the expressions read, added to `ids`. */
export function columnIdsOf(exprs: readonly Expr[], ids: Set<number> = new Set()): Set<number> {
  for (const expr of exprs) {
    if (expr.kind === "column") ids.add(expr.id);
    else columnIdsOf(childrenOf(expr), ids);
  }
  return ids;
}

/** Text that is equal for two expressions exactly when they compute the same, however they were spelt. */
export function fingerprint(expr: Expr): string {
  return JSON.stringify(expr, (key, value) => {
    if (key === "span") return undefined;
    if (typeof value === "bigint" || Object.is(value, -0) || (typeof value === "number" && !Number.isFinite(value))) {
      return { number: String(value) };
    }
    return value?.kind === "column" || value?.kind === "variable" ? { id: value.id } : value;
  });
}

/** Whether Spark would report the expression as nullable. */
export function isNullable(expr: Expr): boolean {
  switch (expr.kind) {
    case "literal":
      return expr.value === null;
    case "column":
    case "variable":
    case "deferred":
      return expr.nullable;
    case "call":
      return expr.nullable ?? expr.args.some(isNullable);
    case "coalesce":
      return expr.args.every(isNullable);
    case "case":
      return isNullable(expr.otherwise) || expr.branches.some(({ result }) => isNullable(result));
    case "in":
      return isNullable(expr.operand) || expr.values.includes(null);
    default:
      return childrenOf(expr).some(isNullable);
  }
}
