// The operators that need nothing but the batch in hand.
import { BATCH_ROWS, type Batch, integerColumn, type ListColumn } from "../columns/column.ts";
import { scratch, withScratch } from "../columns/scratch.ts";
import { flatten, maskColumn, take, takeBatch } from "../columns/take.ts";
import { columnOf } from "../columns/values.ts";
import type { Attribute, Expr } from "../expressions/expr.ts";
import { compileExpressions, compileFilter } from "../kernels/compile.ts";
import { type ArrayType, elementType } from "../types/data-type.ts";
import type { OperatorKind } from "./parts.ts";

interface OnInputs {
  readonly inputs: readonly Attribute[];
}

interface Keeping extends OnInputs {
  /** The positions of the input columns that are passed on. */
  readonly keep: readonly number[];
}

export function pick({ length, columns }: Batch, positions: readonly number[]): Batch {
  return { length, columns: positions.map((position) => columns[position]) };
}

export const projectOperator: OperatorKind<OnInputs & { readonly exprs: readonly Expr[] }> = {
  name: "project",
  open({ inputs, exprs }, next, context) {
    const evaluate = compileExpressions(exprs, inputs, context);
    return (batch) => next({ length: batch.length, columns: evaluate(batch) });
  },
};

export const filterOperator: OperatorKind<Keeping & { readonly condition: Expr }> = {
  name: "filter",
  open({ inputs, condition, keep }, next, context) {
    const select = compileFilter(condition, inputs, context);
    return (batch) => {
      const rows = select(batch);
      if (rows.length === batch.length) next(pick(batch, keep));
      else if (rows.length > 0) next(takeBatch(pick(batch, keep), rows));
    };
  },
};

/** Gives the kept columns, the position and the element. */
export const explodeOperator: OperatorKind<Keeping & { readonly list: Expr; readonly outer: boolean }> = {
  name: "explode",
  open({ inputs, list, outer, keep }, next, context) {
    const evaluate = compileExpressions([list], inputs, context);
    const nullElement = columnOf(elementType(list.type as ArrayType), [null]);
    return (batch) => {
      const lists = flatten(evaluate(batch)[0]) as ListColumn;
      const { starts } = lists;
      const counts = rowCountsOf(lists, outer);
      let row = 0;
      let position = 0;
      const pushSome = (): void => {
        const [owners, positions] = [scratch.int32(BATCH_ROWS), scratch.int32(BATCH_ROWS)];
        const count = numberElements(counts, row, position, owners, positions);
        if (count === 0) {
          row = batch.length;
          return;
        }
        [row, position] = [owners[count - 1], positions[count - 1] + 1];
        const rows = elementsAt(starts, owners.subarray(0, count), positions);
        const found = outer ? maskEmptyLists(lists, owners, rows) : null;
        const element = maskColumn(take(lists.elements.length > 0 ? lists.elements : nullElement, rows), found);
        const numbering = integerColumn(1, positions.subarray(0, count), found);
        const { columns } = takeBatch(pick(batch, keep), owners.subarray(0, count));
        next({ length: count, columns: [...columns, numbering, element] });
      };
      while (row < batch.length) {
        context.checkCancelled();
        withScratch(pushSome);
      }
    };
  },
};

function sizeAt({ starts, ends, validity }: ListColumn, row: number): number {
  return validity !== null && validity[row] === 0 ? 0 : ends[row] - starts[row];
}

function rowCountsOf(lists: ListColumn, outer: boolean): Int32Array {
  const counts = scratch.int32(lists.length);
  const least = Number(outer);
  for (let row = 0; row < counts.length; row++) counts[row] = Math.max(least, sizeAt(lists, row));
  return counts;
}

/** Fills the arrays from a row and a position in it on, and gives the count. It has no branch on a list's length. */
function numberElements(
  counts: Int32Array,
  firstRow: number,
  firstPosition: number,
  owners: Int32Array,
  positions: Int32Array,
): number {
  let count = 0;
  for (let row = firstRow, position = firstPosition; row < counts.length && count < owners.length; ) {
    owners[count] = row;
    positions[count] = position;
    count -= (position - counts[row]) >> 31;
    const goesOn = (position + 1 - counts[row]) >> 31;
    position = (position + 1) & goesOn;
    row += 1 + goesOn;
  }
  return count;
}

function elementsAt(starts: Int32Array, owners: Int32Array, positions: Int32Array): Int32Array {
  const rows = scratch.int32(owners.length);
  for (let i = 0; i < rows.length; i++) rows[i] = starts[owners[i]] + positions[i];
  return rows;
}

/** Points the one row of each empty list at the first element, and gives the mask that makes it null. */
function maskEmptyLists(lists: ListColumn, owners: Int32Array, rows: Int32Array): Uint8Array {
  const found = scratch.bytes(rows.length);
  for (let i = 0; i < rows.length; i++) {
    found[i] = Math.min(1, sizeAt(lists, owners[i]));
    rows[i] *= found[i];
  }
  return found;
}
