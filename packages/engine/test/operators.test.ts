// The operators against plain JavaScript over the same rows, at sizes that cross batches, pieces and partitions.

import * as e from "@sparquet/engine";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const settings = { ansi: true, caseSensitive: false, timeZone: "UTC", now: 0 };
const context = e.resolveContextOf(settings);
const threadCode = { scanners: {}, writers: {}, tasks: {} };

async function run(plan, memoryLimit?) {
  const engine = new e.Engine({ threadCode, workerUrl: new URL("file:///unused"), threads: 1, memoryLimit });
  const batches = await engine.begin({ settings }).collect(plan);
  await engine.stop();
  return batches.flatMap((batch) =>
    e.batchRows(
      e.outputOf(plan).map(({ type }) => type),
      batch,
    ),
  );
}

function scan(types, rows, batchRows = 7) {
  const batches = [];
  for (let from = 0; from < rows.length; from += batchRows) {
    const batch = e.batchOf(types, rows.slice(from, from + batchRows));
    // Every other batch is dictionary-encoded, as after a Parquet writer's fallback.
    const encode = (column) =>
      batches.length % 2 === 1 && e.isScalarColumn(column)
        ? e.dictionaryColumn({ ...column, validity: null }, e.rowRange(0, column.length), column.validity)
        : column;
    batches.push({ length: batch.length, columns: batch.columns.map(encode) });
  }
  return e.scanOf(
    e.memoryTable(
      "rows",
      types.map((type, i) => e.field(`c${i}`, type)),
      batches,
    ),
  );
}

const ref = (plan, position) => e.columnRef(plan.output[position]);
const asMultiset = (rows) => rows.map((row) => String(e.identityOf(row))).sort();
const measure = (name, args, extra = {}) => {
  const call = e.resolveAggregate(name, args, context);
  return { attribute: e.newAttribute(e.field(name, call.type)), call, ...extra };
};

const KEYS = [
  [e.INT, [0, 1, 2, -1, 2 ** 31 - 1, -(2 ** 31)]],
  [e.INT, [3, 4, 5, 7]],
  [e.LONG, [0, -1, 2 ** 32, 2 ** 53 - 1, 2n ** 53n, 2n ** 53n + 1n, -(2n ** 63n)]],
  [e.decimalType(38, 2), [0, -5, 2n ** 64n, -(2n ** 64n), 10n ** 37n]],
  [e.DOUBLE, [0, -0, 1.5, -1.5, Number.NaN, Infinity, -Infinity]],
  [e.STRING, ["", "a", "a\0", "abcd", "abcde", "abcdf", "～", "😀"]],
  [e.arrayType(e.STRING), [[], [null], ["a"], ["a", "b"], ["ab"]]],
  [
    e.structType([e.field("x", e.INT), e.field("y", e.STRING)]),
    [
      [1, "a"],
      [null, null],
      [1, null],
    ],
  ],
] as const;
const keyed = fc.constantFrom(...KEYS).chain(([type, values]) => {
  const rows = fc.array(fc.tuple(fc.constantFrom(null, ...values), fc.option(fc.integer({ min: -3, max: 3 }))), {
    maxLength: 60,
    size: "max",
  });
  return fc.record({ type: fc.constant(type), left: rows, right: rows });
});

function modelJoin(type, left, right, matches) {
  const partners = (row) => right.filter((other) => matches(row, other));
  if (type === "semi" || type === "anti") return left.filter((row) => partners(row).length > 0 === (type === "semi"));
  if (type === "mark") return left.map((row) => [...row, partners(row).length > 0]);
  const rows = left.flatMap((row) => partners(row).map((other) => [...row, ...other]));
  const lonelyLeft = left.filter((row) => partners(row).length === 0).map((row) => [...row, null, null]);
  const lonelyRight = right
    .filter((other) => !left.some((row) => matches(row, other)))
    .map((row) => [null, null, ...row]);
  return [
    ...rows,
    ...(type === "left" || type === "full" ? lonelyLeft : []),
    ...(type === "right" || type === "full" ? lonelyRight : []),
  ];
}

