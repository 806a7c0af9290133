import { trueRows } from "../../aggregates/count.ts";
import { Arena } from "../../columns/allocator.ts";
import { BATCH_ROWS, type Batch, type Column, integerColumn } from "../../columns/column.ts";
import { concatBatches, retain } from "../../columns/copy.ts";
import { withScratch } from "../../columns/scratch.ts";
import { sliceColumn, take, takeBatch } from "../../columns/take.ts";
import type { AggregateCall, AggregateFunction, WindowFunction } from "../../functions/definition.ts";
import type { RowRanges, WindowLayout } from "../../functions/window-layout.ts";
import type { SortOrder } from "../../keys/compare-rows.ts";
import { KeyTable } from "../../keys/key-table.ts";
import { sortRows } from "../../keys/sort-rows.ts";
import { type Chunk, readChunk } from "../../memory/chunks.ts";
import type { FrameEdge } from "../../plan/plan.ts";
import { findFunction } from "../../registry/functions.ts";
import { type DataType, INT } from "../../types/data-type.ts";
import type { Settings } from "../../types/settings.ts";
import { aggregateFrames } from "../../windows/aggregate-frames.ts";
import { nthInFrame } from "../../windows/offsets.ts";
import { pick } from "../operators.ts";
import type { ScannerKind } from "../parts.ts";
import { edgeByRows, edgeByValue, runsOf } from "./frames.ts";

/** Numbers that stand for expressions are positions in the input. */
interface WindowCallSpec {
  readonly call: AggregateCall;
  readonly args: readonly number[];
  readonly filter?: number;
  readonly from: FrameEdge<number>;
  readonly to: FrameEdge<number>;
}

export interface WindowSpec {
  /** Each holds whole partitions. */
  readonly buckets: readonly (readonly Chunk[])[];
  readonly partitionKeys: readonly number[];
  readonly partitionTypes: readonly DataType[];
  readonly orderKeys: readonly number[];
  readonly orders: readonly SortOrder[];
  readonly keep: readonly number[];
  readonly calls: readonly WindowCallSpec[];
}

const BY_PARTITION: SortOrder = { type: INT, descending: false, nullsFirst: true };

/** Gives the kept columns, then each call's result. */
export const windowScanner: ScannerKind<WindowSpec> = {
  name: "window",
  open(spec, { settings }) {
    const arena = new Arena();
    function* batches(input: Batch, rows: Int32Array, results: readonly Column[]): Iterable<Batch> {
      for (let from = 0; from < rows.length; from += BATCH_ROWS) {
        const { length, columns } = takeBatch(input, rows.subarray(from, from + BATCH_ROWS));
        yield { length, columns: [...columns, ...results.map((result) => sliceColumn(result, from, from + length))] };
      }
    }
    return {
      *read(piece) {
        arena.reset();
        yield withScratch(() => {
          const input = concatBatches(spec.buckets[piece].map(readChunk), arena);
          const rows = arena.int32(input.length);
          const evaluate = sortedEvaluator(input, spec, rows, settings);
          return batches(
            pick(input, spec.keep),
            rows,
            spec.calls.map((call) => retain(evaluate(call), arena)),
          );
        });
      },
    };
  },
};

/** Sorts into `rows`, and gives a function that evaluates a call over the rows in that order. */
function sortedEvaluator(
  input: Batch,
  spec: WindowSpec,
  rows: Int32Array,
  settings: Settings,
): (call: WindowCallSpec) => Column {
  const { length } = input;
  const { orders, orderKeys } = spec;
  // Partitions need only be told apart, and numbering them is cheaper than sorting by their keys.
  const ids = integerColumn(
    1,
    new KeyTable(spec.partitionTypes).intern(pick(input, spec.partitionKeys).columns, length),
  );
  rows.set(sortRows([ids, ...pick(input, orderKeys).columns], [BY_PARTITION, ...orders], length));
  const sorted = (position: number): Column => take(input.columns[position], rows);
  const sortedIds = take(ids, rows);
  const partitions = runsOf([INT], [sortedIds], length);
  let knownPeers: RowRanges | undefined;
  const peers = (): RowRanges =>
    (knownPeers ??= runsOf([INT, ...orders.map(({ type }) => type)], [sortedIds, ...orderKeys.map(sorted)], length));
  const edges = (edge: FrameEdge<number>, isEnd: boolean): Int32Array => {
    if (edge.kind === "rows") return edgeByRows(partitions, edge.offset + Number(isEnd));
    if (edge.kind === "peers") return isEnd ? peers().ends : peers().starts;
    return edgeByValue(partitions, orders[0], sorted(orderKeys[0]), sorted(edge.limit), isEnd);
  };

  return ({ call, args, filter, from, to }) => {
    const frames = (): RowRanges => ({ starts: edges(from, false), ends: edges(to, true) });
    const layout: WindowLayout = { length, partitions, peers, frames };
    const definition = findFunction(call.name) as AggregateFunction | WindowFunction;
    const columns = args.map(sorted);
    if (definition.kind === "window") return definition.evaluate(call, columns, layout);
    if ((call.name === "first" || call.name === "last") && filter === undefined) {
      return nthInFrame(columns[0], frames(), call.name === "first" ? 0 : -1, call.options === true);
    }
    const counted = filter === undefined ? undefined : trueRows(sorted(filter));
    return aggregateFrames(
      { args: columns, counted, newAccumulator: () => definition.accumulator(call, settings) },
      frames(),
    );
  };
}
