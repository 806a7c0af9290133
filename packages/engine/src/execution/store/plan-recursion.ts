import { fail } from "../../errors/sparquet-error.ts";
import { type Chunk, countRows } from "../../memory/chunks.ts";
import { outputOf, type Plan, type Recursion } from "../../plan/plan.ts";
import { arranged, type Planner, type Stream } from "../stream.ts";
import { storeAll, streamOfChunks } from "./streams.ts";
import { storedTable } from "./tables.ts";

// Spark's defaults.
const MAX_LEVELS = 100;
const MAX_ROWS = 1_000_000;

export async function planRecursion({ anchor, step, previous, output }: Recursion, planner: Planner): Promise<Stream> {
  const rowsOf = async (plan: Plan): Promise<readonly Chunk[]> =>
    storeAll(arranged(await planner.stream(plan), outputOf(plan)), planner);
  let all: readonly Chunk[] = [];
  for (let level = 1, latest = await rowsOf(anchor); latest.length > 0; level++, latest = await rowsOf(step)) {
    all = all.concat(latest);
    if (level > MAX_LEVELS)
      fail("RECURSION_LEVEL_LIMIT_EXCEEDED", `A recursive query went more than ${MAX_LEVELS} levels deep.`);
    if (countRows(all) > MAX_ROWS)
      fail("RECURSION_ROW_LIMIT_EXCEEDED", `A recursive query gave more than ${MAX_ROWS} rows.`);
    previous.rows = storedTable(output, latest, () => {});
  }
  return streamOfChunks(output, all);
}
