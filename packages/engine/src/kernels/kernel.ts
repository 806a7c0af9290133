// One generated loop over flat columns: for a list of expressions, or for a filter.
import type { Column } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { flatten } from "../columns/take.ts";
import { locate } from "../errors/sparquet-error.ts";
import { type Code, instantiate, joinCode, js, rowLoop } from "../expressions/code.ts";
import { type Call, conjunctsOf, type Expr } from "../expressions/expr.ts";
import type { Implementation } from "../expressions/implementation.ts";
import { sizeOf } from "./analysis.ts";
import { storeOf } from "./column-access.ts";
import { RowWriter } from "./row-writer.ts";

// Twice as much would not all be inlined.
const MOST_UNROLLED_NODES = 8;

export type ColumnLookup = (id: number) => Column;
export type Kernel<Result> = (columnOf: ColumnLookup, length: number) => Result;
export type Implementer = (call: Call) => Implementation;

export function projectionKernel(exprs: readonly Expr[], implementationOf: Implementer): Kernel<Column[]> {
  const writer = new RowWriter(implementationOf);
  const outputs: Code[] = [];
  const body = writer.block(() => {
    for (const expr of exprs) {
      const { value, isNull } = writer.evaluate(expr, "slices");
      const store = storeOf(expr.type, value, isNull);
      writer.setUp.push(store.setUp);
      writer.write(store.write);
      outputs.push(store.column);
    }
  });
  return assemble(exprs, writer, body, js`[${joinCode(outputs, js`, `)}]`);
}

/** Gives the rows that pass. As in Spark, a row is dropped at its first conjunct that is false or null. */
export function filterKernel(condition: Expr, implementationOf: Implementer): Kernel<Int32Array> {
  const writer = new RowWriter(implementationOf);
  writer.setUp.push(js`const passed = ${scratch}.int32(length); let count = 0;`);
  const body = writer.block(() => {
    for (const conjunct of conjunctsOf(condition)) {
      const { value, isNull } = writer.evaluate(conjunct, "values");
      writer.write(js`if (${isNull} || !${value}) break row;`);
    }
    writer.write(js`passed[count++] = i;`);
  });
  return assemble([condition], writer, body, js`passed.subarray(0, count)`);
}

function assemble<Result>(exprs: readonly Expr[], writer: RowWriter, body: Code, result: Code): Kernel<Result> {
  const { setUp, columnIds, spans } = writer;
  const isSmall = exprs.reduce((size, expr) => size + sizeOf(expr), 0) <= MOST_UNROLLED_NODES;
  const locateAt = (error: unknown, site: number): unknown => locate(error, { span: spans[site] });
  const loop = instantiate<(columns: Column[], length: number) => Result>(js`return function kernel(columns, length) {
    ${setUp}
    let site = 0;
    try {
      ${rowLoop(js`0`, js`length`, js`let high = 0; ${body}`, isSmall ? 2 : 1)}
    } catch (error) {
      throw ${locateAt}(error, site);
    }
    return ${result};
  };`);
  return (columnOf, length) =>
    loop(
      columnIds.map((id) => flatten(columnOf(id))),
      length,
    );
}
