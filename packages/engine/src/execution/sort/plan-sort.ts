import { Arena } from "../../columns/allocator.ts";
import { BATCH_ROWS, type Batch } from "../../columns/column.ts";
import { concatBatches } from "../../columns/copy.ts";
import { withScratch } from "../../columns/scratch.ts";
import { takeBatch } from "../../columns/take.ts";
import { columnRef } from "../../expressions/expr.ts";
import { columnIdsOf } from "../../expressions/traverse.ts";
import { requireBinaryCollation } from "../../keys/key-table.ts";
import { sortRows } from "../../keys/sort-rows.ts";
import { type Chunk, countBytes, countRows, readChunk } from "../../memory/chunks.ts";
import { outputOf, type Sort } from "../../plan/plan.ts";
import { pick } from "../operators.ts";
import { type ScannerKind, scanPlanOf, specOf } from "../parts.ts";
import { partitionCountFor } from "../store/sinks.ts";
import { storeAll, streamOfChunks } from "../store/streams.ts";
import { byPartition } from "../store/tables.ts";
import { computing, distinctExprs, type Planner, type Stream, streamOf, through } from "../stream.ts";
import { chooseBoundaries, type Ordering, rangeSink } from "./ranges.ts";
import { topOperator } from "./top.ts";

export async function planSort(plan: Sort, planner: Planner, wanted?: ReadonlySet<number>): Promise<Stream> {
  const attributes = outputOf(plan).filter(({ id }) => !wanted || wanted.has(id));
  const { exprs, positionOf } = distinctExprs();
  const keep = attributes.map(columnRef).map(positionOf);
  const ordering: Ordering = {
    keys: plan.keys.map(({ expr }) => positionOf(expr)),
    orders: plan.keys.map(({ expr, descending, nullsFirst }) => ({ type: expr.type, descending, nullsFirst })),
  };
  requireBinaryCollation(
    ordering.orders.map(({ type }) => type),
    "Sorting",
  );

  const input = computing(await planner.stream(plan.input, columnIdsOf(exprs)), exprs);
  const top = plan.top && specOf(topOperator, { key: ordering.keys[0], order: ordering.orders[0], count: plan.top });
  let chunks = await storeAll(top ? through(input, top, []) : input, planner);
  const ranges = partitionCountFor(countRows(chunks), planner.budget, countBytes(chunks));
  if (ranges > 1 && plan.keys.length > 0) {
    const unsorted = chunks;
    const boundaries = chooseBoundaries(unsorted, ordering, ranges);
    ({ chunks } = await planner.drain(streamOfChunks([], unsorted), specOf(rangeSink, { ...ordering, boundaries })));
    planner.release(unsorted);
  }
  const partitions = byPartition(chunks);
  return streamOf(
    attributes,
    scanPlanOf(sortScanner, { ...ordering, partitions, keep }, partitions.length),
    countRows(chunks),
  );
}

interface Sorting extends Ordering {
  readonly partitions: readonly (readonly Chunk[])[];
  readonly keep: readonly number[];
}

export const sortScanner: ScannerKind<Sorting> = {
  name: "sort",
  open({ partitions, keep, ...ordering }) {
    const arena = new Arena();
    return {
      *read(piece) {
        const { batch, rows } = sortPartition(partitions[piece], ordering, arena);
        yield inOrder(pick(batch, keep), rows);
      },
    };
  },
};

/** The partition as one batch, and the order of its rows. Both last until the arena is used again. */
function sortPartition(
  chunks: readonly Chunk[],
  { keys, orders }: Ordering,
  arena: Arena,
): { batch: Batch; rows: Int32Array } {
  arena.reset();
  return withScratch(() => {
    const batch = concatBatches(chunks.map(readChunk), arena);
    const rows = arena.int32(batch.length);
    rows.set(sortRows(pick(batch, keys).columns, orders, batch.length));
    return { batch, rows };
  });
}

function* inOrder(batch: Batch, rows: Int32Array): Iterable<Batch> {
  for (let from = 0; from < rows.length; from += BATCH_ROWS)
    yield takeBatch(batch, rows.subarray(from, from + BATCH_ROWS));
}
