import {
  type Batch,
  type Column,
  type IntegerColumn,
  integerColumn,
  type ListColumn,
  listColumn,
  type StructColumn,
  structColumn,
} from "../columns/column.ts";
import { concatBatches, elementRows, retainBatch, spanTotal } from "../columns/copy.ts";
import { scratch } from "../columns/scratch.ts";
import { flatten, take, takeBatch, takeInt32 } from "../columns/take.ts";
import { batchOf } from "../columns/values.ts";
import type { Accumulator } from "../functions/definition.ts";
import { groupRows } from "../keys/group-rows.ts";
import { KeyTable } from "../keys/key-table.ts";
import { type DataType, INT } from "../types/data-type.ts";

interface Collecting {
  readonly types: readonly DataType[];
  /** Keeps only the first of equal rows in a group. */
  readonly distinct?: boolean;
  /** Which rows to keep, by a flag for each; all when it gives null. */
  keeps?(args: readonly Column[]): Uint8Array | null;
  /** The results, from each group's list of structs of the arguments. */
  finish(lists: ListColumn): Column;
}

/** For aggregates that need all of a group's rows at once. It keeps them in input order. */
export class RowCollector implements Accumulator {
  /** The first column is the row's group. */
  private readonly batches: Batch[];
  private readonly seen: KeyTable | undefined;

  constructor(private readonly collecting: Collecting) {
    const types = [INT, ...collecting.types];
    this.batches = [batchOf(types, [])];
    this.seen = collecting.distinct ? new KeyTable(types) : undefined;
  }

  add(groups: Int32Array, _groupCount: number, args: readonly Column[]): void {
    const batch = { length: groups.length, columns: [integerColumn(1, groups), ...args] };
    const kept = this.collecting.keeps?.(args) ?? null;
    const rows = scratch.int32(groups.length);
    let nextId = this.seen?.size ?? 0;
    const ids = this.seen?.intern(batch.columns, batch.length);
    let count = 0;
    for (let row = 0; row < groups.length; row++) {
      if (ids && ids[row] < nextId) continue;
      nextId++;
      if (kept === null || kept[row] === 1) rows[count++] = row;
    }
    if (count > 0)
      this.batches.push(retainBatch(count === batch.length ? batch : takeBatch(batch, rows.subarray(0, count))));
  }

  state(groupCount: number): [ListColumn] {
    const {
      columns: [groups, ...args],
      length,
    } = concatBatches(this.batches);
    const { rows, offsets } = groupRows((groups as IntegerColumn).words, groupCount);
    return [listColumn(take(structColumn(length, args), rows), offsets.subarray(0, groupCount), offsets.subarray(1))];
  }

  merge(groups: Int32Array, groupCount: number, [state]: readonly Column[]): void {
    const { owners, args } = unnest(flatten(state) as ListColumn);
    this.add(takeInt32(groups, owners), groupCount, args);
  }

  result(groupCount: number): Column {
    return this.collecting.finish(this.state(groupCount)[0]);
  }
}

/** Makes an aggregate see each distinct row of its arguments once. */
export function overDistinctRows(types: readonly DataType[], create: () => Accumulator): Accumulator {
  return new RowCollector({
    types,
    distinct: true,
    finish(lists) {
      const { owners, args } = unnest(lists);
      const accumulator = create();
      accumulator.add(owners, lists.length, args);
      return accumulator.result(lists.length);
    },
  });
}

function unnest(lists: ListColumn): { owners: Int32Array; args: readonly Column[] } {
  return { owners: ownersOf(lists), args: (take(lists.elements, elementRows(lists)) as StructColumn).fields };
}

/** The number of each element's list, for all the lists one after another. */
export function ownersOf(lists: ListColumn): Int32Array {
  const owners = scratch.int32(spanTotal(lists));
  for (let list = 0, at = 0; list < lists.length; list++) {
    for (const end = at + lists.ends[list] - lists.starts[list]; at < end; at++) owners[at] = list;
  }
  return owners;
}
