import { scratch } from "../../columns/scratch.ts";
import { takeBatch } from "../../columns/take.ts";
import type { SortOrder } from "../../keys/compare-rows.ts";
import type { OperatorKind } from "../parts.ts";
import { prefixesOf } from "./ranges.ts";

/** Drops rows that cannot be among the first `count` of the order, since this thread has seen that many better ones. */
export const topOperator: OperatorKind<{ readonly key: number; readonly order: SortOrder; readonly count: number }> = {
  name: "top",
  open({ key, order, count }, next) {
    let best = new Float64Array(0);
    return (batch) => {
      const prefixes = prefixesOf(batch.columns[key], order);
      const worst = (): number => (best.length < count ? Infinity : best[count - 1]);
      const contenders = rowsUpTo(prefixes, worst());
      if (contenders.length === 0) return;
      const merged = new Float64Array(best.length + contenders.length);
      merged.set(best);
      merged.set(
        Float64Array.from(contenders, (row) => prefixes[row]),
        best.length,
      );
      best = merged.sort().subarray(0, count);
      const rows = rowsUpTo(prefixes, worst());
      if (rows.length > 0) next(takeBatch(batch, rows));
    };
  },
};

function rowsUpTo(prefixes: Float64Array, limit: number): Int32Array {
  const rows = scratch.int32(prefixes.length);
  let count = 0;
  for (let row = 0; row < prefixes.length; row++) if (prefixes[row] <= limit) rows[count++] = row;
  return rows.subarray(0, count);
}
