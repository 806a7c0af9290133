import * as e from "@sparquet/engine";
import { describe, expect, it } from "vitest";

const settings = { ansi: true, caseSensitive: false, timeZone: "UTC", now: 0 };
const SCHEMAS = { a: "id INT, x INT, note STRING", b: "id INT, y INT, note STRING" };

function planText(sql) {
  const catalog = ({ name: [name] }) => e.memoryTable(name, e.parseSchema(SCHEMAS[name]), []);
  return `\n${e.explainPlan(e.optimize(e.planOf(e.bindFrame(e.parseQuery(sql), settings, catalog)), settings))}`;
}

describe("the optimizer", () => {
  it.each([
    "SELECT z FROM (SELECT x * 2 AS z, id FROM a) WHERE id > 1 + 2",
    "SELECT x, y FROM a, b WHERE a.id = b.id AND y IN (3, 1) AND x IS NOT NULL",
    "SELECT x, y FROM a LEFT JOIN b ON a.id = b.id AND x > 0 AND y > 0 WHERE y IS NULL",
    "SELECT x, y FROM a FULL JOIN b ON a.id = b.id WHERE y > 0",
    "SELECT * FROM (SELECT x, count(*) AS n FROM a GROUP BY x) WHERE x = 1 AND n > 1",
    "SELECT id FROM (SELECT * FROM a UNION ALL SELECT * FROM b) WHERE x < 5",
    "SELECT 1 / x AS r FROM a LIMIT 3",
    "SELECT count(DISTINCT x) AS n FROM a",
  ])("%s", (sql) => {
    expect(planText(sql)).toMatchSnapshot();
  });
});
