// A stream is a plan on its way to being run: scans, and the operators that their batches go through.
import { type Attribute, columnRef, type Expr, literal } from "../expressions/expr.ts";
import type { ScanPlan, Table } from "../io/source.ts";
import { expressionNumbering } from "../kernels/analysis.ts";
import type { Budget } from "../memory/budget.ts";
import type { Chunk } from "../memory/chunks.ts";
import type { Plan } from "../plan/plan.ts";
import { projectOperator } from "./operators.ts";
import { type PartSpec, specOf, type WrittenPiece } from "./parts.ts";

export interface ScanFeed {
  readonly scan: ScanPlan;
  readonly estimatedRows: number;
  /** The table that is scanned, when it is one of the user's. */
  readonly table?: Table;
  /** Set where each row makes so much work that a whole batch would keep the thread from its breaks. */
  readonly batchRows?: number;
  /** What gets the scan's time, when it is metered. */
  readonly clocks?: readonly BigInt64Array[];
  readonly operators: readonly PartSpec[];
}

/** These columns of the rows that several consumers share. */
interface SharedFeed {
  readonly shared: readonly Attribute[];
  readonly operators: readonly PartSpec[];
}

export interface Stream {
  readonly attributes: readonly Attribute[];
  /** They run one after another, and their rows follow in that order. */
  readonly feeds: readonly (ScanFeed | SharedFeed)[];
}

/** What a sink made, in order of partition and then of piece. */
export interface Drained {
  readonly chunks: readonly Chunk[];
  readonly written: readonly WrittenPiece[];
}

/** What the code that plans one kind of node may ask for. */
export interface Planner {
  readonly budget: Budget;
  /** Runs whatever must finish before rows can flow. The stream has at least the `wanted` columns, in any order. */
  stream(plan: Plan, wanted?: ReadonlySet<number>): Promise<Stream>;
  /** The chunks last until the query ends or they are released. A failure after `enoughRows` of them is ignored. */
  drain(stream: Stream, sink: PartSpec, enoughRows?: number): Promise<Drained>;
  release(chunks: readonly Chunk[]): void;
  /** Counts memory against the budget until the query ends. */
  hold(bytes: number): void;
  estimateRows(plan: Plan): number;
}

export function streamOf(
  attributes: readonly Attribute[],
  scan: ScanPlan,
  estimatedRows: number,
  table?: Table,
): Stream {
  return { attributes, feeds: [{ scan, estimatedRows, table, operators: [] }] };
}

export function through({ feeds }: Stream, operator: PartSpec, attributes: readonly Attribute[]): Stream {
  return { attributes, feeds: feeds.map((feed) => ({ ...feed, operators: [...feed.operators, operator] })) };
}

/** A stream of the expressions' values. It has attributes only if they are given. */
export function computing(stream: Stream, exprs: readonly Expr[], attributes: readonly Attribute[] = []): Stream {
  const inputs = stream.attributes;
  const changesNothing =
    exprs.length === inputs.length && exprs.every((expr, i) => expr.kind === "column" && expr.id === inputs[i].id);
  return changesNothing
    ? { ...stream, attributes }
    : through(stream, specOf(projectOperator, { inputs, exprs }), attributes);
}

export function arranged(stream: Stream, attributes: readonly Attribute[]): Stream {
  return computing(stream, attributes.map(columnRef), attributes);
}

export function positionsOf(attributes: readonly Attribute[], wanted: ReadonlySet<number> | undefined): number[] {
  return attributes.flatMap(({ id }, position) => (!wanted || wanted.has(id) ? [position] : []));
}

/** The distinct expressions among some, and where each of those given is among them. */
export function distinctExprs(): { readonly exprs: Expr[]; positionOf(expr: Expr): number } {
  const exprs: Expr[] = [];
  const positions = new Map<number, number>();
  const numberOf = expressionNumbering();
  return {
    exprs,
    positionOf(expr) {
      const position = positions.get(numberOf(expr)) ?? exprs.push(expr) - 1;
      positions.set(numberOf(expr), position);
      return position;
    },
  };
}

/** The expression, left unevaluated on rows that fail the condition. */
export function onlyWhere(condition: Expr | undefined, expr: Expr): Expr {
  if (!condition || expr.kind === "column" || expr.kind === "literal") return expr;
  return {
    kind: "case",
    type: expr.type,
    branches: [{ when: condition, result: expr }],
    otherwise: literal(null, expr.type),
  };
}
