import { columnRef } from "../../expressions/expr.ts";
import { columnIdsOf } from "../../expressions/traverse.ts";
import { requireBinaryCollation } from "../../keys/key-table.ts";
import { countRows } from "../../memory/chunks.ts";
import { outputOf, type Repartition } from "../../plan/plan.ts";
import { scanPlanOf, specOf } from "../parts.ts";
import { computing, distinctExprs, type Planner, type Stream, streamOf } from "../stream.ts";
import { hashingSink, partitionCountFor } from "./sinks.ts";
import { sliceChunks, storeAll } from "./streams.ts";
import { byPartition, heldScanner } from "./tables.ts";

export async function planRepartition(
  plan: Repartition,
  planner: Planner,
  wanted?: ReadonlySet<number>,
): Promise<Stream> {
  const attributes = outputOf(plan).filter(({ id }) => !wanted || wanted.has(id));
  const { exprs, positionOf } = distinctExprs();
  const columns = attributes.map(columnRef).map(positionOf);
  const keys = plan.keys.map(positionOf);
  requireBinaryCollation(
    plan.keys.map(({ type }) => type),
    "Repartitioning",
  );
  const input = computing(await planner.stream(plan.input, columnIdsOf(exprs)), exprs);
  const count = plan.count ?? partitionCountFor(planner.estimateRows(plan.input), planner.budget);
  if (keys.length > 0) {
    const { chunks } = await planner.drain(input, specOf(hashingSink, { keys, count }));
    const pieces = byPartition(chunks);
    return streamOf(attributes, scanPlanOf(heldScanner, { pieces, columns }, pieces.length), countRows(chunks));
  }
  const chunks = await storeAll(input, planner);
  const rows = countRows(chunks);
  const parts = Math.min(count, plan.onlyFewer ? new Set(chunks.map(({ piece }) => piece)).size : rows);
  const edge = (part: number): number => Math.floor((rows * part) / parts);
  const pieces = Array.from({ length: parts }, (_, part) => sliceChunks(chunks, edge(part), edge(part + 1)));
  return streamOf(attributes, scanPlanOf(heldScanner, { pieces, columns }, parts), rows);
}
