import { columnIdsOf } from "../../expressions/traverse.ts";
import { requireBinaryCollation } from "../../keys/key-table.ts";
import { countBytes, countRows } from "../../memory/chunks.ts";
import { type Aggregate, outputOf } from "../../plan/plan.ts";
import { scanPlanOf, specOf } from "../parts.ts";
import { partitionCountFor } from "../store/sinks.ts";
import { storeAll, streamOfChunks } from "../store/streams.ts";
import { byPartition } from "../store/tables.ts";
import { computing, distinctExprs, onlyWhere, type Planner, type Stream, streamOf } from "../stream.ts";
import type { GroupingSpec } from "./group-table.ts";
import { finalAggregateScanner, HOLDS_STATES, partialAggregateSink } from "./phases.ts";

const FEW_GROUPS = 1 << 14;
// A few groups are much work too, when their states hold every value.
const FEW_BYTES = 8 << 20;

export async function planAggregate(plan: Aggregate, planner: Planner): Promise<Stream> {
  const { exprs, positionOf } = distinctExprs();
  const grouping: GroupingSpec = {
    keyTypes: plan.keys.map(({ expr }) => expr.type),
    keys: plan.keys.map(({ expr }) => positionOf(expr)),
    measures: plan.measures.map(({ call, distinct = false, filter }) => ({
      call,
      distinct,
      args: call.args.map((arg) => positionOf(onlyWhere(filter, arg))),
      filter: filter && positionOf(filter),
    })),
  };
  const distinctTypes = plan.measures.flatMap(({ call, distinct }) =>
    distinct ? call.args.map((arg) => arg.type) : [],
  );
  requireBinaryCollation([...grouping.keyTypes, ...distinctTypes], "Grouping");

  const input = computing(await planner.stream(plan.input, columnIdsOf(exprs)), exprs);
  const partitionCount =
    plan.keys.length === 0 ? 1 : partitionCountFor(planner.estimateRows(plan.input), planner.budget);
  const { chunks } = await planner.drain(
    input,
    specOf(partialAggregateSink, { ...grouping, partitions: partitionCount }),
  );
  // Merging all the partitions in one go gives the groups in the same order.
  const isMuch = countRows(chunks) > FEW_GROUPS || (partitionCount > 1 && countBytes(chunks) > FEW_BYTES);
  const partitions = isMuch ? byPartition(chunks) : [chunks];
  const merging = scanPlanOf(finalAggregateScanner, { ...grouping, partitions }, partitions.length);
  const merged = streamOf(outputOf(plan), merging, countRows(chunks));
  // The first piece is treated alike whichever thread gets it, so this choice does not depend on the threads.
  const areMany = chunks.some(({ piece, tag }) => piece === 0 && tag !== HOLDS_STATES);
  if (partitions.length === 1 || areMany) return merged;
  // Storing the groups lets them be cut anew, so that a few groups make one piece, and one file.
  const groups = await storeAll(merged, planner);
  planner.release(chunks);
  return streamOfChunks(merged.attributes, groups);
}