describe("joins", () => {
  it.each(["inner", "left", "right", "full", "semi", "anti", "mark"])("%s matches a nested loop", (type) =>
    fc.assert(
      fc.asyncProperty(
        keyed,
        fc.constantFrom("=", "<=>", undefined),
        fc.boolean(),
        fc.constantFrom("left", "right"),
        fc.constantFrom(undefined, 4096),
        async (data, equality, hasResidual, build, memoryLimit) => {
          const [left, right] = [scan([data.type, e.INT], data.left), scan([data.type, e.INT], data.right)];
          const condition = e.allOf([
            ...(equality ? [e.resolveCall(equality, [ref(right, 0), ref(left, 0)], context)] : []),
            ...(hasResidual ? [e.resolveCall("<", [ref(left, 1), ref(right, 1)], context)] : []),
          ]);
          const compare = e.comparatorOf(data.type);
          const matches = ([key, a], [other, b]) =>
            (!equality || (compare(key, other) === 0 && (equality === "<=>" || key !== null))) &&
            (!hasResidual || (a !== null && b !== null && a < b));
          const mark = type === "mark" ? e.newAttribute(e.field("mark", e.BOOLEAN)) : undefined;
          const rows = await run({ kind: "join", type, left, right, condition, mark, build }, memoryLimit);
          expect(asMultiset(rows)).toEqual(asMultiset(modelJoin(type, data.left, data.right, matches)));
        },
      ),
    ),
  );

  it("keeps the left order when a row's matches fill several batches", async () => {
    const many = Array.from({ length: 40_000 }, (_, i) => [1, i]);
    const [left, right] = [
      scan(
        [e.INT, e.INT],
        [
          [0, 0],
          [1, 1],
          [2, 2],
          [1, 3],
        ],
      ),
      scan([e.INT, e.INT], many, 4000),
    ];
    const condition = e.resolveCall("=", [ref(left, 0), ref(right, 0)], context);
    const rows = await run({ kind: "join", type: "left", left, right, condition });
    expect(rows).toEqual([
      [0, 0, null, null],
      ...many.map((r) => [1, 1, ...r]),
      [2, 2, null, null],
      ...many.map((r) => [1, 3, ...r]),
    ]);
  });
});

function modelGroups(rows, width) {
  const groups = new Map();
  for (const row of rows) {
    const identity = e.identityOf(row.slice(0, width));
    if (!groups.has(identity)) groups.set(identity, []);
    groups.get(identity).push(row);
  }
  return [...groups.values()];
}

describe("aggregates", () => {
  it("group by every kind of key", () =>
    fc.assert(
      fc.asyncProperty(keyed, fc.constantFrom(1, 2), async ({ type, left }, width) => {
        const input = scan([type, e.INT], left);
        const value = ref(input, 1);
        const measures = [
          measure("count", []),
          measure("sum", [value]),
          measure("last", [value]),
          measure("count", [value], { distinct: true }),
          measure("collect_list", [value]),
        ];
        const rows = await run({
          kind: "aggregate",
          input,
          keys: input.output.slice(0, width).map(e.passThrough),
          measures,
        });
        const expected = modelGroups(left, width).map((group) => {
          const present = group.map((row) => row[1]).filter((item) => item !== null);
          const sum = present.length ? present.reduce((a, b) => a + b) : null;
          return [...group[0].slice(0, width), group.length, sum, group.at(-1)[1], new Set(present).size, present];
        });
        expect(rows.map(e.identityOf)).toEqual(expected.map(e.identityOf));
      }),
    ));

  it("find the least and greatest of every type", () =>
    fc.assert(
      fc.asyncProperty(keyed, async ({ type, left }) => {
        const input = scan([type, e.INT], left);
        const rows = await run({
          kind: "aggregate",
          input,
          keys: [],
          measures: ["min", "max"].map((name) => measure(name, [ref(input, 0)])),
        });
        const sorted = left
          .map(([key]) => key)
          .filter((key) => key !== null)
          .sort(e.comparatorOf(type));
        expect(asMultiset(rows)).toEqual(asMultiset([[sorted[0] ?? null, sorted.at(-1) ?? null]]));
      }),
    ));

  it("sum past 2^53 exactly, over more rows than a double's words can take", async () => {
    const count = 2_500_000;
    const batch = e.batchOf(
      [e.decimalType(18, 0)],
      Array.from({ length: 50_000 }, () => [2n ** 59n - 1n]),
    );
    const input = e.scanOf(
      e.memoryTable("rows", [e.field("x", e.decimalType(18, 0))], Array(count / 50_000).fill(batch)),
    );
    expect(await run({ kind: "aggregate", input, keys: [], measures: [measure("sum", [ref(input, 0)])] })).toEqual([
      [(2n ** 59n - 1n) * BigInt(count)],
    ]);
  });
});

