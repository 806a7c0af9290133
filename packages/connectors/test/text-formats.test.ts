import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { isSparquetError, MAX_LONG, MIN_LONG, toExact, typeText } from "@sparquet/engine";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cases, tableOf, workspace } from "./harness.ts";

const seeded = { seed: 3, numRuns: cases(25) };

function withFiles(files) {
  const space = workspace();
  mkdirSync(join(space.folder, "in"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(space.folder, "in", name), content);
  return space;
}

const columnsOf = (table) => table.schema.map(({ name, type }) => `${name} ${typeText(type)}`).join(", ");

describe("what is written is read back", () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'a,;|"\\\n\r\t #é😀\u0001'), minLength: 1 });
  const scalars = [
    awkward,
    fc.bigInt(MIN_LONG, MAX_LONG).map(toExact),
    fc.double(),
    fc.bigInt(-(10n ** 29n), 10n ** 29n).map(toExact),
    fc.integer({ min: -700_000, max: 2_900_000 }),
    fc.integer().map((seconds) => seconds * 1_001_000),
    fc.boolean(),
  ];
  const scalarSchema = "s string, n bigint, x double, d decimal(30,9), day date, at timestamp, b boolean";
  const untrimmed = { ignoreLeadingWhiteSpace: false, ignoreTrailingWhiteSpace: false };
  const nested = [
    fc.array(fc.option(awkward)),
    fc.tuple(fc.option(fc.integer())),
    fc.array(fc.tuple(awkward, fc.integer()), { maxLength: 1 }),
  ];

  it.each([
    ["csv", { ...untrimmed, sep: "," }, scalarSchema, scalars],
    [
      "csv",
      { ...untrimmed, sep: "::", escape: "\\", header: false, compression: "gzip", encoding: "UTF-16LE" },
      scalarSchema,
      scalars,
    ],
    ["json", {}, `${scalarSchema}, l array<string>, r struct<i:int>, m map<string,int>`, [...scalars, ...nested]],
  ])("%s %j", async (format, options, schema, values) => {
    const { write, read } = workspace();
    const roundTrip = async (rows) => {
      await write(format, "out", tableOf(schema, rows), { options });
      expect(await read(format, "out", { ...options, schema })).toEqual(rows);
    };
    const row = fc.tuple(...values.map((value) => fc.option(value)));
    await fc.assert(fc.asyncProperty(fc.array(row, { minLength: 1 }), roundTrip), seeded);
  });
});

describe("large files are cut into ranges", { timeout: 60_000 }, () => {
  const count = 150_000;

  it("CSV, where nearly every cut falls inside quotes", async () => {
    const note = (id) => `${"1,é\n".repeat(14)}"${id}"\r\n`;
    const lines = Array.from({ length: count }, (_, id) => `${id},"${note(id).replaceAll('"', '""')}"\r\n`);
    const { open, rowsOf, differences } = withFiles({ "a.csv": `id,note\r\n${lines.join("")}` });
    const table = await open("csv", "in");
    const rows = await rowsOf(table);
    expect([columnsOf(table), table.rowCount, rows.length]).toEqual(["id int, note string", count, count]);
    expect(rows.find(([id, text], at) => id !== at || text !== note(at))).toBeUndefined();
    expect(differences).toEqual(["csv-quoted-line-break"]);
  });

  it("JSON and text, plain and compressed", async () => {
    const line = (id) => `{"id":${id},"pad":"${"é".repeat(30)}"${id === count - 1 ? ',"last":1.5' : ""}}`;
    const text = Array.from({ length: count }, (_, id) => line(id)).join("\r\n");
    const { open, rowsOf, read } = withFiles({ "a.json": text, "b.json.gz": gzipSync(text) });
    const table = await open("json", "in");
    const [rows, lines] = [await rowsOf(table), await read("txt", "in")];
    expect([columnsOf(table), rows.length, lines.length]).toEqual([
      "id bigint, last double, pad string",
      2 * count,
      2 * count,
    ]);
    expect(rows.every(([id], at) => id === at % count && lines[at][0] === line(id))).toBe(true);
  });
});

