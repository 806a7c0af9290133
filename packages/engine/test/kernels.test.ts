import * as e from "@sparquet/engine";
import { describe, expect, it } from "vitest";

const settings = { ansi: true, caseSensitive: false, timeZone: "UTC", now: 0 };
const s = e.newAttribute(e.field("s", e.STRING));
const n = e.newAttribute(e.field("n", e.LONG));

/** `s` is given as codes into `entries`, with -1 for null. */
function batchOf(entries, codes, numbers) {
  const validity = codes.includes(-1) ? Uint8Array.from(codes, (code) => Number(code >= 0)) : null;
  const text = e.dictionaryColumn(
    e.columnOf(e.STRING, entries),
    Int32Array.from(codes, (code) => Math.max(0, code)),
    validity,
  );
  return { length: codes.length, columns: [text, e.columnOf(e.LONG, numbers)] };
}

function evaluate(sql, batch) {
  const expr = e.bindSqlExpression(sql, { t: [s, n] }, settings);
  const run = e.compileExpressions([expr], [s, n], { settings, position: { piece: 0 } });
  return e.withScratch(() => e.columnValues(expr.type, run(batch)[0]));
}

describe("kernels", () => {
  const batch = batchOf(["1", "oops", " 3 "], [0, 2, -1, 0], [2n ** 53n, 0, null, -5]);

  it.each([
    ["CAST(s AS INT)", [1, 3, null, 1]],
    ["coalesce(s, 'none')", ["1", " 3 ", "none", "1"]],
    ["s IS NULL", [false, false, true, false]],
    ["n + CAST(s AS INT)", [2n ** 53n + 1n, 3, null, -4]],
    ["n - 1", [2 ** 53 - 1, -1, null, -6]],
    ["CASE WHEN n > 0 THEN 'up' WHEN n < 0 THEN 'down' END", ["up", null, null, "down"]],
    ["CASE WHEN n > 0 THEN s ELSE 'other' END", ["1", "other", "other", "other"]],
    ["CASE WHEN n <> 0 THEN named_struct('q', 10 div n) END", [[0], null, null, [-2]]],
    ["n IN (0, 9007199254740992, NULL)", [true, true, null, null]],
    ["n = 0 OR 10 div n < 0", [false, true, null, true]],
  ])("%s", (sql, expected) => {
    const flat = { ...batch, columns: batch.columns.map((column) => e.concatFlat([column])) };
    expect(evaluate(sql, batch)).toEqual(expected);
    expect(evaluate(sql, flat)).toEqual(expected);
  });

  it("raises an entry's error only when a row has that entry, and says where", () => {
    expect(() => evaluate("1 + CAST(s AS INT)", batchOf(["1", "oops"], [0, 1], [0, 0]))).toThrow(
      /CAST_INVALID_INPUT.*\n {6}\^{14}/s,
    );
  });

  it("builds no sequence for an entry that no row has", () => {
    const expr = e.bindSqlExpression("sequence(1, CAST(s AS INT))", { t: [s, n] }, settings);
    const run = e.compileExpressions([expr], [s, n], { settings, position: { piece: 0 } });
    expect(run(batchOf(["2", "100000"], [0], [0]))[0].elements.length).toBe(2);
  });

  it("leaves no stale memory among the entries that it computes", () => {
    e.withScratch(() => e.scratch.bytes(1024).fill(7));
    const expr = e.bindSqlExpression("try_cast(s AS INT)", { t: [s, n] }, settings);
    const run = e.compileExpressions([expr], [s, n], { settings, position: { piece: 0 } });
    const { entries } = e.withScratch(() => run(batchOf(["5", "oops"], [0, 1], [0, 0]))[0]);
    expect([...entries.words]).toEqual([5, 0, 0]);
  });

  it("keeps text out of generated code", () => {
    const text = '"];throw 7;//';
    expect(evaluate(`concat(s, '${text}')`, batchOf(["a"], [0], [0]))).toEqual([`a${text}`]);
  });
});
