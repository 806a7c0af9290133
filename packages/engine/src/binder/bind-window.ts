import { castTo } from "../coercion/cast.ts";
import { fail } from "../errors/sparquet-error.ts";
import { quoteName } from "../errors/suggest.ts";
import { columnRef, type Expr, newAttribute } from "../expressions/expr.ts";
import { expressionsOf, mapExpressions } from "../plan/expressions.ts";
import type { FrameEdge, Plan, SortKey, Windowing } from "../plan/plan.ts";
import { findFunction } from "../registry/functions.ts";
import { resolveAggregate, resolveCall } from "../registry/resolve.ts";
import type { CallSyntax, Window } from "../sql/relation.ts";
import { type DataType, isNumeric } from "../types/data-type.ts";
import { bindAggregateCall } from "./bind-aggregate-call.ts";
import { deferred, hasWindow } from "./deferred.ts";
import { requireOrderable } from "./errors.ts";
import type { Bound } from "./scope.ts";
import { bind, type Scope, sameName } from "./scope.ts";

type WrittenFrame = NonNullable<Window["frame"]>;
type Edge = { readonly edge: FrameEdge<Expr>; readonly text: string };

const NO_INPUT: Plan = { kind: "values", rows: [], output: [] };

export function bindWindowCall(syntax: CallSyntax, over: Window, scope: Scope): Bound {
  const { environment } = scope;
  const window = namedWindow(over, scope);
  const definition = findFunction(syntax.name);
  if (definition?.kind === "scalar") {
    fail(
      "UNSUPPORTED_EXPR_FOR_WINDOW",
      `${quoteName(syntax.name)} is neither an aggregate nor a window function, so it takes no OVER.`,
    );
  }
  if (syntax.distinct)
    fail(
      "DISTINCT_WINDOW_FUNCTION_UNSUPPORTED",
      "A window function cannot take DISTINCT.",
      "size(collect_set(x) OVER ...) counts distinct values.",
    );
  const { args, withinGroup, filter, text: callText } = bindAggregateCall(syntax, scope);
  const { nullable, ...call } = resolveAggregate(syntax.name, args, environment, syntax.span, { withinGroup });
  const isFramed = window.orderBy.length > 0 || (window.frame && !coversPartition(window.frame));
  if (isFramed && definition?.kind === "aggregate" && definition.needsWholePartition?.(call)) {
    const message = `The window of ${quoteName(syntax.name)} takes neither ORDER BY nor a frame.`;
    fail("INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC", message);
  }
  const partitions = window.partitionBy.map((key) => bind(key, scope));
  const orderings = window.orderBy.map((key) => ({ ...key, ...bind(key.operand, scope) }));
  const orderBy = orderings.map(({ expr, descending, nullsFirst }): SortKey => ({ expr, descending, nullsFirst }));
  for (const { expr } of orderBy) requireOrderable(expr.type);
  if (definition?.kind === "window" && orderBy.length === 0) {
    fail("WINDOW_FUNCTION_WITHOUT_ORDER_BY", `${quoteName(syntax.name)} needs an ORDER BY in its window.`);
  }

  const frame = window.frame ?? defaultFrame(orderBy);
  const [from, to] = bindFrameEdges(frame, orderBy, scope);
  const writtenFrame = `${frame.unit.toUpperCase()} BETWEEN ${from.text} AND ${to.text}`;
  const frameText = (definition?.kind === "window" && definition.fixedFrame?.(call)) || writtenFrame;
  if (window.frame && frameText !== writtenFrame) {
    fail("WINDOW_FUNCTION_AND_FRAME_MISMATCH", `${quoteName(syntax.name)} has a frame of its own, and takes no other.`);
  }

  const attribute = { id: 0, name: syntax.name, type: call.type, nullable };
  const node: Windowing = {
    kind: "window",
    input: NO_INPUT,
    partitionBy: partitions.map(({ expr }) => expr),
    orderBy,
    calls: [{ attribute, call, filter, from: from.edge, to: to.edge }],
  };
  if (args.some(hasWindow)) fail("UNSUPPORTED_EXPR_FOR_WINDOW", "A window function cannot stand inside another.");
  return {
    expr: deferred("window", call.type, expressionsOf(node), nullable, (input, exprs) => {
      const remaining = [...exprs];
      const { calls, ...rest } = mapExpressions(node, () => remaining.shift() as Expr) as Windowing;
      const result = newAttribute(attribute);
      return { plan: { ...rest, input, calls: [{ ...calls[0], attribute: result }] }, expr: columnRef(result) };
    }),
    text() {
      const keys = orderings.map(
        (key) => `${key.text()} ${key.descending ? "DESC" : "ASC"} NULLS ${key.nullsFirst ? "FIRST" : "LAST"}`,
      );
      const clause = (name: string, items: string[]): string =>
        items.length > 0 ? `${name} ${items.join(", ")} ` : "";
      return `${callText()} OVER (${clause(
        "PARTITION BY",
        partitions.map((key) => key.text()),
      )}${clause("ORDER BY", keys)}${frameText})`;
    },
  };
}

