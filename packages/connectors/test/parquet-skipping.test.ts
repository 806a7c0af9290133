import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { constantStatistics, mayMatch, parseSchema } from "@sparquet/engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cases, tableOf, workspace } from "./harness.ts";

const peer = createRequire(import.meta.url)("parquet-wasm/node");

const schema = parseSchema("id int, step bigint, even string, x double, sparse int, items array<int>");
const rows = Array.from({ length: 100_000 }, (_, i) => [
  i,
  (i >> 9) * 2 ** 33,
  `k${2 * (i % 20)}`,
  i === 777 ? Number.NaN : i / 2,
  i < 70_000 ? null : i % 10,
  i % 7 === 0 ? null : [i, i + 1].slice(0, i % 3),
]);

const on = (column) => ({ column, type: schema[column].type });
const compare = (column, operator, value) => ({ kind: "compare", ...on(column), operator, value });

/** The rows that the scan gives for a predicate, before any filter. */
async function scanned(space, path, predicate) {
  const table = await space.open("parquet", path);
  return space.rowsOf({ ...table, planScan: ({ columns }) => table.planScan({ columns, predicates: [predicate] }) });
}

async function withFiles() {
  const space = workspace();
  await space.write("parquet", "ours", tableOf(schema, rows));
  const part = join(
    space.folder,
    "ours",
    space.files("ours").find((name) => name.startsWith("part-")),
  );
  const properties = new peer.WriterPropertiesBuilder()
    .setWriterVersion(peer.WriterVersion.V2)
    .setMaxRowGroupSize(45_000)
    .setWriteBatchSize(700)
    .setDataPageSizeLimit(3000);
  writeFileSync(
    join(space.folder, "theirs"),
    peer.writeParquet(peer.readParquet(readFileSync(part)), properties.build()),
  );
  return space;
}

test("the page index and dictionaries leave out what cannot match", async () => {
  const space = await withFiles();
  const counts = [];
  for (const predicate of [compare(0, "=", 40_000), compare(1, "=", 150 * 2 ** 33), compare(2, "=", "k11")]) {
    counts.push((await scanned(space, "ours", predicate)).length);
  }
  expect(counts).toEqual([32_768, 32_768, 0]);
  expect((await scanned(space, "theirs", compare(0, "=", 40_000))).length).toBeLessThan(3000);
});

test("a scan with skipping equals a scan without", async () => {
  const space = await withFiles();
  const simple = fc
    .tuple(fc.nat(4), fc.constantFrom("=", "<", "<=", ">", ">=", "null"), fc.noBias(fc.nat(rows.length - 1)))
    .map(([column, operator, row]) =>
      operator === "null" ? { kind: "null", ...on(column) } : compare(column, operator, rows[row][column] ?? 3),
    );
  const combined = fc.record({ kind: fc.constantFrom("and", "or"), parts: fc.tuple(simple, simple) });
  await fc.assert(
    fc.asyncProperty(fc.oneof(simple, combined), fc.constantFrom("ours", "theirs"), async (predicate, path) => {
      const passing = (found) =>
        JSON.stringify(found.filter((row) => mayMatch([predicate], (column) => constantStatistics(row[column]))));
      return passing(await scanned(space, path, predicate)) === passing(rows);
    }),
    { numRuns: cases(20) },
  );
});