describe("CSV as people save it", () => {
  it.each([
    ["csv-separator", { "a.csv": "a;b\n1;2,5\n" }, {}, "a int, b string", [[1, "2,5"]]],
    ["csv-header-spaces", { "a.csv": "a, b \n1,x\n" }, {}, "a int, b string", [[1, "x"]]],
    ["csv-leading-zeros", { "a.csv": "zip,n\n01310,0\n" }, {}, "zip string, n int", [["01310", 0]]],
    ["honoured-key", { "a.csv": 'A "title\n\na,b\n1,2' }, { skipRows: 1 }, "a int, b int", [[1, 2]]],
    [
      "csv-header-order",
      { "a.csv": "a,b\n1,x\n", "b.csv": "B,a\ny,2\n" },
      {},
      "a int, b string",
      [
        [1, "x"],
        [2, "y"],
      ],
    ],
  ])("%s", async (difference, files, options, columns, rows) => {
    const { open, rowsOf, differences } = withFiles(files);
    const table = await open("csv", "in", options);
    expect([columnsOf(table), await rowsOf(table), differences]).toEqual([columns, rows, [difference]]);
  });

  it("keeps a null row of one column", async () => {
    const { write, read } = workspace();
    await write("csv", "out", tableOf("a int", [[1], [null]]));
    expect(await read("csv", "out")).toEqual([[1], [null]]);
  });
});

it.each([
  ["csv", "Sales\na,b\n1,2\n", {}, /line 2 has 2 fields, not 1.*skipRows/s],
  ["csv", 'a,b\n1,"x\n2,"y"\n3,z\n', {}, /line 2 has a quote that is never closed/],
  ["csv", "a\n1\nx\n", { schema: "a int" }, /line 3 has "x" for `a`/],
  ["csv", Buffer.from("a\nS\xe3o\n", "latin1"), {}, /`encoding`/],
  ["json", '{"a":1}\n{"a":\n', {}, /line 2 .*multiLine/s],
  ["json", '{"a":1} {"a":2}\n', {}, /line 1/],
  ["json", '{"a":1}\n{"a":"x"}\n', { schema: "a int" }, /line 2 has a value that does not fit/],
])("%s that does not fit is an error that says where (%#)", async (format, content, options, message) => {
  await expect(withFiles({ a: content }).read(format, "in", options)).rejects.toThrow(message);
});

it.each([
  ["csv", "a.csv", 'n,s,day\r\n1,"é ""x""",2026-01-02\r\n-2.5,,2026-01-03\r\n'],
  ["json", "a.json", '{"n":1,"s":"é\\n","l":[{"x":1e3}]}\n'.repeat(4)],
  ["json", "a.json.gz", gzipSync('{"n":1}\n'.repeat(40))],
])("%s in %s, with a changed byte or cut short, gives rows or a clear error", async (format, name, content) => {
  const { folder, read } = withFiles({});
  const original = Uint8Array.from(Buffer.from(content));
  const position = fc.nat(original.length - 1);
  const damaged = fc.oneof(
    fc.tuple(position, fc.nat(255)).map(([at, byte]) => original.with(at, byte)),
    position.map((at) => original.subarray(0, at + 1)),
  );
  await fc.assert(
    fc.asyncProperty(damaged, async (bytes) => {
      writeFileSync(join(folder, "in", name), bytes);
      const outcome = await read(format, "in").catch((error) => error);
      if (!Array.isArray(outcome) && !isSparquetError(outcome)) throw outcome;
    }),
    { numRuns: cases(200) },
  );
});

it("JSON keys are found in any order and spacing, however they came before", async () => {
  const { folder, read } = withFiles({});
  const names = ["a", "ab", "long key"];
  const pairs = fc
    .shuffledSubarray(names)
    .chain((keys) => fc.tuple(...keys.map((key) => fc.tuple(fc.constant(key), fc.nat()))));
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(pairs, fc.boolean(), fc.integer({ min: 1, max: 4 })), { minLength: 1 }),
      async (runs) => {
        const records = runs.flatMap(([own, isSpaced, times]) =>
          Array(times).fill([Object.fromEntries(own), isSpaced]),
        );
        const lines = records.map(([record, isSpaced]) =>
          JSON.stringify(record, null, Number(isSpaced)).replaceAll("\n", ""),
        );
        writeFileSync(join(folder, "in", "a"), lines.join("\n"));
        const rows = await read("json", "in", { schema: "a int, ab int, `long key` int" });
        expect(rows).toEqual(records.map(([record]) => names.map((key) => record[key] ?? null)));
      },
    ),
  );
});

it.each([";", ","])("a first line of sep=%s is not taken for the header", async (sep) => {
  const { read } = withFiles({ "a.csv": `sep=${sep}\r\na${sep}b\r\n1${sep}2\r\n` });
  await expect(read("csv", "in")).rejects.toThrow("skipRows");
  expect(await read("csv", "in", { skipRows: 1 })).toEqual([[1, 2]]);
});

it("the refusal of a UTF-16 file names that encoding", async () => {
  const { read } = withFiles({ "a.csv": Buffer.from("\ufeffa\tb\r\n1\t2\r\n", "utf16le") });
  await expect(read("csv", "in")).rejects.toThrow("UTF-16");
  expect(await read("csv", "in", { encoding: "UTF-16" })).toEqual([[1, 2]]);
});
