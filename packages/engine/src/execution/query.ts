// Runs one optimized plan: it turns each node into a stream, and owns the rows that wait between phases.

import { batchOf } from "../columns/values.ts";
import type { Attribute } from "../expressions/expr.ts";
import { columnIdsOf } from "../expressions/traverse.ts";
import { evaluateOnce } from "../kernels/constant.ts";
import { type Budget, charge, refund } from "../memory/budget.ts";
import { type Chunk, releaseChunks } from "../memory/chunks.ts";
import { estimateRows } from "../optimizer/estimate.ts";
import type { Meter } from "../plan/meter.ts";
import { outputOf, type Plan } from "../plan/plan.ts";
import { planAggregate } from "./aggregate/plan-aggregate.ts";
import { planJoin } from "./join/plan-join.ts";
import { clocksOf, counted, handedOver } from "./metering.ts";
import { explodeOperator, filterOperator } from "./operators.ts";
import { type PartSpec, specOf } from "./parts.ts";
import { Intake, type Outlet, type Scheduler } from "./scheduler.ts";
import { planSort } from "./sort/plan-sort.ts";
import { planRecursion } from "./store/plan-recursion.ts";
import { planRepartition } from "./store/plan-repartition.ts";
import { planLimit } from "./store/streams.ts";
import { heldScan } from "./store/tables.ts";
import {
  arranged,
  computing,
  type Drained,
  type Planner,
  positionsOf,
  type Stream,
  streamOf,
  through,
} from "./stream.ts";
import { stressedScan } from "./stress.ts";
import { planWindow } from "./window/plan-window.ts";

/** A query's view of the rows that it shares with others. */
export interface SharedRows {
  readonly estimatedRows: number;
  /** Resolves once these columns of all the rows have gone through the outlet. */
  pump(columns: readonly Attribute[], outlet: Outlet): Promise<void>;
}

export class Query implements Planner {
  readonly budget: Budget;
  private readonly owned = new Set<readonly Chunk[]>();
  private heldBytes: number[] = [];

  constructor(
    private readonly scheduler: Scheduler,
    private readonly shared?: SharedRows,
    /** The meters that time the node being planned, and at first the sink. */
    private owners: readonly Meter[] = [],
  ) {
    this.budget = scheduler.budget;
  }

  /** The plan's own columns, in order. */
  async output(plan: Plan): Promise<Stream> {
    return arranged(await this.stream(plan), outputOf(plan));
  }

  async stream(plan: Plan, wanted?: ReadonlySet<number>): Promise<Stream> {
    const above = this.owners;
    const own = plan.owners ?? (plan.kind === "shared" && above.length > 0 ? [] : above);
    if (own === above) return this.streamOfNode(plan, wanted);
    this.owners = own;
    const stream = await this.streamOfNode(plan, wanted);
    this.owners = above;
    return handedOver(stream, own, above);
  }

  private async streamOfNode(plan: Plan, wanted?: ReadonlySet<number>): Promise<Stream> {
    switch (plan.kind) {
      case "meter":
        return counted(await this.stream(plan.input, wanted), plan);
      case "scan": {
        const { table, columns, predicates } = plan;
        const scan = await table.planScan({ columns, predicates });
        for (const meter of plan.owners ?? []) meter.scan = scan.statistics ?? meter.scan;
        return streamOf(plan.output, scan, table.estimatedRows, table);
      }
      case "values": {
        const rows = plan.rows.map((row) => row.map((expr) => evaluateOnce(expr, this.scheduler.settings)));
        const types = plan.output.map(({ type }) => type);
        const { stress } = this.scheduler;
        const scan = stress ? stressedScan(types, rows, stress) : heldScan([batchOf(types, rows)]);
        return streamOf(plan.output, scan, rows.length);
      }
      case "shared":
        return { attributes: plan.output, feeds: [{ shared: plan.output, operators: [] }] };
      case "project": {
        const exprs = plan.columns.map(({ expr }) => expr);
        return computing(await this.stream(plan.input, columnIdsOf(exprs)), exprs, outputOf(plan));
      }
      case "filter": {
        const { condition } = plan;
        const input = await this.stream(plan.input, wanted && columnIdsOf([condition], new Set(wanted)));
        const keep = positionsOf(input.attributes, wanted);
        const operator = specOf(filterOperator, { inputs: input.attributes, condition, keep });
        return through(
          input,
          operator,
          keep.map((position) => input.attributes[position]),
        );
      }
      case "explode": {
        const { list, outer, position, element } = plan;
        const input = await this.stream(plan.input, wanted && columnIdsOf([list], new Set(wanted)));
        const keep = positionsOf(input.attributes, wanted);
        const operator = specOf(explodeOperator, { inputs: input.attributes, list, outer, keep });
        return through(input, operator, [...keep.map((at) => input.attributes[at]), position, element]);
      }
      case "union": {
        const inputs: Stream[] = [];
        for (const input of plan.inputs) inputs.push(await this.output(input));
        return { attributes: plan.output, feeds: inputs.flatMap(({ feeds }) => feeds) };
      }
      case "aggregate":
        return planAggregate(plan, this);
      case "join":
        return planJoin(plan, this, wanted);
      case "sort":
        return planSort(plan, this, wanted);
      case "window":
        return planWindow(plan, this, wanted);
      case "repartition":
        return planRepartition(plan, this, wanted);
      case "recursion":
        return planRecursion(plan, this);
      case "limit":
        return planLimit(plan, this, wanted);
    }
  }

  async drain({ feeds }: Stream, sink: PartSpec, enoughRows?: number): Promise<Drained> {
    const intake = new Intake({ ...sink, clocks: clocksOf(this.owners) }, enoughRows);
    let failure: { error: unknown } | undefined;
    try {
      for (const feed of feeds) {
        if ("scan" in feed) await this.scheduler.pump(feed, [{ operators: [], intake }], intake.pieces);
        else await (this.shared as SharedRows).pump(feed.shared, { operators: feed.operators, intake });
      }
    } catch (error) {
      failure = { error };
    }
    const drained = intake.result(this.budget);
    this.owned.add(drained.chunks);
    if (failure) throw failure.error;
    return drained;
  }

  release(chunks: readonly Chunk[]): void {
    if (this.owned.delete(chunks)) releaseChunks(chunks, this.budget);
  }

  /** Makes the chunks outlive the query. */
  disown(chunks: readonly Chunk[]): void {
    this.owned.delete(chunks);
  }

  hold(bytes: number): void {
    charge(this.budget, bytes);
    this.heldBytes.push(bytes);
  }

  estimateRows(plan: Plan): number {
    return estimateRows(plan, this.shared?.estimatedRows ?? 0);
  }

  close(): void {
    for (const chunks of [...this.owned]) this.release(chunks);
    for (const bytes of this.heldBytes.splice(0)) refund(this.budget, bytes);
  }
}