describe("sort", () => {
  it("is stable, in every direction", () =>
    fc.assert(
      fc.asyncProperty(keyed, fc.boolean(), fc.boolean(), async ({ type, left }, descending, nullsFirst) => {
        const input = scan([type, e.INT], left);
        const rows = await run({ kind: "sort", input, keys: [{ expr: ref(input, 0), descending, nullsFirst }] });
        const compare = e.comparatorOf(type);
        const order = ([a], [b]) => compare(a, b) * ((a === null || b === null ? !nullsFirst : descending) ? -1 : 1);
        expect(rows).toEqual(left.toSorted(order));
      }),
    ));
});

describe.each([
  ["in memory", undefined],
  ["spilling", 1],
])("many rows, %s", (_, memoryLimit) => {
  const rows = Array.from({ length: 300_000 }, (_, i) => [
    i % 97 === 0 ? null : `key-${(i * 7919) % 100_003}`,
    (i * 31) % 1000,
    i,
  ]);
  const input = scan([e.STRING, e.INT, e.LONG], rows, 4096);

  it("sorts across ranges", async () => {
    const keys = [
      { expr: ref(input, 0), descending: true, nullsFirst: false },
      { expr: ref(input, 1), descending: false, nullsFirst: true },
    ];
    const compare = e.comparatorOf(e.STRING);
    const sorted = await run({ kind: "sort", input, keys }, memoryLimit);
    expect(sorted.join()).toBe(rows.toSorted((a, b) => compare(b[0], a[0]) || a[1] - b[1]).join());
  });

  it("keeps the first row of each group across pieces", async () => {
    const firsts = await run(
      {
        kind: "aggregate",
        input,
        keys: [e.passThrough(input.output[0])],
        measures: [measure("first", [ref(input, 2)])],
      },
      memoryLimit,
    );
    expect(firsts.sort((a, b) => a[1] - b[1]).join()).toBe(
      modelGroups(rows, 1)
        .map(([row]) => [row[0], row[2]])
        .join(),
    );
  });

  it("takes a limit with an offset across pieces", async () => {
    expect(await run({ kind: "limit", input, offset: 200_000, count: 5000 }, memoryLimit)).toEqual(
      rows.slice(200_000, 205_000),
    );
  });
});

describe("a limit", () => {
  const failingAfterTwoRows = (count) =>
    e.planOf(
      e.bindFrame(
        e.parseQuery(`SELECT c0 FROM t UNION ALL SELECT c0 FROM t WHERE 1 div c0 > 0 LIMIT ${count}`),
        settings,
        () => e.memoryTable("t", [e.field("c0", e.INT)], [e.batchOf([e.INT], [[1], [0]])]),
      ),
    );

  it("ignores a failure past its last row", async () => {
    expect(await run(failingAfterTwoRows(2))).toEqual([[1], [0]]);
  });

  it("reports a failure before its last row", async () => {
    await expect(run(failingAfterTwoRows(4))).rejects.toMatchObject({ errorClass: "DIVIDE_BY_ZERO" });
  });
});
