// The keys of the side that is held tell the other side's scan what it need not read.
import type { Column } from "../../columns/column.ts";
import { withScratch } from "../../columns/scratch.ts";
import { flatten, take } from "../../columns/take.ts";
import { columnValues } from "../../columns/values.ts";
import { integerBounds } from "../../keys/integer-range.ts";
import { sortRows } from "../../keys/sort-rows.ts";
import type { KeyPredicates } from "../../optimizer/push-join-keys.ts";
import { type DataType, isNested } from "../../types/data-type.ts";

// Listing the keys pays only when they are few beside the rows that they may save.
const PROBE_ROWS_FOR_EACH_LISTED_KEY = 50;
const MAX_LISTED_KEYS = 200_000;

export function keyPredicates(type: DataType, keys: Column, probeRows: number): KeyPredicates {
  return (on) =>
    withScratch(() => {
      if (isNested(type) || type.kind === "boolean" || type.kind === "calendar_interval") return [];
      if (keys.length <= Math.min(MAX_LISTED_KEYS, probeRows / PROBE_ROWS_FOR_EACH_LISTED_KEY)) {
        const sorted = take(keys, sortRows([keys], [{ type, descending: false, nullsFirst: true }], keys.length));
        return [{ kind: "in", ...on, sortedValues: columnValues(type, sorted).filter((value) => value !== null) }];
      }
      const flat = keys.length < probeRows / 2 ? flatten(keys) : undefined;
      const bounds = flat?.kind === "integer" && integerBounds(flat);
      if (!bounds) return [];
      return [
        { kind: "compare", ...on, operator: ">=", value: bounds.min },
        { kind: "compare", ...on, operator: "<=", value: bounds.max },
      ];
    });
}
