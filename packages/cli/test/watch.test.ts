import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { onChanges } from "../src/watch.ts";

test("every save is noticed, also by renaming and in a new folder", async () => {
  const root = mkdtempSync(join(tmpdir(), "watch-"));
  writeFileSync(join(root, "job.json"), "{}");
  let runs = 0;
  const stop = await onChanges([root], async () => void runs++);
  onTestFinished(async () => {
    await stop();
    rmSync(root, { recursive: true });
  });
  const expectRun = async (change) => {
    const before = runs;
    change();
    await vi.waitFor(() => expect(runs).toBeGreaterThan(before), { timeout: 4000 });
  };
  const save = (name) => () => {
    writeFileSync(join(root, "draft"), "{}");
    renameSync(join(root, "draft"), join(root, name));
  };

  await expectRun(save("job.json"));
  await expectRun(save("job.json"));
  await expectRun(() => mkdirSync(join(root, "more")));
  await expectRun(save("more/job.json"));
});
