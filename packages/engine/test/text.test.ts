import * as e from "@sparquet/engine";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const settings = { ansi: true, caseSensitive: false, timeZone: "America/Sao_Paulo", now: 0 };
const seeded = { seed: 7, numRuns: 500 };
const exact = (min, max) => fc.bigInt({ min, max }).map(e.toExact);
const cents = fc.integer().map((n) => n / 100);

const VALUES = [
  ["int", fc.integer()],
  ["bigint", exact(e.MIN_LONG, e.MAX_LONG)],
  ["double", fc.oneof(fc.double(), cents)],
  ["float", fc.oneof(fc.float(), cents.map(Math.fround))],
  ["decimal(38,10)", exact(1n - 10n ** 38n, 10n ** 38n - 1n)],
  ["decimal(9,9)", fc.integer({ min: -999_999_999, max: 999_999_999 })],
  ["date", fc.integer()],
  ["timestamp_ntz", exact(e.MIN_LONG, e.MAX_LONG)],
  ["interval day to second", exact(e.MIN_LONG, e.MAX_LONG)],
  ["interval year to month", fc.integer()],
];

describe("values as text", () => {
  it.each(VALUES)("%s parses back from its text", (name, values) => {
    const type = e.parseDataType(name);
    const [format, parse] = [e.formatterOf(type, settings), e.parserOf(type, settings)];
    fc.assert(
      fc.property(values, (value) => void expect(parse(format(value))).toBe(value)),
      seeded,
    );
  });

  it.each([
    ...VALUES,
    ["string", fc.string({ unit: "grapheme" })],
    // The hours around a night on which the clocks went back.
    [
      "timestamp",
      fc.integer({ min: 0, max: 600 }).map((minutes) => (Date.UTC(2018, 1, 17, 22) + minutes * 60_000) * 1000),
    ],
    ["array<string>", fc.array(fc.option(fc.string()))],
  ])("%s binds back from its literal", (name, values) => {
    const type = e.parseDataType(name);
    const roundTrip = (value) => {
      const bound = e.bindSqlExpression(e.literalSql(e.literal(value, type), settings), {}, settings);
      expect([e.typeText(bound.type), e.constantValue(bound, settings)]).toEqual([name, value]);
    };
    fc.assert(fc.property(values, roundTrip), { ...seeded, numRuns: 60 });
  });

  it("writes the shortest digits of a double", () => {
    const format = e.formatterOf(e.DOUBLE, settings);
    const plain = fc.oneof(
      fc.double({ min: 0.001, max: 9_999_999, noNaN: true }),
      fc.nat(1e8).map((n) => (n + 1) / 1000),
    );
    fc.assert(
      fc.property(plain, (value) => format(value).replace(/\.0$/, "") === String(value)),
      seeded,
    );
  });
});

describe("the calendar", () => {
  it("agrees with Date", () => {
    const agrees = (days) => {
      const date = new Date(days * 86_400_000);
      const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
      expect({ ...e.civilFromDays(days) }).toEqual({ year, month, day });
      expect(e.daysFromCivil(year, month, day)).toBe(days);
    };
    fc.assert(fc.property(fc.integer({ min: -1e8, max: 1e8 }), agrees), seeded);
  });

  it("moves a skipped time forward, and gives a repeated one its earlier offset", () => {
    const parse = e.parserOf(e.TIMESTAMP, { ...settings, timeZone: "Europe/Paris" });
    expect(parse("2024-03-31 02:30:00")).toBe(Date.UTC(2024, 2, 31, 1, 30) * 1000);
    expect(parse("2024-10-27 02:30:00")).toBe(Date.UTC(2024, 9, 27, 0, 30) * 1000);
  });
});
