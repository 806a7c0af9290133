import type { Column } from "../columns/column.ts";
import type { Call, Expr } from "../expressions/expr.ts";
import type { Implementation, KernelContext } from "../expressions/implementation.ts";
import type { DataType } from "../types/data-type.ts";
import type { Settings } from "../types/settings.ts";
import type { Value } from "../types/value.ts";
import type { WindowLayout } from "./window-layout.ts";

/** What the binder lends to whoever resolves a call. */
export interface ResolveContext {
  readonly settings: Settings;
  /** The value of an expression that reads no column and is deterministic; otherwise `undefined`. */
  constant(expr: Expr): Value | undefined;
}

export interface CallSite extends ResolveContext {
  /** The name or alias that was called, in lower case. */
  readonly name: string;
  readonly args: readonly Expr[];
  /** Resolves another function, for definitions that are rewrites. */
  call(name: string, ...args: Expr[]): Expr;
}

export interface Signature {
  /** The types that the arguments are implicitly cast to; one that cannot be is a `DATATYPE_MISMATCH`. */
  readonly args: readonly DataType[];
  readonly returns: DataType;
  readonly options?: unknown;
  readonly nullable?: boolean;
}

interface FunctionBase {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly arity: number | readonly [min: number, max: number];
  /** Spark's generated column name, from those of the arguments. The default is `name(a, b)`. */
  display?(args: readonly string[], site: CallSite): string;
}

export interface ScalarFunction extends FunctionBase {
  readonly kind: "scalar";
  /** With `propagate`, the default, a null argument gives null, and neither later arguments nor the function run. */
  readonly nulls?: "propagate" | "accept";
  /** The last argument is evaluated first, as Spark does with a divisor. That decides which error a row meets. */
  evaluatesBackwards?(call: Call): boolean;
  /** For a function that takes named arguments: its parameters in order, each with its default if it has one. */
  readonly parameters?: Readonly<Record<string, string | null | undefined>>;
  /** Later arguments are evaluated, and may fail, even after a null one. */
  readonly evaluatesAll?: boolean;
  /** A row on which an argument fails gives null. */
  readonly catchesFailures?: boolean;
  /** Two calls with equal arguments may differ. */
  readonly volatile?: boolean;
  /** A small argument can ask for a huge result, so it never runs on a dictionary's entries, which no row may have. */
  readonly expands?: boolean;
  /** The types of the parameters of the lambda at `position`, given the arguments that are bound so far. */
  lambdaParameters?(
    args: readonly (Expr | undefined)[],
    position: number,
    parameterCount: number,
    settings: Settings,
  ): readonly DataType[];
  /** Gives the types, or another expression that the call stands for. */
  resolve(types: readonly DataType[], site: CallSite): Signature | Expr;
  /** Called once for each use in each thread, so it may hold state. Absent when `resolve` always rewrites. */
  compile?(call: Call, context: KernelContext): Implementation;
}

/** A resolved aggregate or window function. */
export interface AggregateCall {
  readonly name: string;
  readonly args: readonly Expr[];
  readonly type: DataType;
  readonly options?: unknown;
}

/** The running state of one aggregate for many groups, which are numbered from 0 in order of first appearance. */
export interface Accumulator {
  /** Adds the rows of `args`: row `i` belongs to `groups[i]`, which is below `groupCount`. */
  add(groups: Int32Array, groupCount: number, args: readonly Column[]): void;
  /** Each group's state, in a form that another accumulator can `merge`. */
  state(groupCount: number): Column[];
  /** States arrive in input order when the function is `ordered`. */
  merge(groups: Int32Array, groupCount: number, state: readonly Column[]): void;
  /** Each group's result. It may be asked for again after more rows are added. */
  result(groupCount: number): Column;
  /** A hint of how many groups there will be. */
  reserve?(groupCount: number): void;
  /** Adds to each flagged group, in order, the group before it. Running totals take linear time with it. */
  accumulate?(continues: Uint8Array): void;
}

export interface AggregateSite extends CallSite {
  /** The keys of `WITHIN GROUP`. */
  readonly withinGroup: readonly (Ordering & { readonly expr: Expr })[];
  readonly distinct: boolean;
}

export interface AggregateSignature extends Signature {
  /** What the accumulator is given, made from the cast arguments. The default is those. */
  inputs?(args: readonly Expr[]): Expr[];
}

export interface Ordering {
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

export interface AggregateFunction extends FunctionBase {
  readonly kind: "aggregate";
  /** The result depends on the order of the rows. */
  readonly ordered?: boolean;
  /** The position of the argument that `IGNORE NULLS` sets to true. */
  readonly ignoreNullsAt?: number;
  /** Present when the function takes `WITHIN GROUP`: how Spark shows a key of that clause in a column name. */
  displayOrder?(key: string, ordering: Ordering): string;
  /** As a window function, it takes neither an order nor a frame. */
  needsWholePartition?(call: AggregateCall): boolean;
  resolve(types: readonly DataType[], site: AggregateSite): AggregateSignature;
  accumulator(call: AggregateCall, settings: Settings): Accumulator;
}

export interface WindowFunction extends FunctionBase, Pick<AggregateFunction, "resolve" | "ignoreNullsAt"> {
  readonly kind: "window";
  /** For a function that takes no frame, the one that Spark shows in its name. */
  fixedFrame?(call: AggregateCall): string;
  /** The arguments and the result are in the layout's order. */
  evaluate(call: AggregateCall, args: readonly Column[], layout: WindowLayout): Column;
}

export type FunctionDefinition = ScalarFunction | AggregateFunction | WindowFunction;

export function defineWindowFunction(definition: Omit<WindowFunction, "kind">): WindowFunction {
  return { kind: "window", ...definition };
}

export function defineFunction(definition: Omit<ScalarFunction, "kind">): ScalarFunction {
  return { kind: "scalar", ...definition };
}

export function defineAggregate(definition: Omit<AggregateFunction, "kind">): AggregateFunction {
  return { kind: "aggregate", ...definition };
}
