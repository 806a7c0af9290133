import { expect, test } from "vitest";
import { workspace } from "../../packages/pipeline/test/workspace.ts";
import { contents, pipelineOf } from "./writes.ts";

test("of overwrites at the same time, the rows of exactly one remain", async () => {
  const { sparquet, root } = workspace();
  const output = { format: "parquet", path: "./out", partition_by: ["part"] };
  const rivals = [1, 2, 3, 4].map(() => workspace({ workingDirectory: root }).sparquet);
  // The sessions take turns at each await, so a growing head start tries each way to interleave them.
  for (let headStart = 0; headStart < 200; headStart += 5) {
    const runs = rivals.map(async (rival, at) => {
      for (let turn = 0; turn < at * headStart; turn++) await null;
      return (await rival.run(pipelineOf(output, at, 2))).error;
    });
    expect(await Promise.all(runs)).toEqual([null, null, null, null]);
    expect(await contents(sparquet, output)).toMatch(/^4 /);
  }
});
