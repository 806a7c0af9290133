import type { Attribute, Expr } from "../expressions/expr.ts";
import type { ResolveContext } from "../functions/definition.ts";
import type { Table } from "../io/source.ts";
import type { CallSyntax, Frame, FrameColumn, Relation, RelationOf, Syntax } from "../sql/relation.ts";
import type { Settings } from "../types/settings.ts";

/** What a leaf of `tableLeavesOf` stands for, if anything. */
export type Catalog = (leaf: RelationOf<"table" | "read">) => Table | undefined;

/** The two binders call each other, and reach each other through this. */
export interface Environment extends ResolveContext {
  readonly catalog: Catalog;
  /** Innermost first. */
  readonly commonTables: readonly { readonly name: string; readonly bind: () => Frame }[];
  /** In a subquery, the columns of the queries around it, innermost first. */
  readonly outerTiers?: readonly (readonly FrameColumn[])[];
  /** The `WINDOW` clause of the select being bound. */
  readonly windows?: RelationOf<"select">["windows"];
  bindRelation(relation: Relation, environment: Environment): Frame;
  bindExpression(syntax: Syntax, scope: Scope): Bound;
}

export interface Bound {
  readonly expr: Expr;
  /** Spark's generated column name. Few are ever asked for. */
  text(): string;
}

/** What an expression can see. */
export interface Scope {
  readonly environment: Environment;
  /** A name is looked for in each in turn. `*` expands the first. */
  readonly tiers: readonly (readonly FrameColumn[])[];
  /** The parameters of the enclosing lambdas, innermost first. */
  readonly variables: readonly Attribute[];
  /** Binds a call of an aggregate function, or says why none may stand here. */
  aggregate(call: CallSyntax, scope: Scope): Bound;
}

export function bind(syntax: Syntax, scope: Scope): Bound {
  return scope.environment.bindExpression(syntax, scope);
}

export function bindInput({ input }: { readonly input: Relation }, environment: Environment): Frame {
  return environment.bindRelation(input, environment);
}

export function sameName(a: string, b: string, { caseSensitive }: Settings): boolean {
  return a === b || (!caseSensitive && a.length === b.length && a.toLowerCase() === b.toLowerCase());
}
