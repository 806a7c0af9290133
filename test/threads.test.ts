// The built package on real worker threads: the rows and their order must not depend on how many there are.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Sparquet } from "../dist/index.mjs";

const workingDirectory = mkdtempSync(join(tmpdir(), "sparquet-threads-"));
const sessions = [{ threads: 1 }, { threads: 3 }, { threads: 3, memoryLimit: 1 << 20 }].map(
  (options) => new Sparquet({ ...options, workingDirectory }),
);

beforeAll(async () => {
  for (const part of [0, 1, 2, 3]) {
    const query = `SELECT id, id * 7919 % 50021 AS k, concat('t', id % 11) AS tag, IF(id % 13 = 0, NULL, id % 1000) AS v
      FROM range(${part * 120_000}, ${(part + 1) * 120_000})`;
    const pipeline = {
      name: "load",
      transformations: [{ type: "sql", query }],
      output: { format: "parquet", path: "t", mode: "append" },
    };
    expect((await sessions[0].run(pipeline, { input: [{ one: 1 }] })).error).toBeNull();
  }
});

afterAll(async () => {
  await Promise.all(sessions.map((session) => session.stop()));
  rmSync(workingDirectory, { recursive: true });
});

it.each([
  "SELECT id, v FROM t WHERE k < 500",
  "SELECT tag, count(*), sum(v), min(k) FROM t GROUP BY tag",
  "SELECT k, sum(v) FROM t GROUP BY k",
  "SELECT k, first(id), last(tag), string(collect_list(v)) FROM t GROUP BY k",
  "SELECT count(DISTINCT k), count(DISTINCT v) FROM t",
  "SELECT id FROM t ORDER BY tag DESC, v",
  "SELECT a.id, b.id FROM (SELECT * FROM t WHERE v < 20) a FULL JOIN (SELECT * FROM t WHERE v = 7) b ON a.k = b.k",
  "SELECT id FROM t ORDER BY v DESC, tag LIMIT 900",
  "SELECT id, sum(v) OVER (PARTITION BY k ORDER BY id) FROM t",
  "SELECT id FROM (SELECT *, row_number() OVER (PARTITION BY k ORDER BY v DESC) AS n FROM t) WHERE n <= 2 ORDER BY id",
  "SELECT id FROM t WHERE v = 3 LIMIT 300 OFFSET 100",
])("%s", async (query) => {
  const answers = [];
  for (const session of sessions) {
    const table = await session.sql(`WITH t AS (SELECT * FROM parquet.t) ${query}`);
    expect(table.numRows).toBeGreaterThan(0);
    const columns = table.schema.fields.map((_, column) => [...table.getChildAt(column)]);
    answers.push(columns[0].map((_, row) => columns.map((cells) => cells[row]).join()));
  }
  const [single, several, spilling] = answers;
  expect(several.join("\n") === single.join("\n")).toBe(true);
  // A small memory limit means more partitions, and so another order where the query sets none.
  const arranged = (rows) => (/ORDER BY [^)]*$/.test(query) ? rows : rows.toSorted()).join("\n");
  expect(arranged(spilling) === arranged(single)).toBe(true);
});

it("reports the error of the earliest row, with its class, from any thread", async () => {
  for (const session of sessions) {
    const first = (await session.sql("SELECT string(id) AS id FROM parquet.t WHERE id % 100000 = 99999 LIMIT 1")).get(
      0,
    ).id;
    const failing = session.sql("SELECT CAST(IF(id % 100000 = 99999, concat('x', id), '1') AS INT) FROM parquet.t");
    await expect(failing).rejects.toMatchObject({
      errorClass: "CAST_INVALID_INPUT",
      message: expect.stringContaining(`x${first}`),
    });
  }
});
