import { layoutOf } from "../columns/column.ts";
import { withScratch } from "../columns/scratch.ts";
import { dataViewOf, type Slice } from "../columns/slice.ts";
import { columnOf } from "../columns/values.ts";
import { type Code, joinCode, js } from "../expressions/code.ts";
import { TextTable } from "../keys/text-table.ts";
import type { DataType } from "../types/data-type.ts";
import { identityOf, type Value } from "../types/value.ts";

const MAX_COMPARED_IN_LINE = 6;
const MAX_FLAGGED_RANGE = 1 << 22;

/** Code for whether `operand`, which is not null and is a `Slice` for text, is among the values. */
export function membershipTest(type: DataType, values: readonly Value[], operand: Code): Code {
  const layout = layoutOf(type);
  if (values.length === 0) return js`false`;
  if (layout === "bytes") return js`${textMembership(type, values)}(${operand})`;
  if (layout === "list" || layout === "struct")
    return js`${new Set(values.map(identityOf))}.has(${identityOf}(${operand}))`;
  if (layout === "integer" && values.length <= MAX_COMPARED_IN_LINE) {
    return js`(${joinCode(
      values.map((value) => js`${operand} === ${value}`),
      js` || `,
    )})`;
  }
  if (layout === "integer" && values.every((value) => typeof value === "number")) {
    const min = values.reduce((a, b) => Math.min(a, b));
    const max = values.reduce((a, b) => Math.max(a, b));
    if (max - min < MAX_FLAGGED_RANGE) {
      const flags = new Uint8Array(max - min + 1);
      for (const value of values) flags[value - min] = 1;
      return js`(${operand} >= ${min} && ${operand} <= ${max} && ${flags}[(${operand} - ${min}) | 0] === 1)`;
    }
  }
  // A Set finds NaN, and takes the two zeros as one, as Spark does.
  return js`${new Set(values)}.has(${operand})`;
}

function textMembership(type: DataType, values: readonly Value[]): (text: Slice) => boolean {
  const table = new TextTable();
  withScratch(() => table.intern(columnOf(type, values)));
  let viewed: Uint8Array = new Uint8Array(0);
  let view = dataViewOf(viewed);
  return ({ bytes, start, end }) => {
    if (bytes !== viewed) {
      viewed = bytes;
      view = dataViewOf(bytes);
    }
    return table.has(view, start, end);
  };
}
