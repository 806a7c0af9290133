import { columnRef } from "../../expressions/expr.ts";
import { columnIdsOf } from "../../expressions/traverse.ts";
import { requireBinaryCollation } from "../../keys/key-table.ts";
import { countRows } from "../../memory/chunks.ts";
import { mapEdge } from "../../plan/expressions.ts";
import { outputOf, type Windowing } from "../../plan/plan.ts";
import { scanPlanOf, specOf } from "../parts.ts";
import { hashingSink, partitionCountFor } from "../store/sinks.ts";
import { byPartition } from "../store/tables.ts";
import { computing, distinctExprs, onlyWhere, type Planner, type Stream, streamOf, through } from "../stream.ts";
import { type WindowSpec, windowScanner } from "./evaluate.ts";
import { MAX_TOP_ROWS, topOfEachOperator } from "./top-rows.ts";

export async function planWindow(plan: Windowing, planner: Planner, wanted?: ReadonlySet<number>): Promise<Stream> {
  const kept = outputOf(plan.input).filter(({ id }) => !wanted || wanted.has(id));
  const { exprs, positionOf } = distinctExprs();
  const spec: Omit<WindowSpec, "buckets"> = {
    keep: kept.map(columnRef).map(positionOf),
    partitionKeys: plan.partitionBy.map(positionOf),
    partitionTypes: plan.partitionBy.map(({ type }) => type),
    orderKeys: plan.orderBy.map(({ expr }) => positionOf(expr)),
    orders: plan.orderBy.map(({ expr, descending, nullsFirst }) => ({ type: expr.type, descending, nullsFirst })),
    calls: plan.calls.map(({ call, filter, from, to }) => ({
      call,
      args: call.args.map((arg) => positionOf(onlyWhere(filter, arg))),
      filter: filter && positionOf(filter),
      from: mapEdge(from, positionOf),
      to: mapEdge(to, positionOf),
    })),
  };
  requireBinaryCollation([...spec.partitionTypes, ...spec.orders.map(({ type }) => type)], "A window");

  let input = computing(await planner.stream(plan.input, columnIdsOf(exprs)), exprs);
  if (plan.top !== undefined && plan.top <= MAX_TOP_ROWS && plan.orderBy.length > 0) {
    const { partitionKeys, partitionTypes, orderKeys, orders } = spec;
    input = through(
      input,
      specOf(topOfEachOperator, {
        partitionKeys,
        partitionTypes,
        orderKey: orderKeys[0],
        order: orders[0],
        count: plan.top,
      }),
      [],
    );
  }
  const count = plan.partitionBy.length === 0 ? 1 : partitionCountFor(planner.estimateRows(plan.input), planner.budget);
  const { chunks } = await planner.drain(input, specOf(hashingSink, { keys: spec.partitionKeys, count }));
  const buckets = byPartition(chunks);
  const attributes = [...kept, ...plan.calls.map(({ attribute }) => attribute)];
  return streamOf(attributes, scanPlanOf(windowScanner, { ...spec, buckets }, buckets.length), countRows(chunks));
}
