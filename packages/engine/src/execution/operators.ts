// The operators that need nothing but the batch in hand.
import { BATCH_ROWS, type Batch, integerColumn, type ListColumn } from "../columns/column.ts";
import { scratch, withScratch } from "../columns/scratch.ts";
import { flatten, maskColumn, replaceMissingRows, take, takeBatch } from "../columns/take.ts";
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
      const cursor = { row: 0, position: 0 };
      const pushSome = (): void => {
        const [owners, positions, picked] = [0, 0, 0].map(() => scratch.int32(BATCH_ROWS));
        const count = listElements(lists, outer, cursor, owners, positions, picked);
        if (count === 0) return;
        const rows = picked.subarray(0, count);
        const found = outer ? replaceMissingRows(rows) : null;
        const element = maskColumn(take(lists.elements.length > 0 ? lists.elements : nullElement, rows), found);
        const numbering = integerColumn(1, positions.subarray(0, count), found);
        const { columns } = takeBatch(pick(batch, keep), owners.subarray(0, count));
        next({ length: count, columns: [...columns, numbering, element] });
      };
      while (cursor.row < batch.length) {
        context.checkCancelled();
        withScratch(pushSome);
      }
    };
  },
};

/** Fills the arrays from the cursor on, moves it, and gives the count. */
function listElements(
  { starts, ends, validity }: ListColumn,
  outer: boolean,
  cursor: { row: number; position: number },
  owners: Int32Array,
  positions: Int32Array,
  picked: Int32Array,
): number {
  let { row, position } = cursor;
  let count = 0;
  for (; row < starts.length && count < owners.length; row++, position = 0) {
    const size = validity !== null && validity[row] === 0 ? 0 : ends[row] - starts[row];
    const first = size > 0 ? starts[row] : -1;
    const wanted = outer ? Math.max(1, size) : size;
    for (const end = Math.min(wanted, position + owners.length - count); position < end; position++, count++) {
      owners[count] = row;
      positions[count] = position;
      picked[count] = first + position;
    }
    if (position < wanted) break;
  }
  cursor.row = row;
  cursor.position = position;
  return count;
}
