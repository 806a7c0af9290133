// Window functions that give another row's value. The binder passes IGNORE NULLS as a last argument.
import type { Column, Validity } from "../columns/column.ts";
import { concatColumns } from "../columns/copy.ts";
import { scratch } from "../columns/scratch.ts";
import { maskColumn, replaceMissingRows, rowRange, rowsWhere, take } from "../columns/take.ts";
import { fail } from "../errors/sparquet-error.ts";
import { type CallSite, defineWindowFunction, type WindowFunction } from "../functions/definition.ts";
import type { RowRanges } from "../functions/window-layout.ts";
import { INT } from "../types/data-type.ts";

interface Offset {
  readonly offset: number;
  readonly ignoresNulls: boolean;
}

/** The rows that count, and for each row how many of them come before it. */
function countedRows(validity: Validity, length: number): { rows: Int32Array; before: Int32Array } {
  if (!validity) return { rows: rowRange(0, length), before: rowRange(0, length + 1) };
  const before = scratch.int32(length + 1);
  before[0] = 0;
  for (let row = 0; row < length; row++) before[row + 1] = before[row] + validity[row];
  return { rows: rowsWhere(validity, 1), before };
}

/** The row that is `steps` counted rows on from each anchor, or -1 when that is outside the row's range. */
function rowsAt(anchors: Int32Array, steps: number, validity: Validity, { starts, ends }: RowRanges): Int32Array {
  const { rows, before } = countedRows(validity, starts.length);
  const found = scratch.int32(starts.length);
  for (let row = 0; row < found.length; row++) {
    const position = before[anchors[row]] + steps;
    const other = position >= 0 && position < rows.length ? rows[position] : -1;
    found[row] = other >= starts[row] && other < ends[row] ? other : -1;
  }
  return found;
}

function takeOrNull(column: Column, rows: Int32Array): Column {
  const found = replaceMissingRows(rows);
  return maskColumn(take(column, rows), found);
}

function offsetOf({ args, constant, name }: CallSite): number {
  const offset = args.length > 1 ? constant(args[1]) : 1;
  if (typeof offset === "number" && Number.isInteger(offset)) return offset;
  return fail("DATATYPE_MISMATCH.NON_FOLDABLE_INPUT", `The offset of ${name} must be a constant integer.`);
}

function neighbour(name: string, direction: 1 | -1): WindowFunction {
  return defineWindowFunction({
    name,
    arity: [1, 4],
    ignoreNullsAt: 3,
    display: ([value, offset = "1", otherwise = "NULL"]) => `${name}(${value}, ${offset}, ${otherwise})`,
    fixedFrame({ options }) {
      const { offset } = options as Offset;
      return `ROWS BETWEEN ${offset} FOLLOWING AND ${offset} FOLLOWING`;
    },
    resolve([type], site) {
      const options: Offset = {
        offset: direction * offsetOf(site) + 0,
        ignoresNulls: site.args.length > 3 && site.constant(site.args[3]) === true,
      };
      return { args: [type, INT, type], returns: type, options, nullable: true };
    },
    evaluate({ options, args: exprs }, [values, , otherwise], { length, partitions }) {
      const { offset, ignoresNulls } = options as Offset;
      if (offset === 0) return values;
      const anchors = offset > 0 ? rowRange(1, length + 1) : rowRange(0, length);
      const rows = rowsAt(anchors, offset > 0 ? offset - 1 : offset, ignoresNulls ? values.validity : null, partitions);
      if (!otherwise || (exprs[2].kind === "literal" && exprs[2].value === null)) return takeOrNull(values, rows);
      for (let row = 0; row < length; row++) if (rows[row] < 0) rows[row] = length + row;
      return take(concatColumns([values, otherwise], scratch), rows);
    },
  });
}

/** The counted row at `position` in each frame: from 0 at its start, or from -1 at its end. */
export function nthInFrame(values: Column, frames: RowRanges, position: number, ignoresNulls: boolean): Column {
  return takeOrNull(
    values,
    rowsAt(position < 0 ? frames.ends : frames.starts, position, ignoresNulls ? values.validity : null, frames),
  );
}

const nthValue = defineWindowFunction({
  name: "nth_value",
  arity: [2, 3],
  ignoreNullsAt: 2,
  display: ([value, offset], { args, constant }) =>
    `nth_value(${value}, ${offset})${args[2] && constant(args[2]) ? " ignore nulls" : ""}`,
  resolve([type], site) {
    const options: Offset = {
      offset: offsetOf(site),
      ignoresNulls: site.args.length > 2 && site.constant(site.args[2]) === true,
    };
    if (options.offset < 1) fail("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", "The offset of nth_value must be above 0.");
    return { args: [type, INT], returns: type, options, nullable: true };
  },
  evaluate({ options }, [values], { frames }) {
    const { offset, ignoresNulls } = options as Offset;
    return nthInFrame(values, frames(), offset - 1, ignoresNulls);
  },
});

export const OFFSETS: readonly WindowFunction[] = [neighbour("lag", -1), neighbour("lead", 1), nthValue];
