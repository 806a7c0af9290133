// Frames against plain JavaScript, at sizes that reach each way of aggregating them.

import * as e from "@sparquet/engine";
import { expect, it } from "vitest";

const settings = { ansi: true, caseSensitive: false, timeZone: "UTC", now: 0 };
const schema = e.parseSchema("id INT, g INT, v BIGINT");
const rows = Array.from({ length: 3000 }, (_, id) => [id, id % 3, id % 7 === 0 ? null : (id * 7919) % 1009]);
const table = e.memoryTable("t", schema, [
  e.batchOf(
    schema.map(({ type }) => type),
    rows,
  ),
]);

async function query(sql) {
  const engine = new e.Engine({
    threadCode: { scanners: {}, writers: {}, tasks: {} },
    workerUrl: new URL("file:///unused"),
    threads: 1,
  });
  const plan = e.planOf(e.bindFrame(e.parseQuery(sql), settings, () => table));
  const batches = await engine.begin({ settings }).collect(plan);
  await engine.stop();
  return batches.flatMap((batch) =>
    e.batchRows(
      e.outputOf(plan).map(({ type }) => type),
      batch,
    ),
  );
}

const edge = (offset) =>
  `${Number.isFinite(offset) ? Math.abs(offset) : "UNBOUNDED"} ${offset < 0 ? "PRECEDING" : "FOLLOWING"}`;

it.each([
  [-Infinity, 0],
  [-Infinity, -2],
  [-Infinity, Infinity],
  [0, Infinity],
  [-2, 1],
  [-300, 45],
  [5, 200],
])("rows from %d to %d", async (from, to) => {
  const actual =
    await query(`SELECT sum(v) OVER w, count(v) OVER w, min(v) OVER w, last(v, true) OVER w, slice(collect_list(v) OVER w, 2, 3)
    FROM t WINDOW w AS (PARTITION BY g ORDER BY id ROWS BETWEEN ${edge(from)} AND ${edge(to)}) ORDER BY id`);
  const partitions = [0, 1, 2].map((g) => rows.filter((row) => row[1] === g).map((row) => row[2]));
  const expected = rows.map(([id, g]) => {
    const position = Math.floor(id / 3);
    const values = partitions[g]
      .slice(Math.max(0, position + from), Math.max(0, position + to + 1))
      .filter((v) => v !== null);
    if (values.length === 0) return [null, 0, null, null, []];
    return [values.reduce((a, b) => a + b), values.length, Math.min(...values), values.at(-1), values.slice(1, 4)];
  });
  expect(actual).toEqual(expected);
});

it("runs a subquery that is correlated two levels deep", async () => {
  const actual = await query(`SELECT id, (SELECT count(*) FROM t b WHERE b.id < 9 AND b.g = a.g
      AND EXISTS (SELECT 1 FROM t c WHERE c.id = b.id + a.id AND c.v IS NOT NULL)) FROM t a WHERE id < 9 ORDER BY id`);
  const first = rows.slice(0, 9);
  expect(actual).toEqual(
    first.map(([id, g]) => [id, first.filter((b) => b[1] === g && rows[b[0] + id][2] !== null).length]),
  );
});
