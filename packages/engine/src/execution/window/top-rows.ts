import { grown } from "../../columns/allocator.ts";
import { scratch } from "../../columns/scratch.ts";
import { takeBatch } from "../../columns/take.ts";
import type { SortOrder } from "../../keys/compare-rows.ts";
import { KeyTable } from "../../keys/key-table.ts";
import type { DataType } from "../../types/data-type.ts";
import { pick } from "../operators.ts";
import type { OperatorKind } from "../parts.ts";
import { prefixesOf } from "../sort/ranges.ts";

/** Beyond this, sorting is as quick. */
export const MAX_TOP_ROWS = 8;
const MAX_WATCHED_PARTITIONS = 1 << 20;

interface TopSpec {
  readonly partitionKeys: readonly number[];
  readonly partitionTypes: readonly DataType[];
  readonly orderKey: number;
  readonly order: SortOrder;
  readonly count: number;
}

/** Drops a row once this thread has seen `count` better ones in its partition. */
export const topOfEachOperator: OperatorKind<TopSpec> = {
  name: "top_of_each",
  open({ partitionKeys, partitionTypes, orderKey, order, count }, next) {
    let partitions = new KeyTable(partitionTypes);
    /** For each partition, the prefixes of its best rows, best first. */
    let best: Float64Array = new Float64Array(0);
    return (batch) => {
      if (partitions.size > MAX_WATCHED_PARTITIONS) partitions = new KeyTable(partitionTypes);
      const known = partitions.size * count;
      const ids = partitions.intern(pick(batch, partitionKeys).columns, batch.length);
      if (partitions.size * count > best.length) best = grown(best, partitions.size * count);
      best.fill(Infinity, known, partitions.size * count);
      const rows = contenders(ids, prefixesOf(batch.columns[orderKey], order), best, count);
      if (rows.length > 0) next(takeBatch(batch, rows));
    };
  },
};

function contenders(ids: Int32Array, prefixes: Float64Array, best: Float64Array, count: number): Int32Array {
  const rows = scratch.int32(ids.length);
  let found = 0;
  for (let row = 0; row < ids.length; row++) {
    const first = ids[row] * count;
    const prefix = prefixes[row];
    let at = first + count - 1;
    if (prefix > best[at]) continue;
    for (; at > first && best[at - 1] > prefix; at--) best[at] = best[at - 1];
    best[at] = prefix;
    rows[found++] = row;
  }
  return rows.subarray(0, found);
}