function namedWindow(window: Window, { environment: { windows = [], settings } }: Scope): Window {
  let found = window;
  for (let hops = 0; found.name !== undefined; hops++) {
    const { name } = found;
    const definition = hops <= windows.length && windows.find((each) => sameName(each.name, name, settings));
    found = definition
      ? definition.window
      : fail("MISSING_WINDOW_SPECIFICATION", `There is no window ${quoteName(name)}.`);
  }
  return found;
}

function defaultFrame(orderBy: readonly SortKey[]): WrittenFrame {
  const from = { kind: "preceding" } as const;
  return orderBy.length > 0
    ? { unit: "range", from, to: { kind: "current_row" } }
    : { unit: "rows", from, to: { kind: "following" } };
}

function badFrame(reason: string, message: string): never {
  return fail(`DATATYPE_MISMATCH.${reason}`, message);
}

function bindFrameEdges({ unit, from, to }: WrittenFrame, orderBy: readonly SortKey[], scope: Scope): Edge[] {
  const { environment } = scope;
  const edges = [from, to].map((bound): Edge & { readonly distance: number } => {
    if (bound.kind === "current_row") {
      return {
        edge: unit === "rows" ? { kind: "rows", offset: 0 } : { kind: "peers" },
        text: "CURRENT ROW",
        distance: 0,
      };
    }
    const sign = bound.kind === "preceding" ? -1 : 1;
    const keyword = bound.kind.toUpperCase();
    if (!bound.offset)
      return {
        edge: { kind: "rows", offset: sign * Infinity },
        text: `UNBOUNDED ${keyword}`,
        distance: sign * Infinity,
      };
    const { expr, text } = bind(bound.offset, scope);
    const value =
      environment.constant(expr) ??
      fail("INVALID_SQL_SYNTAX.INVALID_WINDOW_FRAME_BOUNDARY", "A frame's offset must be a constant.");
    const distance = (sign * Number(value)) / 10 ** (expr.type.kind === "decimal" ? expr.type.scale : 0) + 0;
    if (unit === "rows" && expr.type.kind !== "int")
      badFrame("SPECIFIED_WINDOW_FRAME_UNACCEPTED_TYPE", "A ROWS frame takes INT offsets.");
    const edge: FrameEdge<Expr> =
      unit === "rows"
        ? { kind: "rows", offset: distance }
        : { kind: "value", limit: limitOf(orderBy, expr, sign, scope) };
    return { edge, text: `${text()} ${keyword}`, distance };
  });
  const [start, end] = edges.map(({ distance }) => distance);
  const hasOffsets = [from, to].every((bound) => bound.kind !== "current_row");
  if (start === Infinity || end === -Infinity || (hasOffsets && start > end)) {
    badFrame("SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON", "The frame starts after it ends.");
  }
  if (unit === "range" && orderBy.length === 0 && (start !== -Infinity || end !== Infinity))
    badFrame("RANGE_FRAME_WITHOUT_ORDER", "A RANGE frame needs an ORDER BY.");
  return edges;
}

function takesOffset(key: DataType, offset: DataType): boolean {
  if (isNumeric(key)) return isNumeric(offset);
  if (key.kind === "date") return offset.kind === "int" || offset.kind.endsWith("_interval");
  return key.kind.startsWith("timestamp")
    ? offset.kind.endsWith("_interval")
    : key.kind.endsWith("_interval") && key.kind === offset.kind;
}

/** The value of the order's key at which a `RANGE` frame's edge lies. */
function limitOf(orderBy: readonly SortKey[], offset: Expr, sign: number, { environment }: Scope): Expr {
  if (orderBy.length !== 1)
    badFrame("RANGE_FRAME_MULTI_ORDER", "A RANGE frame with an offset needs exactly one ORDER BY key.");
  const [{ expr, descending }] = orderBy;
  if (!takesOffset(expr.type, offset.type))
    badFrame("RANGE_FRAME_INVALID_TYPE", "The offset of this RANGE frame does not suit its ORDER BY key.");
  const distance = isNumeric(expr.type) ? castTo(offset, expr.type, environment) : offset;
  const limit = resolveCall(sign < 0 === descending ? "+" : "-", [expr, distance], environment);
  // A sum of decimals has one more digit and the same scale, so it still compares with the key.
  return limit.type.kind === "decimal" ? limit : castTo(limit, expr.type, environment);
}

function coversPartition({ from, to }: WrittenFrame): boolean {
  return [from, to].every((bound) => bound.kind !== "current_row" && !bound.offset);
}
