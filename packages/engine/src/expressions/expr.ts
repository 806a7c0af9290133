// Bound expressions: every name is resolved, every type known, and every cast written out. Plain data.
import type { Span } from "../errors/sparquet-error.ts";
import { BOOLEAN, type DataType, type Field } from "../types/data-type.ts";
import type { Value } from "../types/value.ts";

/** A column of a plan, or a lambda's parameter. Its id is unique in the query, whatever its name. */
export interface Attribute extends Field {
  readonly id: number;
}

export interface Literal {
  readonly kind: "literal";
  readonly type: DataType;
  readonly value: Value;
}

export interface ColumnRef extends Attribute {
  readonly kind: "column";
}

/**
 * A scalar function of the registry. Operators and casts are calls too; the optimizer knows these by name:
 * `=`, `<=>`, `<`, `<=`, `>`, `>=`, `not`, `isnull`, `isnotnull` and `cast`.
 */
export interface Call {
  readonly kind: "call";
  readonly type: DataType;
  readonly name: string;
  readonly args: readonly Expr[];
  /** Plain data that the function's `resolve` left for its `compile`. */
  readonly options?: unknown;
  /** Where Spark's answer is not "when an argument is". */
  readonly nullable?: boolean;
  readonly span?: Span;
}

/** Each evaluates its arguments from left to right, and stops once the result is known. */
export interface ShortCircuit {
  readonly kind: "and" | "or" | "coalesce";
  readonly type: DataType;
  readonly args: readonly Expr[];
}

export interface Case {
  readonly kind: "case";
  readonly type: DataType;
  readonly branches: readonly { readonly when: Expr; readonly result: Expr }[];
  readonly otherwise: Expr;
}

/** `IN` over constants of the operand's type, which may include null. */
export interface InSet {
  readonly kind: "in";
  readonly type: DataType;
  readonly operand: Expr;
  readonly values: readonly Value[];
}

/** Only an argument of a call, which receives it as a function over values. `type` is the body's. */
export interface Lambda {
  readonly kind: "lambda";
  readonly type: DataType;
  readonly parameters: readonly Attribute[];
  readonly body: Expr;
}

interface LambdaVariable extends Attribute {
  readonly kind: "variable";
}

/** A window function or a subquery, which a plan node has to compute. None is left once a query is bound. */
export interface Deferred {
  readonly kind: "deferred";
  readonly role: "window" | "subquery";
  readonly identity: number;
  readonly type: DataType;
  /** All that it reads of the row. */
  readonly args: readonly Expr[];
  readonly nullable: boolean;
  /** The binder's own. */
  readonly lower: unknown;
}

export type Expr = Deferred | Literal | ColumnRef | Call | ShortCircuit | Case | InSet | Lambda | LambdaVariable;

let lastAttributeId = 0;

export function newAttribute({ name, type, nullable }: Field): Attribute {
  return { id: ++lastAttributeId, name, type, nullable };
}

export function literal(value: Value, type: DataType): Literal {
  return { kind: "literal", type, value };
}

export function columnRef({ id, name, type, nullable }: Attribute): ColumnRef {
  return { kind: "column", id, name, type, nullable };
}

export const TRUE: Literal = literal(true, BOOLEAN);
export const FALSE: Literal = literal(false, BOOLEAN);

export function allOf(conditions: readonly Expr[]): Expr {
  return conditions.length > 1 ? { kind: "and", type: BOOLEAN, args: conditions } : (conditions[0] ?? TRUE);
}

export function anyOf(conditions: readonly Expr[]): Expr {
  return conditions.length > 1 ? { kind: "or", type: BOOLEAN, args: conditions } : (conditions[0] ?? FALSE);
}

export function conjunctsOf(condition: Expr): Expr[] {
  if (condition.kind === "literal" && condition.value === true) return [];
  return condition.kind === "and" ? condition.args.flatMap(conjunctsOf) : [condition];
}
