import { join } from "node:path";
import { LONG } from "@sparquet/engine";
import { expect, test } from "vitest";
import { commitActions } from "./delta-log.ts";
import { byFirst, tableOf, workspace } from "./harness.ts";
import { byRegion, COLUMNS, ROWS } from "./stock.ts";

async function withTable(settings = byRegion) {
  const space = workspace();
  await space.write("delta", "t", tableOf(COLUMNS, ROWS), settings);
  return { space, rows: async (options) => byFirst(await space.read("delta", "t", options)) };
}

test("statistics keep all 64 bits", async () => {
  const space = workspace();
  const big = 2n ** 53n + 1n;
  await space.write("delta", "t", tableOf("n bigint", [[big]]));
  const piecesFor = async (value) => {
    const predicates = [{ kind: "compare", column: 0, type: LONG, operator: "=", value }];
    return (await (await space.open("delta", "t")).planScan({ columns: [0], predicates })).pieces;
  };
  expect([await piecesFor(big), await piecesFor(big - 1n)]).toEqual([1, 0]);
});

test("unknown features are refused by name", async () => {
  const { space, rows } = await withTable();
  const commit = (protocol) => commitActions(join(space.folder, "t"), { protocol });
  commit({ minReaderVersion: 1, minWriterVersion: 7, writerFeatures: ["rowTracking"] });
  await expect(space.write("delta", "t", tableOf(COLUMNS, []))).rejects.toThrow("rowTracking");
  expect(await rows()).toEqual(ROWS);
  commit({ minReaderVersion: 3, minWriterVersion: 7, readerFeatures: ["blahabl"], writerFeatures: [] });
  await expect(rows()).rejects.toThrow("blahabl");
});
