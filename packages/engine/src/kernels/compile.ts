// Turns expressions into functions of batches. Parts that are cheaper a column at a time are lifted out and computed
// first; the rest is fused into generated loops.
import {
  type Batch,
  type Column,
  type DictionaryColumn,
  dictionaryColumn,
  type IntegerColumn,
  layoutOf,
  type ScalarColumn,
} from "../columns/column.ts";
import { flatten } from "../columns/take.ts";
import { columnOf, repeater } from "../columns/values.ts";
import { isSparquetError, locate } from "../errors/sparquet-error.ts";
import {
  type Attribute,
  type Call,
  type Case,
  type ColumnRef,
  type Expr,
  type Literal,
  literal,
} from "../expressions/expr.ts";
import type { Implementation, KernelContext, OverColumns } from "../expressions/implementation.ts";
import { columnIdsOf, replaceParts, somePart } from "../expressions/traverse.ts";
import { INT } from "../types/data-type.ts";
import { definitionOf, expressionNumbering, sizeOf, soleColumnOf, standsAlone } from "./analysis.ts";
import { type ColumnLookup, filterKernel, type Implementer, type Kernel, projectionKernel } from "./kernel.ts";
import { dictionaryWatcher, perEntry } from "./per-entry.ts";

// V8 stops inlining, and then optimizing, in a function that is too long.
const NODES_FOR_EACH_KERNEL = 48;

type Fuse<Result> = (exprs: readonly Expr[], implementationOf: Implementer) => Kernel<Result>;

/** The columns that it gives last until its next call, or the end of the scratch scope. */
export function compileExpressions(
  exprs: readonly Expr[],
  inputs: readonly Attribute[],
  context: KernelContext,
): (batch: Batch) => Column[] {
  return overBatches(exprs, inputs, context, fuseProjection);
}

/** Gives the numbers of the rows for which the condition is true. */
export function compileFilter(
  condition: Expr,
  inputs: readonly Attribute[],
  context: KernelContext,
): (batch: Batch) => Int32Array {
  return overBatches([condition], inputs, context, ([lifted], implementationOf) =>
    filterKernel(lifted, implementationOf),
  );
}

function overBatches<Result>(
  exprs: readonly Expr[],
  inputs: readonly Attribute[],
  context: KernelContext,
  fuse: Fuse<Result>,
): (batch: Batch) => Result {
  const positions = new Map(inputs.map(({ id }, position) => [id, position]));
  const computedFrom = [...columnIdsOf(exprs.filter((expr) => expr.kind !== "column"))];
  const watchers = computedFrom.map(dictionaryWatcher);
  const implementationOf = implementer(context);
  const byDictionaries = new Map<string, Kernel<Result>>();
  let rowByRow: Kernel<Result> | undefined;

  return ({ columns, length }) => {
    const lookUp: ColumnLookup = (id) => columns[positions.get(id) as number];
    const dictionaries = computedFrom.filter((id, index) => watchers[index](lookUp(id)));
    const shape = dictionaries.join();
    const kernel = byDictionaries.get(shape) ?? liftAndFuse(exprs, new Set(dictionaries), implementationOf, fuse);
    byDictionaries.set(shape, kernel);
    try {
      return kernel(lookUp, length);
    } catch (error) {
      if (!isSparquetError(error)) throw error;
      // A lifted part also ran on entries and branches that no row reaches. Only a row can tell a real error.
      rowByRow ??= fuse(exprs, implementationOf);
      return rowByRow(lookUp, length);
    }
  };
}

/** One for each call, so that a volatile function keeps its sequence whichever kernel runs it. */
function implementer(context: KernelContext): Implementer {
  const volatile = new Map<Call, Implementation>();
  return (call) => {
    const definition = definitionOf(call);
    const implementation = volatile.get(call) ?? definition.compile?.(call, context);
    if (!implementation) throw new Error(`The function ${call.name} has no kernel.`);
    if (definition.volatile) volatile.set(call, implementation);
    return implementation;
  };
}

