import * as e from "@sparquet/engine";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const settings = { ansi: false, caseSensitive: false, timeZone: "UTC", now: 0 };
const seeded = { seed: 11, numRuns: 30 };

/** Runs an expression of `a` and `b` as a kernel. */
function evaluate(sql, columns, rows) {
  const inputs = e.parseSchema(columns).map(e.newAttribute);
  const expr = e.bindSqlExpression(sql, { t: inputs }, settings);
  const run = e.compileExpressions([expr], inputs, { settings, position: { piece: 0 } });
  const batch = e.batchOf(
    inputs.map(({ type }) => type),
    rows,
  );
  return e.withScratch(() => e.columnValues(expr.type, run(batch)[0]));
}

/** Integers of every size, with many around the last that a double holds exactly. */
const integers = (limit) =>
  fc.oneof(
    fc.bigInt(-limit, limit),
    fc.bigInt(-(2n ** 54n), 2n ** 54n),
    fc.bigInt(-(2n ** 28n), 2n ** 28n),
    fc.bigInt(-3n, 3n),
  );
const pairs = (limit) => fc.array(fc.tuple(integers(limit), integers(limit)), { minLength: 100, maxLength: 100 });

describe("exact arithmetic agrees with BigInt", () => {
  const wrap = (value) => BigInt.asIntN(64, value);
  const longs = ["a bigint, b bigint", e.MAX_LONG];
  const decimals = ["a decimal(18,2), b decimal(18,5)", 10n ** 18n - 1n];
  it.each([
    ["a + b", longs, (a, b) => wrap(a + b)],
    ["a * b", longs, (a, b) => wrap(a * b)],
    ["a % b", longs, (a, b) => (b === 0n ? null : a % b)],
    ["a div b", longs, (a, b) => (b === 0n ? null : a / b)],
    ["a ^ b", longs, (a, b) => a ^ b],
    ["a - b", decimals, (a, b) => a * 1000n - b],
    ["a * b", decimals, (a, b) => a * b],
    ["a % b", decimals, (a, b) => (b === 0n ? null : (a * 1000n) % b)],
  ])("%s (%#)", (sql, [columns, limit], reference) => {
    const agrees = (rows) => {
      const expected = rows.map(([a, b]) => reference(a, b)).map((value) => (value === null ? null : e.toExact(value)));
      expect(
        evaluate(
          sql,
          columns,
          rows.map((row) => row.map(e.toExact)),
        ),
      ).toEqual(expected);
    };
    fc.assert(fc.property(pairs(limit), agrees), seeded);
  });
});

it("matches LIKE as the equal regular expression does", () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });
  const rows = fc.array(fc.tuple(text("a", "é", "😀"), text("a", "é", "😀", "%", "%", "_", "_")), {
    minLength: 200,
    maxLength: 200,
  });
  const reference = ([value, pattern]) =>
    new RegExp(`^${pattern.replaceAll("%", ".*").replaceAll("_", ".")}$`, "u").test(value);
  fc.assert(
    fc.property(
      rows,
      (given) => void expect(evaluate("a LIKE b", "a string, b string", given)).toEqual(given.map(reference)),
    ),
    seeded,
  );
});

it("makes one set of a long IN list, whose items need a cast", () => {
  const keys = Array.from({ length: 100_000 }, (_, i) => 2 * i);
  expect(evaluate(`a IN (${keys})`, "a bigint", [[199_998], [199_999], [null]])).toEqual([true, false, null]);
});

it("refuses a regular expression that JavaScript would read otherwise", () => {
  expect(() => evaluate(String.raw`a RLIKE r'\X'`, "a string", [["b"]])).toThrow("NOT_SUPPORTED");
});

it("folds only ASCII letters after (?i)", () => {
  const rows = [["S-B1"], ["ſ-b1"], ["s-bX"]];
  expect(evaluate("a RLIKE '(?i)^s[-a-c]+[^x]$'", "a string", rows)).toEqual([true, false, false]);
});