function liftAndFuse<Result>(
  exprs: readonly Expr[],
  dictionaries: ReadonlySet<number>,
  implementationOf: Implementer,
  fuse: Fuse<Result>,
): Kernel<Result> {
  // Lifted parts become columns with negative ids, in an order in which each needs only those before it.
  const lifted: Kernel<Column>[] = [];
  const references = new Map<number, ColumnRef>();
  const numberOf = expressionNumbering();
  const implementations = new Map<Call, Implementation>();
  const project = (parts: readonly Expr[]): Kernel<Column[]> => fuseProjection(parts.map(lift), implementationOf);

  function lift(expr: Expr): Expr {
    return replaceParts(expr, (part) => {
      if (part.kind === "column" || part.kind === "literal") return part;
      if (!standsAlone(part)) return undefined;
      const number = numberOf(part);
      const kernel = references.has(number) ? undefined : columnKernel(part);
      if (kernel)
        references.set(number, { kind: "column", id: -lifted.push(kernel), name: "", type: part.type, nullable: true });
      return references.get(number);
    });
  }

  function columnKernel(part: Expr): Kernel<Column> | undefined {
    const column = soleColumnOf(part);
    if (column !== undefined && dictionaries.has(column) && !somePart(part, expands))
      return dictionaryKernel(part, column, implementationOf);
    if (part.kind === "case" && choosesAmongTexts(part)) return labelKernel(part, project);
    if (part.kind !== "call") return undefined;
    const implementation = implementations.get(part) ?? implementationOf(part);
    implementations.set(part, implementation);
    return "columns" in implementation ? callKernel(part, implementation, project(part.args)) : undefined;
  }

  const fused = fuse(exprs.map(lift), implementationOf);
  return (inputOf, length) => {
    const results: Column[] = [];
    const lookUp: ColumnLookup = (id) => (id < 0 ? results[-id - 1] : inputOf(id));
    for (const kernel of lifted) results.push(kernel(lookUp, length));
    return fused(lookUp, length);
  };
}

function expands(expr: Expr): boolean {
  return expr.kind === "call" && !!definitionOf(expr).expands;
}

function callKernel({ span }: Call, { columns }: OverColumns, args: Kernel<Column[]>): Kernel<Column> {
  return (lookUp, length) => {
    const values = args(lookUp, length);
    try {
      return columns(values, length);
    } catch (error) {
      throw locate(error, { span });
    }
  };
}

function dictionaryKernel(expr: Expr, id: number, implementationOf: Implementer): Kernel<Column> {
  let { type } = expr;
  replaceParts(expr, (part) => {
    if (part.kind === "column") type = part.type;
    return undefined;
  });
  const overEntries = liftAndFuse([expr], new Set(), implementationOf, fuseProjection);
  const evaluate = perEntry(type, (entries) => overEntries(() => entries, entries.length)[0]);
  return (lookUp) => evaluate(lookUp(id) as DictionaryColumn);
}

function resultsOf({ branches, otherwise }: Case): Expr[] {
  return [...branches.map(({ result }) => result), otherwise];
}

function choosesAmongTexts(choice: Case): boolean {
  return layoutOf(choice.type) === "bytes" && resultsOf(choice).every((result) => result.kind === "literal");
}

/** A `CASE` of constant texts computes only a code, and gives a dictionary. */
function labelKernel(choice: Case, project: (parts: readonly Expr[]) => Kernel<Column[]>): Kernel<Column> {
  const labels = (resultsOf(choice) as Literal[]).map(({ value }) => value);
  const entries = columnOf(
    choice.type,
    labels.map((label) => label ?? ""),
  ) as ScalarColumn;
  const codeAt = (index: number): Literal => literal(labels[index] === null ? null : index, INT);
  const branches = choice.branches.map(({ when }, index) => ({ when, result: codeAt(index) }));
  const codes = project([{ kind: "case", type: INT, branches, otherwise: codeAt(branches.length) }]);
  return (lookUp, length) => {
    const { words, validity } = flatten(codes(lookUp, length)[0]) as IntegerColumn;
    if (validity) for (let i = 0; i < length; i++) if (validity[i] === 0) words[i] = 0;
    return dictionaryColumn(entries, words, validity);
  };
}

function fuseProjection(exprs: readonly Expr[], implementationOf: Implementer): Kernel<Column[]> {
  const groups: Expr[][] = [];
  let room = 0;
  const pickers = exprs.map((expr): ((computed: Column[][], lookUp: ColumnLookup, length: number) => Column) => {
    if (expr.kind === "column") return (_, lookUp) => lookUp(expr.id);
    if (expr.kind === "literal") {
      const repeat = repeater(expr.type, expr.value);
      return (_, __, length) => repeat(length);
    }
    if (room < sizeOf(expr)) {
      groups.push([]);
      room = NODES_FOR_EACH_KERNEL;
    }
    room -= sizeOf(expr);
    const group = groups.length - 1;
    const position = groups[group].push(expr) - 1;
    return (computed) => computed[group][position];
  });
  const kernels = groups.map((group) => projectionKernel(group, implementationOf));
  return (lookUp, length) => {
    const computed = kernels.map((kernel) => kernel(lookUp, length));
    return pickers.map((pick) => pick(computed, lookUp, length));
  };
}
